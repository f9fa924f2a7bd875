"""`import burin.triton` in the real Triton, from Python source to results on the emulator: triton_test.py EMULATOR

All runs in one process, since Triton takes seconds to hash its own library in each.
"""

import contextlib
import functools
import io
import math
import os
import random
import re
import runpy
import sys
import tempfile
import unittest
import warnings
from pathlib import Path
from unittest import mock

import triton
import triton.language as tl

import burin
import launcher
from launcher import Buffer, rounded

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/triton"
sys.path.append(str(EXAMPLE))
from kernels import attention, compile_for, gemm, saxpy, softmax  # noqa: E402

CHIPS = ("gfx1100", "gfx1201", "gfx942")
BACKEND = triton.backends.backends["amd"].compiler
WITHOUT_BURIN = dict(vars(BACKEND))
launch = functools.partial(launcher.launch, sys.argv.pop(1))

import burin.triton  # noqa: E402


@triton.jit
def checked(x):
    places = tl.arange(0, 64)
    values = tl.load(x + places)
    tl.device_assert(values >= 0, "a value is negative")
    tl.store(x + places, values + 1)


@triton.jit
def prints(x, y):
    places = tl.arange(0, 64)
    tl.device_print("whole", tl.load(x + places))
    tl.device_print("real", tl.load(y + places))


@triton.jit
def branches_in_assembly(x):
    """burin refuses branches in inline assembly."""
    places = tl.arange(0, 64)
    text: tl.constexpr = "s_branch 0\nv_add_nc_u32 $0, 5, $1"
    tl.store(x + places, tl.inline_asm_elementwise(text, "=v,v", [tl.load(x + places)], tl.int32, True, 1))


def numbers(kind, count):
    return rounded(kind, [random.uniform(-1, 1) for _ in range(count)])


def rows_of(values, width):
    return [values[start : start + width] for start in range(0, len(values), width)]


def dot(left, right):
    return sum(a * b for a, b in zip(left, right, strict=True))


def shares_of(scores):
    powers = [math.exp(each) for each in scores]
    total = sum(powers)
    return [each / total for each in powers]


@contextlib.contextmanager
def without_burin():
    changed = {name: value for name, value in WITHOUT_BURIN.items() if vars(BACKEND)[name] is not value}
    with mock.patch.multiple(BACKEND, **changed):
        yield


def is_llvms(compiled):
    return launcher.LLVMS_MARK in compiled.asm["hsaco"]


class Case(unittest.TestCase):
    """Each test starts with an empty cache and a fallback that is forbidden."""

    def setUp(self):
        random.seed(1)
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        environment = mock.patch.dict(os.environ, TRITON_CACHE_DIR=str(self.folder / "cache"), BURIN_FALLBACK="0")
        environment.start()
        self.addCleanup(environment.stop)
        self.before = burin.triton.counts()

    def assert_made(self, by_burin, by_llvm):
        self.assertEqual(burin.triton.counts(), (self.before.burin + by_burin, self.before.llvm + by_llvm))

    def results(self, compiled, groups, *arguments):
        """The last buffer."""
        done = launch(compiled, groups, *arguments)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.buffers[-1]

    def assert_close(self, actual, expected, tolerance):
        for index, (a, b) in enumerate(zip(actual, expected, strict=True)):
            self.assertAlmostEqual(a, b, delta=tolerance * max(1, abs(b)), msg=f"at {index}")

    def check_gemm(self, compiled, m, n, k):
        a, b = numbers("e", m * k), numbers("e", k * n)
        c = self.results(compiled, (2, 2), Buffer("e", a), Buffer("e", b), Buffer("e", [math.nan] * (m * n)), m, n, k)
        self.assert_close(c, [dot(row, b[column::n]) for row in rows_of(a, k) for column in range(n)], 2**-10)


