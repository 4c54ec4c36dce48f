#!/usr/bin/env bash
# Installs both engines with their CUDA code into a folder, on x86-64 Linux with npm and pip.
set -euo pipefail

folder=${1:?Name the folder to install into.}
wheels=$(mktemp -d)
trap 'rm -rf "$wheels"' EXIT
mkdir -p "$folder"

# onnxruntime-node's install script would fetch a provider for another version of CUDA.
npm install --prefix "$folder" --ignore-scripts --no-audit --no-fund --save-exact \
  @huggingface/transformers@4.4.0 koffi@3.5.1

runtime="$folder/node_modules/onnxruntime-node"
version=$(node -p 'JSON.parse(fs.readFileSync(process.argv[1])).version' "$runtime/package.json")

# The makers' wheels hold the native libraries. None of their Python is used.
python3 -m pip install --quiet --no-deps --no-compile --no-cache-dir --only-binary=:all: \
  --target "$wheels" xgboost==3.4.1 "onnxruntime-gpu==$version"

mkdir -p "$folder/xgboost"
cp -r "$wheels/xgboost/lib" "$folder/xgboost/"
cp -r "$wheels/xgboost.libs" "$folder/"

# A provider works only with the build of the runtime that it came with.
native=("$runtime"/bin/napi-v*/linux/x64)
cp "$wheels/onnxruntime/capi/libonnxruntime.so.$version" "${native[0]}/libonnxruntime.so.1"
cp "$wheels"/onnxruntime/capi/libonnxruntime_providers_{cuda,shared}.so "${native[0]}/"
