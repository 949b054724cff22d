/* Preloaded into a test's own process, this stands in for the kernel's GPIO character device, so that the
 * real gpiod and lgpio libraries run. FAKE_CHIP names a folder, whose file gpiochip0 is the chip.
 * The test moves a button by calling fake_press through ctypes. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/gpio.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <time.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define LINES 54
#define MAJOR 4000 /* no real driver has it */

static struct line {
    int used, held, theirs, ours; /* theirs and ours are the two ends of the request's socket */
    __u64 flags;
    char consumer[GPIO_MAX_NAME_SIZE];
} lines[LINES];

static const char *fake(const char *name) {
    static __thread char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("FAKE_CHIP"), name);
    return path;
}

static int is_chip(dev_t device, ino_t inode) {
    struct stat chip;
    return !fstatat(AT_FDCWD, fake("gpiochip0"), &chip, 0) && chip.st_dev == device && chip.st_ino == inode;
}

/* libgpiod insists on a character device that sysfs lists under the GPIO bus. */
#define DISGUISE(failed, found)                                  \
    if (failed) return -1;                                       \
    if (is_chip(found->st_dev, found->st_ino)) {                 \
        found->st_mode = S_IFCHR | 0660;                         \
        found->st_rdev = makedev(MAJOR, 0);                      \
    }                                                            \
    return 0;
#define STAT(name, type, at, flags)                                                                     \
    int name(const char *path, struct type *found) { DISGUISE(at(AT_FDCWD, path, found, flags), found) } \
    int __##name##_old(int version, const char *path, struct type *found) { return name(path, found); }
STAT(stat, stat, fstatat, 0)
STAT(lstat, stat, fstatat, AT_SYMLINK_NOFOLLOW)
STAT(stat64, stat64, fstatat64, 0)
STAT(lstat64, stat64, fstatat64, AT_SYMLINK_NOFOLLOW)
/* Wheels built for older C libraries call these names. */
int __xstat(int, const char *, struct stat *) __attribute__((alias("__stat_old")));
int __lxstat(int, const char *, struct stat *) __attribute__((alias("__lstat_old")));
int __xstat64(int, const char *, struct stat64 *) __attribute__((alias("__stat64_old")));
int __lxstat64(int, const char *, struct stat64 *) __attribute__((alias("__lstat64_old")));

char *realpath(const char *path, char *resolved) {
    if (!strcmp(path, "/sys/dev/char/4000:0/subsystem"))
        return resolved ? strcpy(resolved, "/sys/bus/gpio") : strdup("/sys/bus/gpio");
    return REAL(realpath)(path, resolved);
}

#define OPEN(name)                                                           \
    int name(const char *path, int flags, ...) {                             \
        va_list more;                                                        \
        va_start(more, flags);                                               \
        int mode = va_arg(more, int);                                        \
        va_end(more);                                                        \
        if (!strncmp(path, "/dev/gpiochip", 13)) path = fake(path + 5);      \
        return REAL(name)(path, flags, mode);                                \
    }
OPEN(open)
OPEN(open64)

static struct line *requested(int file) {
    for (struct line *line = lines; line < lines + LINES; line++)
        if (line->used && line->theirs == file) return line;
    return NULL;
}

int close(int file) {
    struct line *line = requested(file);
    if (line) {
        REAL(close)(line->ours);
        *line = (struct line){.held = line->held};
    }
    return REAL(close)(file);
}

static int level(struct line *line) { return line->flags & GPIO_V2_LINE_FLAG_BIAS_PULL_UP && !line->held; }

/* Closes or opens the button on a pin. The edge is stamped with `nanoseconds`, or the present time for 0. */
void fake_press(int pin, int held, long long nanoseconds) {
    struct line *line = &lines[pin];
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    if (line->held == held) return;
    line->held = held;
    if (!(line->flags & (held ? GPIO_V2_LINE_FLAG_EDGE_FALLING : GPIO_V2_LINE_FLAG_EDGE_RISING))) return;
    struct gpio_v2_line_event event = {
        .timestamp_ns = nanoseconds ? nanoseconds : now.tv_sec * 1000000000LL + now.tv_nsec,
        .id = held ? GPIO_V2_LINE_EVENT_FALLING_EDGE : GPIO_V2_LINE_EVENT_RISING_EDGE,
        .offset = pin,
    };
    send(line->ours, &event, sizeof event, MSG_DONTWAIT | MSG_NOSIGNAL);
}

/* Makes reading a pin's edges fail, as when its chip goes away. */
void fake_break(int pin) { shutdown(lines[pin].ours, SHUT_WR); }

/* Gives a pin to a kernel driver, as an overlay does. */
void fake_take(int pin, const char *consumer) {
    lines[pin] = (struct line){.used = 1, .theirs = -1, .ours = -1, .flags = GPIO_V2_LINE_FLAG_INPUT};
    strcpy(lines[pin].consumer, consumer);
}

static int chip_ioctl(unsigned long request, void *data) {
    if (request == GPIO_GET_CHIPINFO_IOCTL) {
        *(struct gpiochip_info *)data = (struct gpiochip_info){"gpiochip0", "pinctrl-bcm2835", LINES};
        return 0;
    }
    if (request == GPIO_V2_GET_LINEINFO_IOCTL) {
        struct gpio_v2_line_info *info = data;
        struct line *line = &lines[info->offset];
        info->flags = line->used ? line->flags | GPIO_V2_LINE_FLAG_USED : GPIO_V2_LINE_FLAG_INPUT;
        strcpy(info->consumer, line->consumer);
        return 0;
    }
    struct gpio_v2_line_request *wanted = data;
    if (request != GPIO_V2_GET_LINE_IOCTL || wanted->num_lines != 1) return errno = EINVAL, -1;
    struct line *line = &lines[wanted->offsets[0]];
    int ends[2];
    if (line->used) return errno = EBUSY, -1;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends)) return -1;
    line->theirs = wanted->fd = ends[0];
    line->ours = ends[1];
    line->flags = wanted->config.flags;
    line->used = 1;
    strcpy(line->consumer, wanted->consumer);
    return 0;
}

int ioctl(int file, unsigned long request, ...) {
    va_list more;
    va_start(more, request);
    void *data = va_arg(more, void *);
    va_end(more);
    struct line *line = requested(file);
    struct stat found;
    request &= 0xFFFFFFFF;
    if (line && request == GPIO_V2_LINE_GET_VALUES_IOCTL)
        return ((struct gpio_v2_line_values *)data)->bits = level(line), 0;
    if (line && request == GPIO_V2_LINE_SET_CONFIG_IOCTL)
        return line->flags = ((struct gpio_v2_line_config *)data)->flags, 0;
    if (!fstat(file, &found) && is_chip(found.st_dev, found.st_ino)) return chip_ioctl(request, data);
    return REAL(ioctl)(file, request, data);
}
