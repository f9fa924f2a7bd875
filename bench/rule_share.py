#!/usr/bin/env python3
"""Count how many of burin's rewrites and selections come from rules: docs/rules.md says what is counted.

bench/rule_share.py --flags=-mcpu=gfx1100 FOLDER...
"""

import argparse
import shlex
import subprocess
from collections import Counter
from pathlib import Path

BURIN = Path(__file__).resolve().parent.parent / "build" / "burin"


def count(module: Path, flags: list[str]) -> Counter[str]:
    command = [str(BURIN), *flags, "--count-rewrites", "-filetype=null", str(module)]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    rows = (line.rpartition(": ") for line in lines)
    return Counter({name: int(number) for name, _, number in rows if number.isdigit()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER", help="of .ll and .bc files")
    parser.add_argument("--flags", type=shlex.split, default=[], help="for burin")
    args = parser.parse_args()
    modules = [path for folder in args.folders for path in folder.iterdir() if path.suffix in (".ll", ".bc")]
    counts: Counter[str] = Counter()
    for module in modules:
        counts.update(count(module, args.flags))
    for name, number in counts.items():
        print(f"{number:9} {number / counts.total():6.1%}  {name}")


if __name__ == "__main__":
    main()
