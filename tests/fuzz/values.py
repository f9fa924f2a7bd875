"""Types, and random expressions that have one defined result on every target.

Nothing here gives poison: shift amounts and divisors are made safe. A NaN's sign and payload differ between machines,
so a float is tamed before its bits can be seen.
"""

import re
import struct
from enum import IntEnum
from functools import cache
from math import inf, nan
from typing import NamedTuple

FLOAT_NAMES = {16: "half", 32: "float", 64: "double"}
SPECIAL_FLOATS = [0.0, -0.0, 1.0, -1.0, 0.5, 2.0, -4.0, 3.0, 0.1, 255.0, inf, -inf, nan]
INT_PREDICATES = ["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"]
FLOAT_PREDICATES = [order + test for order in "ou" for test in ("eq", "ne", "lt", "le", "gt", "ge")] + ["ord", "uno"]


class Type(NamedTuple):
    bits: int
    is_float: bool = False
    lanes: int = 1

    @cache  # noqa: B019
    def __str__(self):
        name = FLOAT_NAMES[self.bits] if self.is_float else f"i{self.bits}"
        return name if self.lanes == 1 else f"<{self.lanes} x {name}>"

    @property
    def element(self):
        return Type(self.bits, self.is_float)

    @property
    def mask(self):
        return Type(1, lanes=self.lanes)

    @property
    def as_int(self):
        return Type(self.bits, lanes=self.lanes)

    @property
    def stored(self):
        """The integers that hold it in memory, with no padding bits."""
        return Type(max(8, 1 << (self.bits - 1).bit_length()), lanes=self.lanes)

    @property
    def size(self):
        return self.bits * self.lanes // 8


I1, I8, I16, I32, I64 = (Type(bits) for bits in (1, 8, 16, 32, 64))
F16, F32, F64 = (Type(bits, True) for bits in (16, 32, 64))


class Tier(IntEnum):
    """What a variable may be computed from. Each tier may use those below it."""

    UNIFORM = 0  # the same in the whole work-group
    MIXED = 1  # from uniform operands, but under any control flow
    DIVERGENT = 2


class Variable(NamedTuple):
    address: str
    type: Type
    tier: Tier
    is_counter: bool = False


def literal(type_, number):
    if type_.lanes > 1:
        return f"splat ({type_.element} {literal(type_.element, number)})"
    if not type_.is_float:
        return str(number % (1 << type_.bits))
    if type_.bits == 16:
        return "0xH" + struct.pack(">e", number).hex().upper()
    rounded = number if type_.bits == 64 else struct.unpack("f", struct.pack("f", number))[0]
    return "0x" + struct.pack(">d", rounded).hex().upper()


def with_bfloat(text):
    """The IR with bfloat in place of half, and its constants cut to fit."""

    def cut(match):
        [number] = struct.unpack(">e", bytes.fromhex(match[1]))
        return "0xR" + struct.pack(">f", number)[:2].hex().upper()

    return re.sub(r"0xH(\w+)", cut, re.sub(r"\bhalf\b", "bfloat", text))


def interesting_int(rng, bits):
    power = 1 << rng.randrange(bits)
    choices = [rng.randrange(5), rng.randrange(70), -rng.randrange(1, 20), power, power - 1, -power, 1 << (bits - 1)]
    return rng.choice([*choices, rng.getrandbits(bits), rng.getrandbits(bits)]) % (1 << bits)


