"""Holds burin-hip to what clang alone does with the same command."""

import os
import pty
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from objects import device_code, makers, run

BUILD = Path(sys.argv.pop(1)).resolve()
HERE = Path(__file__).resolve().parent
LAUNCHER, CLANG, SOURCE = str(BUILD / "burin-hip"), shutil.which("clang++-22"), str(HERE / "kernels.hip")
BASE = ["-nogpuinc", "-nogpulib", "-O2", "--offload-arch=gfx1100", "-cuid=fixed"]
COMPILE = ["-c", SOURCE, "-o", "k.o"]
ROUTES = [
    ["--no-offload-new-driver"],
    ["--no-offload-new-driver", "-save-temps"],
    ["--no-offload-new-driver", "-foffload-lto"],
    ["--offload-new-driver"],
    ["--offload-new-driver", "-save-temps"],
    ["--offload-new-driver", "-foffload-lto"],
]
BY_BURIN, BY_LLVM = {"gfx1100": "burin"}, {"gfx1100": "llvm"}


def report(ours, theirs):
    return f"burin-hip: kernels compiled for HIP: {ours} by burin, {theirs} by LLVM"


def met_llvms_optimiser(done):
    """It alone marks a kernel that reads no hidden arguments."""
    return b"hidden_block_count_x" not in device_code(done.object)["gfx1100"]


