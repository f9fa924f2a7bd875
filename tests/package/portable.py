"""Makes the packages for glibc 2.28, and runs all that they hold with that release's loader and libraries alone.

portable.py BUILD, under scripts/with-judges. What they compile must be what the ordinary build compiles.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from support import AMDGPU, HERE, INVALID, OK, REFUSED, ROOT, SPIRV, UNSUPPORTED, WRONG, build_consumer, run, stress

sys.path.append(str(ROOT / "tests/host-libraries"))
from callers import Julia, Session, Triton  # noqa: E402

SKIPPED = 77
if "BURIN_PORTABLE" not in os.environ:
    sys.exit(SKIPPED)

BUILD = Path(sys.argv.pop(1)).resolve()
TOOLS = Path(os.environ["BURIN_PORTABLE"])
GLIBC = TOOLS / "x86_64-conda-linux-gnu/sysroot/lib64"
LOADER = [GLIBC / "ld-2.28.so", "--inhibit-cache", "--library-path", GLIBC]
PYTHON = [*LOADER, TOOLS / "bin/python"]  # conda-forge's needs no newer glibc
PARTS_OF_GLIBC = {"ld-linux-x86-64.so.2", "libc.so.6", "libdl.so.2", "libm.so.6", "libpthread.so.0"}


def compiled(command, flags, path):
    return subprocess.run([command, *flags, path, "-o", "-"], capture_output=True, check=True).stdout


class Portable(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder, packages = Path(cls.enterClassContext(tempfile.TemporaryDirectory())), ROOT / "build/package"
        run(ROOT / "scripts/package")
        (tarball,), (cls.wheel,), (cls.deb,) = (packages.glob(f"*.{kind}") for kind in ("tar.gz", "whl", "deb"))
        shutil.unpack_archive(tarball, cls.folder / "tarball")
        (cls.prefix,) = (cls.folder / "tarball").iterdir()
        cls.library = next(cls.prefix.rglob("libburin.so"))
        run(*PYTHON, "-m", "pip", "install", "--no-index", "--target", cls.folder / "site", cls.wheel)

    def test_no_file_asks_for_more_than_glibc_2_28(self):
        files = [path for part in (self.prefix, self.folder / "site") for path in part.rglob("*") if path.is_file()]
        binaries = [path for path in files if path.read_bytes().startswith(b"\x7fELF")]
        self.assertLessEqual({"burin", "libburin.so", "libburin-triton.so"}, {path.name for path in binaries})
        for path in binaries:
            with self.subTest(path):
                dynamic = run("readelf", "--dynamic", path)
                needed = set(re.findall(r"Shared library: \[(.*)\]", dynamic))
                self.assertLessEqual(needed, PARTS_OF_GLIBC | {"libburin.so.0"})
                self.assertLessEqual(set(re.findall(r"Library \w+path: \[(.*)\]", dynamic)), {"$ORIGIN/.."})
                for version in re.findall(r"Name: (\S+) +Flags", run("readelf", "--version-info", "--wide", path)):
                    self.assertRegex(version, r"^GLIBC_2\.[\d.]+$")
                    self.assertLessEqual(int(version.split(".")[1]), 28)
        self.assertTrue(self.wheel.name.endswith("-py3-none-manylinux_2_28_x86_64.whl"))
        self.assertRegex(run("dpkg-deb", "--field", self.deb, "Depends"), r"^libc6 \(>= 2\.(\d|1\d|2[0-8])\b[^,]*$")

    def test_the_programs_are_static_and_work(self):
        for program in (self.prefix / "bin").iterdir():
            self.assertNotIn("INTERP", run("readelf", "--segments", program))
            self.assertIn("0.1.", run(program, "--version"))
        kernels = sorted((ROOT / "tests/programs/triton").glob("*.ll"))
        for flag, path in (SPIRV, *(("-mcpu=gfx1100", kernel) for kernel in kernels)):
            flags = [flag, "-filetype=obj"]
            self.assertEqual(compiled(self.prefix / "bin/burin", flags, path), compiled(BUILD / "burin", flags, path))

    def test_the_command_starts_threads(self):
        ir = (ROOT / "tests/programs/tinygrad/attention_00.ll").read_text()
        start, end = ir.index("define "), ir.index("\n}\n") + 3
        copies = [ir[start:end].replace("void @", f"void @copy{index}", 1) for index in range(8)]
        (self.folder / "many.ll").write_text(ir[:start] + "".join(copies) + ir[end:])
        one, four = (
            compiled(self.prefix / "bin/burin", ["-mcpu=gfx1100", jobs], self.folder / "many.ll")
            for jobs in ("-j1", "-j4")
        )
        self.assertEqual(one, four)

    def test_c_programs_link_each_library_there_and_here(self):
        found, old = f"-DCMAKE_PREFIX_PATH={self.prefix}", TOOLS / "bin/x86_64-conda-linux-gnu-gcc"
        build_consumer(self.folder / "old", found, f"-DCMAKE_C_COMPILER={old}", "-DCMAKE_C_FLAGS=-pthread")
        build_consumer(self.folder / "new", found)
        for loader, folder in ((LOADER, "old"), ([], "new")):
            for program in ("shared", "static"):
                statuses, _ = stress([*loader, self.folder / folder / program], 4, 40, AMDGPU, SPIRV, WRONG, REFUSED)
                self.assertEqual(statuses, [OK, OK, INVALID, UNSUPPORTED])
        for kind, library in (("--dynamic", self.library), ("--extern-only", self.library.with_suffix(".a"))):
            for symbol in run("nm", kind, "--defined-only", "--just-symbols", library).split():
                self.assertRegex(symbol, "^burin_")

    def test_the_wheel(self):
        environment = os.environ | {"PYTHONPATH": str(self.folder / "site")}
        maps = run(*PYTHON, "-c", "import burin; print(open('/proc/self/maps').read())", env=environment)
        self.assertIn("libc-2.28.so", maps)
        for path in set(re.findall(r"/\S*\.so\S*", maps)):
            self.assertTrue(any(Path(path).is_relative_to(part.resolve()) for part in (TOOLS, self.folder)), path)
        run(*PYTHON, HERE / "python_api.py", timeout=120, env=environment)

    def test_the_host_libraries(self):
        for name, caller, prefix, method, source in (
            ("triton", Triton, [], "build", AMDGPU[1]),
            ("julia-amdgpu", Julia, ["AMDGPU"], "amdgpu", AMDGPU[1]),
            ("julia-spirv", Julia, ["SPIRV"], "spirv", SPIRV[1]),
        ):
            file = f"libburin-{name}.so"
            old = Session(caller, self.library.parent / "burin" / file, *prefix, python=PYTHON)
            new = Session(caller, BUILD / file, *prefix)
            self.assertEqual(getattr(old, method)(source.read_bytes()), getattr(new, method)(source.read_bytes()))
            self.assertEqual((old.end(), new.end()), ([], []))


unittest.main()