class Expressions:
    """Appends instructions to `lines`. A method that gives a value gives its name."""

    def __init__(self, rng, features, types, private, favourites):
        self.rng, self.features, self.types, self.private = rng, features, types, private
        self.favourites = favourites
        self.variables = []
        self.lines = []
        self.tier = Tier.DIVERGENT
        self.names = 0

    def choose(self, weights):
        """One of some methods. Each kernel has its favourites, so that what is rare overall is common somewhere."""
        chances = [weight * self.favourites[method.__name__] for method, weight in weights.items()]
        return self.rng.choices(list(weights), chances)[0]

    def fresh(self, stem):
        self.names += 1
        return f"{stem}{self.names}"

    def emit(self, text):
        self.names += 1
        name = f"%t{self.names}"
        self.lines.append(f"{name} = {text}")
        return name

    def binary(self, op, type_, a, b):
        return self.emit(f"{op} {type_} {a}, {b}")

    def intrinsic(self, name, result, type_, *operands, extra=""):
        return self.emit(f"call {result} @llvm.{name}({', '.join(f'{type_} {each}' for each in operands)}{extra})")

    def select(self, condition, type_, a, b):
        return self.emit(f"select {type_.mask} {condition}, {type_} {a}, {type_} {b}")

    def cast(self, op, source, value, target):
        return value if source == target else self.emit(f"{op} {source} {value} to {target}")

    def resize(self, source, value, target, extend="zext"):
        return self.cast("trunc" if target.bits < source.bits else extend, source, value, target)

    def read(self, variable):
        return self.emit(f"load {variable.type}, {self.private} {variable.address}")

    def write(self, variable, value):
        self.lines.append(f"store {variable.type} {value}, {self.private} {variable.address}")

    def tame(self, type_, value):
        return self.select(self.binary("fcmp uno", type_, value, value), type_, literal(type_, 1.5), value)

    def to_stored(self, type_, value):
        if type_.is_float:
            return self.cast("bitcast", type_, self.tame(type_, value), type_.as_int)
        return self.resize(type_, value, type_.stored)

    def quiet(self, type_, value):
        """Signalling NaNs behave differently in minnum and maxnum."""
        value = self.flushed(type_, value)
        return self.select(self.binary("fcmp uno", type_, value, value), type_, literal(type_, nan), value)

    def flushed(self, type_, value):
        """Never a denormal, on a target that may or may not keep them."""
        if "denormals" in self.features or not type_.is_float:
            return value
        least = literal(type_, 2.0 ** {16: -14, 32: -126, 64: -1022}[type_.bits])
        is_tiny = self.binary("fcmp olt", type_, self.intrinsic("fabs", type_, type_, value), least)
        return self.select(is_tiny, type_, self.binary("fmul", type_, value, literal(type_, 0.0)), value)

    def constant(self, type_):
        rng = self.rng
        if type_.lanes > 1 and rng.random() < 0.5:
            return "<" + ", ".join(f"{type_.element} {self.constant(type_.element)}" for _ in range(type_.lanes)) + ">"
        if type_.is_float:
            return literal(type_, rng.choice([*SPECIAL_FLOATS, *(rng.uniform(-50, 50) for _ in range(12))]))
        return literal(type_, interesting_int(rng, type_.bits))

    def any_type(self, lanes=1, is_float=None):
        """None if the kernel has no such type."""
        fitting = [each for each in self.types if each.lanes == 1 and is_float in (None, each.is_float)]
        fitting = [each for each in fitting if lanes == 1 or each.bits <= 64]
        return self.rng.choice(fitting)._replace(lanes=lanes) if fitting else None

    def below(self, limit, depth=1):
        """An i32 from 0 to limit - 1."""
        if self.rng.random() < 0.25:
            return str(self.rng.randrange(limit))
        counters = [each for each in self.variables if each.is_counter and each.tier <= self.tier]
        value = self.read(counters[-1]) if counters and self.rng.random() < 0.3 else self.value(I32, depth)
        if "division" in self.features and limit & (limit - 1):
            return self.binary("urem", I32, value, limit)
        masked = self.binary("and", I32, value, (1 << (limit - 1).bit_length()) - 1)
        return self.intrinsic("umin", I32, I32, masked, limit - 1) if limit & (limit - 1) else masked

    def value(self, type_, depth):
        if depth <= 0 or self.rng.random() < 0.15:
            return self.leaf(type_)
        has = self.features.__contains__
        makers = {self.chosen: 1, self.converted: 1}
        if type_.is_float:
            makers |= {self.float_arithmetic: 5, self.float_function: 2}
        elif type_.bits == 1:
            makers |= {self.compared: 6, self.logic: 2, self.overflowed: has("intrinsics")}
        else:
            makers |= {self.arithmetic: 4, self.shifted: 2, self.idiom: 1, self.divided: 2 * has("division")}
            makers |= {self.int_function: 3 * has("intrinsics")}
        if type_ in (I1, I32):
            makers |= {self.through_lanes: has("lanes")}
        if has("vectors") and type_.bits <= 64:
            makers |= {self.assembled: 3} if type_.lanes > 1 else {self.extracted: 1}
            makers |= {self.reinterpreted: 1, self.looked_up: 0.25 * (type_.lanes == 1 and type_.bits in (32, 64))}
        if has("expansions") and type_.bits > 1:
            makers |= {self.fenced: 1} if type_.is_float else {self.fixed_point: 2 * (8 <= type_.bits <= 64)}
            makers |= {self.rearranged: 2 * (type_.lanes in (2, 4, 8))}  # LLVM crashes on other lengths
        maker = self.choose(makers)
        made = maker(type_, depth - 1)
        if maker in (self.float_arithmetic, self.float_function, self.extracted):
            made = self.flushed(type_, made)
        return self.emit(f"freeze {type_} {made}") if self.rng.random() < 0.02 else made

    def operand(self, type_, depth):
        return self.constant(type_) if self.rng.random() < 0.3 else self.value(type_, depth)

    def leaf(self, type_):
        usable = [each for each in self.variables if each.tier <= self.tier]
        if exact := [each for each in usable if each.type == type_]:
            return self.read(self.rng.choice(exact))
        if type_.lanes > 1:
            return self.built(type_, 0)
        scalars = [each for each in usable if each.type.lanes == 1]
        if not scalars:
            return self.constant(type_)
        variable = self.rng.choice(scalars)
        return self.convert(variable.type, self.read(variable), type_)

    def convert(self, source, value, target):
        sign = self.rng.choice("su")
        if not source.is_float and not target.is_float:
            return self.resize(source, value, target, "sext" if sign == "s" else "zext")
        if source.is_float and target.is_float:
            value = self.cast("fptrunc" if target.bits < source.bits else "fpext", source, value, target)
            return self.flushed(target, value) if target.bits < source.bits else value
        integer = target if source.is_float else source
        if integer.bits > 64 and self.rng.random() < 0.5:
            middle = integer._replace(bits=64)
            return self.convert(middle, self.convert(source, value, middle), target)
        if target.element == F16 and "bfloat" in self.features:  # which the host would round twice
            middle = target._replace(bits=32)
            return self.convert(middle, self.convert(source, value, middle), target)
        if target.is_float:
            return self.cast(f"{sign}itofp", source, value, target)
        if "intrinsics" in self.features and self.rng.random() < 0.5:
            return self.intrinsic(f"fpto{sign}i.sat", target, source, value)
        magnitude = self.intrinsic("fabs", source, source, value)
        bound = literal(source, 2.0 ** min(target.bits - 1, 15 if source.bits == 16 else 63))
        converted = self.cast(f"fpto{sign}i", source, value if sign == "s" else magnitude, target)
        return self.select(self.binary("fcmp olt", source, magnitude, bound), target, converted, literal(target, 1))

    def converted(self, type_, depth):
        if "floats" in self.features and type_.bits in (32, 64) and self.rng.random() < 0.2:
            other = type_._replace(is_float=not type_.is_float)
            if other.element in self.types or not other.is_float:
                return self.bitcast(other, self.value(other, depth), type_)
        source = self.any_type(type_.lanes)
        return self.convert(source, self.value(source, depth), type_)

    def bitcast(self, source, value, target):
        result = self.cast("bitcast", source, self.tame(source, value) if source.is_float else value, target)
        return self.quiet(target, result) if target.is_float else result

    def reinterpreted(self, type_, depth):
        total = type_.bits * type_.lanes
        elements = [each for each in self.types if each.lanes == 1 and total % each.bits == 0 and each.bits <= 64]
        elements = [each for each in elements if total // each.bits <= 16 and each.bits in (1, 8, 16, 32, 64)]
        if not elements or type_.bits not in (1, 8, 16, 32, 64):
            return self.leaf(type_)
        element = self.rng.choice(elements)
        source = element._replace(lanes=total // element.bits)
        return self.bitcast(source, self.value(source, depth), type_)

    def through_lanes(self, type_, depth):
        """Operations across the wave that give back what they were given, whichever lanes are active."""
        if type_ == I1:
            return self.emit(f"call i1 @own_vote(i1 {self.value(I1, depth)})")
        outer, self.tier = self.tier, Tier.UNIFORM
        uniform, self.tier = self.value(I32, depth), outer
        return self.emit(f"call i32 @first_lane(i32 {uniform})")

    def chosen(self, type_, depth):
        mask = self.rng.choice([I1, type_.mask])
        condition, a, b = self.value(mask, max(depth, 1)), self.operand(type_, depth), self.operand(type_, depth)
        return self.emit(f"select {mask} {condition}, {type_} {a}, {type_} {b}")

    def compared(self, mask, depth):
        type_ = self.any_type(mask.lanes)
        a, b = self.value(type_, depth), self.operand(type_, depth)
        if type_.is_float and "intrinsics" in self.features and self.rng.random() < 0.2:
            classes = self.rng.getrandbits(8) << 2 | self.rng.choice([0, 3])
            return self.intrinsic("is.fpclass", mask, type_, a, extra=f", i32 {classes}")
        if type_.is_float:
            return self.binary("fcmp " + self.rng.choice(FLOAT_PREDICATES), type_, a, b)
        if self.rng.random() < 0.4:  # so that equality is not rare
            few = literal(type_, self.rng.choice([1, 3, 6, 7]))
            a, b = self.binary("and", type_, a, few), self.binary("and", type_, b, few)
        return self.binary("icmp " + self.rng.choice(INT_PREDICATES), type_, a, b)

    def logic(self, type_, depth):
        op = self.rng.choice(["and", "or", "xor", "and", "or", "xor", "add", "mul"])
        return self.binary(op, type_, self.value(type_, depth), self.operand(type_, depth))

    def overflowed(self, mask, depth):
        return self.with_overflow(self.any_type(mask.lanes, is_float=False), depth, 1)

    def with_overflow(self, type_, depth, member):
        name, pair = self.rng.choice("su") + self.rng.choice(["add", "sub", "mul"]), f"{{{type_}, {type_.mask}}}"
        result = self.intrinsic(
            f"{name}.with.overflow", pair, type_, self.value(type_, depth), self.operand(type_, depth)
        )
        return self.emit(f"extractvalue {pair} {result}, {member}")

    def arithmetic(self, type_, depth):
        operands = [self.value(type_, depth), self.operand(type_, depth)]
        self.rng.shuffle(operands)
        return self.binary(self.rng.choice(["add", "add", "sub", "mul", "and", "or", "xor", "xor"]), type_, *operands)

    def shift_amount(self, type_, depth):
        if self.rng.random() < 0.6:
            return literal(type_, self.rng.randrange(type_.bits))
        mask = (1 << (type_.bits.bit_length() - 1)) - 1
        return self.binary("and", type_, self.value(type_, depth), literal(type_, mask))

    def shifted(self, type_, depth):
        op = self.rng.choice(["shl", "lshr", "ashr"])
        return self.binary(op, type_, self.value(type_, depth), self.shift_amount(type_, depth))

    def divided(self, type_, depth):
        op = self.rng.choice(["udiv", "urem", "sdiv", "srem"])
        divisor = interesting_int(self.rng, type_.bits)
        if self.rng.random() < 0.5 and divisor not in (0, (1 << type_.bits) - 1):
            return self.binary(op, type_, self.value(type_, depth), literal(type_, divisor))
        divisor, one = self.shifted(type_, depth), literal(type_, 1)
        is_unsafe = self.binary("icmp ule", type_, self.binary("add", type_, divisor, one), one)
        return self.binary(op, type_, self.value(type_, depth), self.select(is_unsafe, type_, one, divisor))

    def idiom(self, type_, depth):
        """Shapes that rules look for, and that chance alone would seldom make."""
        rng, a, b = self.rng, self.value(type_, depth), self.value(type_, depth)

        def low(value, bits):
            return self.binary("and", type_, value, literal(type_, (1 << min(bits, type_.bits)) - 1))

        def shift(op, value):
            return self.binary(op, type_, value, literal(type_, rng.randrange(type_.bits)))

        match rng.randrange(6):
            case 0:
                return low(shift("lshr", a), rng.randrange(1, type_.bits + 1))
            case 1:
                return shift(rng.choice(["ashr", "lshr"]), shift("shl", a))
            case 2:
                product = self.binary(
                    "mul", type_, low(a, rng.choice([8, 16, 24, 25, 32])), low(b, rng.choice([16, 24, 32]))
                )
                return self.binary("add", type_, product, self.operand(type_, 0))
            case 3:
                return self.binary(
                    rng.choice(["add", "or", "xor"]), type_, shift("shl", a), low(b, rng.randrange(1, 20))
                )
            case 4:
                above = self.binary("icmp " + rng.choice(INT_PREDICATES[2:]), type_, a, b)
                gap = self.select(above, type_, self.binary("sub", type_, a, b), self.binary("sub", type_, b, a))
                return self.binary("add", type_, gap, self.operand(type_, 0))
        wide, extend = type_._replace(bits=type_.bits * 2), rng.choice(["zext", "sext"])
        if wide.bits > 64 and ("wide" not in self.features or type_.lanes > 1):
            return self.binary("sub", type_, a, b)
        product = self.binary("mul", wide, self.cast(extend, type_, a, wide), self.cast(extend, type_, b, wide))
        return self.cast("trunc", wide, self.binary("lshr", wide, product, literal(wide, type_.bits)), type_)

    def int_function(self, type_, depth):
        unary = ["ctpop", "bitreverse", "ctlz", "cttz", "abs"] + ["bswap"] * (type_.bits % 16 == 0)
        binary = ["smin", "smax", "umin", "umax"] * 2 + ["uadd.sat", "sadd.sat", "usub.sat", "ssub.sat", "scmp", "ucmp"]
        name = self.rng.choice([*unary, *binary, "fshl", "fshr", "ushl.sat", "sshl.sat", "with.overflow"])
        if name == "with.overflow":
            return self.with_overflow(type_, depth, 0)
        a = self.value(type_, depth)
        if name.endswith("shl.sat"):
            return self.intrinsic(name, type_, type_, a, self.shift_amount(type_, depth))
        if name in unary:
            return self.intrinsic(name, type_, type_, a, extra=", i1 false" * (name in ("ctlz", "cttz", "abs")))
        others = [self.operand(type_, depth) for _ in range(1 if name in binary else 2)]
        return self.intrinsic(name, type_, type_, a, *others)

    def fixed_point(self, type_, depth):
        """The rounding is left open, so nothing is left to round; and only a saturating product may overflow."""
        sign, name, half = self.rng.choice("su"), self.rng.choice(["mul", "mul", "div"]), type_.bits // 2
        name = name if type_.lanes == 1 else "mul"  # the host cannot divide all vectors
        scale, saturates = self.rng.randrange(half - 1), self.rng.random() < 0.5

        def short(kept):
            shift = literal(type_, type_.bits - kept)
            return self.binary("ashr" if sign == "s" else "lshr", type_, self.operand(type_, depth), shift)

        if name == "mul":
            a = self.value(type_, depth) if saturates else short(half)
            b = self.binary("shl", type_, short(half - scale), literal(type_, scale))
        else:
            b = self.binary("or", type_, short(half - 1), literal(type_, 1))
            a = self.binary("mul", type_, short(half), b)
        return self.intrinsic(f"{sign}{name}.fix{'.sat' * saturates}", type_, type_, a, b, extra=f", i32 {scale}")

    def fenced(self, type_, depth):
        return self.intrinsic("arithmetic.fence", type_, type_, self.value(type_, depth))

    def rearranged(self, type_, depth):
        rng, a, b = self.rng, self.value(type_, depth), self.operand(type_, depth)
        double, half = type_._replace(lanes=2 * type_.lanes), f", i64 {rng.randrange(2) * type_.lanes}"
        match rng.randrange(5):
            case 0:
                return self.intrinsic("vector.reverse", type_, type_, a)
            case 1:
                name = f"vector.splice.{rng.choice(['left', 'right'])}"
                return self.intrinsic(name, type_, type_, a, b, extra=f", i32 {rng.randrange(type_.lanes)}")
            case 2 if not type_.is_float and type_.bits >= 8:
                return self.binary("add", type_, a, self.intrinsic("stepvector", type_, type_))
        both = self.intrinsic("vector.interleave2", double, type_, a, b)
        if rng.random() < 0.5:
            both = self.intrinsic("vector.insert", double, double, both, extra=f", {type_} {a}{half}")
        if rng.random() < 0.5:
            return self.intrinsic(
                "vector.extract", type_, double, both, extra=f", i64 {rng.randrange(2) * type_.lanes}"
            )
        pair = f"{{{type_}, {type_}}}"
        return self.emit(
            f"extractvalue {pair} {self.intrinsic('vector.deinterleave2', pair, double, both)}, {rng.randrange(2)}"
        )

    def float_arithmetic(self, type_, depth):
        rare = ["fdiv"] * ("division" in self.features) + ["frem"] * ("frem" in self.features)
        op = self.rng.choice(["fadd", "fadd", "fsub", "fmul", "fmul", "fneg", *rare])
        if op == "fneg":
            return self.emit(f"fneg {type_} {self.value(type_, depth)}")
        operands = [self.value(type_, depth), self.operand(type_, depth)]
        self.rng.shuffle(operands)
        return self.binary(op, type_, *operands)

    def float_function(self, type_, depth):
        names = ["fabs", "fabs"]
        if "intrinsics" in self.features:
            names += ["floor", "ceil", "trunc", "roundeven", "rint", "round", "sqrt", "copysign"]
            names += ["minimumnum", "maximumnum", "frexp", "ldexp"]
            names += ["minnum", "maxnum", "minimum", "maximum"] + ["fma", "fma"] * (type_.bits > 16)
        name, a = self.rng.choice(names), self.value(type_, depth)
        if name == "fma":
            return self.intrinsic(name, type_, type_, a, self.operand(type_, depth), self.operand(type_, depth))
        if name == "copysign":
            return self.intrinsic(name, type_, type_, a, self.tame(type_, self.value(type_, depth)))
        ints = I32._replace(lanes=type_.lanes)
        if name == "frexp":
            is_finite = self.binary("fcmp olt", type_, self.intrinsic("fabs", type_, type_, a), literal(type_, inf))
            a, pair = self.select(is_finite, type_, a, literal(type_, 3.0)), f"{{{type_}, {ints}}}"
            both = self.intrinsic(name, pair, type_, a)
            fraction, exponent = (self.emit(f"extractvalue {pair} {both}, {member}") for member in (0, 1))
            return self.binary("fadd", type_, fraction, self.cast("sitofp", ints, exponent, type_))
        if name == "ldexp":
            exponent = self.binary("ashr", ints, self.value(ints, depth), literal(ints, 23))
            return self.intrinsic(name, type_, type_, a, extra=f", {ints} {exponent}")
        if not name.startswith(("min", "max")):
            return self.intrinsic(name, type_, type_, a)
        result = self.intrinsic(name, type_, type_, a, self.operand(type_, depth))
        # Of two zeros, minnum and maxnum may give either.
        return self.binary("fadd", type_, result, literal(type_, 0.0)) if name.endswith("num") else result

    def built(self, type_, depth):
        vector = "poison"
        for lane in range(type_.lanes):
            vector = self.emit(
                f"insertelement {type_} {vector}, {type_.element} {self.operand(type_.element, depth)}, i32 {lane}"
            )
        return vector

    def vector_of(self, element):
        known = [each for each in self.types if each.lanes > 1 and each.element == element]
        return self.rng.choice(known) if known else element._replace(lanes=self.rng.choice([2, 3, 4]))

    def assembled(self, type_, depth):
        if self.rng.random() < 0.5:
            vector, element = self.value(type_, depth), self.operand(type_.element, depth)
            return self.emit(
                f"insertelement {type_} {vector}, {type_.element} {element}, i32 {self.below(type_.lanes, 0)}"
            )
        source = self.vector_of(type_.element)
        mask = ", ".join(f"i32 {self.rng.randrange(2 * source.lanes)}" for _ in range(type_.lanes))
        a, b = self.value(source, depth), self.operand(source, depth)
        return self.emit(f"shufflevector {source} {a}, {source} {b}, <{type_.lanes} x i32> <{mask}>")

    def looked_up(self, type_, _depth):
        """From a table in registers, by indices that mostly are the same in all lanes."""
        table = type_._replace(lanes=self.rng.choice([5, 6, 8, 12]))

        def index():
            outer = self.tier
            self.tier = Tier.UNIFORM if self.rng.random() < 0.8 else outer
            chosen, self.tier = self.below(table.lanes, 0), outer
            return chosen

        vector = self.built(table, 0)
        for _ in range(self.rng.randrange(3)):
            vector = self.emit(f"insertelement {table} {vector}, {type_} {self.operand(type_, 0)}, i32 {index()}")
        return self.emit(f"extractelement {table} {vector}, i32 {index()}")

    def extracted(self, type_, depth):
        source = self.vector_of(type_)
        vector = self.value(source, depth)
        if "intrinsics" not in self.features or self.rng.random() < 0.7:
            return self.emit(f"extractelement {source} {vector}, i32 {self.below(source.lanes, 0)}")
        if type_.is_float and self.rng.random() < 0.3:
            return self.intrinsic(f"vector.reduce.f{self.rng.choice(['minimum', 'maximum'])}", type_, source, vector)
        if type_.is_float:
            name = self.rng.choice(["fadd", "fmul"])
            return self.intrinsic(
                f"vector.reduce.{name}", type_, type_, self.constant(type_), extra=f", {source} {vector}"
            )
        name = self.rng.choice(["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"])
        return self.intrinsic(f"vector.reduce.{name}", type_, source, vector)
