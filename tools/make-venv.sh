#!/bin/sh
# Makes .venv with the first suitable Python, or says how to install one.
set -eu
for python in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11 python}; do
  if "$python" -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    exec "$python" -m venv --clear .venv
  fi
done

if [ "$(uname)" = Darwin ]; then
  advice='brew install python@3.13'
elif command -v dnf >/dev/null; then
  advice='sudo dnf install python3.12'
elif command -v pacman >/dev/null; then
  advice='sudo pacman -S python'
elif python3 -c 'import sys; sys.exit(sys.version_info >= (3, 11))' 2>/dev/null; then
  advice='sudo apt-get install python3.11 python3.11-venv'
else
  advice='sudo apt-get install python3 python3-venv'
fi
echo "Spoons needs Python 3.11 or later, with venv. Install it with: $advice" >&2
exit 1
