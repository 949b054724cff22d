#!/bin/bash
# Makes a Debian tree look like a fresh Raspberry Pi OS. It runs in a chroot, from a copy of this folder.
set -euo pipefail
[ -e /etc/tetrix-xl-guest ] || { echo "This script is for the guest's tree only." >&2; exit 2; }
cd "$(dirname "$0")"
kernel=$(ls /lib/modules)

put() { mkdir -p "$(dirname "$1")"; cat >"$1"; }

echo 'obj-m := header.o' >Kbuild
make --silent -C "/lib/modules/$kernel/build" M="$PWD" modules
install -D header.ko "/lib/modules/$kernel/extra/header.ko"
depmod "$kernel"
mktirfs -o /boot/initrd -m no -M no --include-modules=virtio_pci,virtio_blk,ext4,crc32c_generic "$kernel"

put /etc/fstab <<END
/dev/vda / ext4 defaults,noatime 0 1
/dev/vdb /boot/firmware vfat defaults 0 2
/dev/vdc /opt ext4 defaults,noatime 0 2
END
mkdir -p /boot/firmware /var/log/journal
printf 'dtparam=audio=on\narm_64bit=1\n\n[cm4]\notg_mode=1\n\n[all]\n' >config.txt
echo 'console=serial0,115200 console=tty1 root=PARTUUID=0a1b2c3d-02 fsck.repair=yes rootwait' >cmdline.txt
rm -f /boot/firmware.img
mkfs.vfat -C /boot/firmware.img 16384
mcopy -i /boot/firmware.img config.txt cmdline.txt ::

echo raspberrypi >/etc/hostname
echo '127.0.0.1 localhost raspberrypi' >/etc/hosts
: >/etc/resolv.conf
systemd-machine-id-setup

for group in spi i2c gpio; do groupadd --force --system $group; done
id pi >/dev/null 2>&1 || useradd --create-home --shell /bin/bash --groups sudo,adm,spi,i2c,gpio,input pi
chmod 700 /home/pi
put /etc/sudoers.d/pi <<<'pi ALL=(ALL) NOPASSWD: ALL'
put /etc/udev/rules.d/99-com.rules <<END
SUBSYSTEM=="spidev", GROUP="spi", MODE="0660"
SUBSYSTEM=="i2c-dev", GROUP="i2c", MODE="0660"
SUBSYSTEM=="gpio", GROUP="gpio", MODE="0660"
END
# The installer refuses any other architecture. It looks in /usr/sbin first.
put /usr/sbin/dpkg <<'END'
#!/bin/sh
if [ "$1" = --print-architecture ]; then echo arm64; else exec /usr/bin/dpkg "$@"; fi
END
chmod +x /usr/sbin/dpkg

printf '%s\n' header uinput | put /etc/modules-load.d/guest.conf
put /etc/systemd/system/agent.service <<END
[Unit]
Description=The test's agent
[Service]
ExecStart=/usr/bin/python3 -I -S $PWD/agent.py
KillMode=process
[Install]
WantedBy=multi-user.target
END
systemctl enable agent

# Each of these would slow every boot. A stage that needs NetworkManager starts it.
systemctl disable NetworkManager NetworkManager-wait-online wpa_supplicant
systemctl mask apt-daily.timer apt-daily-upgrade.timer dpkg-db-backup.timer e2scrub_all.timer e2scrub_reap \
    fstrim.timer getty-static getty@tty1 serial-getty@ttyS0 systemd-pstore systemd-binfmt \
    proc-sys-fs-binfmt_misc.automount dev-hugepages.mount sys-kernel-tracing.mount \
    sys-fs-fuse-connections.mount sys-kernel-config.mount modprobe@drm modprobe@fuse modprobe@configfs \
    modprobe@efi_pstore modprobe@dm_mod modprobe@loop
