"""Installs a build, calls its host libraries as the hosts do, and runs what they give. Needs scripts/with-judges."""

import os
import shutil
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from callers import ASSEMBLY, ERROR, WARNING, CompileError, Julia, Session, Triton
from running import on_emulator, on_opencl

BUILD = Path(sys.argv.pop(1)).resolve()
ROOT = Path(__file__).resolve().parents[2]
STAND_IN = BUILD / "libllvm-stand-in.so"
LLVM_ONLY = b".AMDGPU.gpr_maximums"  # a section that llc always writes, and burin never
LEFT = "burin: warning: a kernel is left to LLVM: "
needs_judges = unittest.skipUnless("BURIN_HAS_JUDGES" in os.environ, "needs scripts/with-judges")

# x * x - 1 for each x. For this x the square loses a bit, unless the two operations are fused.
X = 1 + 2**-12
APART, FUSED = 2**-11, 2**-11 + 2**-24
SQUARES = """
define {convention} void @k(ptr addrspace(1) %io) {{
  %item = call {item}
  %at = getelementptr float, ptr addrspace(1) %io, {index} %item
  %x = load float, ptr addrspace(1) %at
  %square = fmul float %x, %x
  %y = fsub float %square, 1.0
  store float %y, ptr addrspace(1) %at
  ret void
}}
"""
AMDGPU = SQUARES.format(convention="amdgpu_kernel", item="i32 @llvm.amdgcn.workitem.id.x()", index="i32").encode()
SPIRV = SQUARES.format(convention="spir_kernel", item="spir_func i64 @_Z13get_global_idj(i32 0)", index="i64").encode()
SPIRV += b"declare spir_func i64 @_Z13get_global_idj(i32)\n"
SECOND_OF_PAIR = """
define {convention} void @k(ptr addrspace(1) %out, {pointer} {passing}({{i64, i128}}) %pair) {{
  %second = getelementptr {{i64, i128}}, {pointer} %pair, i32 0, i32 1
  %wide = load i128, {pointer} %second
  store i128 %wide, ptr addrspace(1) %out
  ret void
}}
"""
PAIR = bytes(range(32))
INPUT = struct.pack("4f", X, 2, 3, 4)


def squares(first):
    return struct.pack("4f", first, 3, 8, 15)


def tool(*command, data=b""):
    return subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout


def setUpModule():
    global folder, libraries
    folder = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory()))
    tool("cmake", "--install", BUILD, "--prefix", folder / "installed")
    (folder / "installed").rename(folder / "moved")
    libraries = next((folder / "moved").rglob("libburin-triton.so")).parent


def linked(code):
    (folder / "kernel.o").write_bytes(code)
    return tool("ld.lld-22", "-shared", folder / "kernel.o", "-o", "-")


class HostTest(unittest.TestCase):
    def session(self, *arguments, **environment):
        session = Session(*arguments, **environment)
        self.addCleanup(session.end)
        return session

    def fails(self, pattern):
        return self.assertRaisesRegex(CompileError, f"(?s){pattern}")

    def check_squares(self, code, first=APART, by_llvm=False):
        self.assertEqual(LLVM_ONLY in code, by_llvm)
        self.assertEqual(on_emulator(BUILD, code, INPUT), squares(first))


class Exports(unittest.TestCase):
    def test_each_library_shows_its_interface_and_no_more(self):
        def exports(library):
            return set(tool("nm", "--dynamic", "--defined-only", "--just-symbols", library).decode().split())

        for name, prefix, count in (
            ("triton", "triton", 4),
            ("julia-amdgpu", "AMDGPU", 10),
            ("julia-spirv", "SPIRV", 8),
        ):
            expected = {symbol for symbol in exports(STAND_IN) if symbol.startswith(prefix)}
            self.assertEqual((exports(libraries / f"libburin-{name}.so"), len(expected)), (expected, count))


