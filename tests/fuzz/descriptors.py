"""The operands of buffer and image intrinsics. Each function takes a Caller and a Call, and gives values by place.

A kernel makes its own descriptors, mostly of constant words, over the input or the canvas. Their bases are the same
in all lanes, or one of a few, or different in each. A work-item writes only its own slot of the canvas.
"""

from families import CDNA, GFX10
from launch import GLOBAL, INPUT_BYTES, LOCAL, SLOT
from signatures import bits, is_float, members, shape, vector

RESOURCE, IMAGE, SAMPLER = "ptr addrspace(8)", "<8 x i32>", "<4 x i32>"
IN_ORDER = 0xFAC  # each channel selects itself
# Each format's number on gfx9, where the kind of number stands above the layout; on gfx10; and from gfx11 on.
FORMATS = {
    "float": (4 | 7 << 4, 22, 22),
    "<4 x float>": (14 | 7 << 4, 77, 63),
    "normalised bytes": (10, 56, 42),
    "i32": (4 | 4 << 4, 20, 20),
    "i64": (11 | 4 << 4, 62, 48),
    "<2 x half>": (5 | 7 << 4, 29, 29),
}
BUFFER_FORMATS, IMAGE_FORMATS = ["float", "<4 x float>", "normalised bytes", "i32"], ["float", "<4 x float>"]
# The descriptor's type, and how many coordinates pick a texel.
DIMENSIONS = {
    "1d": (8, 1), "2d": (9, 2), "3d": (10, 3), "cube": (11, 3), "1darray": (12, 2), "2darray": (13, 3),
    "2dmsaa": (14, 2), "2darraymsaa": (15, 3),
}  # fmt: skip


def format_number(caller, name):
    return FORMATS[name][0 if caller.family in CDNA else 1 if caller.family in GFX10 else 2]


def assemble(caller, words):
    """A vector of numbers and values."""
    type_ = vector(len(words), "i32")
    whole = "<" + ", ".join(f"i32 {each if isinstance(each, int) else 'poison'}" for each in words) + ">"
    for place, word in enumerate(words):
        if not isinstance(word, int):
            whole = caller.emit(f"insertelement {type_} {whole}, i32 {word}, i32 {place}")
    return whole


def either(caller, first, second):
    """Mostly the first, as a constant; else a choice at run time."""
    if caller.rng.random() < 0.7:
        return first
    return caller.emit(f"select i1 {caller.unknown('i1')}, i32 {first}, i32 {second}")


def halves(caller, address, high_bits):
    high = caller.resize("i64", caller.op("lshr", "i64", address, 32), "i32")
    return caller.resize("i64", address, "i32"), caller.op("or", "i32", high, high_bits)


def split(caller, area, slot, masks):
    """Gives a base at or before the slot, and how many slots it then is to that."""
    if not (mask := caller.rng.choice(masks)):
        return area, slot
    skipped = caller.op("and", "i32", slot, mask)
    base = caller.advance(GLOBAL, area, caller.op("mul", "i32", skipped, SLOT))
    return base, caller.op("sub", "i32", slot, skipped)


def cache_policy(caller, call):
    if "atomic." in call.name and "atomic.buffer" not in call.name:
        return caller.rng.choice([0, 0, 2])
    scopes = {"gfx90a": [3], "gfx10": [4, 5], "gfx11": [4], "gfx12": [8, 16, 24]}.get(caller.family, [16, 17])
    return caller.rng.choice([0, 0, 0, 1, 2, *scopes])


def wave_area(caller, type_=LOCAL):
    """The slots in LDS of this wave's lanes."""
    if type_ != LOCAL:
        return None
    caller.slot(LOCAL)
    first = caller.op("and", "i32", caller.intrinsic("amdgcn.readfirstlane", "i32", "i32 %id"), -caller.launch.wave)
    return caller.advance(LOCAL, "@pad", caller.op("mul", "i32", first, SLOT))


def lds_load_size(caller, _=None):
    return caller.rng.choice([1, 2, 4, 4] + [12, 16] * (caller.family == "gfx950"))