class Results(Case):
    def test_gemm(self):
        for chip in (*CHIPS, "gfx950"):
            with self.subTest(chip):
                self.check_gemm(compile_for(chip, gemm, ROWS=32, COLUMNS=32, DEPTH=32), 48, 64, 80)
        self.assert_made(4, 0)

    def test_gemm_of_odd_sizes_through_plain_pointers(self):
        self.check_gemm(compile_for("gfx1100", gemm, aligned=False, ROWS=32, COLUMNS=32, DEPTH=16), 37, 45, 51)

    def test_attention(self):
        length, width, scale = 64, 32, 0.75
        q, k, v = (numbers("e", length * width) for _ in range(3))
        expected = []
        for place, query in enumerate(rows_of(q, width)):
            shares = shares_of([dot(query, key) * scale for key in rows_of(k, width)[: place + 1]])
            expected += [dot(shares, v[column::width][: place + 1]) for column in range(width)]
        for chip in CHIPS:
            with self.subTest(chip):
                compiled = compile_for(chip, attention, QUERIES=32, KEYS=16, WIDTH=width, num_warps=2)
                buffers = (Buffer("e", each) for each in (q, k, v, [math.nan] * len(q)))
                self.assert_close(self.results(compiled, (2,), *buffers, scale), expected, 2**-9)

    def test_softmax(self):
        x = numbers("f", 3 * 400)
        out = self.results(compile_for("gfx1100", softmax, BLOCK=512), (3,), Buffer("f", x), Buffer("f", x), 400)
        self.assert_close(out, [share for row in rows_of(x, 400) for share in shares_of(row)], 1e-8)

    def test_asserts(self):
        for chip in CHIPS:
            with self.subTest(chip):
                compiled = compile_for(chip, checked, "*i32", debug=True, num_warps=1)
                self.assertEqual(self.results(compiled, (1,), Buffer("i", range(64))), list(range(1, 65)))
                done = launch(compiled, (1,), Buffer("i", [-1 if each == 41 else each for each in range(64)]))
                self.assertEqual(done.returncode, 1)
                self.assertRegex(done.stderr, r"(?s)'a value is negative', in \w+ at .*: the kernel trapped")

    def test_prints(self):
        x, y = Buffer("i", range(-30, 34)), Buffer("f", [each / 8 for each in range(64)])
        expected = {(place, "whole", str(each)) for place, each in enumerate(x.values)}
        expected |= {(place, "real", f"{each:f}") for place, each in enumerate(y.values)}
        for chip in CHIPS:
            with self.subTest(chip):
                done = launch(compile_for(chip, prints, "*i32 *fp32", num_warps=1), (1,), x, y)
                self.assertEqual((done.returncode, done.stderr), (0, ""))
                lines = [
                    re.fullmatch(r"pid \(0, 0, 0\) idx \( ?(\d+)\) (\w+): (\S+)", each)
                    for each in done.stdout.splitlines()
                ]
                self.assertEqual({(int(line[1]), line[2], line[3]) for line in lines}, expected)

    def test_the_example(self):
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)
        with mock.patch.object(sys, "argv", ["", "gfx1151"]), contextlib.redirect_stdout(io.StringIO()) as printed:
            compiled = runpy.run_path(str(EXAMPLE / "use_burin.py"))["compiled"]
        self.assertIn("Wrote gemm-gfx1151.hsaco.", printed.getvalue())
        self.assertEqual(Path("gemm-gfx1151.hsaco").read_bytes(), compiled.asm["hsaco"])
        self.check_gemm(compiled, 80, 80, 32)
        self.assert_made(1, 0)


class Requests(Case):
    def test_products_are_fused_only_if_triton_asks(self):
        near_one = 1 + 2**-12  # its square needs 25 bits
        for fuses, expected in ((True, 2**-11 + 2**-24), (False, 2**-11)):
            compiled = compile_for("gfx1100", saxpy, BLOCK=128, enable_fp_fusion=fuses)
            y = self.results(compiled, (1,), Buffer("f", [near_one] * 16), Buffer("f", [-1] * 16), near_one, 16)
            self.assertEqual(y, [expected] * 16)

    def test_denormals_are_flushed_only_if_triton_asks(self):
        for flushes, expected in ((True, 0), (False, 2**-140)):
            compiled = compile_for("gfx942", saxpy, BLOCK=256, allow_flush_denorm=flushes)
            y = self.results(compiled, (1,), Buffer("f", [2**-70] * 16), Buffer("f", [0] * 16), 2**-70, 16)
            self.assertEqual(y, [expected] * 16)

    def test_optimisation_can_be_turned_off(self):
        with mock.patch("burin.triton.compile", wraps=burin.compile) as spy:
            compile_for("gfx1100", saxpy, BLOCK=128)
            self.assertNotIn("-O0", spy.call_args.kwargs["flags"])
            os.environ["DISABLE_LLVM_OPT"] = "1"
            compiled = compile_for("gfx1100", saxpy, BLOCK=128)
            self.assertIn("-O0", spy.call_args.kwargs["flags"])
        self.assertEqual(self.results(compiled, (1,), Buffer("f", [2] * 16), Buffer("f", [1] * 16), 3.0, 16), [7] * 16)

    def test_llvms_optimiser_runs_only_if_asked(self):
        def is_optimised(compiled):
            return "local_unnamed_addr" in re.search("define amdgpu_kernel .*", compiled.asm["llir"])[0]

        self.assertFalse(is_optimised(compile_for("gfx1100", saxpy, BLOCK=128)))
        os.environ["BURIN_LLVM_OPT"] = "1"
        compiled = compile_for("gfx1100", saxpy, BLOCK=128)
        self.assertTrue(is_optimised(compiled))
        self.assertEqual(self.results(compiled, (1,), Buffer("f", [2] * 16), Buffer("f", [1] * 16), 3.0, 16), [7] * 16)
        self.assert_made(2, 0)

    def test_what_would_change_the_meaning_is_refused(self):
        ir = compile_for("gfx1100", saxpy, BLOCK=128).asm["llir"]

        def translate(ir, *options):
            return burin.triton._InPlaceOfLlvm().translate_to_asm(
                ir, "amdgcn-amd-amdhsa", "gfx1100", "", options, True, False
            )

        self.assertEqual(translate(ir, "sink-insts-to-avoid-spills"), translate(ir))
        self.assertRaisesRegex(burin.UnsupportedError, "-some-option", translate, ir, "some-option")
        sanitized = ir.replace("attributes #0 = {", "attributes #0 = { sanitize_address")
        self.assertRaisesRegex(burin.UnsupportedError, "AddressSanitizer", translate, sanitized)

    def test_tritons_assembler_takes_edited_assembly(self):
        """With halves on gfx11, that needs the features that Triton asks for."""

        def edit(_backend, stages, *_):
            stage = stages["amdgcn"]
            stages["amdgcn"] = lambda *given: stage(*given).replace("saxpy", "edits")

        def rename(compiled):
            compiled.name = "edits"
            return compiled

        with mock.patch.object(triton.knobs.runtime, "add_stages_inspection_hook", edit):
            for chip in CHIPS:
                compiled = rename(compile_for(chip, saxpy, "*fp16 *fp16 i32 i32", BLOCK=128))
                y = self.results(compiled, (1,), Buffer("e", range(16)), Buffer("e", [0.5] * 16), 3, 16)
                self.assertEqual(y, [3 * each + 0.5 for each in range(16)])


