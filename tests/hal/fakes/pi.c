/* Preloaded into a test's own process, this stands in for a Pi's board revision and SPI device.
 * FAKE_PI names a folder. Its file spidev0.0 collects all that is sent, and spi-settings the ioctls.
 * If it has a file slow, a transfer by ioctl renames that to busy, and fails unless busy is soon removed. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/spi/spidev.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static int spi = -1;

static const char *fake(const char *name) {
    static __thread char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("FAKE_PI"), name);
    return path;
}

static int open_file(const char *path, int flags, va_list more) {
    if (!strcmp(path, "/dev/spidev0.0")) return spi = openat(AT_FDCWD, fake("spidev0.0"), O_WRONLY | O_APPEND);
    if (!strcmp(path, "/dev/gpiomem")) {
        int registers = memfd_create("gpiomem", 0);
        return ftruncate(registers, 1LL << 32) ? -1 : registers;
    }
    if (!strcmp(path, "/dev/vcio") || !strcmp(path, "/dev/mem")) return errno = EACCES, -1;
    return openat(AT_FDCWD, path, flags, va_arg(more, int));
}

#define OPEN(name)                                 \
    int name(const char *path, int flags, ...) {   \
        va_list more;                              \
        va_start(more, flags);                     \
        int file = open_file(path, flags, more);   \
        va_end(more);                              \
        return file;                               \
    }
OPEN(open)
OPEN(open64)

/* rpi-ws281x makes a device node of its own when it may not open /dev/vcio. */
int mknod(const char *path, mode_t mode, dev_t device) { return errno = EPERM, -1; }

FILE *fopen(const char *path, const char *mode) {
    if (!strcmp(path, "/proc/cpuinfo")) path = fake("cpuinfo");
    if (!strcmp(path, "/proc/device-tree/system/linux,revision")) path = fake("revision");
    return REAL(fopen)(path, mode);
}

int close(int file) {
    if (file == spi) spi = -1;
    return REAL(close)(file);
}

ssize_t write(int file, const void *data, size_t size) {
    if (file == spi && size > (size_t)atoi(getenv("FAKE_BUFSIZ"))) return errno = EMSGSIZE, -1;
    return REAL(write)(file, data, size);
}

static int waited_in_vain(void) {
    char slow[4096];
    strcpy(slow, fake("slow"));
    if (rename(slow, fake("busy"))) return 0;
    for (int tries = 0; tries < 20000; tries++, usleep(1000))
        if (access(fake("busy"), F_OK)) return 0;
    return 1;
}

int ioctl(int file, unsigned long request, ...) {
    va_list more;
    va_start(more, request);
    void *data = va_arg(more, void *);
    va_end(more);
    if (file != spi || file < 0) return REAL(ioctl)(file, request, data);
    if (request == SPI_IOC_MESSAGE(1)) {
        struct spi_ioc_transfer *transfer = data;
        if (waited_in_vain()) return errno = ETIMEDOUT, -1;
        return write(file, (void *)(size_t)transfer->tx_buf, transfer->len);
    }
    FILE *log = fopen(fake("spi-settings"), "a");
    if (request == SPI_IOC_WR_MODE) fprintf(log, "mode %u\n", *(__u8 *)data);
    if (request == SPI_IOC_WR_BITS_PER_WORD) fprintf(log, "bits %u\n", *(__u8 *)data);
    if (request == SPI_IOC_WR_MAX_SPEED_HZ) fprintf(log, "hertz %u\n", *(__u32 *)data);
    return fclose(log);
}
