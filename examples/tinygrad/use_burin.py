"""One import makes burin tinygrad's compiler for AMD chips. Import this file, or run it for a small demonstration.

On a card:                      BURIN_REPORT=1 DEV=AMD python use_burin.py
To compile, and run nothing:    BURIN_REPORT=1 DEV=NULL:AMDLLVM:gfx1100 NULL_ALLOW_COPYOUT=1 python use_burin.py
"""

from tinygrad import Tensor

import burin.tinygrad  # noqa: F401

if __name__ == "__main__":
    rows = Tensor([[1.0, 2.0], [3.0, 4.0]])
    print((rows @ rows).sum(axis=1).tolist())