def buffer_descriptor(caller, type_, base, stride, records, is_typed):
    rng = caller.rng
    format_ = format_number(caller, rng.choice(BUFFER_FORMATS))
    if caller.family in CDNA:
        flags = IN_ORDER | (format_ >> 4) << 12 | (format_ & 15) << 15
    else:
        flags = IN_ORDER | format_ << 12 | (rng.choice([0, 1]) if stride else 3) << 28
    size = either(caller, records, records + (1 if stride else SLOT) * (not is_typed))
    if type_ == RESOURCE and rng.random() < 0.8:
        size = size if isinstance(size, int) else caller.resize("i32", size, "i64")
        parts = f"{GLOBAL} {base}", f"i16 {stride}", f"i64 {size}", f"i32 {flags}"
        return caller.intrinsic("amdgcn.make.buffer.rsrc", RESOURCE, *parts)
    words = assemble(caller, [*halves(caller, caller.cast("ptrtoint", GLOBAL, base, "i64"), stride << 16), size, flags])
    if type_ != RESOURCE:
        return words
    return caller.cast("inttoptr", "i128", caller.cast("bitcast", "<4 x i32>", words, "i128"), RESOURCE)


def buffer_operands(caller, call):
    rng, name, last = caller.rng, call.name, len(call.parameters) - 1
    is_scalar, to_lds, is_struct, is_typed = (each in name for each in (".s.buffer", ".lds", "struct", "tbuffer"))
    after = 2 if is_scalar else 3 + is_struct + is_typed + 3 * to_lds
    if is_scalar:  # llc reads the descriptor from one lane
        caller.uniformity = 1
    if "load" in name and (is_scalar or to_lds or rng.random() < 0.6):
        area, slots = "%in", INPUT_BYTES // SLOT
        slot = caller.masked("i32", slots - 1)
    else:
        area, slots, slot = caller.canvas(), caller.launch.items, "%item"
    base, index = split(caller, area, slot, [0, 0, 0, 1, 6, 32, -1])
    records = slots if is_struct else slots * SLOT
    descriptor = buffer_descriptor(caller, call.parameters[last - after], base, SLOT * is_struct, records, is_typed)
    if rng.random() < 0.3 and not to_lds:  # some lanes go out of range
        beyond = caller.op("add", "i32", index, slots + 1)
        index = caller.emit(f"select i1 {caller.condition()}, i32 {index}, i32 {beyond}")
    moved = bits(call.parameters[0] if "store" in name else call.result)
    is_small = 0 < moved < 32 and not is_typed and "format" not in name
    within = rng.choice([0, 8, 16]) + (moved // 8 * rng.randrange(2) if is_small else 0)
    offset = caller.masked("i32", 8) if is_struct else caller.op("mul", "i32", index, SLOT)
    offset = caller.op("add", "i32", offset, within * (moved <= 256))
    scalar_offset = caller.masked("i32", 8, is_uniform=to_lds or rng.random() < 0.85)
    values = [descriptor, *([wave_area(caller), lds_load_size(caller)] if to_lds else []), *[index] * is_struct, offset]
    values += [scalar_offset] * (not is_scalar) + [rng.choice([0, 4])] * to_lds
    values += [format_number(caller, rng.choice(BUFFER_FORMATS))] * is_typed
    return dict(enumerate([*values, 0 if is_scalar else cache_policy(caller, call)], last - after))


def image_overloads(signature, family, _wave):
    name, kinds = signature.name, signature.kinds
    if "atomic" in name:
        floats = ["<2 x bfloat>" if "bf16" in name else "<2 x half>" if "f16" in name else "float"]
        data = floats if kinds[0] == "anyfloat" else ["i32", "i64"]
    elif "nortn" in name:
        data = [None]
    elif "gather" in name or "msaa.load" in name:
        data = ["<4 x float>", "<4 x half>"]
    elif ".get" in name:
        data = ["<2 x float>", "float"]
    else:
        data = ["<4 x float>", "float", "<3 x float>", "<2 x half>", "<4 x half>", "<3 x half>"]
        data += ["{<4 x float>, i32}", "{float, i32}"] * ("store" not in name and family not in CDNA)
    descriptors = [IMAGE, SAMPLER] if "i1" in signature.parameters else [IMAGE]
    addresses = kinds["nortn" not in name : -len(descriptors)]
    wide, narrow = ([each[kind == "anyint"] for kind in addresses] for each in (("float", "i32"), ("half", "i16")))
    mixed = ["half", "float"] if ".d." in name or ".cd." in name else wide
    return [(*[each] * bool(each), *rest, *descriptors) for each in data for rest in (wide, mixed, narrow)]


def image_descriptor(caller, base, format_, dimension, size, levels):
    """`levels` is the last mip level, or the logarithm of the samples."""
    width, height, depth = (each - 1 for each in size)
    if dimension == "1darray":
        height, depth = 0, height
    address = caller.op("lshr", "i64", caller.cast("ptrtoint", GLOBAL, base, "i64"), 8)
    kind = IN_ORDER | levels << 16 | DIMENSIONS[dimension][0] << 28
    number = format_number(caller, format_)
    if caller.family in CDNA:
        high_bits, extent = (number & 15) << 20 | (number >> 4) << 26, width | height << 14
    else:
        high_bits, extent = number << 20 | width % 4 << 30, width >> 2 | height << 14
    return assemble(caller, [*halves(caller, address, high_bits), extent, kind, depth, 0, 0, 0])


def sampler_descriptor(caller):
    def modes():
        edges = sum(caller.rng.choice([0, 1, 2, 6]) << 3 * axis for axis in range(3))
        return edges | caller.rng.randrange(1, 7) << 12

    nearest, linear = 1 << 26, 5 << 20 | 1 << 26
    filters = caller.rng.sample([nearest, linear], 2)
    return assemble(caller, [either(caller, modes(), modes()), 0xFFF << 12, either(caller, *filters), 0])


def texel_of_own_slot(caller, call, dimension, data):
    """Gives a descriptor over the canvas, and coordinates. The last of them picks the work-item."""
    format_ = caller.rng.choice(IMAGE_FORMATS) if "atomic" not in call.name else data if data in FORMATS else "i32"
    texels, items = SLOT // (8 if data == "i64" else bits(format_) // 8), caller.launch.items
    base, slot = split(caller, caller.canvas(), "%item", [0, 0, 4, 40])
    match DIMENSIONS[dimension][1]:
        case 1:
            place = caller.op("add", "i32", caller.op("mul", "i32", slot, texels), caller.masked("i32", texels - 1))
            size, position = (texels * items, 1, 1), [place]
        case 2:
            size, position = (texels, items, 1), [caller.masked("i32", 2 * texels - 1), slot]
        case _:
            size, position = (
                (texels // 2, 2, items),
                [caller.masked("i32", texels // 2 - 1), caller.masked("i32", 1), slot],
            )
    return image_descriptor(caller, base, format_, dimension, size, 0), position


def image_operands(caller, call):
    rng, words, types = caller.rng, call.name.split("."), call.parameters
    dimension, last = next(each for each in words if each in DIMENSIONS), len(types) - 1
    samples, is_atomic, is_store = (
        types[-3] == "i1" and last - 2 in call.immediates,
        "atomic" in words,
        "store" in words,
    )
    data = types[0] if is_store or is_atomic else (members(call.result) or [call.result])[0]
    at = last - 2 - 2 * samples  # the image's place
    first = 1 + ("cmpswap" in words or is_store)  # the first address's
    given = {last - 1: int(bool(members(call.result))), last: cache_policy(caller, call)}
    if not is_atomic:
        count = 1 if "gather4" in words or "msaa" in words else min(shape(data)[0], 4)
        channels = range(count) if is_store or "getlod" in words else rng.sample(range(4), count)
        given[first - 1] = sum(1 << each for each in channels)
    if is_store or is_atomic or (words[2] == "load" and rng.random() < 0.3):
        given[at], position = texel_of_own_slot(caller, call, dimension, data)
    else:
        axes = DIMENSIONS[dimension][1]
        size = (4, 4, 6) if dimension == "cube" else (4, 3 if axes > 1 else 1, 2 if axes > 2 else 1)
        has_levels = "msaa" in dimension or not {"mip", "l", "d", "getresinfo"}.isdisjoint(words)
        base = caller.advance(GLOBAL, "%in", 256 if "getlod" in words else caller.masked("i32", 0x300))
        given[at] = image_descriptor(caller, base, rng.choice(IMAGE_FORMATS), dimension, size, int(has_levels))
        position = [] if samples else [caller.masked("i32", rng.choice([1, 1, 3])) for _ in range(first, at)]
    for place, type_ in enumerate(types[first:at], first):
        if is_float(type_):
            given[place] = caller.modest(type_, "0.03125" if place < at - 1 else "0.015625")
        elif samples:
            given[place] = caller.masked(type_, 0x010301)
        elif shape(type_)[0] == 1:
            given[place] = caller.resize("i32", position[place - first] if place - first < len(position) else 0, type_)
        else:
            given[place] = "zeroinitializer"
    if samples:
        given |= {at + 1: sampler_descriptor(caller), at + 2: 0}
    for place, proper in [(at, IMAGE), *[(at + 1, SAMPLER)] * samples]:
        if types[place] != proper:  # an ill-typed overload
            del given[place]
    return given
