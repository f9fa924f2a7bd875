#!/usr/bin/env python3
"""Run what legalisation and lowering make on PoCL, and compare values: run_values.py BURIN [NAME...]

Integer and float operations are checked against Python's arithmetic. A file in values/ has one kernel `k(out, in)`, run
once with `in` holding the bytes 0 to 255, and says what words it must write:  ; EXPECT: 1 0x2 ...
With  ; NEEDS: extension  it runs only on a driver that has that.
"""

import itertools
import math
import random
import re
import struct
import sys
from fractions import Fraction
from functools import partial
from pathlib import Path

import driver

SLOT = 32  # bytes for each operand and result
HEADER = 'target triple = "spirv64-unknown-unknown"\ndeclare spir_func i64 @_Z13get_global_idj(i32)\n'


def signed(value, width):
    return value - (value >> (width - 1) << width)


def clamp(value, low, high):
    return max(low, min(high, value))


def quotient(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def bits_of(number, code="f"):
    return int.from_bytes(struct.pack(code, number), "little")


def float_of(bits):
    return struct.unpack("f", struct.pack("I", bits))[0]


def rounded(value, precision):
    """An integer to so many significant bits, ties to even."""
    unit = 1 << max(abs(value).bit_length() - precision, 0)
    whole, rest = divmod(value, unit)
    return (whole + (2 * rest > unit or (2 * rest == unit and whole % 2))) * unit


def single(value, precision=24):
    near = rounded(value, precision)
    return bits_of(math.copysign(math.inf, near) if abs(near) >> 128 else near)


def integer_rows(w):
    """(result type, instructions ending in %r, expected value). %n is a legal shift, and %d a legal divisor."""
    t, most, top = f"i{w}", (1 << w) - 1, (1 << (w - 1)) - 1

    def s(value):
        return signed(value, w)

    def divisor(b):
        return b if b not in (0, most) else 1 if w > 1 else None

    def binary(name, expected, second="%b"):
        return t, f"%r = {name} {t} %a, {second}", expected

    def call(name, operands, expected):
        return (
            t,
            f"%r = call {t} @llvm.{name}.{t}({', '.join(o if ' ' in o else f'{t} {o}' for o in operands)})",
            expected,
        )

    def overflows(name, expected):
        pair = f"{{{t}, i1}}"
        return (
            "i1",
            f"%p = call {pair} @llvm.{name}.with.overflow.{t}({t} %a, {t} %b)\n%r = extractvalue {pair} %p, 1",
            expected,
        )

    def to_float(name, real, size, expected):
        return f"i{size}", f"%p = {name} {t} %a to {real}\n%r = bitcast {real} %p to i{size}", expected

    def from_float(name, low, high):
        code = (
            f"%p = sitofp {t} %a to double\n%q = fmul double %p, 2.5\n%r = call {t} @llvm.{name}.sat.{t}.f64(double %q)"
        )
        return t, code, lambda a, b: clamp(int(float(s(a)) * 2.5), low, high)

    rows = [
        binary("add", lambda a, b: a + b),
        binary("sub", lambda a, b: a - b),
        binary("mul", lambda a, b: a * b),
        binary("xor", lambda a, b: a ^ b),
        binary("shl", lambda a, b: a << b % w, "%n"),
        binary("lshr", lambda a, b: a >> b % w, "%n"),
        binary("ashr", lambda a, b: s(a) >> b % w, "%n"),
        binary("ashr", lambda a, b: s(a) >> w * 2 // 3, w * 2 // 3),
        binary("shl", lambda a, b: a << w // 2, w // 2),
        ("i1", f"%r = icmp ule {t} %a, %b", lambda a, b: a <= b),
        ("i1", f"%r = icmp slt {t} %a, %b", lambda a, b: s(a) < s(b)),
        ("i1", f"%r = icmp ne {t} %a, %b", lambda a, b: a != b),
        (
            "i255" if w < 255 else "i100",
            f"%r = {'sext' if w < 255 else 'trunc'} {t} %a to {'i255' if w < 255 else 'i100'}",
            lambda a, b: s(a),
        ),
        call("smax", ["%a", "%b"], lambda a, b: max(s(a), s(b))),
        call("umin", ["%a", "%b"], min),
        call("abs", ["%a", "i1 false"], lambda a, b: abs(s(a))),
        call("ctpop", ["%a"], lambda a, b: a.bit_count()),
        call("ctlz", ["%a", "i1 false"], lambda a, b: w - a.bit_length()),
        call("cttz", ["%a", "i1 false"], lambda a, b: (a & -a).bit_length() - 1 if a else w),
        call("bitreverse", ["%a"], lambda a, b: int(f"{a:0{w}b}"[::-1], 2)),
        call("fshl", ["%a", "%b", "%b"], lambda a, b: (a << w | b) << b % w >> w),
        call("fshr", ["%a", "%b", "%a"], lambda a, b: (a << w | b) >> a % w),
        call("uadd.sat", ["%a", "%b"], lambda a, b: min(a + b, most)),
        call("usub.sat", ["%a", "%b"], lambda a, b: max(a - b, 0)),
        call("sadd.sat", ["%a", "%b"], lambda a, b: clamp(s(a) + s(b), ~top, top)),
        call("ssub.sat", ["%a", "%b"], lambda a, b: clamp(s(a) - s(b), ~top, top)),
        call("ushl.sat", ["%a", "%n"], lambda a, b: min(a << b % w, most)),
        call("sshl.sat", ["%a", "%n"], lambda a, b: clamp(s(a) << b % w, ~top, top)),
        overflows("uadd", lambda a, b: a + b > most),
        overflows("sadd", lambda a, b: not ~top <= s(a) + s(b) <= top),
        overflows("ssub", lambda a, b: not ~top <= s(a) - s(b) <= top),
        overflows("umul", lambda a, b: a * b > most),
        overflows("smul", lambda a, b: not ~top <= s(a) * s(b) <= top),
        to_float("uitofp", "float", 32, lambda a, b: single(a)),
        to_float("sitofp", "double", 64, lambda a, b: bits_of(float(s(a)), "d")),
        from_float("fptosi", ~top, top),
        from_float("fptoui", 0, most),
    ]
    if w % 16 == 0:
        rows.append(call("bswap", ["%a"], lambda a, b: int.from_bytes(a.to_bytes(w // 8, "big"), "little")))
    if w > 1:
        rows += [
            binary("udiv", lambda a, b: a // divisor(b), "%d"),
            binary("srem", lambda a, b: s(a) - quotient(s(a), s(divisor(b))) * s(divisor(b)), "%d"),
            binary("sdiv", lambda a, b: quotient(s(a), s(divisor(b))), "%d"),
        ]
    return rows


def integer_table(w):
    t, rng = f"i{w}", random.Random(w)
    edges = [0, 1, (1 << w) - 1, 1 << (w - 1), (1 << (w - 1)) - 1, ((1 << 64) - 1) % (1 << w)]
    samples = [[rng.getrandbits(rng.choice([w, rng.randint(1, w)])) for _ in "ab"] for _ in range(92)]
    prologue = "%n = and i1 %b, false" if w == 1 else f"%n = urem {t} %b, {w}"
    prologue += f"""
        %zero = icmp eq {t} %b, 0
        %ones = icmp eq {t} %b, -1
        %bad = or i1 %zero, %ones
        %d = select i1 %bad, {t} 1, {t} %b"""
    return t, prologue, integer_rows(w), [*itertools.product(edges, edges), *samples]


def float_table():
    nan = 0x7FC00000

    def is_nan(bits):
        return bits & 0x7FFFFFFF > 0x7F800000

    def order(bits):
        return float_of(bits), -(bits >> 31)

    def extreme(name, choose, skips):
        def expected(a, b):
            numbers = [each for each in (a, b) if not is_nan(each)]
            return choose(numbers, key=order) if len(numbers) == 2 or (skips and numbers) else nan

        code = f"""%p = call float @llvm.{name}.f32(float %x, float %y)
            %q = fcmp uno float %p, 0.0
            %s = bitcast float %p to i32
            %r = select i1 %q, i32 {nan}, i32 %s"""
        return "i32", code, expected

    def class_of(bits):
        magnitude = bits & 0x7FFFFFFF
        if is_nan(bits):
            return int(magnitude >= nan)
        rank = sum(magnitude >= bound for bound in (1, 0x800000, 0x7F800000))
        return 5 - rank if bits >> 31 else 6 + rank

    def has_class(mask):
        return "i1", f"%r = call i1 @llvm.is.fpclass.f32(float %x, i32 {mask})", lambda a, b: mask >> class_of(a) & 1

    def brain(bits):
        return bits >> 16 | 0x40 if is_nan(bits) else (bits + 0x7FFF + (bits >> 16 & 1)) >> 16

    def exponent(a, b):
        return math.frexp(float_of(a))[1]

    rows = [
        extreme("minimum", min, False),
        extreme("maximum", max, False),
        extreme("minimumnum", min, True),
        extreme("maximumnum", max, True),
        *map(has_class, [1, 2, 4, 0x18, 0x60, 0x90, 0x108, 0x1C0, 0x207, 0x3FE]),
        ("i16", "%p = fptrunc float %x to bfloat\n%r = bitcast bfloat %p to i16", lambda a, b: brain(a)),
        (
            "i16",
            "%p = sitofp i32 %a to bfloat\n%r = bitcast bfloat %p to i16",
            lambda a, b: single(signed(a, 32), 8) >> 16,
        ),
        (
            "i16",
            """%q = call i1 @llvm.is.fpclass.f32(float %x, i32 264)
            %s = select i1 %q, float %x, float 0.0
            %p = call {float, i16} @llvm.frexp.f32.i16(float %s)
            %r = extractvalue {float, i16} %p, 1""",
            lambda a, b: exponent(a, b) if class_of(a) in (3, 8) else 0,
        ),
    ]
    magnitudes = [0, 5, 0x3F808000, 0x3F818000, 0x40808001, 0x7F7FFFFF, 0x7F800000, nan]
    values = [each | sign for each in magnitudes for sign in (0, 1 << 31)]
    return (
        "i32",
        "%x = bitcast i32 %a to float\n%y = bitcast i32 %b to float",
        rows,
        [*itertools.product(values, values)],
    )


def directed_table():
    """Narrowing to bfloat in each direction, from a float, a double and an integer."""

    def narrowed(value, mode):
        unit = Fraction(2) ** (math.frexp(value)[1] - 8)
        whole = {"towardzero": math.trunc, "upward": math.ceil, "downward": math.floor, "tonearest": round}[mode]
        return bits_of(float(whole(Fraction(value) / unit) * unit)) >> 16

    sources = {
        "fptrunc(float %x": lambda a, b: float_of(a),
        "fptrunc(double %sum": lambda a, b: float_of(a) + b / 2**40,
        "sitofp(i32 %a": lambda a, b: signed(a, 32),
        "uitofp(i24 %short": lambda a, b: a % 2**24,
    }
    rows = [
        (
            "i16",
            f"""%p = call bfloat @llvm.experimental.constrained.{call},
                metadata !"round.{mode}", metadata !"fpexcept.ignore")
            %r = bitcast bfloat %p to i16""",
            lambda a, b, source=source, mode=mode: narrowed(source(a, b), mode),
        )
        for call, source in sources.items()
        for mode in ("towardzero", "upward", "downward", "tonearest")
    ]
    prologue = """%x = bitcast i32 %a to float
        %short = trunc i32 %a to i24
        %wide = fpext float %x to double
        %count = uitofp i32 %b to double
        %tiny = fmul double %count, 0x3D70000000000000
        %sum = fadd double %wide, %tiny"""
    magnitudes = [0x3F800000, 0x3F800001, 0x3F808000, 0x3F818000, 0x3FFFFFFF, 0x40400001]
    return "i32", prologue, rows, [(each | sign, b) for each in magnitudes for sign in (0, 1 << 31) for b in (0, 1)]


def small_float_table():
    """To and from the floats of 8 and 4 bits. %a holds a bfloat, and %b a code."""

    def magnitudes(fraction_bits, bias, count):
        unit = 1 << fraction_bits
        return [math.ldexp(code % unit / unit + (code >= unit), max(code // unit, 1) - bias) for code in range(count)]

    # The width, the finite magnitudes and one more, and what the next code means.
    formats = {
        "E4M3": (8, magnitudes(3, 7, 0x80), math.nan),
        "E5M2": (8, magnitudes(2, 15, 0x7D), math.inf),
        "E2M1": (4, magnitudes(1, 1, 9), None),
    }

    def decoded(width, values, beyond, _, b):
        sign, code = divmod(b % (1 << width), 1 << (width - 1))
        value = values[code] if code < len(values) - 1 else beyond if code == len(values) - 1 else math.nan
        return 0x7FC0 if math.isnan(value) else bits_of(value) >> 16 | sign << 15

    def encoded(width, values, clamps, a, _):
        value = min(abs(float_of(a << 16)), values[-1])
        code = min(range(len(values)), key=lambda code: (abs(values[code] - value), code % 2))
        code = (1 << (width - 1)) - 1 if a & 0x7FFF > 0x7F80 else min(code, len(values) - 1 - clamps)
        return code | a >> 15 << (width - 1)

    rows = []
    for name, (width, values, beyond) in formats.items():
        code = f"""%p = trunc i16 %b to i{width}
            %q = call bfloat @__builtin_spirv_Convert{name}ToBF16EXT(i{width} %p)
            %s = bitcast bfloat %q to i16
            %nan{name} = fcmp uno bfloat %q, %q
            %r = select i1 %nan{name}, i16 32704, i16 %s"""
        rows.append(("i16", code, partial(decoded, width, values, beyond)))
        for start, end in [("", "EXT"), ("Clamp", "INTEL")][: width // 4]:
            code = f"%r = call i{width} @__builtin_spirv_{start}ConvertBF16To{name}{end}(bfloat %x)"
            rows.append((f"i{width}", code, partial(encoded, width, values, bool(start) or not beyond)))
    bfloats = [*range(0x3600, 0x4800, 4), *range(0x3B01, 0x4400, 29), 0, 1, 0x7F7F, 0x7F80, 0x7FC0]
    samples = [(bits | (place % 3 == 0) << 15, place % 256) for place, bits in enumerate(bfloats)]
    return "i16", "%x = bitcast i16 %a to bfloat", rows, samples


def check_table(cl, burin, operand, prologue, rows, samples):
    builtins = re.findall(r"call (\w+ @__builtin\w+\(\w+) ", "".join(code for _, code, _ in rows))
    lines = [
        *(f"declare {each})" for each in builtins),
        "define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {",
        "%id = call spir_func i64 @_Z13get_global_idj(i32 0)",
    ]
    for place, name in enumerate("ab"):
        lines.append(f"%{name}.at = getelementptr [2 x i256], ptr addrspace(1) %in, i64 %id, i32 {place}")
        lines.append(f"%{name} = load {operand}, ptr addrspace(1) %{name}.at")
    lines.append(prologue)
    for place, (result, code, _) in enumerate(rows):
        lines.append(re.sub(r"%([pqrs])\b", rf"%\1.{place}", code))
        lines.append(f"%to.{place} = getelementptr [{len(rows)} x i256], ptr addrspace(1) %out, i64 %id, i32 {place}")
        lines.append(f"store {result} %r.{place}, ptr addrspace(1) %to.{place}")
    code = driver.valid_spirv(burin, (HEADER + "\n".join([*lines, "ret void }"])).encode())
    given = b"".join(value.to_bytes(SLOT, "little") for sample in samples for value in sample)
    blank = b"\xa5" * SLOT
    buffers = [driver.Buffer(blank * len(rows) * len(samples)), driver.Buffer(given)]
    out, _ = cl.run(cl.kernel(cl.from_spirv(code), "k"), buffers, (len(samples),), (1,))
    failures = {}
    for index, ((a, b), (result, text, expected)) in enumerate(itertools.product(samples, rows)):
        width = int(result[1:])
        size, slot = (width + 7) // 8, out[index * SLOT :][:SLOT]
        wanted, found = expected(a, b) % (1 << width), int.from_bytes(slot[:size], "little")
        if found != wanted or slot[size:] != blank[size:]:
            failures.setdefault(text, f"{text} with {a:#x}, {b:#x}: {slot.hex()} holds {found:#x}, not {wanted:#x}")
    return list(failures.values())


def check_file(cl, burin, path):
    text = path.read_text()
    wanted = [int(word, 0) % (1 << 32) for line in re.findall(r"; EXPECT:(.*)", text) for word in line.split()]
    flags = " ".join(re.findall(r"; FLAGS:(.*)", text)).split()
    kernel = cl.kernel(cl.from_spirv(driver.valid_spirv(burin, text.encode(), *flags)), "k")
    out, _ = cl.run(kernel, [driver.Buffer(bytes(4 * len(wanted))), driver.Buffer(bytes(range(256)))], (1,), (1,))
    found = struct.unpack(f"{len(wanted)}I", out)
    return [f"word {i} is {a:#x}, not {b:#x}" for i, (a, b) in enumerate(zip(found, wanted, strict=True)) if a != b]


def main():
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    driver.skip_without_judges()
    burin, cl = sys.argv[1], driver.Driver().open()
    tests = {f"i{w}": (check_table, *integer_table(w)) for w in (1, 3, 8, 24, 48, 64, 65, 128, 256)}
    tests["floats"] = (check_table, *float_table())
    tests["directed"] = (check_table, *directed_table())
    tests["small-floats"] = (check_table, *small_float_table())
    for path in sorted(Path(__file__).with_name("values").glob("*.ll")):
        if dict(driver.header_of(path.read_bytes())).get("NEEDS", "") in cl.extensions():
            tests[path.stem] = (check_file, path)
    names, failed = sys.argv[2:] or list(tests), 0
    for name in names:
        check, *arguments = tests[name]
        try:
            failures = check(cl, burin, *arguments)
        except driver.Refused as error:
            failures = [str(error)]
        for failure in failures:
            print(f"{name}: {failure}", flush=True)
        failed += bool(failures)
    print(f"{len(names) - failed} of {len(names)} pass")
    return failed > 0


if __name__ == "__main__":
    sys.exit(main())
