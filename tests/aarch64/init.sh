#!/bin/sh
# The virtual machine's first process. The kernel's command line sets PROJECT, BUILD and ONLY.
export PATH=/usr/bin:/bin:/usr/sbin:/sbin
busybox mkdir -p /proc /sys /dev /tmp
busybox chmod 1777 /tmp
busybox mount -t proc proc /proc
busybox mount -t sysfs sysfs /sys
busybox mount -t devtmpfs devtmpfs /dev
busybox mkdir /dev/pts
busybox mount -t devpts devpts /dev/pts
busybox ip link set lo up
for module in /*.ko; do busybox insmod "$module"; done
gdb -nx -batch # compiles its Python modules, once for all tests
# shellcheck disable=SC2086
python3 "$PROJECT/tests/aarch64/guest.py" $ONLY </dev/null
busybox poweroff -f
