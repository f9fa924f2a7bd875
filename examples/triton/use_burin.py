"""One import makes burin Triton's back end for AMD chips. This needs no card: use_burin.py [CHIP]

On a card, launch kernels as usual: gemm[grid](a, b, c, ...).
"""

import sys
from pathlib import Path

import burin.triton
from kernels import compile_for, gemm

chip = sys.argv[1] if sys.argv[1:] else "gfx1100"
compiled = compile_for(chip, gemm, ROWS=64, COLUMNS=64, DEPTH=32)
Path(f"gemm-{chip}.hsaco").write_bytes(compiled.asm["hsaco"])
print(f"Wrote gemm-{chip}.hsaco.", burin.triton.counts())
