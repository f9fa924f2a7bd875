"""burin compiles LLVM IR to SPIR-V and to AMDGPU code objects.

    code = burin.compile(ir, cpu="gfx1100")

Any number of threads may compile at once. Importing burin.tinygrad or burin.triton makes burin that host's back end.
"""

import ctypes
import dataclasses
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from ._library import library as _library

if sys.version_info >= (3, 11):
    from typing import Unpack
elif TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Diagnostic",
    "Error",
    "FallbackWarning",
    "InternalError",
    "InvalidError",
    "Kernel",
    "Result",
    "UnsupportedError",
    "build",
    "compile",
]
__version__: str = _library.burin_version().decode()


@dataclasses.dataclass(frozen=True)
class Diagnostic:
    """A text that does not apply is empty, and such a line or column is 0."""

    cause: str
    mend: str
    function: str
    instruction: str
    file: str
    line: int
    column: int
    is_error: bool = True  # otherwise a warning or a note


@dataclasses.dataclass(frozen=True)
class Kernel:
    """What an AMDGPU kernel uses, as `burin --resources` reports it."""

    name: str
    chip: str
    vgprs: int
    sgprs: int
    vgpr_spills: int
    sgpr_spills: int
    lds_bytes: int
    scratch_bytes: int
    occupancy: int
    limited_by: str


@dataclasses.dataclass(frozen=True)
class Result:
    output: bytes
    kernels: tuple[Kernel, ...]
    warnings: tuple[Diagnostic, ...]


class Error(Exception):
    """Its text is what the command would print."""

    def __init__(self, messages: str, diagnostics: tuple[Diagnostic, ...] = ()) -> None:
        super().__init__(messages)
        self.diagnostics = diagnostics


class InvalidError(Error):
    """Bad options or bad input."""


class UnsupportedError(Error):
    """Valid input that burin refuses: another back end may take it."""


class InternalError(Error):
    """A fault of burin's own."""


class FallbackWarning(UserWarning):
    """In a host such as Triton, LLVM compiles a kernel in burin's place."""


_ERRORS = {1: InvalidError, 2: UnsupportedError, 3: InternalError}  # by burin_status


def _text(raw: bytes) -> str:
    return raw.decode(errors="surrogateescape")


def _bytes(given: str | bytes) -> bytes:
    return given.encode(errors="surrogateescape") if isinstance(given, str) else memoryview(given).tobytes()


def _records(job: int, name: str, kind: Any) -> tuple[Any, ...]:
    def copy(record: ctypes.Structure) -> Any:
        values = (getattr(record, field.name) for field in dataclasses.fields(kind))
        return kind(*(_text(value) if isinstance(value, bytes) else value for value in values))

    count, at = getattr(_library, f"burin_{name}_count"), getattr(_library, f"burin_{name}_at")
    return tuple(copy(at(job, index).contents) for index in range(count(job)))


class _Options(TypedDict, total=False):
    cpu: str | None
    triple: str | None
    features: str | None
    filetype: Literal["asm", "obj", "hsaco"] | None
    flags: Sequence[str]
    libraries: Sequence[str | bytes]


def build(
    ir: str | bytes,
    *,
    cpu: str | None = None,
    triple: str | None = None,
    features: str | None = None,
    filetype: Literal["asm", "obj", "hsaco"] | None = None,
    flags: Sequence[str] = (),
    libraries: Sequence[str | bytes] = (),
) -> Result:
    """Compiles text or bitcode, and also tells what the kernels use.

    `cpu`, `triple`, `features` and `filetype` are the command's -mcpu, -mtriple, -mattr and -filetype; `flags` are any
    others. With a `cpu` the output is by default a loadable code object, and otherwise "obj". `libraries` hold IR.
    """
    if isinstance(flags, str) or isinstance(libraries, str | bytes):
        raise TypeError("flags and libraries are lists")
    named = {"mcpu": cpu, "mtriple": triple, "mattr": features, "filetype": filetype or ("hsaco" if cpu else "obj")}
    words = [_bytes(word) for word in (*(f"-{name}={value}" for name, value in named.items() if value), *flags)]
    if any(b"\0" in word for word in words):
        raise InvalidError("an option holds a zero byte")
    source, linked = _bytes(ir), [_bytes(each) for each in libraries]
    job = _library.burin_create(len(words), (ctypes.c_char_p * len(words))(*words))
    try:
        for each in linked:
            _library.burin_add_library(job, None, each, len(each))
        _library.burin_read(job, None, source, len(source))
        status = _library.burin_generate(job)
        diagnostics = _records(job, "diagnostic", Diagnostic)
        if status:
            raise _ERRORS[status](_text(_library.burin_messages(job)).rstrip(), diagnostics)
        output = ctypes.string_at(_library.burin_output(job), _library.burin_output_size(job))
        return Result(output, _records(job, "kernel", Kernel), diagnostics)
    finally:
        _library.burin_destroy(job)


def compile(ir: str | bytes, **options: "Unpack[_Options]") -> bytes:
    """The output alone. The options are those of `build`."""
    return build(ir, **options).output
