#!/bin/sh
# Usage: needs.sh check|install GROUP...
# Finds out what a group of tasks needs and this machine lacks. "check" only names it.
set -eu
action=$1
shift
missing=
from_npm=
to_unpack=
build=${BUILD:-build}
cc=${CC:-cc}

lacks() { case " $missing " in *" $1 "*) ;; *) missing="$missing $1" ;; esac; }
command_from() { command -v "$2" >/dev/null 2>&1 || lacks "$1"; }
file_from() { [ -e "$2" ] || lacks "$1"; }
# Installing a server would also start it.
unpacked() { [ -d "$build/unpacked/$1" ] || to_unpack="$to_unpack $1"; }
npm_package() { [ -d "$build/node_modules/${1%@*}" ] || { command_from npm npm; from_npm="$from_npm $1"; }; }
header_from() {
    # shellcheck disable=SC2086
    printf '#include <stdio.h>\n#include <%s>\n' "$2" | $cc ${CPPFLAGS:-} -E -x c - >/dev/null 2>&1 || lacks "$1"
}

for group; do
    case $group in
    build)
        command_from gcc "${cc%% *}"
        header_from libc6-dev stdio.h
        header_from libexpat1-dev expat.h
        header_from libjansson-dev jansson.h
        header_from libreadline-dev readline/readline.h
        header_from zlib1g-dev zlib.h
        header_from libelf-dev gelf.h
        header_from libdw-dev elfutils/libdwfl.h
        header_from libzydis-dev Zydis/Zydis.h
        ;;
    demo)
        command_from gdb "${GDB:-gdb}"
        command_from gdbserver gdbserver
        header_from libsqlite3-dev sqlite3.h
        ;;
    deb)
        command_from dpkg-dev dpkg-shlibdeps
        ;;
    package-test)
        command_from python3 python3
        command_from git git
        command_from lintian lintian
        ;;
    stress)
        command_from python3 python3
        file_from libc6-dev-i386 /usr/lib32/crt1.o
        file_from "lib32gcc-$($cc -dumpversion)-dev" "$($cc -print-file-name=32/libgcc.a)"
        ;;
    test)
        command_from g++ g++
        command_from clang clang++
        file_from libc++-dev /usr/include/c++/v1/string
        file_from libc++abi-dev /usr/lib/x86_64-linux-gnu/libc++abi.so
        command_from musl-tools musl-gcc
        command_from nodejs node
        command_from python3 python3
        command_from rustc rustc
        command_from elfutils eu-stack
        command_from valgrind callgrind_annotate
        file_from libdevel-nytprof-perl /usr/share/perl5/Devel/NYTProf/flamegraph.pl
        command_from golang-go go
        file_from python3-jsonschema /usr/bin/jsonschema
        npm_package speedscope@1.25.0
        command_from chromium chromium
        command_from linux-perf perf
        command_from man-db man
        command_from zsh zsh
        command_from gfortran gfortran
        file_from libc6-dev-i386 /usr/lib32/crt1.o
        file_from "lib32gcc-$($cc -dumpversion)-dev" "$($cc -print-file-name=32/libgcc.a)"
        header_from systemtap-sdt-dev sys/sdt.h
        command_from python3.11-dbg python3.11-dbg
        command_from gdbserver gdbserver
        command_from qemu-system-x86 qemu-system-i386
        unpacked nginx
        command_from openmpi-bin mpirun
        file_from libopenmpi-dev /usr/lib/x86_64-linux-gnu/openmpi/include/mpi.h
        header_from libcmocka-dev cmocka.h
        ;;
    aarch64)
        command_from python3 python3
        command_from cpio cpio
        command_from gcc-aarch64-linux-gnu aarch64-linux-gnu-gcc
        command_from g++-aarch64-linux-gnu aarch64-linux-gnu-g++
        file_from libc6-dev-arm64-cross /usr/aarch64-linux-gnu/include/stdio.h
        command_from qemu-system-arm qemu-system-aarch64
        ;;
    lint)
        command_from clang-format clang-format
        command_from clang-tidy clang-tidy
        command_from flake8 flake8
        command_from shellcheck shellcheck
        npm_package eslint@8.57.1
        file_from libc6-dev-i386 /usr/lib32/crt1.o
        command_from gcc-aarch64-linux-gnu aarch64-linux-gnu-gcc
        file_from libc6-dev-arm64-cross /usr/aarch64-linux-gnu/include/stdio.h
        header_from libcmocka-dev cmocka.h
        ;;
    fuzz)
        command_from clang clang
        ls "$(clang -print-resource-dir 2>/dev/null)"/lib/*/libclang_rt.fuzzer* >/dev/null 2>&1 || lacks libclang-rt-dev
        ;;
    bench)
        command_from python3 python3
        command_from elfutils eu-stack
        command_from gdbserver gdbserver
        command_from strace strace
        command_from linux-perf perf
        command_from redis-server redis-server
        command_from redis-tools redis-benchmark
        ;;
    esac
done

sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
if [ -n "$missing" ]; then
    if [ "$action" = check ] || ! command -v apt-get >/dev/null 2>&1; then
        echo "Missing, by their Debian names:$missing" >&2
        echo "Install them with: ${sudo:+sudo }apt-get install$missing" >&2
        exit 1
    fi
    echo "Installing:$missing"
    $sudo apt-get update -qq
    # shellcheck disable=SC2086
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
fi
for package in $to_unpack; do
    echo "Unpacking into $build/unpacked: $package"
    [ -n "$missing" ] || $sudo apt-get update -qq
    mkdir -p "$build/unpacked"
    (cd "$build/unpacked" && apt-get download -qq "$package" && dpkg-deb -x "$package"_*.deb "$package")
done
if [ -n "$from_npm" ]; then
    echo "Installing into $build/node_modules:$from_npm"
    # shellcheck disable=SC2086
    npm install --prefix "$build" --save-exact --ignore-scripts --no-audit --no-fund --loglevel=error $from_npm
fi
