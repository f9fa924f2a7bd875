"""burin.h, for ctypes. A call through ctypes releases the interpreter lock."""

import ctypes as c
from pathlib import Path


class Diagnostic(c.Structure):
    _fields_ = [
        ("status", c.c_int),
        *((name, c.c_char_p) for name in ("cause", "mend", "function", "instruction", "file")),
        *((name, c.c_uint) for name in ("line", "column")),
    ]

    @property
    def is_error(self) -> bool:
        return bool(self.status)


class Kernel(c.Structure):
    _fields_ = [
        *((name, c.c_char_p) for name in ("name", "chip", "limited_by")),
        *((name, c.c_uint) for name in ("vgprs", "sgprs", "vgpr_spills", "sgpr_spills")),
        *((name, c.c_uint) for name in ("lds_bytes", "scratch_bytes", "occupancy")),
    ]


JOB = c.c_void_p
SIGNATURES: dict[str, tuple[type | None, list[type]]] = {
    "version": (c.c_char_p, []),
    "create": (JOB, [c.c_size_t, c.POINTER(c.c_char_p)]),
    "add_library": (None, [JOB, c.c_char_p, c.c_char_p, c.c_size_t]),
    "read": (c.c_int, [JOB, c.c_char_p, c.c_char_p, c.c_size_t]),
    "generate": (c.c_int, [JOB]),
    "destroy": (None, [JOB]),
    "output": (c.c_void_p, [JOB]),
    "output_size": (c.c_size_t, [JOB]),
    "kernel_count": (c.c_size_t, [JOB]),
    "kernel_at": (c.POINTER(Kernel), [JOB, c.c_size_t]),
    "diagnostic_count": (c.c_size_t, [JOB]),
    "diagnostic_at": (c.POINTER(Diagnostic), [JOB, c.c_size_t]),
    "messages": (c.c_char_p, [JOB]),
}

library = c.CDLL(str(Path(__file__).with_name("libburin.so")))
for _name, (_result, _parameters) in SIGNATURES.items():
    _function = getattr(library, f"burin_{_name}")
    _function.restype, _function.argtypes = _result, _parameters
