"""Includes burin.jl in Julia, beside a package that has the shape of a back end's JLL. Needs scripts/with-judges."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BUILD = Path(sys.argv.pop(1)).resolve()
PACKAGE = "AMDGPU_LLVM_Backend_jll"
SKIPPED = 77
# Prints whether LLVM made the code for each chip. As GPUCompiler does, it reads the library's path at each compile.
COMPILE = f"""
for chip in ("gfx1100", "gfx908")
    api(name) = Libc.Libdl.dlsym(Libc.Libdl.dlopen({PACKAGE}.libamdgpu), "AMDGPU" * name)
    ir, buffer = "define amdgpu_kernel void @k() {{ ret void }}", Ref(C_NULL)
    options = Ref((pointer(chip), C_NULL, Cint(2), Cint(0)))
    GC.@preserve chip @ccall $(api("Compile"))(ir::Cstring, sizeof(ir)::Csize_t, options::Ptr{{Cvoid}},
        C_NULL::Ptr{{Cvoid}}, C_NULL::Ptr{{Cvoid}}, buffer::Ptr{{Ptr{{Cvoid}}}}, C_NULL::Ptr{{Cvoid}})::Cint
    text = unsafe_string(@ccall $(api("GetBufferStart"))(buffer[]::Ptr{{Cvoid}})::Cstring)
    println(occursin(".AMDGPU.gpr_maximums", text))
end
"""


class Script(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        subprocess.run(["cmake", "--install", BUILD, "--prefix", cls.folder], capture_output=True, check=True)
        cls.include = f'include("{next(cls.folder.rglob("burin.jl"))}")'

    def julia(self, *lines, product="libamdgpu"):
        source = f'module {PACKAGE}\n{product}::String = "{BUILD / "libllvm-stand-in.so"}"\nend\n'
        (self.folder / f"{PACKAGE}.jl").write_text(source)
        command = [os.environ["BURIN_JULIA"], "--startup-file=no", "--compiled-modules=no", "-e", "\n".join(lines)]
        settings = {"JULIA_LOAD_PATH": self.folder, "JULIA_DEPOT_PATH": self.folder, "BURIN_REPORT": "1"}
        return subprocess.run(command, env=os.environ | settings, capture_output=True, text=True, check=False)

    def test_burin_takes_over_and_keeps_llvm_behind_it(self):
        done = self.julia(f"using {PACKAGE}", COMPILE, self.include, self.include, COMPILE)
        self.assertEqual(done.stdout.split(), ["true", "true", "false", "true"], done.stderr)
        self.assertIn("burin: kernels compiled for Julia (AMDGPU): 1 by burin, 1 by LLVM", done.stderr)

    def test_it_passes_on_the_layout_of_an_int128(self):
        check = 'print(ENV["BURIN_JULIA_INT128_ALIGNMENT"] == string(fieldoffset(Tuple{Int8,Int128}, 2)))'
        self.assertEqual(self.julia(f"using {PACKAGE}", self.include, check).stdout, "true")

    def test_it_says_when_there_is_nothing_to_replace(self):
        self.assertIn("include burin.jl after your GPU package", self.julia(self.include).stderr)
        self.assertIn("has no libamdgpu", self.julia(f"using {PACKAGE}", self.include, product="llc_path").stderr)


if "BURIN_JULIA" not in os.environ:
    sys.exit(SKIPPED)
unittest.main()
