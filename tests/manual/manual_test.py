"""Holds the manual to the program: manual_test.py BUILD

In a `console` block, a line that starts with `$ ` is run from the project's root. It must print the lines that
follow it, where `...` stands for any text. The other samples need inputs, so each has a test that makes those, and
then runs the page's own text.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BUILD = Path(sys.argv.pop(1)).resolve()
ROOT = Path(__file__).resolve().parents[2]
PAGES = {page: page.read_text() for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)

# The inputs behind the messages that the manual shows.
HAS_FP128 = """target triple = "spirv64"
define spir_kernel void @k(ptr addrspace(1) %p) !dbg !3 {
  %a = load fp128, ptr addrspace(1) %p, align 16, !dbg !4
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1)
!1 = !DIFile(filename: "sum.cl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 12, column: 5, scope: !3)
"""
USES_TOO_EARLY = """target triple = "spirv64"

define spir_kernel void @k() {
entry:
  br label %body
body:
  %b = add i32 %a, 1
  %a = add i32 1, 1
  ret void
}
"""
# What the sample in C leaves to its reader. The program writes the code that it would load, or the word LLVM.
AROUND_THE_C_SAMPLE = """#include <burin/burin.h>
#include <stdio.h>
static void load(const void* code, size_t size) { fwrite(code, 1, size, stdout); }
static void compileWithLlvm(const void* bytes, size_t size) { puts("LLVM"); }
int main(void) {
  static char bytes[1 << 16];
  const size_t size = fread(bytes, 1, sizeof bytes, stdin);
  SAMPLE
}
"""
ELF, SPIRV = b"\x7fELF", b"\x03\x02\x23\x07"


def run(command, folder=ROOT):
    """The programs in the folder's `bin` come first."""
    environment = os.environ | {"PATH": f"{folder}/bin:{BUILD}:{os.environ['PATH']}"}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "env": environment}
    return subprocess.run(command, shell=True, cwd=folder, check=True, **options).stdout


def blocks(text, language):
    return [body for kind, body in FENCED.findall(text) if kind == language]


def sample(page, language, start=""):
    """The page's one block that is in this language and starts so."""
    (found,) = (block for block in blocks(PAGES[ROOT / page], language) if block.startswith(start))
    return found


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", PAGES[page]), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def in_prose(pattern):
    """Each match outside the blocks of code, with its page."""
    return [(page, found) for page, text in PAGES.items() for found in re.findall(pattern, FENCED.sub("", text))]


class Manual(unittest.TestCase):
    def test_commands_print_what_is_shown(self):
        shown = [block for text in PAGES.values() for block in blocks(text, "console")]
        self.assertTrue(shown)
        for command, wanted in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(shown), re.M):
            with self.subTest(command):
                printed = run(command)
                self.assertTrue(doctest.OutputChecker().check_output(wanted, printed, doctest.ELLIPSIS), printed)

    def test_links_lead_somewhere(self):
        for page, (file, anchor) in in_prose(r"\]\(([\w./-]*)#?([\w-]*)\)"):
            target = (page.parent / file).resolve() if file else page
            with self.subTest(page=page.name, link=f"{file}#{anchor}"):
                self.assertTrue(target.exists())
                self.assertTrue(not anchor or anchor in anchors(target))

    def test_the_files_that_are_named_exist(self):
        for page, path in in_prose(r"`((?:src|rules|tools|tests|scripts|bench|examples|hosts|python)/[a-z\d_./*-]*)`"):
            with self.subTest(page=page.name, path=path):
                self.assertTrue(any(ROOT.glob(path)))

    def test_every_flag_is_described(self):
        described = PAGES[ROOT / "docs/command.md"] + PAGES[ROOT / "docs/migrating.md"]
        flags = re.findall(r"^ +--?([\w-]+)", run("burin --help-hidden"), re.M)
        self.assertIn("mcpu", flags)
        self.assertEqual([flag for flag in flags if f"-{flag}" not in described], [])