class ForTriton(HostTest):
    def alone(self, **environment):
        return self.session(Triton, libraries / "libburin-triton.so", **environment)

    def with_llvm(self, **environment):
        return self.alone(BURIN_TRITON_LLVM=STAND_IN, **environment)

    def test_text_and_bitcode_need_no_llvm(self):
        triton = self.alone(BURIN_REPORT="1")
        for chip in ("gfx1100", "gfx1201", "gfx942"):
            for ir in (AMDGPU, tool("llvm-as-22", data=AMDGPU)):
                self.check_squares(linked(triton.build(ir, chip)))
        self.assertEqual(triton.end(), ["burin: kernels compiled for Triton: 6 by burin, 0 by LLVM"])

    def test_a_recorded_gemm_agrees_with_llvm(self):
        ir, codes = ROOT / "tests/programs/triton/gemm.ll", [folder / "llvm.hsaco", folder / "burin.hsaco"]
        for code, triton in zip(codes, (self.session(Triton, STAND_IN), self.alone()), strict=True):
            code.write_bytes(linked(triton.build(ir.read_bytes(), switches=["fuse"])))
        verdict = tool(BUILD / "burin-compare", *codes, "--llc-errata", f"--launches={ir.with_suffix('.launch')}")
        self.assertRegex(verdict, rb"^(identical|close) +gemm")

    def test_fusion_is_as_asked_in_the_object_and_in_the_text(self):
        triton = self.with_llvm()
        for switches, first in ((["fuse"], FUSED), ([], APART)):
            text = triton.compile(AMDGPU, switches=switches)
            self.check_squares(linked(triton.assemble(text)), first)
            self.check_squares(linked(triton.assemble(text + b"\n")), first)

    def test_an_edited_text_is_assembled_as_it_stands(self):
        triton = self.with_llvm()
        text = triton.compile(AMDGPU, switches=["fuse"])
        code = linked(triton.assemble(text.replace(b"-1.0", b"-2.0")))
        self.assertEqual(on_emulator(BUILD, code, INPUT)[4:], struct.pack("3f", 2, 7, 14))
        with self.fails("invalid instruction"):
            triton.assemble(b"s_nonsense")
        with self.fails("does not match"):
            triton.assemble(triton.compile(AMDGPU), "gfx1101")
        with self.fails("needs an assembler.*BURIN_TRITON_LLVM"):
            self.alone().assemble(text)

    def test_threads_get_their_own_objects(self):
        modules = [AMDGPU.replace(b"1.0", b"%d.0" % number) for number in range(40)]
        triton = self.alone()
        codes = triton.build_on_threads(modules)
        self.assertEqual(codes, [triton.build(module) for module in modules])
        self.assertEqual(len(set(codes)), len(modules))

    def test_options_that_are_honoured_or_change_nothing(self):
        triton = self.alone()
        plain = triton.compile(AMDGPU)
        tuned = {"flags": "amdgpu-use-amdgpu-trackers,amdgpu-mfma-vgpr-form=false", "disabled": "disable-lsr"}
        self.assertEqual(triton.compile(AMDGPU, switches=["split-offsets"], **tuned), plain)
        self.assertRegex(triton.compile(AMDGPU, features="+wavefrontsize64"), rb"\.wavefront_size: +64")
        gemm = (ROOT / "tests/programs/triton/gemm.ll").read_bytes()
        self.assertNotEqual(triton.compile(gemm, switches=["no-opt"]), triton.compile(gemm))
        self.assertEqual(triton.end(), [])
        for switch, flag in (("dump", "--print-after=all"), ("time", "--time-passes")):
            triton = self.alone()
            self.check_squares(linked(triton.build(AMDGPU, switches=[switch])))
            command = [BUILD / "burin", "-mcpu=gfx1100", flag, "-"]
            once = subprocess.run(command, input=AMDGPU, capture_output=True, check=True).stderr.splitlines()
            self.assertEqual(len(triton.end()), len(once))

    def test_what_burin_refuses_goes_to_llvm_with_one_warning_for_each_cause(self):
        triton = self.with_llvm(BURIN_REPORT="1")
        for _ in range(2):
            for options in ({"flags": "enable-no-nans-fp-math"}, {"disabled": "disable-cgp"}, {"abi": "new"}):
                self.check_squares(linked(triton.build(AMDGPU, **options)), by_llvm=True)
            self.assertIn(b"amdgcn-amd-amdhsa--gfx908", triton.build(AMDGPU, "gfx908"))
        self.check_squares(linked(triton.build(AMDGPU)))
        *warnings, report = triton.end()
        for warning, cause in zip(warnings, ("enable-no-nans-fp-math", "disable-cgp", "new", "gfx908"), strict=True):
            self.assertRegex(warning, f"^{LEFT}.*'{cause}'")
        self.assertEqual(report, "burin: kernels compiled for Triton: 1 by burin, 8 by LLVM")

    def test_failures_name_their_cause(self):
        with self.fails("gfx908.*BURIN_FALLBACK=0"):
            self.with_llvm(BURIN_FALLBACK="0").compile(AMDGPU, "gfx908")
        with self.fails("llc: .*error: expected instruction opcode"):
            self.with_llvm().compile(AMDGPU.replace(b"fmul", b"fmull"))
        with self.fails("this Triton has version 2 of the interface"):
            self.with_llvm().compile(AMDGPU, version=2)
        with self.fails("no whole target"):
            self.with_llvm().compile(AMDGPU, None)
        for path, cause in (
            ("", "none is named"),
            (folder / "absent.so", "absent.so: cannot open"),
            ("libm.so.6", "has no function triton_amdgpu_compile"),
            (libraries / "libburin-triton.so", "is burin's own"),
        ):
            with self.fails(f"gfx908.*{cause}.*BURIN_TRITON_LLVM"):
                self.alone(BURIN_TRITON_LLVM=path).compile(AMDGPU, "gfx908")

    def test_tritons_library_is_found_from_its_extension_module(self):
        module, library = folder / "triton/_C/libtriton.so", folder / "triton/backends/amd/lib/libtriton_amd_codegen.so"
        for path in (module, library):
            path.parent.mkdir(parents=True)
            shutil.copy(STAND_IN, path)
        self.assertIn(LLVM_ONLY, self.session(Triton, libraries / "libburin-triton.so", module).build(AMDGPU, "gfx908"))

    def test_the_revision_keeps_caches_apart(self):
        usual = self.with_llvm().revision()
        self.assertRegex(usual, r"^burin-.*\+stand-in$")
        self.assertEqual(self.with_llvm().revision(), usual)
        self.assertNotEqual(self.with_llvm(BURIN_FALLBACK="0").revision(), usual)
        for name in ("libburin.so", "burin/libburin-triton.so"):
            other = Path(shutil.copytree(libraries.parent, folder / f"other-{len(name)}", symlinks=True))
            notes = tool("readelf", "--notes", other / name).decode()
            build_id = bytes.fromhex(notes.split("Build ID:")[1].split()[0])
            (other / name).write_bytes((other / name).read_bytes().replace(build_id, build_id[::-1]))
            triton = self.session(Triton, other / "burin/libburin-triton.so", BURIN_TRITON_LLVM=STAND_IN)
            self.assertNotEqual(triton.revision(), usual)


