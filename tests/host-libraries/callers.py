"""Calls the host libraries as Triton and GPUCompiler do.

A library reads the environment and remembers its warnings for as long as its process lasts, so `Session` gives each
test a process of its own, which runs this file.
"""

import ctypes as c
import os
import pickle
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

TRIPLE = "amdgcn-amd-amdhsa"
ASSEMBLY, OBJECT = 0, 1
ERROR, WARNING = 0, 1


class CompileError(Exception):
    pass


def options_of(*fields):
    """A C struct by reference, from the type and the value of each field."""
    layout = [(f"field{index}", kind) for index, (kind, _) in enumerate(fields)]
    values = [value.encode() if isinstance(value, str) else value for _, value in fields]
    return c.byref(type("Options", (c.Structure,), {"_fields_": layout})(*values))


class Triton:
    def __init__(self, path, extension_module=None):
        if extension_module:
            c.CDLL(str(extension_module))
        self.library = c.CDLL(str(path), os.RTLD_LOCAL | os.RTLD_NOW)

    def call(self, function, source, *arguments):
        result, size, error = c.c_void_p(), c.c_size_t(), c.c_void_p()
        failed = function(source, c.c_size_t(len(source)), *arguments, c.byref(result), c.byref(size), c.byref(error))
        assert (bool(result), bool(error)) == (not failed, bool(failed))
        data = c.string_at(error) if failed else c.string_at(result, size.value)
        self.library.triton_amdgpu_free(error if failed else result)
        if failed:
            raise CompileError(data.decode())
        return data

    def compile(self, ir, chip="gfx1100", features="", abi="", flags="", disabled="", version=1, switches=()):
        texts = [(c.c_char_p, each) for each in (TRIPLE, chip, features, abi, flags, disabled)]
        truths = [(c.c_uint8, name in switches) for name in ("fuse", "no-opt", "split-offsets", "dump", "time")]
        return self.call(self.library.triton_amdgpu_compile, ir, options_of((c.c_uint32, version), *texts, *truths))

    def assemble(self, text, chip="gfx1100", features=""):
        return self.call(self.library.triton_amdgpu_assemble, text, TRIPLE.encode(), chip.encode(), features.encode())

    def build(self, ir, chip="gfx1100", **options):
        return self.assemble(self.compile(ir, chip, **options), chip)

    def build_on_threads(self, modules):
        with ThreadPoolExecutor(4) as pool:
            return list(pool.map(self.build, modules))

    def revision(self):
        self.library.triton_amdgpu_revision.restype = c.c_char_p
        return self.library.triton_amdgpu_revision().decode()


class Julia:
    def __init__(self, path, prefix):
        self.library, self.prefix, self.told = c.CDLL(str(path)), prefix, []

    def function(self, name, result=c.c_int):
        function = self.library[self.prefix + name]
        function.restype = result
        return function

    def call(self, name, source, *arguments):
        buffer, message = c.c_void_p(), c.c_void_p()
        failed = self.function(name)(source, c.c_size_t(len(source)), *arguments, c.byref(buffer), c.byref(message))
        assert (bool(buffer), bool(message)) == (not failed, bool(failed))
        if failed:
            text = c.string_at(message).decode()
            self.function("DisposeMessage")(message)
            raise CompileError(text)
        start = self.function("GetBufferStart", c.c_void_p)(buffer)
        data = c.string_at(start, self.function("GetBufferSize", c.c_size_t)(buffer))
        self.function("DisposeMemoryBuffer")(buffer)
        return data

    def compile_with(self, ir, options, has_handler):
        @c.CFUNCTYPE(None, c.c_int, c.c_char_p, c.c_char_p)
        def handler(severity, message, context):
            self.told.append((severity, message.decode()) if context == b"context" else "the wrong context")

        return self.call("Compile", ir, options, handler if has_handler else None, b"context")

    def amdgpu(self, ir, chip="gfx1100", features=None, level=2, filetype=OBJECT, has_handler=True):
        options = options_of((c.c_char_p, chip), (c.c_char_p, features), (c.c_int, level), (c.c_int, filetype))
        return self.compile_with(ir, options, has_handler)

    def spirv(self, ir, wide=1, version=(0, 0), extensions=None, level=2):
        parts = [(c.c_uint, part) for part in version]
        return self.compile_with(
            ir, options_of((c.c_int, wide), *parts, (c.c_char_p, extensions), (c.c_int, level)), True
        )

    def link(self, code):
        return self.call("Link", code)

    def diagnostics(self):
        return self.told

    def names(self, query):
        count = c.c_size_t(99)
        names = self.function(query, c.POINTER(c.c_char_p))(c.byref(count))
        return [name.decode() for name in names[: count.value]]

    def layout(self, *arguments):
        return self.function("GetDataLayout", c.c_char_p)(*arguments).decode()

    def llvm_version(self):
        parts = [c.c_uint(99) for _ in range(3)]
        self.function("GetLLVMVersion")(*map(c.byref, parts))
        return [part.value for part in parts]


class Session:
    """A caller in another process, with the same methods."""

    def __init__(self, caller, *arguments, python=(sys.executable,), **environment):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("BURIN_")}
        self.log = tempfile.TemporaryFile("w+")
        self.process = subprocess.Popen(
            [*python, "-B", __file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.log,
            env=inherited | environment,
        )
        self.send((caller.__name__, arguments))

    def send(self, message):
        pickle.dump(message, self.process.stdin)
        self.process.stdin.flush()

    def __getattr__(self, method):
        def call(*arguments, **options):
            self.send((method, arguments, options))
            if not self.process.stdout.peek():
                self.end()
            result, error = pickle.load(self.process.stdout)
            if error is not None:
                raise CompileError(error)
            return result

        return call

    def end(self):
        """Gives the lines that the process wrote to standard error."""
        if self.log.closed:
            return None
        self.process.communicate()
        with self.log:
            self.log.seek(0)
            lines = self.log.read().splitlines()
        assert self.process.returncode == 0, lines
        return lines


def serve():
    name, arguments = pickle.load(sys.stdin.buffer)
    caller = globals()[name](*arguments)
    while sys.stdin.buffer.peek():
        method, arguments, options = pickle.load(sys.stdin.buffer)
        try:
            answer = getattr(caller, method)(*arguments, **options), None
        except CompileError as error:
            answer = None, str(error)
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve()
