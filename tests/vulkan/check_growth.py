#!/usr/bin/env python3
"""Check that a shader's size grows linearly on graphs that make structurizers blow up: check_growth.py BURIN

Ten times the input may give twelve times the output. The smaller one is validated.
"""

import sys
from functools import partial

import judges

HEAD = """target triple = "spirv-unknown-vulkan1.3-compute"
@cell = addrspace(3) global i32 undef
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  br label %b0
"""


def block(name, *targets):
    """Loads a value, and branches on it."""
    cases = " ".join(f"i32 {number}, label %{target}" for number, target in enumerate(targets[1:]))
    load = f"%v.{name} = load volatile i32, ptr addrspace(3) @cell"
    return f"{name}:\n{load}\nswitch i32 %v.{name}, label %{targets[0]} [{cases}]\n"


def use(name, value, following):
    return f"{name}:\nstore volatile i32 %v.{value}, ptr addrspace(3) @cell\nbr label %{following}\n"


def cleanups(count):
    """Each step may fail, and then undoes those before it with their values."""
    steps = [
        block(f"b{n}", f"b{n + 1}", f"undo{n}") + use(f"undo{n}", f"b{n}", f"undo{n - 1}" if n else "end")
        for n in range(count)
    ]
    return "".join(steps) + block(f"b{count}", "end")


def falling_cases(count):
    cases = [block(f"b{n}", f"b{n + 1}", "end") for n in range(1, count)]
    return block("b0", *(f"b{n}" for n in range(1, count))) + "".join(cases) + block(f"b{count}", "end")


def ladder(count):
    return "".join(block(f"b{n}", f"b{n + 1}", f"b{min(n + 2, count)}") for n in range(count)) + block(
        f"b{count}", "end"
    )


def nested_loops(count):
    """The innermost may continue any of them, and each may leave them all."""
    heads = [block(f"b{n}", f"b{n + 1}", f"quit{n}") + use(f"quit{n}", f"b{n}", "end") for n in range(count)]
    return "".join(heads) + block(f"b{count}", *(f"b{n}" for n in range(count)))


def many_entries(count):
    ring = [block(f"b{n}", f"b{n % count + 1}", "end") for n in range(1, count + 1)]
    return block("b0", *(f"b{n}" for n in range(1, count + 1))) + "".join(ring)


SIZES = {cleanups: 200, falling_cases: 100, ladder: 100, nested_loops: 40, many_entries: 100}


def check(burin, shape):
    small, large = (f"{HEAD}{shape(SIZES[shape] * factor)}end:\nret void\n}}".encode() for factor in (1, 10))
    ratio = len(judges.output_of(burin, "-filetype=obj", "--verify-each", "-", "-o", "-", given=large))
    ratio /= len(judges.valid_shader(burin, small))
    assert ratio <= 12, f"the output is {ratio:.1f} times as large"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    judges.skip_without_lavapipe()
    sys.exit(judges.run_all([(shape.__name__, partial(check, sys.argv[1], shape)) for shape in SIZES]))
