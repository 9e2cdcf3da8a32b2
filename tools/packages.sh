#!/bin/sh
# Installs whichever of the named Debian packages are missing. On other systems it names them.
#   tools/packages.sh PACKAGE...
set -eu

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "tino needs your system's versions of these Debian packages: $*"
    exit 0
fi

# apt refuses to run twice at once, so runs of this script take turns.
exec 9<"$0"
flock 9

missing=
for package in "$@"; do
    case $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) in
    installed*) ;;
    *) missing="$missing $package" ;;
    esac
done
[ -n "$missing" ] || exit 0

as_root=
[ "$(id -u)" -eq 0 ] || as_root=sudo
echo "Installing with ${as_root:+sudo }apt-get:$missing"
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
