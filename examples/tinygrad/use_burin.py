"""Import this before tinygrad opens its AMD device, and run with AMD_LLVM=1: burin then stands in for LLVM."""

from tinygrad.device import CompileError, Compiler
from tinygrad.runtime.support.compiler_amd import AMDLLVMCompiler

import burin


def start(self, arch):
    self.arch = arch
    Compiler.__init__(self, f"compile_burin_{burin.__version__}_{arch}")


def compile_kernel(self, source):
    try:
        return burin.compile(source, cpu=self.arch, features="+cumode")
    except burin.Error as error:
        raise CompileError(error) from error


AMDLLVMCompiler.__init__, AMDLLVMCompiler.compile = start, compile_kernel
