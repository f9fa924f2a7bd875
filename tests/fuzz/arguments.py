"""Kernel parameters of many types and alignments, among the usual five and in any order."""

from typing import NamedTuple

from launch import GLOBAL, USUAL_PARAMETERS
from signatures import bits, shape
from values import I32

# A type, its size in memory, and for an aggregate some paths to its members.
TYPES = [
    *((type_, bits(type_) // 8, {}) for type_ in ("i8", "i8", "i16", "i16", "i32", "i64", "i128", "float", "double")),
    *((type_, bits(type_) // 8, {}) for type_ in ("<2 x i8>", "<4 x i8>", "<2 x i16>", "<2 x i64>", "<8 x i32>")),
    ("i1", 1, {}), ("i24", 4, {}), ("<3 x i8>", 4, {}), ("<3 x i16>", 8, {}), ("<3 x i32>", 16, {}),
    ("<16 x i32>", 64, {}),
    ("{i8, i32}", 8, {"0": "i8", "1": "i32"}),
    ("<{i8, i32, i16}>", 7, {"0": "i8", "1": "i32", "2": "i16"}),
    ("{i16, [3 x i8], i64}", 16, {"0": "i16", "1, 2": "i8", "2": "i64"}),
    ("[3 x i16]", 6, {"0": "i16", "1": "i16", "2": "i16"}),
    ("[9 x i32]", 36, {"0": "i32", "5": "i32", "8": "i32"}),
]  # fmt: skip
REFERENCE = "ptr addrspace(CONSTANT)"


class Parameter(NamedTuple):
    name: str
    type: str
    attributes: str = ""
    contents: str = ""  # in hexadecimal; none for the usual five and `again`


def choose_parameters(rng):
    """Gives all of a kernel's. A leading few may be preloaded into registers."""
    parameters = [Parameter(*each) for each in USUAL_PARAMETERS]
    for number in range(rng.choice([1, 2, 3, 5, 8, 20])):
        type_, size, _ = rng.choice(TYPES)
        contents = bytes([rng.randrange(2)]) if type_ == "i1" else rng.randbytes(size)
        attributes = ""
        if rng.random() < 0.25:
            attributes = f"byref({type_}) align {rng.choice([1, 2, 4, 8, 16, 64])}"
        elif type_ in ("i8", "i16") and rng.random() < 0.3:
            attributes = "noundef"
        parameters.append(Parameter(f"x{number}", type_, attributes, contents.hex()))
    rng.shuffle(parameters)
    for place, each in enumerate(parameters[: rng.choice([0, 0, 1, 3, 6, 20])]):
        if "byref" in each.attributes:
            break
        parameters[place] = each._replace(attributes=f"inreg {each.attributes}")
    return parameters


def with_out_again(parameters):
    """With one more, which is given the same buffer as `out`."""
    return [*(parameters or (Parameter(*each) for each in USUAL_PARAMETERS)), Parameter("again", GLOBAL)]


def mix_in(writer, parameter, variable):
    """Changes a uniform variable by the parameter's value."""
    rng, type_, value = writer.rng, parameter.type, f"%{parameter.name}"
    size, paths = next(rest for each, *rest in TYPES if each == type_)
    if "byref" in parameter.attributes and type_ not in ("i1", "i24") and "3 x" not in type_ and rng.random() < 0.4:
        writer.tier = variable.tier
        place = writer.emit(f"getelementptr i8, {REFERENCE} {value}, i32 {writer.below(size)}")
        type_, value, paths = "i8", writer.emit(f"load i8, {REFERENCE} {place}"), {}
    elif "byref" in parameter.attributes:
        value = writer.emit(f"load {type_}, {REFERENCE} {value}, align {parameter.attributes.split()[-1]}")
    count, element = shape(type_)
    if paths:
        parts = [(part, writer.emit(f"extractvalue {type_} {value}, {path}")) for path, part in paths.items()]
    elif count > 1:
        lanes = {0, rng.randrange(count), count - 1}
        parts = [(element, writer.emit(f"extractelement {type_} {value}, i32 {lane}")) for lane in sorted(lanes)]
    else:
        parts = [(type_, value)]
    total = writer.read(variable)
    for part, value in parts:
        whole = I32._replace(bits=bits(part))
        value = writer.cast("bitcast", part, value, str(whole))
        for low in range(0, whole.bits, 32):
            word = writer.resize(whole, writer.binary("lshr", whole, value, low), I32, rng.choice(["zext", "sext"]))
            total = writer.binary("add", I32, writer.binary("mul", I32, total, 31), word)
    writer.write(variable, total)


def with_parameters(text, parameters, is_host):
    """The host's kernel keeps the usual five, and reads the others from constants."""
    start, rest = text.split("@kernel(", 1)
    usual, rest = rest.split("i64 %b)", 1)
    attributes, body = rest.split("{\n", 1)
    declared, entry = [], ""
    for name, type_, marks, contents in parameters:
        is_reference = "byref" in marks
        marks += " noalias" * (f"noalias %{name}," in usual)
        declared.append(f"{REFERENCE if is_reference else type_} {marks} %{name}")
        if name == "again" and is_host:
            entry += f"%again = freeze {GLOBAL} %out\n"
        if contents and is_host:
            data = bytes.fromhex(contents)
            numbers = ", ".join(f"i8 {each}" for each in data)
            start = f"@{name} = internal addrspace(CONSTANT) constant [{len(data)} x i8] [{numbers}], align 64\n{start}"
            entry += f"%{name} = {f'freeze {REFERENCE}' if is_reference else f'load {type_}, {REFERENCE}'} @{name}\n"
    return f"{start}@kernel({usual + 'i64 %b' if is_host else ', '.join(declared)}){attributes}{{\n{entry}{body}"
