#!/bin/sh
# usage: same_as_llc.sh MODULE [BURIN FLAG...]
# Succeeds if every kernel runs on the emulator, and writes the same bits from burin's code as from llc's. The chip
# is the module's, or else gfx1100.
set -eu
module=$1
shift
chip=$(sed -n 's/.*"target-cpu"="\([^"]*\)".*/\1/p' "$module" | head -n 1)
llc -O1 -mcpu="${chip:-gfx1100}" -filetype=obj "$module" -o "$module.llc.o"
ld.lld -shared "$module.llc.o" -o "$module.llc.hsaco"
burin --verify-each -mcpu="${chip:-gfx1100}" "$@" "$module" -o "$module.hsaco"
burin-check "$module.hsaco"
burin-compare "$module.llc.hsaco" "$module.hsaco" --tolerance 0 --llc-errata >"$module.log" || true
cat "$module.log"
grep -q '^identical' "$module.log"
! grep -qv '^identical\|^total' "$module.log"
