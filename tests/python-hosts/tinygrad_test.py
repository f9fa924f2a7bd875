"""`import burin.tinygrad` in the real tinygrad. No registry that the tests use has it: put its source on PYTHONPATH."""

import importlib.util
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TINYGRAD = importlib.util.find_spec("tinygrad")
if not TINYGRAD:
    print("skipped: tinygrad cannot be imported")
    sys.exit(77)

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/tinygrad/use_burin.py"
HAS_EMULATOR = (Path(TINYGRAD.origin).parents[1] / "test/mockgpu").is_dir()
needs_emulator = unittest.skipUnless(HAS_EMULATOR, "tinygrad's emulator comes only with its source")

SWITCH = "import burin.tinygrad\n"
# tinygrad gives its workers the kernels of one `realize`, if there are several.
THREE_KERNELS = """
from tinygrad import Tensor
Tensor.realize(*(Tensor.empty(size) * 3 for size in (5, 6, 7)))
"""
# A chip that LLVM has and burin lacks.
REFUSED_CHIP = "NULL:AMDLLVM:gfx1010"


class Tinygrad(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_script(self, text, status=0, **settings):
        """Gives all that it prints. The runs of one test share a cache."""
        usual = {"DEV": "NULL:AMDLLVM:gfx1100", "PARALLEL": "0", "CACHEDB": str(self.folder / "cache.db")}
        environment = os.environ | usual | {"BURIN_REPORT": "1", "BURIN_FALLBACK": "1"} | settings
        (self.folder / "script.py").write_text(text)
        command = [sys.executable, self.folder / "script.py"]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600, check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout + done.stderr

    def assert_made(self, printed, by_burin, by_llvm):
        reports = [line for line in printed.splitlines() if line.startswith("burin: ")]
        self.assertEqual(reports, [f"burin: kernels compiled for tinygrad: {by_burin} by burin, {by_llvm} by LLVM"])

    @needs_emulator
    def test_the_example_gives_the_right_values(self):
        for chip in ("gfx1100", "gfx1201", "gfx950"):
            printed = self.run_script(EXAMPLE.read_text(), DEV=f"MOCKKFD+AMD::{chip}")
            self.assertIn("[17.0, 37.0]\n", printed)
            self.assert_made(printed, 1, 0)

    def test_workers_use_burin(self):
        self.assert_made(self.run_script(SWITCH + THREE_KERNELS, PARALLEL="2"), 3, 0)

    def test_a_late_import_reaches_open_devices_and_running_workers(self):
        script = THREE_KERNELS + SWITCH + THREE_KERNELS.replace("* 3", "* 4") + "(Tensor.empty(9) * 5).realize()"
        self.assert_made(self.run_script(script, PARALLEL="1"), 4, 0)

    def test_llvm_is_not_loaded(self):
        script = SWITCH + THREE_KERNELS + "print(open('/proc/self/maps').read())"
        printed = self.run_script(script, COMGR_PATH=__file__)  # tinygrad 0.13 loads any comgr, and that its LLVM
        self.assertIn("libburin.so", printed)
        self.assertNotIn("libLLVM", printed)

    def test_caches_are_apart(self):
        self.run_script(THREE_KERNELS)
        self.assert_made(self.run_script(SWITCH + THREE_KERNELS), 3, 0)
        self.assert_made(self.run_script(SWITCH + THREE_KERNELS), 0, 0)
        another_build = "import burin._hosts\nburin._hosts.build_key = lambda: 'another'\n"
        self.assert_made(self.run_script(another_build + SWITCH + THREE_KERNELS), 3, 0)

    def test_llvm_takes_what_burin_refuses(self):
        for by_llvm in (3, 0):  # the second time they come from LLVM's cache
            printed = self.run_script(SWITCH + THREE_KERNELS, DEV=REFUSED_CHIP, PARALLEL="2")
            self.assertEqual(printed.count("to LLVM: unknown or unsupported chip 'gfx1010'"), 1)
            self.assert_made(printed, 0, by_llvm)
        printed = self.run_script(SWITCH + THREE_KERNELS, 1, DEV=REFUSED_CHIP, BURIN_FALLBACK="0")
        self.assertRegex(printed, "(?s)CompileError: .*gfx1010.*BURIN_FALLBACK=0")

    def test_a_refusal_where_there_is_no_llvm(self):
        printed = self.run_script(SWITCH + THREE_KERNELS, 1, DEV=REFUSED_CHIP, LLVM_PATH=__file__)
        self.assertRegex(printed, "(?s)CompileError: .*gfx1010.*no LLVM to fall back on")

    @needs_emulator
    def test_another_renderer_is_noticed(self):
        """The HIP renderer's compiler needs ROCm, so this one has none."""
        script = """
import tinygrad.renderer.cstyle as cstyle
from tinygrad import Device
cstyle.HIPRenderer.__init__ = lambda self, target: setattr(self, "target", target)
Device["AMD"].renderer
"""
        self.assertIn("HIPRenderer writes no LLVM IR", self.run_script(SWITCH + script, DEV="MOCKKFD+AMD:HIP"))

    def test_a_moved_seam_is_named(self):
        printed = self.run_script("import tinygrad.renderer.llvmir as ir\ndel ir.AMDLLVMRenderer\n" + SWITCH, 1)
        self.assertRegex(printed, "ImportError: burin cannot take LLVM's place .* no tinygrad.*AMDLLVMRenderer")


unittest.main()
