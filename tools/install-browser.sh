#!/bin/sh
# Makes sure that the tests have a browser: an installed one, else Debian's, else Playwright's.
set -eu
if python -c 'import sys, tools.browser as b; sys.exit(b.installed_browser() is None)'; then
  exit 0
elif [ "$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; then
  exec tools/install-debian.sh chromium
else
  exec python -m playwright install chromium
fi
