"""The tree of a random kernel, and what a statement knows of its place in it."""

from dataclasses import dataclass

from values import Variable

PRIVATE, GENERIC = "ptr addrspace(PRIVATE)", "ptr addrspace(GENERIC)"
NEVER = ["never:", "unreachable"]  # a block that each function has


@dataclass(eq=False)
class Statement:
    parts: list  # of lines, and of lists of statements

    @property
    def bodies(self):
        return [part for part in self.parts if isinstance(part, list)]


def render(parts, lines):
    for part in parts:
        if isinstance(part, str):
            lines.append(part)
        else:
            render(part.parts if isinstance(part, Statement) else part, lines)
    return lines


@dataclass(frozen=True)
class Context:
    """What holds only inside a statement is tied to one of its SSA values, so that the reducer cannot lift it out."""

    depth: int = 0
    loops: int = 0
    converged: bool = True  # all of the work-group gets here together
    counter: Variable = None  # of the innermost loop
    exits: tuple = ()  # of (label, whether only the whole group may jump there)
    views: tuple = ()  # if there are any, the only memory that may be touched: see accesses.py
    index: tuple = ()  # an i32 that counts a loop's rounds, and a number that it stays below
    subject: object = None  # what the branches around have tested: see facts.py
