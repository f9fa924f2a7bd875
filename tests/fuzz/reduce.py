"""Makes a failing kernel small."""

import re
import shlex
import subprocess


def delete_statements(program, still_fails):
    """Works on the generator's tree, so the kernel keeps its one defined result."""

    def attempt(body, start, count, replacement):
        old = body[:]
        body[start : start + count] = replacement
        if not (kept := still_fails()):
            body[:] = old
        return kept

    def shrink(body):
        changed, count = False, len(body)
        while count:
            for start in reversed(range(0, len(body), count)):
                changed |= attempt(body, start, count, [])
            count = min(count // 2, len(body))
        for place in reversed(range(len(body))):
            inner = body[place].bodies
            changed |= any([shrink(each) for each in inner])
            changed |= any(attempt(body, place, 1, each) for each in inner if each)
        return changed

    while any([shrink(part) for part in reversed(program.parts) if isinstance(part, list)]):
        pass


def llvm_reduce(path, command, complaint):
    """For IR that the command does not compile. What is left need not be defined, and so cannot be run."""
    phrase = max(re.split(r"\S*\d\S*|<stdin>:| (?:in|fix): .*", complaint), key=len).strip()
    test = f'{shlex.join(command)} "$0" -o /dev/null 2>&1 | grep -qF {shlex.quote(phrase)}'
    arguments = ["--test=/bin/sh", "--test-arg=-c", f"--test-arg={test}", "--in-place", path]
    subprocess.run(["llvm-reduce-22", *arguments], capture_output=True, check=True)