class Samples(unittest.TestCase):
    """Each runs in a new folder, which has the project's examples."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "examples").symlink_to(ROOT / "examples")
        (self.folder / "bin").mkdir()

    def shell(self, commands):
        return run(f"set -e\n{commands}", self.folder)

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def assert_starts(self, name, start):
        self.assertEqual((self.folder / name).read_bytes()[: len(start)], start)

    def test_the_readmes_commands_write_their_files(self):
        commands = re.findall(r"^build/(burin .* -o (\S+)).*", PAGES[ROOT / "README.md"], re.M)
        self.assertTrue(commands)
        for command, output in commands:
            self.shell(command)
            self.assert_starts(output, SPIRV if output.endswith(".spv") else ELF)

    def test_the_sample_of_burins_ir_compiles(self):
        self.write("k.bir", sample("docs/command.md", "", "target "))
        self.assertIn("s_endpgm", self.shell("burin -mcpu=gfx1100 --verify-each k.bir -o -"))

    def test_messages_are_as_shown(self):
        for page, start, ir in ("docs/command.md", "sum.cl:", HAS_FP128), ("docs/input.md", "k.ll:", USES_TOO_EARLY):
            with self.subTest(page):
                self.write("k.ll", ir)
                self.assertEqual(self.shell("! burin k.ll"), sample(page, "", start))

    def test_the_sample_in_c(self):
        self.write("sample.c", AROUND_THE_C_SAMPLE.replace("SAMPLE", sample("docs/library.md", "c")))
        self.shell(f"cc sample.c -I'{ROOT}/include' -L'{BUILD}' -Wl,-rpath,'{BUILD}' -lburin -o bin/sample")
        self.shell("sample < examples/saxpy-amdgpu.ll > code")
        self.assert_starts("code", ELF)
        self.write("refused.ll", HAS_FP128)
        self.assertEqual(self.shell("sample < refused.ll"), "LLVM\n")
        self.assertIn("not valid LLVM IR", self.shell("echo nonsense | sample"))

    def test_the_samples_in_python(self):
        shutil.copytree(ROOT / "python/burin", self.folder / "burin")
        shutil.copy(BUILD / "libburin.so", self.folder / "burin")
        for page, results in ("README.md", {"code": ELF}), ("docs/library.md", {"code": ELF, "module": SPIRV}):
            with self.subTest(page):
                checks = "".join(f"assert {name}.startswith({start})\n" for name, start in results.items())
                self.write("sample.py", sample(page, "python") + checks)
                self.shell(f"'{sys.executable}' sample.py")

    def test_the_commands_for_opencl(self):
        self.shell("llvm-as-22 examples/saxpy-spirv.ll -o kernel.bc")
        self.assertIn("OpEntryPoint Kernel", self.shell(sample("docs/spirv.md", "sh")))
        self.assert_starts("kernel.spv", SPIRV)

    def test_the_commands_for_vulkan(self):
        self.shell(sample("docs/vulkan.md", "sh"))
        self.assert_starts("collatz.spv", SPIRV)

    def test_the_command_for_hip_and_its_warning(self):
        for name in "kernels.hip", "launch.h":
            shutil.copy(ROOT / "tests/hip" / name, self.folder)
        self.write("bin/clang++", '#!/bin/sh\nexec clang++-22 -nogpuinc -nogpulib "$@"\n')  # needs no ROCm
        (self.folder / "bin/clang++").chmod(0o755)
        (command,) = re.findall(r"^burin-hip [^#\n]*", sample("docs/hip.md", "sh"), re.M)
        self.assertRegex(self.shell(f"BURIN_REPORT=1 {command}"), r"[1-9]\d* by burin, 0 by LLVM")
        self.assert_starts("kernels.o", ELF)
        self.assertEqual(self.shell(f"{command} -fgpu-rdc"), sample("docs/hip.md", "", "burin-hip: "))

    def test_the_commands_that_replace_llvms(self):
        (self.folder / "bin/llvm-spirv").symlink_to(BUILD / "burin")
        self.write("ocml.ll", "define void @unused() {\n  ret void\n}\n")
        self.shell("llvm-as-22 ocml.ll")
        commands = re.findall(r" \| `((?:burin|llvm-spirv) [^`]*)`", PAGES[ROOT / "docs/migrating.md"])
        self.assertTrue(commands)
        for command in commands:
            with self.subTest(command):
                target = "spirv" if "spirv" in command else "amdgpu"
                self.shell(f"rm -f k.*; cp examples/saxpy-{target}.ll k.ll; llvm-as-22 k.ll; {command}")
                (output,) = (path for path in self.folder.glob("k.*") if path.suffix not in (".ll", ".bc"))
                self.assertIn(b"saxpy", output.read_bytes())

    def test_llvm_spirvs_flags_are_taken_or_refused_as_stated(self):
        row = r"^\| (`-.*`) \|[^|]*\| (Honoured|Accepted|Refused)"
        rows = re.findall(row, PAGES[ROOT / "docs/migrating.md"], re.M)
        self.assertEqual({verdict for _, verdict in rows}, {"Honoured", "Accepted", "Refused"})
        for flags, verdict in rows:
            wanted = "is not supported" if verdict == "Refused" else r"^burin \d|needs a value"
            for flag in re.findall(r"`(.*?)`", flags):
                with self.subTest(flag):
                    self.assertRegex(self.shell(f"burin --version {flag} || true"), wanted)


unittest.main()
