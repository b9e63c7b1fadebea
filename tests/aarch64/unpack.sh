#!/bin/sh
# Usage: unpack.sh FOLDER
# Unpacks Debian's arm64 packages into FOLDER/root, which serves the cross compiler and the virtual
# machine, and its kernel into FOLDER/kernel. apt works in a state of its own, so this machine's
# packages and architectures stay as they are.
set -eu
mkdir -p "$1/apt/lists/partial" "$1/apt/archives/partial"
cd "$1"
: >apt/status

arm64_apt() {
    tool=$1
    shift
    "$tool" -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Debug::NoLocking=1 \
        -o APT::Sandbox::User="$(id -un)" -o Dir::State="$PWD/apt" \
        -o Dir::State::status="$PWD/apt/status" -o Dir::Cache="$PWD/apt" "$@"
}

arm64_apt apt-get update
arm64_apt apt-get install -y --download-only --no-install-recommends \
    busybox dash coreutils util-linux gdb gdbserver python3 libc6-dev libstdc++6 libexpat1-dev \
    libjansson-dev libreadline-dev zlib1g-dev libelf-dev libdw-dev libzydis-dev libsqlite3-dev \
    redis-server redis-tools
rm -rf root kernel
for package in apt/archives/*.deb; do
    dpkg-deb -x "$package" root
done
# A link to an absolute path would lead the cross compiler out of the folder.
find root -type l -lname '/*' -exec sh -c 'ln -sfnr "root$(readlink "$1")" "$1"' sh {} \;

image=$(arm64_apt apt-cache depends linux-image-cloud-arm64 -o quiet=0 | sed -n 's/.*Depends: //p')
rm -f linux-image-*.deb
arm64_apt apt-get download "$image"
dpkg-deb --fsys-tarfile linux-image-*.deb >image.tar
# A full system loads these modules, which tell the other end of a socket, when they are asked.
for module in unix_diag inet_diag tcp_diag; do
    tar -x -O -f image.tar --wildcards "*/$module.ko" >"root/$module.ko"
done
tar -x -O -f image.tar --wildcards './boot/vmlinuz-*' >kernel.part
rm image.tar
mv kernel.part kernel
