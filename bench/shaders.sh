#!/bin/sh
# Measures burin in process on the tests' HLSL shaders, optimised and not, beside LLVM's reading and verifying them.
# usage: bench/shaders.sh [BUILD]
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
build=${1:-build}
cmake --build "$build" --target bench-in-process >/dev/null
mkdir -p "$build/bench/shaders"
for source in "$root"/tests/vulkan/shaders/*.hlsl; do
  for level in -O3 -Od; do
    module=$build/bench/shaders/$(basename "$source" .hlsl)$level.ll
    [ "$module" -nt "$source" ] ||
      clang-22 --driver-mode=dxc -T cs_6_6 -spirv -fspv-target-env=vulkan1.3 -enable-16bit-types "$level" \
        -I "$root/examples/vulkan" -Xclang -w -Xclang -emit-llvm "$source" >"$module"
  done
done
"$build/bench-in-process" "$build"/bench/shaders/*.ll
