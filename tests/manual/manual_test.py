"""Holds the manual to the program: manual_test.py BUILD

In a `console` block, a line that starts with `$ ` is run from the project's root. It must print the lines that
follow it, where `...` stands for any text.
"""

import doctest
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BUILD = Path(sys.argv.pop(1)).resolve()
ROOT = Path(__file__).resolve().parents[2]
PAGES = {page: page.read_text() for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)


def run(command, folder=ROOT):
    environment = os.environ | {"PATH": f"{BUILD}:{os.environ['PATH']}"}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "env": environment}
    return subprocess.run(command, shell=True, cwd=folder, check=True, **options).stdout


def blocks(text, language):
    return [body for kind, body in FENCED.findall(text) if kind == language]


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

    def test_the_readmes_commands_write_their_files(self):
        commands = re.findall(r"^build/(burin .* -o (\S+)).*", PAGES[ROOT / "README.md"], re.M)
        self.assertTrue(commands)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "examples").symlink_to(ROOT / "examples")
            for command, output in commands:
                run(command, folder)
                self.assertTrue(Path(folder, output).read_bytes())

    def test_the_sample_of_burins_ir_compiles(self):
        (sample,) = (block for block in blocks(PAGES[ROOT / "docs/command.md"], "") if block.startswith("target "))
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "k.bir").write_text(sample)
            self.assertIn("s_endpgm", run("burin -mcpu=gfx1100 --verify-each k.bir -o -", folder))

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


unittest.main()
