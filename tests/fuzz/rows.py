"""What each intrinsic needs for its result to be defined, and where burin must compile it.

The first row whose pattern matches a whole name applies. On a row's families, burin must compile the row's overloads,
and the random kernels call them. The sweep tries others too, and fails if burin compiles an intrinsic that has no row.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from calls import Trait
from descriptors import RESOURCE, buffer_operands, image_operands, image_overloads, lds_load_size, wave_area
from families import (
    ALL,
    BEFORE_RDNA3,
    CDNA,
    CDNA_WITH_FP8,
    FROM_CDNA3,
    FROM_RDNA3,
    GFX10,
    GFX11,
    GFX12,
    GFX90A,
    GFX942,
    GFX950,
    NOWHERE,
    RDNA,
)
from launch import GLOBAL, LOCAL
from signatures import bits, is_float, load_signatures, shape, vector, with_element

LANES, WHOLE, QUIET, LOOSE, UNSTABLE = Trait.LANES, Trait.WHOLE, Trait.QUIET, Trait.LOOSE, Trait.UNSTABLE
REALS, INTEGERS, PRIVATE = ["float", "half", "double"], ["i32", "i16", "i64", "<2 x i16>"], "ptr addrspace(5)"
MOVED = ["i32", "i32", "float", "i64", "<2 x half>"]
VECTORS = ["<4 x i32>", "<4 x half>", "<8 x i8>"]


@dataclass(frozen=True, eq=False)
class Row:
    pattern: str
    families: frozenset = ALL
    overloads: list | Callable = ((),)  # a type or a tuple for each; or a function of the signature, family and wave
    operands: dict | Callable = field(default_factory=dict)  # by place: a value, a list to choose from, or a function
    traits: Trait = Trait.NONE
    result: Callable = None  # gives the type and the value of the part that is defined
    weight: int = 1  # in the random kernels

    @property
    def crosses(self):
        return bool(self.traits & (LANES | WHOLE))

    def calls(self, signature, family, wave):
        overloads = self.overloads(signature, family, wave) if callable(self.overloads) else self.overloads
        count = len(signature.kinds)
        chosen = dict.fromkeys(
            () if not count else (each,) * count if isinstance(each, str) else each for each in overloads
        )
        return [signature.overload(each) for each in chosen if len(each) == count]

    def operands_of(self, caller, call):
        if callable(self.operands):
            return self.operands(caller, call)
        given, count = {}, len(call.parameters)
        for place, role in self.operands.items():
            type_ = call.parameters[place] if -count <= place < count else None
            if type_ and (bits(type_) or not callable(role) or role in (wave_area, input_pointer)):
                role = role(caller, type_) if callable(role) else role
                given[place % count] = caller.rng.choice(role) if isinstance(role, list | range) else role
        return {place: value for place, value in given.items() if value is not None}


# What an operand may be. Each takes a Caller and a type.


def within(mask, is_uniform=None):
    return lambda caller, type_: None if is_float(type_) else caller.masked(type_, mask, is_uniform)


def uniform(caller, type_):
    return caller.constant(type_) if caller.rng.random() < caller.constancy else caller.unknown(type_, True)


def varying(caller, type_):
    """llc takes a `ds.permute` of uniform operands for uniform, though only one lane gets the value."""
    return caller.op("xor", type_, caller.unknown(type_, False), "%id")


def without_history(caller, type_):
    """llc turns on all lanes for all that leads to such an operand, which spoils a phi or an earlier set.inactive."""
    if caller.rng.random() < caller.constancy:
        return caller.constant(type_)
    return caller.loaded(type_, caller.rng.random() < caller.uniformity)


def modest(caller, type_):
    return caller.modest(type_) if is_float(type_) else caller.masked(type_, 7)


def lane(is_uniform):
    return lambda caller, type_: caller.masked(type_, caller.launch.wave - 1, is_uniform)


def reachable_lane(caller, type_):
    """On RDNA a permute stays in its 32 lanes, but the readlane that LLVM's optimiser may make of it does not."""
    address = caller.masked(type_, 0xFC)
    if caller.family not in RDNA or caller.launch.wave == 32:
        return address
    own_half = caller.op("shl", type_, caller.op("and", type_, "%id", 32), 2)
    return caller.op("or", type_, caller.op("and", type_, address, 0x7C), own_half)


def shift(caller, type_):
    return caller.masked(type_, (1 << bits(shape(type_)[1]).bit_length() - 1) - 1)


