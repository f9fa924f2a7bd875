#!/bin/sh
# From HLSL to a running shader. With no GPU, `scripts/with-judges examples/vulkan/run.sh` runs it on lavapipe.
# usage: run.sh [BURIN]
set -eu
here=$(dirname "$0")
burin=${1:-build/burin}
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

clang-22 --driver-mode=dxc -T cs_6_6 -spirv -fspv-target-env=vulkan1.3 -I "$here" -Xclang -emit-llvm \
  "$here/collatz.hlsl" >"$work/collatz.ll"
"$burin" "$work/collatz.ll" -o "$work/collatz.spv"

sdk=${VULKAN_SDK:-/usr}
cc "$here/dispatch.c" -o "$work/dispatch" -I "$sdk/include" -L "$sdk/lib" -Wl,-rpath,"$sdk/lib" -lvulkan
"$work/dispatch" "$work/collatz.spv"
