#!/bin/sh
# Usage: deb.sh BUILD
# Makes BUILD/midstride_VERSION_ARCH.deb from what `make install` put in BUILD/deb/debian/midstride.
set -eu
build=$(cd "$1" && pwd)
version=$("$build/midstride" --version | cut -d' ' -f2)
architecture=$(dpkg --print-architecture)
maintainer="${DEBFULLNAME:-The midstride project} <${DEBEMAIL:-packages@midstride.invalid}>"
date=$(date -R -u -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")
umask 022
cd "$build/deb"
root=debian/midstride
doc=$root/usr/share/doc/midstride

strip --remove-section=.comment --remove-section=.note $root/usr/bin/midstride
gzip -9n $root/usr/share/man/man1/midstride.1
printf 'midstride (%s) unstable; urgency=medium\n\n  * Built from the source tree.\n\n -- %s  %s\n' \
    "$version" "$maintainer" "$date" | gzip -9n >$doc/changelog.gz
cat >$doc/copyright <<END
Copyright 2026 The midstride project

The source states no licence. The program is linked with GNU Readline, whose
terms are in /usr/share/common-licenses/GPL-3.
END

echo 'Source: midstride' >debian/control
libraries=$(dpkg-shlibdeps -O $root/usr/bin/midstride | sed 's/^shlibs:Depends=//')
mkdir $root/DEBIAN
cat >$root/DEBIAN/control <<END
Package: midstride
Version: $version
Architecture: $architecture
Maintainer: $maintainer
Installed-Size: $(du -sk --apparent-size $root/usr | cut -f1)
Depends: $libraries, gdb (>= 12) | gdb-minimal (>= 12), gdbserver
Suggests: less
Section: devel
Priority: optional
Description: wall-clock profiler that shows why a function is slow
 midstride pauses a program at random while one function runs, and keeps
 each whole stack with its local variables. It sees waiting as well as
 computing, and says what a fix would save.
END
(cd $root && find usr -type f -exec md5sum {} + | sort -k2 >DEBIAN/md5sums)
chmod -R u=rwX,go=rX $root
dpkg-deb --root-owner-group --build $root "$build/midstride_${version}_$architecture.deb"