def input_pointer(caller, type_):
    place = caller.advance(GLOBAL, "%in", caller.masked("i32", 0x7F0))
    return caller.cast("addrspacecast", GLOBAL, place, type_) if type_ in (GLOBAL, "ptr", "ptr addrspace(4)") else None


def factor(caller, type_):
    """Without the top bit of any exponent, so that few sums are infinite."""

    def unknown(_):
        words = vector(bits(type_) // 32, "i32")
        return caller.cast(
            "bitcast", words, caller.op("and", words, caller.unknown(words), caller.splat(words, 0xBFBFBFBF)), type_
        )

    return caller.data(type_, unknown if bits(type_) % 32 == 0 else None)


def without_sign_change(caller, type_):
    """llc makes a negation a modifier, which the emulator does not model for these dot products."""
    return caller.data(type_, is_plain=True)


def dpp_control(caller, type_):
    rows = [base + steps for base in (0x100, 0x110, 0x120) for steps in (1, 2, 4, 8, 15)]
    own = [0x130, 0x134, 0x138, 0x13C, 0x142, 0x143, 0x153] if caller.family in CDNA else [0x150, 0x15F, 0x161, 0x168]
    return [*rows, *own, 0x140, 0x141, *caller.rng.sample(range(256), 6)]


def dpp_old(caller, type_):
    """Often what leaves the arithmetic after it unchanged, which lets a compiler fuse the two."""
    is_neutral = type_ == "i32" and caller.rng.random() < 0.6
    return [0, 0, 0, -1, 1, 2**31 - 1, -(2**31)] if is_neutral else None


def swizzle(caller, _):
    return [caller.rng.getrandbits(15), 0x8000 | caller.rng.getrandbits(8)]


def whole_wave_sum(caller, type_):
    """What whole-wave mode is for: inactive lanes get a neutral value, and take part."""
    if type_ != "i32":
        return without_history(caller, type_)
    name, neutral = caller.rng.choice([("add", 0), ("and", -1), ("xor", 5)])
    value = caller.intrinsic("amdgcn.set.inactive", "i32", f"i32 {caller.unknown('i32')}", f"i32 {neutral}")
    for _ in range(caller.rng.randint(1, 3)):
        parts = neutral, value, caller.rng.choice(dpp_control(caller, type_)), 15, 15
        moved = caller.intrinsic("amdgcn.update.dpp", "i32", *(f"i32 {each}" for each in parts), "i1 false")
        value = caller.op(name, "i32", value, moved)
    return value


# The operands of whole calls.


def each(role):
    return lambda caller, call: {
        place: role(caller, type_)
        for place, type_ in enumerate(call.parameters)
        if bits(type_) and place not in call.immediates
    }


def unnegated_sine(caller, call):
    """LLVM's optimiser takes sin(-x) for -sin(x), but the instruction gives +0 for whole turns either way."""
    return {0: caller.data(call.result, is_plain=True)} if call.name == "amdgcn.sin" else {}


def constrained(caller, call):
    words = [place for place, type_ in enumerate(call.parameters) if type_ == "metadata"]
    first = '!"olt"' if "fcmp" in call.name else '!"round.tonearest"'
    return each(modest)(caller, call) | {words[0]: first} | {words[-1]: '!"fpexcept.ignore"'}


def fixed_point(caller, call):
    """Only a saturating one may overflow. The rounding is left open, so there is nothing to round."""
    type_, width, is_signed = call.result, bits(shape(call.result)[1]), call.name.startswith("s")
    scale, half = caller.rng.randrange(max(width // 2 - 1, 1)), width // 2

    def small(kept):
        down = caller.splat(type_, width - max(kept, 1))
        return caller.op("ashr" if is_signed else "lshr", type_, caller.data(type_), down)

    a = caller.data(type_) if call.name.endswith("sat") else small(half - 1)
    if "mul" in call.name:
        return {0: a, 1: caller.op("shl", type_, small(half - scale), caller.splat(type_, scale)), 2: scale}
    if call.name.endswith("sat") and caller.rng.random() < 0.5:
        return {0: a, 1: caller.splat(type_, caller.rng.choice([1, -1 if is_signed else 1]) << scale // 2), 2: scale}
    divisor = caller.op("or", type_, small(half), caller.splat(type_, 1))
    return {0: caller.op("mul", type_, small(half // 2 + 1), divisor), 1: divisor, 2: scale}


def transfer(caller, call):
    given = {2: caller.masked(call.parameters[2], 31) if shape(call.parameters[2])[0] == 1 else None, 3: 0}
    if "element" in call.name or "pattern" in call.name:
        given = {
            2: caller.splat(call.parameters[2], 4 * (bits(call.parameters[2]) > 3)),
            3: 4 * ("element" in call.name),
        }
    if call.name.startswith("memcpy"):
        given[1] = input_pointer(caller, call.parameters[1])
    if "element" in call.name:
        given |= {
            place: f"align 4 {given.get(place) or caller.pointer(type_)}"
            for place, type_ in enumerate(call.parameters)
            if type_.startswith("ptr")
        }
    return {place: value for place, value in given.items() if value is not None}


def with_element_type(caller, call):
    return {0: f"elementtype({{i32, i32}}) {caller.pointer(call.parameters[0])}"}


def square_matrices(caller, call):
    given = {place: 2 for place in call.immediates if call.parameters[place] == "i32"}
    return given | {1 + ("store" in call.name): 2} if "column" in call.name else given


def exec_register(_, call):
    return {0: '!{!"exec"}' if call.result == "i64" else '!{!"exec_lo"}'}


def subvector(caller, call):
    whole, part = (call.parameters[0], call.parameters[1] if "insert" in call.name else call.result)
    return {len(call.parameters) - 1: caller.rng.randrange(max(shape(whole)[0] // shape(part)[0], 1)) * shape(part)[0]}


def tile_product(caller, call):
    given = each(factor)(caller, call)
    is_halved = re.search(r"\.wmma\.b?f16", call.name)
    return given | {3: 0} if is_halved and caller.family == "gfx12" and len(call.parameters) == 4 else given


def matrix_product(caller, call):
    """Blocks may be broadcast, and B's lanes permuted; for doubles the last operand negates."""
    given, rng = each(factor)(caller, call), caller.rng
    if ".scale" in call.name:
        formats = [rng.choice({8: [0, 1], 6: [2, 3]}.get(shape(type_)[0], [4])) for type_ in call.parameters[:2]]
        scales = {place: caller.op("or", "i32", caller.masked("i32", 0x03030303), 0x7C7C7C7C) for place in (6, 8)}
        return given | scales | {3: formats[0], 4: formats[1], 5: rng.randrange(4), 7: rng.randrange(4)}
    if "smfmac" in call.name:
        return given | {4: 0, 5: rng.randrange(2)}
    side = int(re.search(r"\.(\d+)x", call.name)[1])
    has_blocks = shape(call.result)[0] * 64 > side * side and "f64" not in call.name
    if has_blocks and rng.random() < 0.4:
        return given | {3: 1, 4: rng.randrange(2), 5: rng.randrange(8)}
    return given | {5: rng.randrange(8) * ("f64" in call.name and caller.family in FROM_CDNA3)}


# Overloads that depend on the chip.


def lane_mask(*others):
    return lambda _signature, _family, wave: [(f"i{wave}", each) for each in others] or [f"i{wave}"]


def tiles(signature, family, wave):
    kind, result, depth, element = re.match(r"amdgcn\.(\w+)\.(\w+)\.16x16x(\d+)\.(\w+)", signature.name).groups()
    width = {"f16": 16, "bf16": 16, "iu4": 4}.get(element, 8)
    names, is_sparse = {"f32": "float", "f16": "half", "bf16": "i16"}, kind == "swmmac"

    def tile(depth):
        type_ = names.get(element, "i32")
        return vector(max(16 * depth * width // (16 if family == "gfx11" else wave) // bits(type_), 1), type_)

    type_ = names.get(result, "i32")
    total = vector(256 // wave * (32 // bits(type_) if family == "gfx11" else 1), type_)
    if not is_sparse:
        return [(total, tile(int(depth)))]
    index = f"i{max(int(depth) * 16 // wave, 16 * (width == 4))}"
    return [(total, tile(int(depth) // 2), tile(int(depth)), index)]


def shuffled(_signature, family, wave):
    """gfx10 has no instruction that moves values between the halves of a wave."""
    return [] if family in GFX10 and wave == 64 else ["i32", "float"]


def transposed(signature, _family, wave):
    return (["<2 x i32>"] if signature.name.endswith("b64") else ["<8 x i16>", "<8 x half>"]) * (wave == 32)


# The families whose atomics add each type of float, and those that take its minimum and maximum.
SUMMED_TYPES = {"float": ALL - GFX10, "double": CDNA, "<2 x half>": CDNA | GFX12, "<2 x bfloat>": GFX950 | GFX12}
ORDERED_TYPES = {"float": RDNA, "double": CDNA | GFX10}


def buffer_data(signature, family, _wave):
    name = signature.name
    if re.search(r"atomic\.f(add|min|max)", name):
        takers = SUMMED_TYPES if "add" in name else ORDERED_TYPES
        return [type_ for type_, families in takers.items() if family in families]
    if "atomic." in name and "atomic.buffer" not in name:
        return ["i32"] if "u32" in name else ["i32", "i64"]
    if "format" in name or "tbuffer" in name:
        return ["float", "<2 x float>", "<3 x float>", "<4 x float>", "<4 x half>"]
    return ["i32", "<2 x float>", "<4 x i32>"] + ["<3 x i32>", "i8", "i16", "<2 x half>"] * (".s.buffer" not in name)


# The parts of results that are defined.


def chosen_halves(caller, call, values, result):
    count, element = shape(call.result)
    if caller.family != "gfx11" or len(values) != 4 or count < 4:
        return call.result, result
    mask = ", ".join(f"i32 {place}" for place in range(int(values[3]), count, 2))
    halves = caller.emit(f"shufflevector {call.result} {result}, {call.result} poison, <{count // 2} x i32> <{mask}>")
    return vector(count // 2, element), halves


def written_byte(caller, _, values, result):
    """llc loses the others."""
    return "i32", caller.op("and", "i32", result, 0xFF << 8 * values[-1])


def word_at(offset):
    return lambda caller, call, _, result: (
        "i32", caller.emit(f"load i32, {call.result} {caller.advance(call.result, result, offset)}, align 4")
    )  # fmt: skip


def through_generic(caller, call, values, result):
    is_defined = call.result == "ptr" and call.parameters[0] in (LOCAL, PRIVATE)
    return word_at(8)(caller, call, values, result) if is_defined else ("i32", 0)


def distance(caller, call, values, result):
    if not shape(call.result)[1].startswith("ptr"):
        return call.result, result
    integers = with_element(call.result, "i32")
    ends = (caller.cast("ptrtoint", call.result, end, integers) for end in (result, values[0]))
    return integers, caller.op("sub", integers, *ends)


def amdgcn(pattern, *rest, **named):
    return Row(rf"amdgcn\.({pattern})", *rest, **named)


BUFFER = r"(raw|struct)(\.ptr)?\."
FLOAT_PREDICATES = [*range(1, 6), *range(7, 15)]  # not 6, "one", which llc takes for "une"
MASKS = [15, 15, 15, 10, 12, 5]
BUFFERS = [
    amdgcn(BUFFER + r"buffer\.load\.lds", BEFORE_RDNA3, operands=buffer_operands, traits=LANES),
    amdgcn(BUFFER + r"buffer\.(load|store)|s\.buffer\.load", ALL, buffer_data, buffer_operands),
    amdgcn(BUFFER + r"(tbuffer\.(load|store)|buffer\.(load|store)\.format)", ALL, buffer_data, buffer_operands),
    amdgcn(BUFFER + r"buffer\.atomic\.fadd", ALL - GFX10, buffer_data, buffer_operands),
    amdgcn(BUFFER + r"buffer\.atomic\.\w+", ALL, buffer_data, buffer_operands),
    amdgcn(BUFFER + r"atomic\.buffer\.load", ALL, buffer_data, buffer_operands),
    amdgcn(BUFFER + r"buffer\.atomic\.cond\.sub\.u32", GFX12, buffer_data, buffer_operands),
    amdgcn(BUFFER + r"buffer\.atomic\.sub\.clamp\.u32", RDNA, buffer_data, buffer_operands),
    amdgcn(r"make\.buffer\.rsrc", ALL, [(RESOURCE, GLOBAL)],
           {0: input_pointer, 1: within(0x3FFF), 2: within(2**32 - 1)}),
    amdgcn(r"global\.load\.lds|load\.to\.lds", BEFORE_RDNA3, [GLOBAL],
           {0: input_pointer, 1: wave_area, 2: lds_load_size, 3: [0, 4, 32]}, LANES),
    amdgcn(r"global\.load\.tr\.b\d+", GFX12, transposed, {0: input_pointer}, WHOLE),
    amdgcn(r"ds\.read\.tr(4|8)\.b64", GFX950, ["<2 x i32>"], traits=WHOLE),
    amdgcn(r"ds\.read\.tr6\.b96", GFX950, ["<3 x i32>"], traits=WHOLE),
    amdgcn(r"ds\.read\.tr16\.b64", GFX950, ["<4 x i16>", "<4 x half>"], traits=WHOLE),
    amdgcn(r"ds\.(append|consume)", ALL, [LOCAL], {0: wave_area, 1: 0}, WHOLE),
]  # fmt: skip
IMAGES = [
    amdgcn(r"image\.bvh.*", NOWHERE),
    amdgcn(r"image\.atomic\.add\.flt\..*", GFX12, image_overloads, image_operands),
    amdgcn(r"image\.(.*\.nortn|msaa\.load\.x\..*|atomic\.(.*flt|pk).*)", NOWHERE, image_overloads, image_operands),
    amdgcn(r"image\.(.*\.cd\..*|atomic\.fm.*)", GFX10, image_overloads, image_operands),
    amdgcn(r"image\.gather4\.(c|(c\.)?(b|cl|b\.cl|l))\.o\..*", GFX10, image_overloads, image_operands),
    amdgcn(r"image\.getlod\..*", RDNA, image_overloads, image_operands, WHOLE),
    amdgcn(r"image\.sample\.(\dd|cube)\w*", RDNA | GFX90A, image_overloads, image_operands),
    *(amdgcn(rf"image\.{name}\..*", families, image_overloads, image_operands) for name, families in (
        ("load", RDNA | GFX90A), (r"msaa\.load", FROM_RDNA3), ("store", RDNA | GFX90A), ("atomic", RDNA | GFX90A),
        ("sample", RDNA), ("gather4", RDNA), ("getresinfo", RDNA | GFX90A))),
]  # fmt: skip
CROSSINGS = [
    amdgcn(r"update\.dpp", ALL, MOVED, {0: dpp_old, 2: dpp_control, 3: MASKS, 4: MASKS}, LANES, weight=12),
    amdgcn(r"mov\.dpp", ALL, ["i32"], {1: dpp_control, 2: 15, 3: 15, 4: 1}, LANES),
    amdgcn(r"mov\.dpp8", RDNA, ["i32"], {1: range(1 << 24)}, WHOLE),
    amdgcn(r"ballot", ALL, lane_mask(), traits=LANES),
    amdgcn(r"inverse\.ballot", ALL, lane_mask(), {0: uniform}, LANES),
    amdgcn(r"icmp", ALL, lane_mask("i32", "i64", "i16"), {2: range(32, 42)}, LANES),
    amdgcn(r"fcmp", ALL, lane_mask(*REALS), {2: FLOAT_PREDICATES}, LANES),
    amdgcn(r"wqm\.vote", traits=WHOLE),
    amdgcn(r"wave\.reduce\.f\w+", ALL, ["float"], {0: modest, 1: [0, 1]}, LANES),
    amdgcn(r"wave\.reduce\.(add|sub|xor)", ALL, ["i32", "i64"], {1: [0, 1]}, LANES | Trait.NO_CONSTANTS),
    amdgcn(r"wave\.reduce\.\w+", ALL, ["i32", "i64"], {1: [0, 1]}, LANES),
    amdgcn(r"wave\.shuffle", ALL, shuffled, {1: lane(None)}, WHOLE),
    amdgcn(r"readfirstlane", ALL, [*MOVED, "i16"], traits=LANES),
    amdgcn(r"readlane", ALL, [*MOVED, "i16"], {1: lane(True)}, WHOLE),
    amdgcn(r"writelane", ALL, MOVED, {0: uniform, 1: lane(True)}, WHOLE),
    amdgcn(r"ds\.permute", operands={0: within(0xFC), 1: varying}, traits=LANES),
    amdgcn(r"ds\.bpermute", operands={0: reachable_lane}, traits=WHOLE),
    amdgcn(r"ds\.bpermute\.fi\.b32", NOWHERE, operands={0: within(0xFC)}, traits=WHOLE),
    amdgcn(r"ds\.swizzle", operands={1: swizzle}, traits=LANES),
    amdgcn(r"permlanex?16", RDNA, MOVED, {2: uniform, 3: uniform, 4: 0}, LANES),
    amdgcn(r"permlanex?16\.var", GFX12, traits=WHOLE),
    amdgcn(r"permlane64", FROM_RDNA3, lambda _signature, _family, wave: MOVED * (wave == 64), traits=WHOLE),
    amdgcn(r"permlane(16|32)\.swap", GFX950, operands={2: 0, 3: 0}, traits=WHOLE),
    amdgcn(r"(strict\.)?wwm", ALL, ["i32", "float"], {0: whole_wave_sum}, LANES),
    amdgcn(r"set\.inactive", ALL, ["i32", "i64"], {1: without_history}, LANES),
]
PRODUCTS = [
    amdgcn(r"fdot2"),
    amdgcn(r"fdot2\.(f16\.f16|bf16\.bf16)", FROM_RDNA3, operands={0: without_sign_change, 1: without_sign_change},
           weight=4),
    amdgcn(r"fdot2\.f32\.bf16", FROM_RDNA3 | GFX950),
    amdgcn(r"fdot2c\.f32\.bf16", NOWHERE),
    amdgcn(r"[su]dot2", BEFORE_RDNA3),
    amdgcn(r"[su]dot[48]"),
    amdgcn(r"sudot[48]", FROM_RDNA3),
    amdgcn(r"dot4\.f32\..*", GFX12, operands={2: without_sign_change}),
    amdgcn(r"wmma\.b?f16\.16x16x16\.b?f16", FROM_RDNA3, tiles, tile_product, WHOLE, chosen_halves),
    amdgcn(r"wmma\..*\.tied", GFX11, tiles, tile_product, WHOLE),
    amdgcn(r"wmma\.\w32\.16x16x16\.\w+", FROM_RDNA3, tiles, tile_product, WHOLE),
    amdgcn(r"wmma\.(f32\.16x16x16\..*8|i32\.16x16x32\.iu4)", GFX12, tiles, tile_product, WHOLE),
    amdgcn(r"swmmac\.\w+\.16x16x(32\..*|64\.iu4)", GFX12, tiles, tile_product, WHOLE),
    amdgcn(r"mfma\.(f32\.\w+\dbf16|i32\.(16x16x16|32x32x8)i8)", GFX90A, operands=matrix_product, traits=WHOLE),
    amdgcn(r"mfma\..*xf32", GFX942, operands=matrix_product, traits=WHOLE),
    amdgcn(r"mfma\.scale\..*", GFX950, [(f"<{a} x i32>", f"<{b} x i32>") for a, b in ((8, 8), (6, 8), (4, 6), (8, 4))],
           matrix_product, WHOLE),
    amdgcn(r"mfma\.(f32\.\w+\.b?f16|i32\.(16x16x64|32x32x32)\.i8)", GFX950, operands=matrix_product, traits=WHOLE),
    amdgcn(r"mfma\..*\.(fp|bf)8", CDNA_WITH_FP8, operands=matrix_product, traits=WHOLE),
    amdgcn(r"mfma\..*\.i8", FROM_CDNA3, operands=matrix_product, traits=WHOLE),
    amdgcn(r"mfma\..*", CDNA, operands=matrix_product, traits=WHOLE),
    amdgcn(r"smfmac\.\w+\.((16x16x64|32x32x32)\.b?f16|(16x16x128|32x32x64)\..*)", GFX950, operands=matrix_product,
           traits=WHOLE),
    amdgcn(r"smfmac\..*\.(fp|bf)8", CDNA_WITH_FP8, operands=matrix_product, traits=WHOLE),
    amdgcn(r"smfmac\..*", FROM_CDNA3, operands=matrix_product, traits=WHOLE),
]  # fmt: skip
BYTE = range(4)
EXPORTED = {0: 12, 1: 15, 7: lambda _, type_: 0}
OTHERS = [
    amdgcn(r"work(item|group)\.id\..|wavefrontsize|mbcnt\...|is\.(shared|private)"),
    amdgcn(r"dispatch\.ptr", result=word_at(12)),
    amdgcn(r"implicitarg\.ptr", result=word_at(0)),
    amdgcn(r"kernarg\.segment\.ptr", result=word_at(0)),
    amdgcn(r"dispatch\.id|queue\.ptr|groupstaticsize", traits=UNSTABLE),
    amdgcn(r"s\.mem(real)?time", BEFORE_RDNA3, traits=UNSTABLE),
    amdgcn(r"s\.getreg", operands={0: 1 | 7 << 11}, traits=UNSTABLE),
    amdgcn(r"s\.sendmsg\.rtn", FROM_RDNA3, ["i64"], {0: 131}, UNSTABLE),
    amdgcn(r"s\.(sendmsg|sethalt)", operands={0: 1, 1: uniform}, traits=Trait.DOES_NOT_RUN),
    amdgcn(r"s\.barrier\.(signal|wait)", GFX12, operands={0: -1}, traits=Trait.DOES_NOT_RUN),
    amdgcn(r"exp", FROM_RDNA3, ["float"], EXPORTED, Trait.DOES_NOT_RUN),
    amdgcn(r"exp\.row", FROM_RDNA3, ["float"], EXPORTED, Trait.DOES_NOT_RUN),
    amdgcn(r"endpgm|kill", traits=Trait.ENDS | WHOLE),
    amdgcn(r"s\.barrier|wave\.barrier", traits=WHOLE),
    amdgcn(r"s\.(sleep|setprio|nop)|sched\.barrier", operands={0: [0, 1]}),
    amdgcn(r"sched\.group\.barrier|iglp\.opt", traits=UNSTABLE),
    amdgcn(r"s\.waitcnt"),
    amdgcn(r"s\.sleep\.var", GFX12, operands={0: within(1, is_uniform=True)}),
    amdgcn(r"s\.wait\.(load|store|sample|ds|km|exp)cnt", GFX12),
    amdgcn(r"rcp|rsq|sqrt", ALL, REALS, traits=Trait.NO_CONSTANTS),
    amdgcn(r"log|exp2|sin|cos", ALL, REALS[:2], unnegated_sine, Trait.NO_CONSTANTS),
    amdgcn(r"fract|frexp\.mant|div\.fixup|class", ALL, REALS),
    amdgcn(r"frexp\.exp", ALL, [("i32", "float"), ("i16", "half"), ("i32", "double")]),
    amdgcn(r"div\.(scale|fmas)", ALL, ["float", "double"]),
    amdgcn(r"fdiv\.fast", operands=each(modest), traits=LOOSE),
    amdgcn(r"fmed3", ALL, REALS[:2], traits=QUIET),
    amdgcn(r"trig\.preop", ALL, ["double"], {1: within(31)}),
    amdgcn(r"cube..|cvt\.(pkrtz|pknorm\..16|pk\..16|off\.f32\.i4)"),
    amdgcn(r"fmul\.legacy", traits=QUIET),  # LLVM's optimiser may make it a plain product, whose zero has a sign
    amdgcn(r"fma\.legacy", RDNA, traits=QUIET),
    amdgcn(r"cvt\.pk\.u8\.f32", operands={1: within(3)}),
    amdgcn(r"cvt\.(f32\.(fp|bf)8|sr\.(fp|bf)8\.f32)", GFX12 | CDNA_WITH_FP8, operands={-1: BYTE}),
    amdgcn(r"cvt\.pk\.(f32\.(fp|bf)8|(fp|bf)8\.f32)", GFX12 | CDNA_WITH_FP8),
    amdgcn(r"cvt\.sr\.b?f16\.f32|ashr\.pk\..*", GFX950),
    amdgcn(r"cvt\.scalef32\.(sr\.)?pk(8|16)\..*|cvt\.scalef32\.pk32\.(fp|bf)6\.f32", NOWHERE),
    amdgcn(
        r"cvt\.scalef32\.sr\.pk\.fp4\..*", GFX950, operands={-1: BYTE}, traits=Trait.NO_CONSTANTS, result=written_byte
    ),
    amdgcn(r"cvt\.scalef32\.pk\.fp4\.bf16", GFX950, operands={-1: BYTE}, traits=Trait.NO_CONSTANTS),
    amdgcn(r"cvt\.scalef32\.pk\...8\.bf16", GFX950, traits=Trait.NO_CONSTANTS),
    amdgcn(r"cvt\.scalef32\.f16\...8", GFX950, operands={3: BYTE}),
    amdgcn(r"cvt\.scalef32\.(f32\...8|sr\...8\..*|.*fp4.*)", GFX950, operands={-1: BYTE}),
    amdgcn(r"cvt\.scalef32\..*", GFX950),
    amdgcn(r"[us]bfe|sffbh|mul\.[ui]24", ALL, ["i32"]),
    amdgcn(r"mulhi\..24|perm|alignbyte|lerp|sad\..*|msad\.u8|m?qsad\..*"),
    amdgcn(r"prng\.b32", GFX950),
    amdgcn(r"addrspacecast\.nonnull", ALL, [("ptr", LOCAL), ("ptr", PRIVATE)], result=through_generic),
    amdgcn(r"bitop3", GFX950, ["i32", "i16"], {3: range(256)}),
]
# Random kernels check these against the host, so only the sweep reads their rows.
PORTABLE = [
    Row(r"abs|ct[lt]z", ALL, INTEGERS, {1: 0}),
    Row(r"bitreverse|bswap|ctpop|fsh[lr]|[su](min|max|cmp)", ALL, INTEGERS),
    Row(r"[su](add|sub)\.sat|[su]\w+\.with\.overflow|expect", ALL, INTEGERS),
    Row(r"[su]shl\.sat", ALL, INTEGERS, {1: shift}),
    Row(r"[su](mul|div)\.fix(\.sat)?", ALL, INTEGERS, fixed_point),
    Row(r"fabs|copysign|ceil|floor|trunc|rint|nearbyint|round|roundeven", ALL, REALS),
    Row(r"sqrt|fma|canonicalize|arithmetic\.fence", ALL, REALS),
    Row(r"(min|max)(num|imum|imumnum)", ALL, REALS, traits=QUIET),
    Row(r"is\.fpclass", ALL, REALS, {1: range(1024)}),
    Row(r"ldexp", ALL, [(real, "i32") for real in REALS], {1: within(15)}),
    Row(r"frexp", ALL, [(real, "i32") for real in REALS], {0: modest}),
    Row(r"fpto[su]i\.sat", ALL, [("i32", real) for real in REALS]),
    Row(r"ll?(rint|round)", ALL, [("i64", "float")], {0: modest}),
    Row(r"fptrunc\.round", ALL, [("half", "float")], {1: '!"round.tonearest"'}),
    Row(r"exp(2|10)?|log(2|10)?|sin|cos|fmuladd", ALL, REALS[:2], each(modest), LOOSE),
    Row(r"a?(sin|cos|tan)h?|atan2|powi?|sincos(pi)?", NOWHERE, REALS[:1], each(modest), LOOSE),
    Row(r"experimental\.constrained\..*", NOWHERE, operands=constrained, traits=LOOSE),
    Row(r"vector\.reduce\.f(add|mul)", ALL, ["<4 x float>"]),
    Row(r"vector\.reduce\.f\w+", ALL, ["<4 x float>"], traits=QUIET),
    Row(r"vector\.reduce\.\w+|stepvector", ALL, ["<4 x i32>"]),
    Row(r"vector\.reverse", ALL, VECTORS),
    Row(r"vector\.splice\.\w+", ALL, VECTORS, {2: [0, 1]}),
    *(Row(rf"vector\.(de)?interleave{n}", ALL, [f"<{2 * n} x i32>", f"<{3 * n} x half>"]) for n in range(2, 9)),
    Row(r"vector\.extract", ALL, [("<2 x i32>", "<8 x i32>"), ("<3 x half>", "<6 x half>")], subvector),
    Row(r"vector\.insert", ALL, [("<8 x i32>", "<2 x i32>"), ("<6 x half>", "<3 x half>")], subvector),
    Row(r"masked\.(load|store)", ALL, [("<4 x i32>", GLOBAL), ("<2 x half>", LOCAL)]),
    Row(r"mem(cpy|move)(\.inline)?", ALL, [(GLOBAL, GLOBAL, "i32"), (PRIVATE, GLOBAL, "i64")], transfer),
    Row(r"memset(\.inline)?", ALL, [(GLOBAL, "i32"), (LOCAL, "i64")], transfer),
    Row(r"mem.*\.atomic|experimental\.memset\.pattern", NOWHERE, operands=transfer),
    Row(r"ptrmask", ALL, [(GLOBAL, "i64")], {1: lambda caller, type_: caller.splat(type_, -16)}, result=distance),
    Row(r"preserve\.(array|struct)\.access\.index", NOWHERE, operands=with_element_type),
    Row(r"matrix\.(transpose|multiply|column\.major\.\w+)", NOWHERE, operands=square_matrices),
    Row(r"vp\.[fi]cmp", NOWHERE, operands=lambda _, call: {2: '!"ult"'}),
    Row(r"experimental\.get\.vector\.length", NOWHERE, operands={1: 4}),
    Row(r"experimental\.noalias\.scope\.decl", NOWHERE, operands={0: '!{!{!"scope", !{!"domain"}}}'}),
    Row(r"assume", operands={0: 1}),
    Row(r"lifetime\..*", ALL, [PRIVATE], traits=Trait.DOES_NOT_RUN),
    Row(r"read(_volatile)?_register", ALL, lane_mask(), exec_register, LANES),
    Row(r"read(cycle|steady)counter", traits=UNSTABLE),
    Row(r"is\.constant|objectsize|stacksave|invariant\.start|allow\..*|.*address", NOWHERE, traits=UNSTABLE),
    Row(r"(debug|ubsan)?trap|stackrestore", NOWHERE, traits=Trait.DOES_NOT_RUN),
]  # fmt: skip
# By the feature of the random kernels that calls them.
GROUPS = {"buffers": BUFFERS, "images": IMAGES, "crossings": CROSSINGS, "products": PRODUCTS, "rows": OTHERS}
ROWS = [row for rows in (*GROUPS.values(), PORTABLE) for row in rows]
NO_ROW = Row("", NOWHERE)


@cache
def row_of(name):
    return next((row for row in ROWS if re.fullmatch(row.pattern, name)), NO_ROW)


@cache
def signatures_by_row(build):
    found = {}
    for signature in load_signatures(build):
        found.setdefault(row_of(signature.name), []).append(signature)
    return found