class Fallback(Case):
    def test_llvm_takes_what_burin_refuses(self):
        def build(**options):
            return compile_for("gfx1100", branches_in_assembly, "*i32", **options)

        self.assertRaisesRegex(burin.UnsupportedError, "(?s)s_branch.*BURIN_FALLBACK=0", build)
        self.assert_made(0, 0)
        del os.environ["BURIN_FALLBACK"]
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            first, second = build(), build(num_warps=2)
        (warning,) = [each for each in caught if each.category is burin.FallbackWarning]
        self.assertIn("s_branch", str(warning.message))
        self.assertTrue(is_llvms(first))
        self.assertEqual(self.results(second, (1,), Buffer("i", range(64))), list(range(5, 69)))
        self.assert_made(0, 2)

        os.environ["BURIN_FALLBACK"] = "0"  # the kernel is now in the cache
        self.assertRaisesRegex(burin.UnsupportedError, "s_branch", build)

    def test_llvm_makes_what_it_would_without_burin(self):
        for chip, kernel, settings in (
            ("gfx1201", branches_in_assembly, {"types": "*i32"}),
            ("gfx908", softmax, {"BLOCK": 1024}),
        ):
            with mock.patch.object(burin.triton._host, "allow_fallback"):
                ours = compile_for(chip, kernel, **settings)
            with without_burin():
                theirs = compile_for(chip, kernel, **settings)
            self.assertEqual((ours.asm["hsaco"], ours.metadata.shared), (theirs.asm["hsaco"], theirs.metadata.shared))

    def test_llvm_takes_other_chips(self):
        del os.environ["BURIN_FALLBACK"]
        with self.assertWarnsRegex(burin.FallbackWarning, "gfx908"):
            self.assertTrue(is_llvms(compile_for("gfx908", saxpy, BLOCK=256)))

    def test_caches_are_apart(self):
        def build():
            return compile_for("gfx1100", saxpy, BLOCK=128)

        with without_burin():
            self.assertTrue(is_llvms(build()))
        self.assertFalse(is_llvms(build()))
        self.assertFalse(is_llvms(build()))
        self.assert_made(1, 0)
        with without_burin():
            self.assertTrue(is_llvms(build()))
        with mock.patch("burin.triton.build_key", return_value="another build"):
            build()
        self.assert_made(2, 0)


class Seam(Case):
    def test_a_moved_seam_is_named(self):
        def make_amdgcn(src, metadata, options):
            return src

        for name, moved, message in (
            ("make_amdgcn", make_amdgcn, "does not call llvm.translate_to_asm"),
            ("make_hsaco", lambda src: src, r"no HIPBackend.make_hsaco\(src, metadata, options\)"),
        ):
            with without_burin(), mock.patch.object(BACKEND, name, moved), mock.patch.dict(sys.modules):
                del sys.modules["burin.triton"]
                with self.assertRaisesRegex(ImportError, f"in Triton {triton.__version__}: .*{message}"):
                    __import__("burin.triton")

    def test_a_new_kind_of_request_is_named(self):
        stand_in = burin.triton._InPlaceOfLlvm()
        self.assertRaisesRegex(ImportError, "other arguments", stand_in.translate_to_asm, *range(8))
        self.assertRaisesRegex(ImportError, "uses llvm.translate_anew", getattr, stand_in, "translate_anew")

    def test_a_stage_that_goes_round_burin_is_noticed(self):
        def replace(_backend, stages, options, *_):
            stages["amdgcn"] = lambda *given: WITHOUT_BURIN["make_amdgcn"](*given, options)

        with mock.patch.object(triton.knobs.runtime, "add_stages_inspection_hook", replace):
            with self.assertRaisesRegex(burin.UnsupportedError, "replaced the stage amdgcn"):
                compile_for("gfx1100", saxpy, BLOCK=128)


unittest.main()
