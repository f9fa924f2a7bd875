"""Target-independent intrinsics that LLVM can compile neither for AMDGPU nor for the host, spelled out in plain IR."""

import re

from calls import Caller
from signatures import bits, members, shape, with_element


class HostCaller(Caller):
    def invoke(self, call, values):
        for pattern, define in DEFINITIONS.items():
            if re.fullmatch(pattern, call.name):
                return define(self, call, values)
        return super().invoke(call, values)

    def elements(self, type_, value):
        return [self.emit(f"extractelement {type_} {value}, i32 {lane}") for lane in range(shape(type_)[0])]

    def built(self, type_, elements):
        whole, (count, element) = "poison", shape(type_)
        for lane, value in zip(range(count), elements, strict=True):
            whole = self.emit(f"insertelement {type_} {whole}, {element} {value}, i32 {lane}")
        return whole


def without_strictness(caller, call, values):
    """The calls ask for the default rounding, and ignore exceptions."""
    name, type_ = call.name.removeprefix("experimental.constrained.").split(".")[0], call.parameters[0]
    if name in ("fadd", "fsub", "fmul", "fdiv", "frem", "fcmp", "fcmps"):
        return caller.op("fcmp olt" if "cmp" in name else name, type_, *values[:2])
    if name in ("fptrunc", "fpext", "fptosi", "fptoui", "sitofp", "uitofp"):
        return caller.cast(name, type_, values[0], call.result)
    operands = [f"{each} {value}" for each, value in zip(call.parameters, values, strict=True) if each != "metadata"]
    return caller.intrinsic(name, call.result, *operands)


def interleave(caller, call, values):
    parts = [caller.elements(call.parameters[0], value) for value in values]
    return caller.built(call.result, [element for column in zip(*parts, strict=True) for element in column])


def deinterleave(caller, call, values):
    elements, parts, whole = caller.elements(call.parameters[0], values[0]), members(call.result), "poison"
    for place, part in enumerate(parts):
        value = caller.built(part, elements[place :: len(parts)])
        whole = caller.emit(f"insertvalue {call.result} {whole}, {part} {value}, {place}")
    return whole


def fixed_quotient(caller, call, values):
    """The operands leave nothing to round."""
    sign, width = call.name[0], bits(shape(call.result)[1])
    wide = with_element(call.result, f"i{2 * width}")
    a, b = (caller.cast("sext" if sign == "s" else "zext", call.result, value, wide) for value in values[:2])
    quotient = caller.op(f"{sign}div", wide, caller.op("shl", wide, a, caller.splat(wide, values[2])), b)
    limits = {"smin": 2 ** (width - 1) - 1, "smax": -(2 ** (width - 1))} if sign == "s" else {"umin": 2**width - 1}
    for name, limit in limits.items():
        quotient = caller.intrinsic(name, wide, f"{wide} {quotient}", f"{wide} {caller.splat(wide, limit)}")
    return caller.cast("trunc", wide, quotient, call.result)


def last_active(caller, call, values):
    data, mask = (caller.elements(call.parameters[place], values[place]) for place in (0, 1))
    result = values[2]
    for element, is_active in zip(data, mask, strict=True):
        result = caller.emit(f"select i1 {is_active}, {call.result} {element}, {call.result} {result}")
    return result


DEFINITIONS = {
    r"experimental\.constrained\..*|fptrunc\.round": without_strictness,
    r"vector\.interleave\d": interleave,
    r"vector\.deinterleave\d": deinterleave,
    r"[su]div\.fix(\.sat)?": fixed_quotient,
    r"experimental\.vector\.extract\.last\.active": last_active,
}
