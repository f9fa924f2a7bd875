"""Importing this makes burin Triton's back end for AMD chips. docs/triton.md has the manual.

Triton's stage `amdgcn` turns LLVM IR into assembly, and `hsaco` assembles and links that. burin makes both results.
"""

import inspect
import os
import re
import types
from typing import Any

import triton.backends

from . import UnsupportedError, compile
from ._hosts import Host, build_key, causes_of

__all__ = ["counts"]

_host = Host("Triton", "Triton 3.3 to 3.6. A Triton that reads TRITON_AMD_CODEGEN_PATH takes libburin-triton.so")
counts = _host.counts

# The methods of Triton's AMD back end that burin wraps, and their parameters.
_SEAM = {
    "make_amdgcn": ["src", "metadata", "options"],
    "make_hsaco": ["src", "metadata", "options"],
    "pack_metadata": ["self", "metadata"],
    "hash": ["self"],
}
# Options of LLVM's that only steer its heuristics. Any other might change the meaning, and is refused.
_TUNING_OPTIONS = {"sink-insts-to-avoid-spills"}
_SANITIZED = re.compile(r"\nattributes #\d+ = .* sanitize_address ")
# The field of a kernel's metadata that says why LLVM made it. It is empty if burin did.
_REFUSALS = "burin_refusals"


class _Assembly(str):
    """Carries the code object to the next stage. Text that a user has edited or overridden is a plain string."""

    code_object: bytes


class _InPlaceOfLlvm:
    """Stands for Triton's module `llvm` in its stage `amdgcn`, and so gets just what Triton would ask of LLVM."""

    def __getattr__(self, name: str) -> Any:
        raise _host.moved_seam(f"its stage amdgcn uses llvm.{name}")

    def translate_to_asm(self, *request: Any, **named: Any) -> _Assembly:
        if len(request) != 7 or named:
            raise _host.moved_seam("it passes llvm.translate_to_asm other arguments")
        ir, triple, chip, features, options, fuses, _is_object = request
        if unknown := sorted(set(options) - _TUNING_OPTIONS):
            raise UnsupportedError(f"LLVM's option -{unknown[0]} is not supported")
        if _SANITIZED.search(ir):
            raise UnsupportedError("AddressSanitizer is not supported")
        flags = ["-fp-contract=fast" if fuses else "-fp-contract=on"]
        if os.environ.get("DISABLE_LLVM_OPT", "").lower() in ("1", "on", "true"):
            flags.append("-O0")
        settings: dict[str, Any] = {"triple": triple, "cpu": chip, "features": features, "flags": flags}
        assembly = _Assembly(compile(ir, filetype="asm", **settings).decode())
        assembly.code_object = compile(ir, filetype="hsaco", **settings)
        _host.count("burin")
        return assembly

    def translate_to_mir(self, *_: object) -> None:
        """These two dump what is inside LLVM's back end, which does not run."""

    dump_sched_dag = translate_to_mir


def _find_backend() -> Any:
    if "amd" not in triton.backends.backends:
        raise _host.moved_seam("it has no back end named amd")
    backend = triton.backends.backends["amd"].compiler
    for name, parameters in _SEAM.items():
        if not hasattr(backend, name) or list(inspect.signature(getattr(backend, name)).parameters) != parameters:
            raise _host.moved_seam(f"it has no {backend.__name__}.{name}({', '.join(parameters)})")
    if not {"llvm", "translate_to_asm"} <= set(backend.make_amdgcn.__code__.co_names):
        raise _host.moved_seam("its stage amdgcn does not call llvm.translate_to_asm")
    return backend


_backend = _find_backend()
_original = types.SimpleNamespace(**{name: getattr(_backend, name) for name in _SEAM})


def _make_amdgcn(src: str, metadata: dict[str, Any], options: Any) -> Any:
    # A copy of the function sees the stand-in, while other threads and other stages still see LLVM.
    stage = _original.make_amdgcn
    names = stage.__globals__ | {"llvm": _InPlaceOfLlvm()}
    with_burin = types.FunctionType(stage.__code__, names, closure=stage.__closure__)
    metadata[_REFUSALS] = []
    try:
        return with_burin(src, metadata, options)
    except UnsupportedError as refusal:
        metadata[_REFUSALS] = causes_of(refusal)
        _host.allow_fallback(metadata[_REFUSALS], refusal)
    assembly = stage(src, metadata, options)
    _host.count("llvm")
    return assembly


def _make_hsaco(src: str, metadata: dict[str, Any], options: Any) -> Any:
    return src.code_object if isinstance(src, _Assembly) else _original.make_hsaco(src, metadata, options)


def _pack_metadata(self: Any, metadata: Any) -> Any:
    """Every kernel passes here, even one from the cache, so none of LLVM's goes unnoticed."""
    if causes := getattr(metadata, _REFUSALS, ["a hook or this release of Triton has replaced the stage amdgcn"]):
        _host.allow_fallback(causes)
    return _original.pack_metadata(self, metadata)


def _hash(self: Any) -> str:
    return f"{_original.hash(self)}-{build_key()}"


_backend.make_amdgcn = staticmethod(_make_amdgcn)
_backend.make_hsaco = staticmethod(_make_hsaco)
_backend.pack_metadata = _pack_metadata
_backend.hash = _hash
_host.report_at_exit()
