#!/bin/sh
# Usage: needs.sh check|install GROUP...
# Finds out what a group of tasks needs and this machine lacks. "check" only names it.
set -eu
action=$1
shift
missing=
cc=${CC:-cc}

lacks() { case " $missing " in *" $1 "*) ;; *) missing="$missing $1" ;; esac; }
command_from() { command -v "$2" >/dev/null 2>&1 || lacks "$1"; }
header_from() {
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
        ;;
    demo)
        command_from gdb "${GDB:-gdb}"
        header_from libsqlite3-dev sqlite3.h
        ;;
    test)
        command_from g++ g++
        command_from python3 python3
        command_from rustc rustc
        header_from libcmocka-dev cmocka.h
        ;;
    lint)
        command_from clang-format clang-format
        command_from clang-tidy clang-tidy
        command_from flake8 flake8
        header_from libcmocka-dev cmocka.h
        ;;
    fuzz)
        command_from clang clang
        ls "$(clang -print-resource-dir 2>/dev/null)"/lib/*/libclang_rt.fuzzer* >/dev/null 2>&1 || lacks libclang-rt-dev
        ;;
    bench)
        command_from python3 python3
        command_from elfutils eu-stack
        command_from redis-server redis-server
        command_from redis-tools redis-benchmark
        ;;
    esac
done
[ -n "$missing" ] || exit 0

sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
if [ "$action" = check ] || ! command -v apt-get >/dev/null 2>&1; then
    echo "Missing, by their Debian names:$missing" >&2
    echo "Install them with: ${sudo:+sudo }apt-get install$missing" >&2
    exit 1
fi
echo "Installing:$missing"
$sudo apt-get update -qq
# shellcheck disable=SC2086
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
