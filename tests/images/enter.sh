#!/bin/bash
# enter.sh ROOT USER:GROUP NAME=VALUE... -- COMMAND...
# Runs a command as a container would: on a read-only root, with only /tmp to write to. It must be
# given mount and process namespaces of its own.
set -eu
root=$1 user=$2 settings=()
shift 2
while [ "$1" != -- ]; do settings+=("$1"); shift; done
shift
mount --bind "$root" "$root"
mount -o remount,bind,ro "$root"
mount -t tmpfs tmpfs "$root/tmp"
mount -t proc proc "$root/proc"
for device in null urandom; do mount --bind /dev/$device "$root/dev/$device"; done
exec setpriv --no-new-privs env -i "${settings[@]}" "$(command -v chroot)" --userspec="$user" "$root" "$@"
