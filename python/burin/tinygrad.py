"""Importing this makes burin tinygrad's compiler for AMD chips. docs/tinygrad.md has the manual.

tinygrad's `AMDLLVMRenderer` writes LLVM IR and hands it to an `AMDLLVMCompiler`. burin takes that class's place, and
makes that renderer the AMD device's first choice.
"""

import functools
import importlib
import importlib.util
import sys
from collections.abc import Callable
from typing import Any

import tinygrad.device

from . import Error, UnsupportedError, compile
from ._hosts import Host, build_key, causes_of

__all__ = ["counts"]

_host = Host("tinygrad", "tinygrad 0.13, and its main branch of August 2026")
counts = _host.counts

# Where AMDLLVMCompiler lives, from the newest tinygrad to the oldest.
_HOMES = ("tinygrad.runtime.support.compiler_llvm", "tinygrad.runtime.support.compiler_amd")
_LLVM_BINDINGS = "tinygrad.runtime.autogen.llvm"


def _find(module: str, path: str) -> Any:
    try:
        return functools.reduce(getattr, path.split("."), importlib.import_module(module))
    except (ImportError, AttributeError) as error:
        raise _host.moved_seam(f"it has no {module}.{path}") from error


def _put_off_loading_llvm() -> None:
    """tinygrad's bindings load libLLVM as they are imported. Now they wait for their first use."""
    if _LLVM_BINDINGS in sys.modules or not (spec := importlib.util.find_spec(_LLVM_BINDINGS)) or not spec.loader:
        return
    spec.loader = importlib.util.LazyLoader(spec.loader)
    bindings = sys.modules[_LLVM_BINDINGS] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(bindings)
    package, _, name = _LLVM_BINDINGS.rpartition(".")
    setattr(sys.modules[package], name, bindings)


_Compiler = _find("tinygrad.device", "Compiler")
_CompileError = _find("tinygrad.device", "CompileError")
_Renderer = _find("tinygrad.renderer.llvmir", "AMDLLVMRenderer")
_select_renderer = _find("tinygrad.device", "Compiled._select_renderer")
_reduce_plainly = _find("tinygrad.renderer.llvmir", "AMDLLVMRenderer.__reduce__")
if "renderers" not in _select_renderer.__code__.co_names:
    raise _host.moved_seam("its devices have no list named renderers")
if _reduce_plainly is object.__reduce__:
    raise _host.moved_seam("its renderers do not reach the workers through __reduce__")
_put_off_loading_llvm()
_home = next(filter(importlib.util.find_spec, _HOMES), _HOMES[0])
_LlvmCompiler = _find(_home, "AMDLLVMCompiler")


class _BurinAlone(_Compiler):  # type: ignore[misc, valid-type]
    def __init__(self, arch: str) -> None:
        super().__init__(f"compile_{build_key()}_{arch}")
        self.arch = arch

    def compile(self, src: str) -> bytes:
        code = compile(src, triple="amdgcn-amd-amdhsa", cpu=self.arch, features="+cumode")
        _host.count("burin")
        return code


class _LlvmAlone(_LlvmCompiler):  # type: ignore[misc, valid-type]
    def compile(self, src: str) -> bytes:
        code: bytes = super().compile(src)
        _host.count("llvm")
        return code


class BurinCompiler(_Compiler):  # type: ignore[misc, valid-type]
    """Tries burin and then LLVM. Each has its own cache, so a refusal is noticed in every run."""

    disassemble = _find(_home, "AMDLLVMCompiler.disassemble")

    def __init__(self, arch: str) -> None:
        self.arch, self._burin = arch, _BurinAlone(arch)
        super().__init__(self._burin.cachekey)

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (_host.ledger.folder(), BurinCompiler, (self.arch,))

    def compile(self, src: str) -> bytes:
        return self._with_either(lambda compiler: compiler.compile(src))

    def compile_cached(self, src: str) -> bytes:
        return self._with_either(lambda compiler: compiler.compile_cached(src))

    @functools.cached_property
    def _llvm(self) -> _LlvmAlone:
        return _LlvmAlone(self.arch)

    def _with_either(self, work: Callable[[Any], bytes]) -> bytes:
        try:
            try:
                return work(self._burin)
            except UnsupportedError as refusal:
                return work(self._fall_back(refusal))
        except Error as error:
            raise _CompileError(str(error)) from error

    def _fall_back(self, refusal: UnsupportedError) -> _LlvmAlone:
        _host.allow_fallback(causes_of(refusal), refusal)
        try:
            return self._llvm
        except AttributeError as error:  # what tinygrad's bindings raise where there is no library
            raise UnsupportedError(f"{refusal}\nThere is no LLVM to fall back on: {error}") from error


def _give_burin(renderer: Any) -> None:
    """For a renderer that was made before this module was imported, or that found LLVM by another way."""
    if not isinstance(renderer.compiler, BurinCompiler):
        if not isinstance(renderer.compiler, _LlvmCompiler):
            raise _host.moved_seam(f"its AMDLLVMRenderer compiles with {type(renderer.compiler).__name__}")
        renderer.compiler = BurinCompiler(renderer.compiler.arch)


def _select_with_burin(device: Any) -> Any:
    is_amd = device.device.split(":")[0] == "AMD"
    if is_amd and device.renderers[0] is not _Renderer:
        device.renderers = sorted(device.renderers, key=lambda each: each is not _Renderer)
    renderer = _select_renderer(device)
    if isinstance(renderer, _Renderer):
        _give_burin(renderer)
    elif is_amd:
        _host.allow_fallback([f"{type(renderer).__name__} writes no LLVM IR; use DEV=AMD or DEV=AMD:LLVM"])
    return renderer


def _rebuild(ledger: str, make: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """Workers start afresh, without the user's imports. To unpickle a call of this, they must import this module."""
    _host.ledger.join(ledger)
    rebuilt = make(*arguments)
    if isinstance(rebuilt, _Renderer):
        _give_burin(rebuilt)
    return rebuilt


def _reduce_renderer(renderer: Any) -> tuple[Any, ...]:
    return _rebuild, (_host.ledger.folder(), *_reduce_plainly(renderer))


_Renderer.__reduce__ = _reduce_renderer
tinygrad.device.Compiled._select_renderer = _select_with_burin
sys.modules[_home].AMDLLVMCompiler = BurinCompiler  # type: ignore[attr-defined]
_host.report_at_exit()
