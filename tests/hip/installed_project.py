"""Builds a CMake project with rocPRIM through the burin-hip of the .deb, and runs its programs on the emulator."""

import os
import sys
import tempfile
import unittest
from pathlib import Path

from objects import device_code, makers, run

BUILD = Path(sys.argv.pop(1)).resolve()
HERE = Path(__file__).resolve().parent
RUNTIME = BUILD / "emulator-hip"
CHIPS = ["gfx1100", "gfx942:xnack-"]
SKIPPED = 77

if "BURIN_HAS_JUDGES" not in os.environ:
    print("This needs ROCm's device libraries: run it under scripts/with-judges.")
    sys.exit(SKIPPED)


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        assert RUNTIME.exists(), "the build found no rocPRIM: run scripts/install test, and build again"
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", "DEB", "-B", cls.folder)
        run("dpkg-deb", "--extract", next(cls.folder.glob("*.deb")), cls.folder / "root")
        path = f"{cls.folder / 'root/usr/bin'}:{os.environ['PATH']}"
        cls.environment = os.environ | {"PATH": path, "BURIN_FALLBACK": "0", "BURIN_REPORT": "1"}

    def test_a_cmake_project(self):
        project, build = HERE / "project", self.folder / "build"
        settings = ["-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_HIP_ARCHITECTURES=" + ";".join(CHIPS)]
        settings += ["--toolchain", project / "debian.cmake", "-DCMAKE_HIP_COMPILER_LAUNCHER=burin-hip"]
        run("cmake", "-G", "Ninja", "-S", project, "-B", build, *settings, env=self.environment)
        log = run("ninja", "-C", build, "-j1", env=self.environment).stdout
        self.assertRegex(log, r"(?s)(HIP: [1-9]\d* by burin, 0 by LLVM.*){2}")
        self.assertIn("rocprim/device/device_scan.hpp", run("ninja", "-C", build, "-t", "deps").stdout)

        for program, expected in ("scan", "scan: right\nreduce: right\n"), ("sort", "sort: right\n" * 2):
            self.assertEqual(makers(build / program), dict.fromkeys(CHIPS, "burin"))
            for chip in CHIPS:
                with self.subTest(program=program, chip=chip):
                    on_emulator = {"LD_LIBRARY_PATH": str(RUNTIME), "BURIN_TEST_CHIP": chip}
                    self.assertEqual(run(build / program, env=os.environ | on_emulator).stdout, expected)

    def test_the_example(self):
        example = HERE.parent.parent / "examples/hip"
        done = run(example / "run", "gfx1100", "gfx1151", cwd=self.folder, env=self.environment)
        self.assertIn("2 by burin, 0 by LLVM", done.stderr)
        flags = ["--cuda-device-only", "--no-gpu-bundle-output", "--offload-arch=gfx1151", "-nogpuinc", "-nogpulib"]
        run("clang-22", *flags, "-O3", "-c", example / "saxpy.hip", "-o", self.folder / "llvm.hsaco")
        (self.folder / "burin.hsaco").write_bytes(device_code(self.folder / "saxpy.hipfb")["gfx1151"])
        verdict = run(BUILD / "burin-compare", self.folder / "llvm.hsaco", self.folder / "burin.hsaco").stdout
        self.assertRegex(verdict, r"^identical saxpy")


unittest.main()
