"""Shared libraries, through ctypes."""

import ctypes as c
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any


class Library:
    """Calls C functions whose arguments and results all fit a register."""

    def __init__(self, path: str | Path, mode: int = c.RTLD_LOCAL) -> None:
        self.library = c.CDLL(str(path), mode)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        function = getattr(self.library, name)
        function.restype = c.c_size_t
        return lambda *given: function(*(c.c_size_t(each) if isinstance(each, int) else each for each in given))


def load_llvm() -> Library:
    return Library(subprocess.check_output(["llvm-config-22", "--link-shared", "--libfiles"], text=True).strip())