class ForJuliaOnAmdgpu(HostTest):
    def alone(self, **environment):
        return self.session(Julia, libraries / "libburin-julia-amdgpu.so", "AMDGPU", **environment)

    def with_llvm(self, **environment):
        return self.alone(BURIN_JULIA_AMDGPU_LLVM=STAND_IN, **environment)

    def test_objects_link_and_run(self):
        julia, bitcode = self.with_llvm(BURIN_REPORT="1"), tool("llvm-as-22", data=AMDGPU)
        for chip, features, width in (
            ("gfx1100", "+wavefrontsize32,-wavefrontsize64", 32),
            ("gfx1201", "-wavefrontsize32,+wavefrontsize64", 64),
            ("gfx942", "+sramecc,-wavefrontsize32,+wavefrontsize64", 64),
        ):
            for level in (0, 2):
                self.check_squares(julia.link(julia.amdgpu(bitcode, chip, features, level)))
            self.assertRegex(julia.amdgpu(bitcode, chip, features, filetype=ASSEMBLY), rb"wavefront_size: +%d" % width)
        self.assertEqual(julia.diagnostics(), [])
        self.assertEqual(julia.end(), ["burin: kernels compiled for Julia (AMDGPU): 9 by burin, 0 by LLVM"])

    def test_an_int128_is_laid_out_as_in_julia(self):
        ir = SECOND_OF_PAIR.format(convention="amdgpu_kernel", pointer="ptr addrspace(4)", passing="byref").encode()
        self.assertEqual(on_emulator(BUILD, linked(self.alone().amdgpu(ir)), bytes(16), PAIR), PAIR[16:])

    def test_what_burin_refuses_goes_to_llvm_with_one_warning(self):
        julia = self.with_llvm(BURIN_REPORT="1")
        for _ in range(2):
            self.check_squares(julia.link(julia.amdgpu(AMDGPU, features="-unaligned-access-mode")), by_llvm=True)
        self.assertEqual(julia.diagnostics(), [(WARNING, f"{LEFT}the feature -unaligned-access-mode is not supported")])
        self.assertIn(LLVM_ONLY, julia.amdgpu(AMDGPU, "gfx908", has_handler=False))
        self.assertIn(LLVM_ONLY, julia.amdgpu(AMDGPU, features="+misspelt", has_handler=False))
        chip, feature, report = julia.end()
        self.assertRegex(chip, f"^{LEFT}.*gfx908")
        self.assertRegex(feature, f"^{LEFT}.*misspelt")
        self.assertEqual(report, "burin: kernels compiled for Julia (AMDGPU): 0 by burin, 4 by LLVM")

    def test_failures_name_their_cause(self):
        julia = self.with_llvm(BURIN_FALLBACK="0")
        for options, cause in (
            ({"chip": "gfx908"}, "'gfx908'.*BURIN_FALLBACK=0"),
            ({"chip": None}, "no chip"),
            ({"features": "+wavefrontsize33"}, "no feature '.wavefrontsize33'"),
            ({"features": "xnack"}, "no feature 'xnack'"),
            ({"level": -1}, "'-1' for -O"),
            ({"filetype": 2}, "no file type 2"),
        ):
            with self.fails(cause) as caught:
                julia.amdgpu(AMDGPU, **options)
            self.assertEqual(julia.diagnostics()[-1], (ERROR, str(caught.exception)))
        with self.fails("ld.lld: error"):
            julia.link(b"\x7fELF")
        with self.fails("AMDGPULink needs LLVM.*BURIN_JULIA_AMDGPU_LLVM"):
            self.alone().link(b"")

    def test_queries_are_llvms_to_answer(self):
        def answers(julia):
            return julia.names("GetProcessors"), julia.names("GetFeatures"), julia.layout(), julia.llvm_version()

        self.assertEqual(answers(self.with_llvm()), answers(self.session(Julia, STAND_IN, "AMDGPU")))
        self.assertEqual(answers(self.alone()), ([], [], "", [0, 0, 0]))


