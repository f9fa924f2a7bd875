"""Importing this makes burin Triton's back end for AMD chips. docs/triton.md has the manual.

Triton's stage `llir` makes LLVM IR and optimises it, `amdgcn` turns that into assembly, and `hsaco` assembles and links
that. burin takes the IR unoptimised, and makes the last two results.
"""

import inspect
import os
import re
import types
from collections.abc import Callable
from typing import Any

import triton.backends

from . import UnsupportedError, compile
from ._hosts import Host, build_key, causes_of

__all__ = ["counts"]

_host = Host("Triton", "Triton 3.3 to 3.6. A Triton that reads TRITON_AMD_CODEGEN_PATH takes libburin-triton.so")
counts = _host.counts

# The methods of Triton's AMD back end that burin wraps, and their parameters.
_SEAM = {
    "make_llir": ["src", "metadata", "options"],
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


class _RawIr(str):
    """IR that LLVM's optimiser has not seen."""

    optimised: Callable[[], str]


class _Overlay:
    """One of Triton's modules, with some of its names replaced."""

    def __init__(self, module: Any, **replaced: Any) -> None:
        self._module = module
        vars(self).update(replaced)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._module, name)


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
    if not {"llvm", "optimize_module", "ir", "pass_manager"} <= set(backend.make_llir.__code__.co_names):
        raise _host.moved_seam("its stage llir does not call ir.pass_manager and llvm.optimize_module")
    return backend


_backend = _find_backend()
_original = types.SimpleNamespace(**{name: getattr(_backend, name) for name in _SEAM})


def _keeps_optimiser() -> bool:
    return os.environ.get("BURIN_LLVM_OPT", "") not in ("", "0")


def _seeing(stage: Any, **stand_ins: Any) -> Any:
    """A copy of the stage that sees the stand-ins, while other threads and other stages still see Triton's modules."""
    return types.FunctionType(stage.__code__, stage.__globals__ | stand_ins, closure=stage.__closure__)


def _skip(*_: object, **__: object) -> None:
    pass


def _make_llir(src: Any, metadata: dict[str, Any], options: Any) -> Any:
    stage = _original.make_llir
    if _keeps_optimiser():
        return stage(src, metadata, options)
    llvm, ir = stage.__globals__["llvm"], stage.__globals__["ir"]

    def optimised() -> Any:
        # The first run has lowered `src` in place, so Triton's own passes must not run on it again.
        idle = type("IdlePassManager", (ir.pass_manager,), {"run": _skip})
        return _seeing(stage, ir=_Overlay(ir, pass_manager=idle))(src, metadata, options)

    raw = _RawIr(_seeing(stage, llvm=_Overlay(llvm, optimize_module=_skip))(src, metadata, options))
    raw.optimised = optimised
    return raw


def _make_amdgcn(src: str, metadata: dict[str, Any], options: Any) -> Any:
    metadata[_REFUSALS] = []
    try:
        return _seeing(_original.make_amdgcn, llvm=_InPlaceOfLlvm())(src, metadata, options)
    except UnsupportedError as refusal:
        if isinstance(src, _RawIr):  # LLVM's optimiser may take away what burin refuses, and its back end counts on it
            return _make_amdgcn(src.optimised(), metadata, options)
        metadata[_REFUSALS] = causes_of(refusal)
        _host.allow_fallback(metadata[_REFUSALS], refusal)
    assembly = _original.make_amdgcn(src, metadata, options)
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
    return f"{_original.hash(self)}-{build_key()}{'-opt' if _keeps_optimiser() else ''}"


_backend.make_llir = staticmethod(_make_llir)
_backend.make_amdgcn = staticmethod(_make_amdgcn)
_backend.make_hsaco = staticmethod(_make_hsaco)
_backend.pack_metadata = _pack_metadata
_backend.hash = _hash
_host.report_at_exit()
