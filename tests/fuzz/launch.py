"""How a kernel is launched, and where its results lie.

kernel(out, in, counters, a, b)
out       a row for each work-item: REGION bytes that it uses as memory, then its results
in        INPUT_BYTES of random data, never written
counters  one for each of COUNTER_OPS, updated by all work-items with atomics whose order cannot matter; where llc
          is the reference, a canvas for buffers and images follows
again     where a kernel has this parameter too, the same buffer as out
"""

import json
import random
import struct
from math import prod

REGION, INPUT_BYTES, GROUPS = 64, 4096, 2
CANVAS_START, SLOT = 256, 64
COUNTER_OPS = ["add", "xor", "or", "umax", "min", "sub"]
GLOBAL, LOCAL = "ptr addrspace(1)", "ptr addrspace(3)"
USUAL_PARAMETERS = [("out", GLOBAL), ("in", GLOBAL), ("counters", GLOBAL), ("a", "i32"), ("b", "i64")]


def make_input(seed):
    rng = random.Random(seed)
    floats = [0x3F800000, 0xBF000000, 0x80000000, 0x7F800000, 0x7FC00000, 0x00400000, 0x3FF00000, 0x3C004200]

    def word(kind):
        bits = rng.getrandbits(32)
        ordinary = (bits & 0x87FFFFFF) + (120 << 23)  # a float from 2^-7 to 2^9, of either sign
        return (bits, ordinary, ordinary, bits % 9, 2**32 - 1 - bits % 4, floats[bits % len(floats)])[kind]

    return struct.pack(f"<{INPUT_BYTES // 4}I", *map(word, rng.choices(range(6), k=INPUT_BYTES // 4)))


class Launch:
    """A subclass sets seed, group_size, row, arguments, outputs, features and input, and gives text()."""

    group_shape = None  # in three dimensions; by default one row of group_size
    grid = (GROUPS, 1, 1)  # in groups
    parameters = ()  # all of the kernel's, where they are not just the usual five: see arguments.py
    family = ""  # of chips, for a kernel that only they can run. llc's code is then the reference.
    wave = 0  # the size that such a kernel needs
    tolerances = ()  # of (start, end, tolerance), for the doubles in a row that need only be close

    @property
    def items(self):
        return prod(self.grid) * self.group_size

    def add_output(self, size, description, tolerance=0):
        """Gives its offset in the row."""
        offset = self.row
        self.row += size
        self.outputs.append((offset, f"{description} at byte {offset}"))
        self.tolerances += ((offset, self.row, tolerance),) * bool(tolerance)
        return offset

    def first_contents(self):
        """Of out, in and counters."""

        def noise(size):
            return (self.input[::-1] * (size // len(self.input) + 1))[:size]

        counters = bytes(CANVAS_START) + noise(self.items * SLOT)[::-1] if self.family else bytes(4 * len(COUNTER_OPS))
        return noise(self.items * self.row), self.input, counters


class SavedProgram(Launch):
    """A kernel as a file, which stays a test when the generator changes. Its first line says how to launch it."""

    FIELDS = "seed", "group_size", "row", "arguments", "outputs", "group_shape", "grid", "parameters", "family", "wave"

    def __init__(self, saved):
        launch, self.saved_text = saved.split("\n", 1)
        vars(self).update(json.loads(launch.removeprefix(";")))
        self.input = make_input(self.seed)

    def text(self):
        return self.saved_text

    @classmethod
    def text_of(cls, program):
        launch = {name: getattr(program, name) for name in cls.FIELDS} | {"features": sorted(program.features)}
        return f"; {json.dumps(launch)}\n{program.text()}"
