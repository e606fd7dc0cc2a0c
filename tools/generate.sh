#!/bin/sh
# Generates the Python and TypeScript for proto/ below the given folder. Run it through make.
set -eu
out=$1
mkdir -p "$out/proto/python" "$out/frontend/src/generated"
python -m grpc_tools.protoc -Iproto \
  --python_out="$out/proto/python" --mypy_out="quiet:$out/proto/python" \
  --es_out="target=ts:$out/frontend/src/generated" proto/spoons/game/v1/*.proto
python -m grpc_tools.protoc -Iproto \
  --python_out="$out/proto/python" --mypy_out="quiet:$out/proto/python" \
  proto/spoons/scores/v1/*.proto proto/spoons/replicas/v1/*.proto
python -m grpc_tools.protoc -Iproto \
  --grpc_python_out="$out/proto/python" --mypy_grpc_out="quiet:$out/proto/python" \
  proto/spoons/game/v1/game.proto proto/spoons/scores/v1/*.proto proto/spoons/replicas/v1/*.proto
find "$out/proto/python/spoons" -type d ! -name __pycache__ -exec touch {}/__init__.py \;
touch "$out/proto/python/spoons/py.typed"
