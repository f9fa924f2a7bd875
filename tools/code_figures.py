"""What an AMDGPU object costs, as LLVM's tools see it. For the benchmark and the tests."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

NO_WORK = ("s_wait", "s_delay_alu", "s_clause", "s_nop")


@dataclass(frozen=True)
class Kernel:
    instructions: int  # waits and hints aside
    vgprs: int
    scratch: int
    calls: bool


def listings(code: Path) -> dict[str, list[str]]:
    """The instructions of each function."""
    text = subprocess.check_output(["llvm-objdump-22", "-d", code], text=True)
    text = re.sub(r"(s_endpgm.*\n)(?:\s+s_nop 0 .*\n)+", r"\1", text)  # padding
    pieces = re.split(r"^\w+ <(.*)>:$", text, flags=re.MULTILINE)
    return {
        name: re.findall(r"^\t(?!s_code_end)([a-z].*?) *//", body, re.MULTILINE)
        for name, body in zip(pieces[1::2], pieces[2::2], strict=True)
    }


def work(instructions: list[str]) -> int:
    return sum(not line.startswith(NO_WORK) for line in instructions)


def kernels(code: Path, functions: dict[str, list[str]]) -> dict[str, Kernel]:
    notes = subprocess.check_output(["llvm-readelf-22", "--notes", code], text=True)
    fields = r"\.private_segment_fixed_size: +(\d+).*?\.symbol: +'?(\S+)\.kd.*?\.vgpr_count: +(\d+)"
    return {
        name: Kernel(
            work(functions[name]), max(int(vgprs), 1), int(scratch), any("s_swappc" in i for i in functions[name])
        )
        for scratch, name, vgprs in re.findall(fields, notes, re.DOTALL)
    }
