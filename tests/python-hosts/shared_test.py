"""What the integrations share, which needs no host: the counts, the warnings and the cache's key."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import burin

START = "import os, shutil, sys, burin._hosts as hosts\nhost = hosts.Host('toy', 'toy 1')\nhost.report_at_exit()\n"


class Shared(unittest.TestCase):
    def setUp(self):
        self.temporary = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_script(self, text, **environment):
        """Also checks that it leaves no file behind."""
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("BURIN_")}
        environment = inherited | {"TMPDIR": str(self.temporary)} | environment
        command = [sys.executable, "-B", "-c", START + text]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120, check=False)
        self.assertEqual(list(self.temporary.iterdir()), [])
        return done

    def test_the_report_comes_when_asked_for(self):
        script = "host.count('burin'); host.count('llvm'); host.count('burin'); print(host.counts())"
        for value, report in (("1", "burin: kernels compiled for toy: 2 by burin, 1 by LLVM\n"), ("0", ""), ("", "")):
            done = self.run_script(script, BURIN_REPORT=value)
            self.assertEqual((done.stdout, done.stderr), ("Counts(burin=2, llvm=1)\n", report))

    def test_processes_share_counts_and_warnings(self):
        script = """
for _ in range(4):
    if not os.fork():
        for _ in range(200):
            host.count("burin")
        host.allow_fallback(["one cause", "another / caus\\udce9"])
        sys.exit()
for _ in range(4):
    os.wait()
"""
        printed = self.run_script(script, BURIN_REPORT="1", PYTHONWARNINGS="always").stderr
        self.assertEqual([printed.count(each) for each in ("one cause", "another /", "by burin")], [1, 1, 1], printed)
        self.assertIn(" 800 by burin", printed)

    def test_the_fallback_can_be_forbidden(self):
        done = self.run_script("host.allow_fallback(['a cause'])", BURIN_FALLBACK="0")
        self.assertEqual(done.returncode, 1)
        self.assertIn("burin.UnsupportedError: a cause\nBURIN_FALLBACK=0", done.stderr)

    def test_a_ledger_that_is_gone_stops_nothing(self):
        script = """
folder = host.ledger.folder()
shutil.rmtree(folder)
other = hosts.Host("other", "")
other.ledger.join(folder)
host.count("burin"); other.count("llvm")
print(host.counts(), other.counts())
"""
        self.assertEqual(self.run_script(script).stdout, "Counts(burin=1, llvm=0) Counts(burin=0, llvm=1)\n")

    def test_each_build_has_its_own_key(self):
        site = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(Path(burin.__file__).parent, site / "burin")
        keys = [self.run_script("print(hosts.build_key())").stdout]
        for name in (None, "libburin.so", "triton.py"):
            if name:
                with open(site / "burin" / name, "ab") as changed:
                    changed.write(b"\n")
            keys.append(self.run_script("print(hosts.build_key())", PYTHONPATH=str(site)).stdout)
        self.assertEqual(keys[0], keys[1])
        self.assertEqual(len(set(keys)), 3)


unittest.main()
