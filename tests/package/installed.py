"""Makes the packages of a build, unpacks them elsewhere, and uses them as users would: from C and the shell."""

import os
import re
import sys
import tarfile
import tempfile
import unittest
from pathlib import Path

from support import AMDGPU, INVALID, OK, REFUSED, ROOT, SPIRV, UNSUPPORTED, WRONG, build_consumer, run, stress

BUILD = Path(sys.argv.pop(1)).resolve()
OTHER_LLVM = "libLLVM-14.so.1"
needs_judges = unittest.skipUnless("BURIN_HAS_JUDGES" in os.environ, "needs scripts/with-judges")


class Packages(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", cls.folder)
        cls.deb = next(cls.folder.glob("*.deb"))
        run("dpkg-deb", "--extract", cls.deb, cls.folder / "root")
        cls.prefix = cls.folder / "root/usr"
        cls.library = next(cls.prefix.rglob("libburin.so"))
        cls.environment = os.environ | {
            "PATH": f"{cls.prefix / 'bin'}:{os.environ['PATH']}",
            "PKG_CONFIG_PATH": str(cls.library.parent / "pkgconfig"),
            "LD_LIBRARY_PATH": str(cls.library.parent),
        }
        build_consumer(cls.folder / "consumer", f"-DCMAKE_PREFIX_PATH={cls.prefix}")

    def example(self, name, *arguments):
        return run(ROOT / "examples" / name / "run", *arguments, cwd=self.folder, env=self.environment)

    def test_nothing_needs_llvm(self):
        self.assertNotIn("llvm", run("dpkg-deb", "--field", self.deb, "Depends").lower())
        self.assertIn("libc6", run("dpkg-deb", "--field", self.deb, "Depends"))
        for program in (self.library, *self.prefix.glob("bin/*"), self.folder / "consumer/static"):
            self.assertNotIn("llvm", run("readelf", "--dynamic", program).lower())
        self.assertIn("LLVM Exceptions", (self.prefix / "share/doc/burin/licenses/LLVM.txt").read_text())

    def test_the_libraries_show_the_header_and_no_more(self):
        declared = set(re.findall(r"\b(burin_\w+)\(", (self.prefix / "include/burin/burin.h").read_text()))
        for kind, library in (("--dynamic", self.library), ("--extern-only", self.library.with_suffix(".a"))):
            self.assertEqual(set(run("nm", kind, "--defined-only", "--just-symbols", library).split()), declared)

    def test_c_programs_compile_with_each_library(self):
        for program in ("shared", "static"):
            statuses, _ = stress([self.folder / "consumer" / program], 4, 40, AMDGPU, SPIRV, WRONG, REFUSED)
            self.assertEqual(statuses, [OK, OK, INVALID, UNSUPPORTED])

    def test_a_wholly_static_program(self):
        program, archive = self.folder / "wholly-static", self.library.with_suffix(".a")
        sources = [f"-I{self.prefix}/include", ROOT / "tests/package/consumer/stress.c", archive]
        run("cc", "-static", *sources, "-lstdc++", "-lm", "-lz", "-lzstd", "-o", program)
        self.assertEqual(stress([program], 2, 10, AMDGPU, SPIRV)[0], [OK, OK])

    def test_the_heap_does_not_grow(self):
        _, (early, late) = stress([self.folder / "consumer/shared"], 1, 10_000, AMDGPU, SPIRV, WRONG, REFUSED)
        self.assertLess(late - early, 9_000)  # under a byte for each compile

    def test_beside_another_llvm(self):
        for program in ("shared", "static"):
            command = ["env", f"LD_PRELOAD={OTHER_LLVM}", self.folder / "consumer" / program]
            self.assertIn(OTHER_LLVM, run(*command[:2], "cat", "/proc/self/maps"))
            self.assertEqual(stress(command, 2, 10, AMDGPU, SPIRV)[0], [OK, OK])

    def test_the_tarball_and_a_plain_install_hold_the_same(self):
        run("cmake", "--install", BUILD, "--prefix", self.folder / "plain")
        with tarfile.open(next(self.folder.glob("*.tar.gz"))) as tarball:
            packed = {Path(*Path(each.name).parts[1:]) for each in tarball if not each.isdir()}
        plain = {
            path.relative_to(self.folder / "plain") for path in (self.folder / "plain").rglob("*") if path.is_file()
        }
        self.assertEqual(packed, plain)
        self.assertIn("s_endpgm", run(self.folder / "plain/bin/burin", *AMDGPU, "-o", "-"))

    def test_the_manual_has_every_flag(self):
        flags = re.findall(r"^  (-[-\w]*?)(?:[ =]|0\.\.)", run(self.prefix / "bin/burin", "--help"), re.MULTILINE)
        self.assertIn("--spirv-ext", flags)
        page = run("groff", "-man", "-Tascii", "-P-cbou", "-ww", self.prefix / "share/man/man1/burin.1")
        for flag in flags:
            self.assertIn(flag, page)
        for path in ("zsh/vendor-completions/_burin", "fish/vendor_completions.d/burin.fish"):
            self.assertIn("gfx1100", (self.prefix / "share" / path).read_text())

    def test_bash_completes(self):
        def complete(*words):
            script = '. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _burin "$1" "${@: -1}" "${@: -2:1}"'
            source = self.prefix / "share/bash-completion/completions/burin"
            return run("bash", "-c", script + '; echo "${COMPREPLY[@]}"', source, "burin", *words).split()

        self.assertEqual(complete("--time"), ["--time-passes"])
        self.assertEqual(complete("-filetype", "=", "h"), ["hsaco"])
        self.assertIn("gfx1100", complete("-mcpu", "="))
        self.assertEqual(complete("kernel"), [])

    @needs_judges
    def test_the_opencl_example(self):
        self.assertEqual(self.example("opencl"), "13 15 20 37\n")

    @needs_judges
    def test_the_jit_example(self):
        self.assertEqual(self.example("jit"), "1 2 5 10\n")


unittest.main()
