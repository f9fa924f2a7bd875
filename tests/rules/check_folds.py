#!/usr/bin/env python3
"""Check what AMDGPU code holds: check_folds.py BUILD_FOLDER LLVM_TOOLS FILE...

A case (.ll) is a module whose comments state what llvm-objdump must show:

    ; FLAGS: flags    ; HAS: regex    ; LACKS: regex    ; COUNT: n regex

With `; REFUSED: regex`, burin must instead refuse the case with that message.

A table (.folds) has a row for each kernel: a title, and indented lines of IR and of those statements. Statements before
the first row hold for all. The IR may use INPUTS and ARGUMENTS below, and writes `@.` for `@llvm.amdgcn.`.
`keep TYPE VALUE` and `keep call ...` store a value. Further statements:

    CHIPS: names      ATTRIBUTES: those of the kernel
    RUNS: yes or no   whether it must write the same bits on the emulator as llc's code, which has none of these folds

With --stop-after among the flags, the patterns are matched against burin's IR.
"""

import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

INPUTS = {"float": "xyz", "half": "hgj", "double": "de", "i32": "abc", "i16": "st", "i8": "pq", "i64": "w"}
ARGUMENTS = {"u": "i32", "uf": "float", "img": "<8 x i32>", "smp": "<4 x i32>", "buf": "ptr addrspace(8)"}
STATEMENT = r"(FLAGS|CHIPS|ATTRIBUTES|RUNS|HAS|LACKS|COUNT|REFUSED):[ \t]*(.*)"


@dataclass
class Row:
    place: str
    statements: list
    code: list = field(default_factory=list)

    def setting(self, key, default=""):
        return dict(self.statements).get(key, default)

    def faults(self, listing):
        for key, value in self.statements:
            wanted, _, pattern = value.partition(" ") if key == "COUNT" else ("", "", value)
            found = len(re.findall(pattern, listing, re.M)) if key in ("HAS", "LACKS", "COUNT") else 0
            if not {"HAS": found > 0, "LACKS": found == 0, "COUNT": str(found) == wanted}.get(key, True):
                yield f"{self.place}: {key}: {value}: found {found} in\n{listing}"

    def kernel(self, name):
        text = "\n".join(self.code).replace("@.", "@llvm.amdgcn.")
        used = set(re.findall(r"%(\w+)", text))
        lines = ["%id = call i32 @llvm.amdgcn.workitem.id.x()"]
        inputs = [(kind, letter) for kind, letters in INPUTS.items() for letter in letters]
        for index, (kind, letter) in enumerate(inputs):
            if letter in used:
                lines.append(f"%{letter}.at = getelementptr [32 x i64], ptr addrspace(1) %in, i32 %id, i32 {2 * index}")
                lines.append(f"%{letter} = load {kind}, ptr addrspace(1) %{letter}.at")
        for index, line in enumerate(text.splitlines()):
            if call := re.match(r"keep (call (?:[a-z]+ )*?(<.*?>|\w+) @.*)", line):
                lines.append(f"%kept{index} = {call[1]}")
                line = f"keep {call[2]} %kept{index}"
            if line.startswith("keep "):
                lines.append(f"%to{index} = getelementptr [32 x i64], ptr addrspace(1) %out, i32 %id, i32 {index}")
                line = f"store volatile {line[5:]}, ptr addrspace(1) %to{index}, align 8"
            lines.append(line)
        arguments = "".join(f", {kind} %{argument}" for argument, kind in ARGUMENTS.items() if argument in used)
        head = f"define amdgpu_kernel void @{name}(ptr addrspace(1) %in, ptr addrspace(1) %out{arguments})"
        return "\n".join([f"{head} {self.setting('ATTRIBUTES')} !reqd_work_group_size !0 {{", *lines, "ret void\n}\n"])


def read_table(path):
    rows = [Row("", [])]
    for number, line in enumerate(path.read_text().splitlines(), 1):
        if statement := re.fullmatch(STATEMENT, line.strip()):
            rows[-1].statements.append(statement.groups())
        elif line.startswith(" "):
            rows[-1].code.append(line.strip())
        elif line and not line.startswith("#"):
            rows.append(Row(f"{path.name}:{number}: {line}", list(rows[0].statements)))
    return rows[1:]


def module_of(kernels):
    text = "".join(row.kernel(name) for name, row in kernels.items())
    return f'target triple = "amdgcn-amd-amdhsa"\n{text}!0 = !{{i32 64, i32 1, i32 1}}\n'


