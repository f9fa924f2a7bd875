#!/bin/sh
# How fast burin reads and verifies IR beside LLVM, as text and as bitcode: readers.sh [FILE.ll...]
set -eu
root=$(dirname "$0")/..
[ $# != 0 ] || set -- "$root"/tests/programs/triton/*.ll
bitcode=$(mktemp -d)
trap 'rm -rf "$bitcode"' EXIT
count=0
for text; do llvm-as-22 "$text" -o "$bitcode/$((count += 1)).bc"; done
printf 'Reading text: '
"$root/build/burin-agree" --time "$@"
printf 'Reading bitcode: '
"$root/build/burin-agree" --time "$bitcode"/*.bc