class Launcher(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.temporary = self.folder / "tmp"
        self.temporary.mkdir()
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("BURIN_", "CCACHE_"))}
        self.environment = inherited | {"TMPDIR": str(self.temporary), "CCACHE_DIR": str(self.folder / "cache")}

    def start(self, *command, given="", **settings):
        """Runs in a new folder. `own` has burin-hip's lines, and `stderr` the others."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        options = {"cwd": folder, "env": self.environment | settings, "input": given, "timeout": 300}
        done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
        lines = done.stderr.splitlines()
        done.own = [line for line in lines if line.startswith("burin-hip: ")]
        done.stderr = "\n".join(line for line in lines if line not in done.own)
        done.folder, done.object = folder, folder / "k.o"
        self.assertEqual(list(self.temporary.iterdir()), [])
        return done

    def launch(self, *flags, **settings):
        return self.start(LAUNCHER, CLANG, *BASE, *flags, **settings)

    def beside_clang(self, *flags, **settings):
        ours, theirs = self.launch(*flags, **settings), self.start(CLANG, *BASE, *flags, **settings)
        for part in ("returncode", "stderr", "stdout"):
            self.assertEqual(getattr(ours, part), getattr(theirs, part))
        return ours, theirs

    def script(self, name, text):
        (self.folder / name).write_text(f"#!/bin/sh\n{text}\n")
        (self.folder / name).chmod(0o755)
        return str(self.folder / name)

    def unpack(self, done, chip="gfx1100"):
        (done.folder / "code").write_bytes(device_code(done.object)[chip])
        return done.folder / "code"

    def assert_runs_alike(self, ours, theirs, chip="gfx1100"):
        verdicts = run(BUILD / "burin-compare", self.unpack(theirs, chip), self.unpack(ours, chip)).stdout
        self.assertIn("identical lookups", verdicts)
        self.assertRegex(verdicts, "(identical|close) +products")

    def test_the_object_is_clangs_but_for_the_code(self):
        flags = ["--offload-arch=gfx942:xnack-,gfx1201", "-MD", "-DWARNS", "-Wl,unused", *COMPILE]
        ours, theirs = self.beside_clang(*flags, BURIN_REPORT="1")
        self.assertEqual(ours.own, [report(6, 0)])
        self.assertEqual((ours.stderr.count("[-W#warnings]"), ours.stderr.count("'linker' input unused")), (4, 1))
        self.assertEqual((ours.folder / "k.d").read_text(), (theirs.folder / "k.d").read_text())
        self.assertIn("launch.h", (ours.folder / "k.d").read_text())
        host = [run("llvm-objdump-22", "-dr", "k.o", cwd=done.folder).stdout for done in (ours, theirs)]
        self.assertEqual(*host)
        self.assertEqual(makers(ours.object), dict.fromkeys(makers(theirs.object), "burin"))
        for chip in makers(theirs.object):
            self.assert_runs_alike(ours, theirs, chip)
            files = [self.unpack(done, chip) for done in (ours, theirs)]
            self.assertEqual(*(run("llvm-nm-22", "--dynamic", "-j", file).stdout for file in files))
            self.assertEqual(*(file.read_bytes()[48:52] for file in files))  # the chip and its settings

    def test_every_route(self):
        for route in ROUTES:
            with self.subTest(route):
                ours, theirs = self.beside_clang(*route, "-DWARNS", *COMPILE, BURIN_REPORT="1")
                self.assertEqual((ours.own, makers(ours.object)), ([report(2, 0)], BY_BURIN))
                self.assert_runs_alike(ours, theirs)
                saved = [{path.name for path in done.folder.glob("kernels-h*")} for done in (ours, theirs)]
                self.assertEqual(*saved)
                self.assertFalse(met_llvms_optimiser(ours))
                self.assertTrue(met_llvms_optimiser(self.launch(*route, *COMPILE, BURIN_LLVM_OPT="1")))

    def test_options_for_llvms_optimiser_keep_it(self):
        for flags in (["-mllvm", "-unroll-threshold=50"], ["-Os"]):
            ours = self.launch(*flags, *COMPILE, BURIN_FALLBACK="0")
            self.assertEqual((makers(ours.object), met_llvms_optimiser(ours)), (BY_BURIN, True))

    def test_a_refused_module_goes_to_llvm_on_every_route(self):
        for route in ROUTES:
            with self.subTest(route):
                flags = [*route, "--offload-arch=gfx1101,gfx942", "-DREFUSED", "-DWARNS", *COMPILE]
                ours = self.launch(*flags, BURIN_REPORT="1")
                self.assertEqual(makers(ours.object), {"gfx1100": "llvm", "gfx1101": "llvm", "gfx942": "burin"})
                self.assertEqual(ours.stderr.count("[-W#warnings]"), 4)
                *warnings, last = ours.own
                self.assertEqual((len(warnings), last), (1, report(2, 4)))
                self.assertRegex(warnings[0], "warning: .*kernels.hip: in products: .*assembly.*; LLVM compiles")

    def test_an_unknown_chip_goes_to_llvm(self):
        ours, theirs = self.beside_clang("--offload-arch=gfx1010", *COMPILE)
        self.assertEqual(makers(ours.object), BY_BURIN | {"gfx1010": "llvm"})
        self.assertEqual(device_code(ours.object)["gfx1010"], device_code(theirs.object)["gfx1010"])
        self.assertRegex("\n".join(ours.own), r"\A.*warning: .*gfx1010.*\Z")

    def test_what_only_llvm_does_goes_to_clang_unchanged(self):
        for flags, name in (
            (["-fgpu-rdc"], "-fgpu-rdc"),
            (["-fgpu-rdc", "--offload-new-driver"], "-fgpu-rdc"),
            (["-mllvm", "-amdgpu-waitcnt-forcezero"], "-mllvm -amdgpu-waitcnt-forcezero"),
            (["-Rpass-analysis=kernel-resource-usage"], "-Rpass"),
            (["-O0", "-g", "-fdebug-compilation-dir=."], "-g with -O0"),
            (["-mcode-object-version=4"], "code object"),
            (["-foffload-lto", "-Xoffload-linker", "--lto-O1"], "-Xoffload-linker"),
            (["--cuda-device-only", "-fhip-emit-relocatable"], "-fhip-emit-relocatable"),
        ):
            with self.subTest(flags):
                ours, theirs = self.beside_clang(*flags, *COMPILE, BURIN_REPORT="1")
                self.assertEqual(ours.object.read_bytes(), theirs.object.read_bytes())
                self.assertIn(name, ours.own[0])
                self.assertEqual(ours.own[1:], [report(0, 2)])

    def test_falling_back_can_be_forbidden(self):
        for flag in ("-fgpu-rdc", "-DREFUSED", "--offload-arch=gfx1010"):
            ours = self.launch(flag, *COMPILE, BURIN_FALLBACK="0")
            self.assertEqual((ours.returncode, ours.object.exists()), (1, False))
            self.assertRegex(ours.own[0], "error: .*BURIN_FALLBACK=0")

    def test_flags_reach_the_code(self):
        def describe(*flags):
            ours = self.launch(*flags, *COMPILE, BURIN_FALLBACK="0")
            self.assertEqual((ours.returncode, ours.own), (0, []))
            code = self.unpack(ours)
            listings = ["llvm-objdump-22", "-D", "-j.text", "-j.rodata"], ["llvm-readelf-22", "-hSn"]
            return " ".join(" ".join(run(*tool, code).stdout for tool in listings).split())

        plain = describe()
        for flag, sign in (
            ("-mwavefrontsize64", ".wavefront_size: 64"),
            ("-mcumode", "workgroup_processor_mode 0"),
            ("-mcode-object-version=5", "ABI Version: 3"),
            ("-fgpu-flush-denormals-to-zero", "float_denorm_mode_32 0"),
            ("-ffp-contract=off", "v_mul_f32"),
            ("-g", ".debug_line"),
        ):
            with self.subTest(flag):
                self.assertIn(sign, describe(flag))
                self.assertNotIn(sign, plain)
        self.assertGreater(len(describe("-O0")), len(plain))

    def test_the_recorded_command_is_the_users(self):
        recorded = self.launch("-g", "-grecord-command-line", *COMPILE).object.read_bytes()
        self.assertIn(b" -grecord-command-line ", recorded)
        self.assertNotIn(b"-###", recorded)

    def test_unoptimised_code_runs(self):
        ours, theirs = self.launch("-O0", *COMPILE), self.start(CLANG, *BASE, *COMPILE)
        self.assertEqual(makers(ours.object), BY_BURIN)
        self.assert_runs_alike(ours, theirs)

    def test_errors_are_clangs(self):
        for flag in ("-DBAD_DEVICE", "-DBAD_HOST", "--no-such-flag", "missing.hip"):
            ours, _ = self.beside_clang(flag, *COMPILE)
            self.assertEqual((ours.returncode, ours.own, ours.object.exists()), (1, [], False))

    def test_errors_of_the_code_generator_are_clangs(self):
        ours, _ = self.beside_clang("-DBAD_CALL", *COMPILE)
        self.assertEqual(ours.returncode, 1)
        self.assertIn("'error' attribute: as asked", ours.stderr)

    def test_commands_that_make_no_device_code(self):
        for flags in (
            ["-E"],
            ["-M"],
            ["-fsyntax-only"],
            ["--version"],
            ["-dumpversion"],
            ["-S", "-emit-llvm", "--cuda-device-only", "-o-"],
        ):
            ours, _ = self.beside_clang(*flags, SOURCE, BURIN_FALLBACK="0")
            self.assertEqual((ours.returncode, ours.own), (0, []))
        ours = self.start(LAUNCHER, "g++", "-E", "-xc++", "-", given="__GNUC__ + 1", BURIN_FALLBACK="0")
        self.assertRegex(ours.stdout, r"\n\d+ \+ 1\n")

    def test_assembly(self):
        text = self.launch("-S", "--cuda-device-only", SOURCE, "-o", "-").stdout
        bundled = (self.launch("-S", SOURCE).folder / "kernels.s").read_text()
        self.assertIn(text, bundled)
        self.assertIn("s_endpgm", text)
        self.assertNotIn("gpr_maximums", text)

    def test_compiling_and_linking_at_once(self):
        (self.folder / "empty.hip").write_text("int nothing;")
        link = ["-no-hip-rt", "-Wl,--unresolved-symbols=ignore-all", "-o", "k.o"]
        for driver in ("--no-offload-new-driver", "--offload-new-driver"):
            ours = self.launch(driver, "-cuid=", SOURCE, self.folder / "empty.hip", *link, BURIN_REPORT="1")
            self.assertEqual((ours.returncode, ours.own, makers(ours.object)), (0, [report(2, 0)], BY_BURIN))
            self.assertTrue(os.access(ours.object, os.X_OK))

    def test_odd_words_and_response_files(self):
        name = 'a "b" $c \\d é\n "e.o'
        too_long = "-DLONG=" + "x" * 32 * os.sysconf("SC_PAGE_SIZE")  # for Linux to pass as an argument
        (self.folder / "inner").write_text(f"--offload-arch=gfx1201\r\n{too_long}")
        (self.folder / "outer").write_text(f"@{self.folder / 'inner'} '{SOURCE}'")
        ours = self.launch(f"@{self.folder / 'outer'}", "-c", "-o", name, "-MJ", "entry.json")
        self.assertEqual(makers(ours.folder / name), BY_BURIN | {"gfx1201": "burin"})
        self.assertIn("LONG=x", (ours.folder / "entry.json").read_text())

    def test_standard_input(self):
        flags = ["--cuda-device-only", f"-I{HERE}", "-c", "-x", "hip", "-", "-o", "k.o"]
        for more, expected in ([], BY_BURIN), (["-DREFUSED"], BY_LLVM):
            ours = self.launch(*more, *flags, given=Path(SOURCE).read_text(), BURIN_REPORT="1")
            self.assertEqual(makers(ours.object), expected)
            self.assertIn(b"products.kd", ours.object.read_bytes())

    def test_colours_on_a_terminal(self):
        for flags, is_coloured in ([], True), (["-fno-color-diagnostics"], False):
            screen, terminal = pty.openpty()
            environment = {name: value for name, value in self.environment.items() if name != "NO_COLOR"}
            command = [LAUNCHER, CLANG, *BASE, *flags, "-DBAD_DEVICE", *COMPILE]
            subprocess.run(command, cwd=self.folder, stderr=terminal, env=environment | {"TERM": "xterm"}, check=False)
            self.assertEqual(b"\x1b[" in os.read(screen, 4096), is_coloured)
            os.close(screen)
            os.close(terminal)

    def test_a_signal_ends_the_job_and_leaves_nothing(self):
        pipe = self.folder / "pipe.h"
        os.mkfifo(pipe)
        command = [LAUNCHER, CLANG, *BASE, "-include", pipe, *COMPILE]
        for ending in (signal.SIGTERM, signal.SIGHUP):
            with subprocess.Popen(command, cwd=self.folder, env=self.environment) as launcher:
                with pipe.open("wb", buffering=0) as header:  # this waits until the front end reads
                    self.assertNotEqual(list(self.temporary.iterdir()), [])
                    launcher.send_signal(ending)
                    self.assertEqual(launcher.wait(60), -ending)
                    self.assertRaises(BrokenPipeError, header.write, b"\n")
            self.assertEqual(list(self.temporary.iterdir()), [])

    def test_a_moved_seam_is_named(self):
        for edit, cause in (
            ("d", "does not list its jobs"),
            ("s/-emit-obj/-emit-novelty/", "route that is not known"),
            ("s/-emit-obj/-emit-llvm-bc/; s/elf64_amdgpu/novelty/", "hands device code to lld"),
        ):
            changed = f'[ "$1" = "-###" ] || exec {CLANG} "$@"\n{CLANG} "$@" 2>&1 | sed "{edit}" >&2'
            ours = self.start(LAUNCHER, self.script("compiler", changed), *BASE, *COMPILE)
            self.assertEqual(makers(ours.object), BY_LLVM)
            self.assertIn(cause, ours.own[0])

    def test_ccache_keeps_each_compilers_code_apart(self):
        def hits():
            lines = run("ccache", "--print-stats", env=self.environment).stdout.splitlines()
            return sum(int(line.split()[1]) for line in lines if "_cache_hit" in line)

        def build(*launchers, flags=(), **settings):
            before = hits()
            done = self.start(*launchers, *BASE, *flags, "-x", "hip", *COMPILE, **settings)
            return done.returncode or makers(done.object), hits() > before

        other = self.folder / "burin-hip"
        other.write_bytes(Path(LAUNCHER).read_bytes() + b"another build")
        other.chmod(0o755)
        (self.folder / "clang++-22").symlink_to(shutil.which("ccache"))
        self.assertEqual([build("ccache", CLANG) for _ in range(2)], [(BY_LLVM, False), (BY_LLVM, True)])
        self.assertEqual([build(LAUNCHER, "ccache", CLANG) for _ in range(2)], [(BY_BURIN, False), (BY_BURIN, True)])
        self.assertEqual(build(LAUNCHER, self.folder / "clang++-22"), (BY_BURIN, True))
        self.assertEqual(build(other, "ccache", CLANG), (BY_BURIN, False))
        self.assertEqual(build("ccache", LAUNCHER, CLANG)[0], BY_BURIN)
        self.assertEqual(build(LAUNCHER, "ccache", CLANG, flags=["-DREFUSED"]), (BY_LLVM, False))
        self.assertEqual(build(LAUNCHER, "ccache", CLANG, flags=["-DREFUSED"], BURIN_FALLBACK="0"), (1, False))
        self.assertEqual(build("ccache", CLANG), (BY_LLVM, True))

    def test_other_launchers_are_left_out(self):
        ours = self.start(LAUNCHER, self.script("sccache", "exit 9"), CLANG, *BASE, *COMPILE)
        self.assertEqual(makers(ours.object), BY_BURIN)
        self.assertIn("sccache is left out", ours.own[0])

    def test_its_own_command_line(self):
        self.assertIn("BURIN_FALLBACK", self.start(LAUNCHER, "--help").stdout)
        self.assertEqual(self.start(LAUNCHER).returncode, 1)
        missing = self.start(LAUNCHER, "no-such-compiler", *COMPILE)
        self.assertEqual(missing.returncode, 127)
        self.assertIn("cannot run 'no-such-compiler'", missing.own[0])


unittest.main()