class Tools:
    def __init__(self, build, llvm, scratch):
        self.build, self.llvm, self.scratch = Path(build).resolve(), Path(llvm).resolve(), scratch

    def run(self, *command, given=None):
        done = subprocess.run(command, input=given, text=True, capture_output=True, cwd=self.scratch, check=False)
        if done.returncode:
            raise RuntimeError(f"{Path(command[0]).name}: {done.stderr or done.stdout}")
        return done.stdout

    def burin(self, module, *flags):
        return self.run(self.build / "burin", "--verify-each", *flags, "-", given=module)

    def listing(self, module, flags):
        """Also checks that LLVM's assembler makes the same code of burin's text."""
        text = self.burin(module, *flags, "-o", "-")
        if any(flag.startswith("--stop-after") for flag in flags):
            return text
        self.burin(module, *flags, "-o", "ours.o")
        chip = [flag for flag in flags if re.match("-mcpu|-mattr=.(wavefront|xnack)", flag)]
        self.run(self.llvm / "llvm-mc", "-triple=amdgcn-amd-amdhsa", *chip, "-filetype=obj", "-o=text.o", given=text)
        wave = [f"-{flag}" for flag in chip if flag.startswith("-mattr")]
        ours, theirs = (self.run(self.llvm / "llvm-objdump", "-d", *wave, name) for name in ("ours.o", "text.o"))
        for line, other in zip(ours.splitlines()[2:], theirs.splitlines()[2:], strict=True):
            if line != other or re.search(r"\.long|invalid|Invalid", line):
                raise RuntimeError(f"burin encodes\n{line}\nwhere its text gives\n{other}")
        return re.sub(r"[ \t]*//.*", "", ours)

    def differences(self, kernels, flags):
        self.run(self.llvm / "llc", "-O1", *flags, "-filetype=obj", "-o", "llc.o", given=module_of(kernels))
        self.run(self.llvm / "ld.lld", "-shared", "llc.o", "-o", "llc.hsaco")
        self.burin(module_of(kernels), *flags, "-o", "ours.hsaco")
        command = [self.build / "burin-compare", "llc.hsaco", "ours.hsaco", "--tolerance", "0"]
        report = subprocess.run(command, text=True, capture_output=True, cwd=self.scratch, check=False).stdout
        for name, row in kernels.items():
            verdict = "".join(line for line in report.splitlines() if name in line)
            if not verdict.startswith("identical"):
                yield f"{row.place}: beside llc: {verdict or report}"


def check_table(tools, rows):
    groups = defaultdict(dict)
    for index, row in enumerate(rows):
        for chip in row.setting("CHIPS", "gfx1100").split():
            groups[(f"-mcpu={chip}", *row.setting("FLAGS").split())][f"row{index:03}"] = row
    for flags, kernels in groups.items():
        try:
            parts = re.split(r"^(?:\w+ <|define .*?@)(row\d+)", tools.listing(module_of(kernels), flags), flags=re.M)
            listings = dict(zip(parts[1::2], parts[2::2], strict=True))
            for name, row in kernels.items():
                code = re.sub(r"^\s*(declare|s_code_end).*\n?", "", listings[name], flags=re.M)
                yield from (f"{flags[0]}: {fault}" for fault in row.faults(code))
            if running := {name: row for name, row in kernels.items() if row.setting("RUNS") == "yes"}:
                yield from tools.differences(running, flags)
        except RuntimeError as error:
            yield f"{next(iter(kernels.values())).place} and on, with {' '.join(flags)}: {error}"


def check_case(tools, path):
    row = Row(path.name, re.findall(f"^; {STATEMENT}", path.read_text(), re.M))
    refusal = row.setting("REFUSED")
    try:
        yield from row.faults(tools.listing(path.read_text(), row.setting("FLAGS").split()))
        if refusal:
            yield f"{path.name}: it is not refused"
    except RuntimeError as error:
        if not refusal or not re.search(f"error: .*{refusal}", str(error)):
            yield f"{path.name}: {error}"


def main():
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    count, faults = 0, []
    with tempfile.TemporaryDirectory() as scratch:
        tools = Tools(sys.argv[1], sys.argv[2], scratch)
        for path in map(Path, sys.argv[3:]):
            rows = [] if path.suffix == ".ll" else read_table(path)
            faults += check_table(tools, rows) if rows else check_case(tools, path)
            count += len(rows) or 1
    print(*faults, f"{count} rows and cases, {len(faults)} faults", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
