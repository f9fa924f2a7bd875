#!/usr/bin/env python3
"""Run the HLSL in shaders/ on lavapipe, optimised and not: run_shaders.py BURIN [NAME...]

Each shader has a function of its name in references.py, which feeds it and works out what it must give.
"""

import random
import sys
from functools import partial
from pathlib import Path

import judges
import references
from device import Vulkan


def check(burin, device, source, level):
    code = judges.valid_shader(burin, judges.ir_of(source, level))
    getattr(references, source.stem)(partial(device.run, code), random.Random(source.stem))


def check_example(burin):
    def steps(n):
        return 0 if n == 1 else 1 + steps(3 * n + 1 if n % 2 else n // 2)

    printed = judges.output_of(judges.EXAMPLE / "run", burin)
    judges.expect(list(map(int, printed.split())), [steps(n) for n in range(1, 33)])


def main():
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    judges.skip_without_lavapipe()
    burin, names, device = sys.argv[1], sys.argv[2:], Vulkan()
    checks = [
        (f"{source.stem} {level}", partial(check, burin, device, source, level))
        for source in sorted(Path(__file__).with_name("shaders").glob("*.hlsl"))
        for level in ("-O3", "-Od")
    ]
    checks.append(("example", partial(check_example, burin)))
    return judges.run_all([each for each in checks if not names or each[0].split()[0] in names])


if __name__ == "__main__":
    sys.exit(main())
