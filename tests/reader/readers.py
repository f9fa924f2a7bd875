"""Runs burin-agree and burin-damage on the repository's IR, as text and as bitcode: readers.py CHECK BUILD TOOLS

SEED in the environment picks other damage.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SMALL = 6000  # bytes: damage to a small file is more likely to matter, and is tried sooner
PATTERNS = ("examples/*.ll", "tests/lit/import/*.ll", "tests/*/cases/**/*.ll", "tests/programs/triton/*.ll")

check, build, tools = sys.argv[1], *map(Path, sys.argv[2:])


def both_forms(folder):
    texts = [path for pattern in PATTERNS for path in sorted(ROOT.glob(pattern)) if "target triple" in path.read_text()]
    files = sorted(ROOT.glob("tests/reader/written/*.bc"))
    for number, text in enumerate(texts):
        bitcode = folder / f"{number}-{text.stem}.bc"
        # From standard input, or the bitcode and so its damage would depend on where the project lies.
        made = subprocess.run(
            [tools / "llvm-as", "-o", bitcode], input=text.read_bytes(), capture_output=True, check=False
        )
        if made.returncode == 0:
            files += [text, bitcode]
    assert len(files) > 200, len(files)
    return files


with tempfile.TemporaryDirectory() as name:
    files = both_forms(Path(name))
    small = [path for path in files if path.stat().st_size <= SMALL]
    commands = {
        "agree": [build / "burin-agree", *(path for path in files if not path.name.startswith("clang-23"))],
        "mutants": [build / "burin-agree", "--mutants=8", *(path for path in small if path.parent.name != "written")],
        "damage": [build / "burin-damage", "20000", os.environ.get("SEED", "1"), *small],
    }
    sys.exit(subprocess.run(commands[check], check=False).returncode)
