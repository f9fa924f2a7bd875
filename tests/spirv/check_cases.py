#!/usr/bin/env python3
"""Check IR files that state what their SPIR-V must hold: check_cases.py BURIN CASE.ll...

    ; FLAGS: flags    ; HAS: regex    ; COUNT: n regex    ; LACKS: regex    ; REFUSED: regex    ; WARNS: regex

The patterns are matched against spirv-dis. The binary must be valid and import no builtin, and burin's own text must
assemble to the same instructions. With REFUSED, burin must instead exit 1 and say that.
Without WARNS it must be silent.
"""

import re
import subprocess
import sys
from pathlib import Path

import driver


def instructions(code):
    return driver.output_of("spirv-dis", "--raw-id", "--no-header", "-", given=code)


def failure(burin, case):
    ir = case.read_bytes()
    header = driver.header_of(ir)
    flags = dict(header).get("FLAGS", "").split()
    if refusal := dict(header).get("REFUSED"):
        done = subprocess.run([burin, *flags, "-", "-o", "-"], input=ir, capture_output=True, check=False)
        if done.returncode != 1 or done.stdout or not re.search(refusal, done.stderr.decode()):
            return f"wanted a refusal with /{refusal}/, got status {done.returncode} and {done.stderr.decode()}"
        return None

    code = driver.valid_spirv(burin, ir, *flags)
    listing = driver.output_of("spirv-dis", "-", given=code).decode()
    builtins = r"_Z|__spirv_[^B]" if "unknown-intrinsics" in " ".join(flags) else r"_Z|__spirv_[^B]|llvm\."
    said = subprocess.run([burin, *flags, "-", "-filetype=null"], input=ir, capture_output=True, check=False).stderr
    if not re.search(dict(header).get("WARNS", r"\A\Z"), said.decode()):
        return f"burin said {said.decode()!r}"
    for key, value in [*header, ("LACKS", f'LinkageAttributes "({builtins})[^"]*" Import')]:
        if key not in ("HAS", "LACKS", "COUNT"):
            continue
        wanted, _, pattern = value.partition(" ") if key == "COUNT" else ("", "", value)
        found = len(re.findall(pattern, listing, re.M))
        if not {"HAS": found > 0, "LACKS": found == 0, "COUNT": str(found) == wanted}[key]:
            return f"{key}: {value}: found {found}"
    text = driver.output_of(burin, *flags, "-", "-o", "-", given=ir)
    assembled = driver.output_of("spirv-as", "--preserve-numeric-ids", "-", "-o", "-", given=text)
    return None if instructions(assembled) == instructions(code) else "the text assembles to something else"


def main():
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    driver.skip_without_judges()
    cases, failed = [Path(name) for name in sys.argv[2:]], 0
    for case in cases:
        try:
            why = failure(sys.argv[1], case)
        except driver.Refused as error:
            why = str(error)
        if why:
            print(f"{case.name}: {why}")
            failed += 1
    print(f"{len(cases) - failed} of {len(cases)} cases pass")
    return failed > 0


if __name__ == "__main__":
    sys.exit(main())