class ForJuliaOnSpirv(HostTest):
    ATOMIC = SPIRV.replace(
        b"store float %y, ptr addrspace(1) %at", b"atomicrmw fadd ptr addrspace(1) %io, float %y monotonic"
    )
    # OpenCL has no globals in the private space. LLVM takes one that nothing uses.
    REFUSED = SPIRV + b"@private = global i32 0\n"
    REFUSED += b"define spir_kernel void @sets() {\n  store i32 1, ptr @private\n  ret void\n}\n"

    def alone(self, **environment):
        return self.session(Julia, libraries / "libburin-julia-spirv.so", "SPIRV", **environment)

    def with_llvm(self, **environment):
        return self.alone(BURIN_JULIA_SPIRV_LLVM=STAND_IN, **environment)

    @needs_judges
    def test_the_module_runs(self):
        julia = self.alone(BURIN_REPORT="1")
        module = julia.spirv(tool("llvm-as-22", data=SPIRV), version=(1, 2))
        self.assertEqual(on_opencl(module, INPUT)[4:], squares(0)[4:])
        self.assertEqual(julia.end(), ["burin: kernels compiled for Julia (SPIR-V): 1 by burin, 0 by LLVM"])

    @needs_judges
    def test_an_int128_is_laid_out_as_in_julia(self):
        ir = SECOND_OF_PAIR.format(convention="spir_kernel", pointer="ptr", passing="byval").encode()
        self.assertEqual(on_opencl(self.alone().spirv(ir), bytes(16), PAIR), PAIR[16:])
        older = self.alone(BURIN_JULIA_INT128_ALIGNMENT="8")
        self.assertEqual(on_opencl(older.spirv(ir), bytes(16), PAIR[:24]), PAIR[8:24])

    @needs_judges
    def test_options_are_honoured(self):
        def listing(ir, **options):
            module = julia.spirv(ir, **options)
            tool("spirv-val", data=module)
            return tool("spirv-dis", data=module).decode()

        julia, extension = self.with_llvm(BURIN_FALLBACK="0"), "SPV_EXT_shader_atomic_float_add"
        self.assertRegex(listing(SPIRV), "(?s)Version: 1.4.*Physical64")
        self.assertRegex(listing(SPIRV.replace(b"i64", b"i32"), wide=0, version=(1, 5)), "(?s)Version: 1.5.*Physical32")
        self.assertNotIn("OpAtomicFAddEXT", listing(self.ATOMIC, extensions="", level=0))
        for extensions in ("all", extension, f"+SPV_KHR_newer_than_burin, +{extension}"):
            self.assertIn("OpAtomicFAddEXT", listing(self.ATOMIC, extensions=extensions))
        for options, cause in (
            ({"extensions": "SPV_KHR_misspelt"}, "no extension 'SPV_KHR_misspelt'"),
            ({"extensions": f"-{extension}"}, f"no extension '-{extension}'"),
            ({"version": (1, 7)}, "spirv64v1.7"),
            ({"level": 4}, "'4' for -O"),
        ):
            with self.fails(cause):
                julia.spirv(SPIRV, **options)

    def test_what_burin_refuses_goes_to_llvm_with_one_warning(self):
        julia, llvm = self.with_llvm(BURIN_REPORT="1"), self.session(Julia, STAND_IN, "SPIRV")
        for _ in range(2):
            self.assertEqual(julia.spirv(self.REFUSED), llvm.spirv(self.REFUSED))
        ((severity, warning),) = julia.diagnostics()
        self.assertEqual((severity, warning[: len(LEFT)]), (WARNING, LEFT))
        self.assertEqual(julia.end(), ["burin: kernels compiled for Julia (SPIR-V): 0 by burin, 2 by LLVM"])
        with self.fails("private.*BURIN_JULIA_SPIRV_LLVM"):
            self.alone().spirv(self.REFUSED)

    def test_queries_are_llvms_to_answer(self):
        def answers(julia):
            return julia.names("GetExtensions"), julia.layout(0), julia.layout(1), julia.llvm_version()

        self.assertEqual(answers(self.with_llvm()), answers(self.session(Julia, STAND_IN, "SPIRV")))


unittest.main()
