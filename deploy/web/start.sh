#!/bin/sh
# Fills in nginx.conf from the environment, and runs nginx. It writes only to the temporary folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
scratch=${TMPDIR:-/tmp}
sed -e "s|@LISTEN@|${WEB_LISTEN:-0.0.0.0:8080}|" \
  -e "s|@GAME@|${WEB_GAME:?must be HOST:PORT of the game service}|" \
  -e "s|@SCORES@|${WEB_SCORES:?must be HOST:PORT of the score service}|" \
  -e "s|@PAGE@|${WEB_PAGE:-$here/../page}|" \
  "$here/nginx.conf" > "$scratch/nginx.conf"
exec nginx -e stderr -p "$scratch" -c "$scratch/nginx.conf"
