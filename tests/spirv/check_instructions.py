#!/usr/bin/env python3
"""`__spirv_` calls and constrained intrinsics, at each type, with spirv-val as the judge: check_instructions.py BURIN

Each call stands in a function of its own, whose pointer arguments are also read as another type.
"""

import itertools
import re
import sys

import driver

P, LOCAL, GENERIC = "ptr addrspace(1)", "ptr addrspace(3)", "ptr addrspace(4)"
MANGLED = {"i8": "c", "i16": "s", "i32": "i", "i64": "l", "half": "Dh", "bfloat": "DF16b", "float": "f", "double": "d"}
INTEGERS, FLOATS = ["i8", "i16", "i32", "i64"], ["half", "bfloat", "float", "double"]
NUMBERS = INTEGERS + FLOATS
DEVICE, SUBGROUP, ZERO = "i32 1", "i32 3", "i32 0"
EVENT, PAIR = 'target("spirv.Event")', f"{{{P}, bfloat}}"
ROUNDINGS = ["tonearest", "towardzero", "upward", "downward", "dynamic"]
IGNORE = 'metadata !"fpexcept.ignore"'


def vectors(types):
    return [*types, *(f"<4 x {each}>" for each in types)]


def like(type_, element):
    return re.sub(r"\w+(>?)$", rf"{element}\1", type_)


def friendly(names, result, *arguments, pointee=""):
    """The mangled name tells only what the first argument points to."""
    suffix = "PU3AS1" + "Dv4_" * ("<" in pointee) + MANGLED[re.search(r"(\w+)>?$", pointee)[1]] if pointee else "v"
    return [(f"_Z{len(name) + 8}__spirv_{name}{suffix}", result, arguments) for name in names.split()]


def memory():
    for t in [*vectors(NUMBERS), P, "i1", "i24", "<5 x float>", PAIR]:
        for mask in ([], [DEVICE], ["i32 6", "i32 2"]):
            yield from friendly("Load", t, P, *mask) + friendly("Store", "void", P, t, *mask)
        yield from friendly("CopyObject", t, t) + friendly("Select", t, "i8", t, t)
    for t in vectors(NUMBERS):
        yield from friendly("CopyMemory", "void", P, LOCAL, pointee=t) + friendly("SizeOf", "i32", P, pointee=t)
        yield from friendly("PtrAccessChain InBoundsPtrAccessChain", P, P, "i64", pointee=t)
        yield from friendly("AccessChain InBoundsAccessChain", P, P, *["i32"] * ("<" in t), pointee=t)
        yield from friendly("PtrDiff", "i64", P, P, pointee=t)
        yield from friendly("GroupAsyncCopy", EVENT, "i32 2", P, LOCAL, "i64", "i64", EVENT, pointee=t)
        yield from friendly("ocl_prefetch", "void", P, "i64", pointee=t)
        yield from friendly("SubgroupBlockReadINTEL", t, P) + friendly("SubgroupBlockWriteINTEL", "void", P, t)
    for size in ("i64", "i32 0"):
        yield from friendly("CopyMemorySized", "void", P, LOCAL, size)
    for truth in ("i1", "i32"):
        yield from friendly("PtrEqual PtrNotEqual", truth, P, P)
        yield from friendly("AtomicFlagTestAndSet", truth, P, DEVICE, ZERO)
    for result, given in [(P, P), (P, "i64"), ("<2 x i32>", P), ("i16", "bfloat"), ("half", "bfloat"), ("i32", "i32")]:
        yield from friendly("Bitcast", result, given)
    yield from friendly("ConvertPtrToU", "i32", P) + friendly("ConvertUToPtr", P, "i64")
    yield from friendly("PtrCastToGeneric", GENERIC, P) + friendly("GenericCastToPtr", P, GENERIC)
    yield from friendly("GenericCastToPtrExplicit", P, GENERIC, "i32 5")
    yield from friendly("GenericPtrMemSemantics", "i32", GENERIC) + friendly("AtomicFlagClear", "void", P, DEVICE, ZERO)
    yield from friendly("CompositeExtract", P, PAIR, ZERO) + friendly("CompositeInsert", PAIR, P, PAIR, ZERO)
    yield from friendly("CompositeConstruct", PAIR, P, "bfloat")
    yield from friendly("GroupWaitEvents", "void", "i32 2", "i32", GENERIC)
    yield from friendly("IAddCarry ISubBorrow UMulExtended", "void", "ptr sret({i32, i32})", "i32", "i32")


def atomics():
    for t, (pointer, *how) in itertools.product([*NUMBERS, P], [(P, DEVICE, ZERO), (GENERIC, "i32", "i32")]):
        yield from friendly("AtomicLoad", t, pointer, *how) + friendly("AtomicStore", "void", pointer, *how, t)
        yield from friendly("AtomicExchange", t, pointer, *how, t)
        yield from friendly("AtomicCompareExchange AtomicCompareExchangeWeak", t, pointer, *how, how[1], t, t)
    for t in INTEGERS:
        yield from friendly("AtomicIIncrement AtomicIDecrement", t, P, DEVICE, ZERO)
        for name in "IAdd ISub SMin UMin SMax UMax And Or Xor".split():
            yield from friendly(f"Atomic{name}", t, P, DEVICE, ZERO, t)
    for t in [*FLOATS, "<2 x half>", "<2 x bfloat>"]:
        yield from friendly("AtomicFAddEXT AtomicFMinEXT AtomicFMaxEXT", t, P, DEVICE, "i32 8", t)


def arithmetic():
    for t in vectors(FLOATS):
        yield from friendly("FAdd FSub FMul FDiv FRem FMod ocl_fmax ocl_pow ocl_copysign", t, t, t)
        yield from friendly("FNegate ocl_sqrt ocl_fabs ocl_native_exp ocl_rint", t, t)
        yield from friendly("ocl_fma ocl_mad ocl_fclamp ocl_bitselect", t, t, t, t)
        yield from friendly("ocl_frexp ocl_lgamma_r", t, t, P) + friendly("ocl_ldexp", t, t, like(t, "i32"))
        yield from friendly("ocl_ilogb", like(t, "i32"), t)
        for truth in (like(t, "i1"), like(t, "i8")):
            yield from friendly("IsNan IsInf IsFinite IsNormal SignBitSet", truth, t)
            yield from friendly("FOrdEqual FUnordGreaterThanEqual LessOrGreater Ordered Unordered", truth, t, t)
        for rounding in ("", "_rte", "_rtz", "_rtp", "_rtn"):
            for other in FLOATS:
                yield from friendly(f"FConvert_Rx{rounding}", like(t, other), t)
            for other in (like(t, "i8"), like(t, "i64"), like(t, "i24"), like(t, "i1")):
                yield from friendly(f"ConvertFToS_Rx{rounding} ConvertFToU_Rx_sat{rounding}", other, t)
                yield from friendly(f"ConvertSToF_Rx{rounding} ConvertUToF_Rx{rounding}", t, other)
    for t in FLOATS:
        v = f"<4 x {t}>"
        yield from friendly("Dot ocl_distance", t, v, v) + friendly("VectorTimesScalar", v, v, t)
        yield from friendly("VectorExtractDynamic", t, v, "i32") + friendly("CompositeConstruct", v, t, t, t, t)
        yield from friendly("ocl_vloadn", v, "i64", P, "i32 4") + friendly("ocl_vstoren", "void", v, "i64", P)
        yield from friendly("ocl_shuffle", v, v, "<4 x i64>" if t == "double" else f"<4 x i{32 >> (t != 'float')}>")
    yield from friendly("ocl_vload_half", "bfloat", "i64", P) + friendly("ocl_vstore_half", "void", "bfloat", "i64", P)
    for t in vectors(["i1", "i8"]):
        yield from friendly("LogicalAnd LogicalOr LogicalEqual LogicalNotEqual", t, t, t) + friendly("LogicalNot", t, t)
        yield from friendly("IEqual SLessThan", t, like(t, "i32"), like(t, "i32"))
        yield from friendly("Select", "<4 x float>", t, "<4 x float>", "<4 x float>")
    yield from friendly("Any All", "i8", "<4 x i8>")


def groups():
    for t in [*vectors(NUMBERS), P]:
        yield from friendly("GroupBroadcast GroupNonUniformShuffle GroupNonUniformShuffleXor", t, SUBGROUP, t, "i32")
        yield from friendly("GroupNonUniformBroadcastFirst", t, SUBGROUP, t)
        yield from friendly("SubgroupShuffleINTEL", t, t, "i32")
    for t in vectors(FLOATS):
        yield from friendly("GroupFAdd GroupFMin GroupNonUniformFMul GroupNonUniformFMax", t, SUBGROUP, ZERO, t)
        yield from friendly("GroupNonUniformAllEqual", "i32", SUBGROUP, t)
    for t in ("i1", "i32"):
        yield from friendly("GroupAll GroupAny GroupNonUniformAll GroupNonUniformAny", t, SUBGROUP, t)
        yield from friendly("GroupNonUniformLogicalAnd GroupLogicalOrKHR", t, SUBGROUP, ZERO, t)
        yield from friendly("GroupNonUniformElect", t, SUBGROUP)
        yield from friendly("GroupNonUniformBallot", "<4 x i32>", SUBGROUP, t)
        yield from friendly("GroupNonUniformInverseBallot", t, SUBGROUP, "<4 x i32>")


def constrained():
    def calls(names, result, *arguments):
        return [(f"llvm.experimental.constrained.{name}", result, (*arguments, IGNORE)) for name in names.split()]

    nearest = 'metadata !"round.tonearest"'
    for t in [*vectors(FLOATS), "<5 x bfloat>", "<5 x float>"]:
        yield from calls("fadd fsub fmul fdiv frem pow atan2", t, t, t, nearest) + calls(
            "fma fmuladd", t, t, t, t, nearest
        )
        yield from calls("sqrt sin cos tan asin acos atan sinh cosh tanh exp exp2 log log2 log10", t, t, nearest)
        yield from calls("rint nearbyint", t, t, nearest) + calls("ceil floor round roundeven trunc", t, t)
        yield from calls("maxnum minnum maximum minimum", t, t, t) + calls("powi", t, t, "i32", nearest)
        yield from calls("ldexp", t, t, like(t, "i32"), nearest)
        yield from calls("fcmp fcmps", like(t, "i1"), t, t, 'metadata !"ult"')
        integers = [like(t, each) for each in ("i1", "i24", "i32", "i64")]
        wider = [like(t, each) for each in ("float", "double") if "double" not in t and like(t, each) != t]
        for other in integers:
            yield from calls("fptosi fptoui", other, t)
        for other in wider:
            yield from calls("fpext", other, t)
        yield from calls("sitofp", t, like(t, "i128"), nearest)
        for rounding in ROUNDINGS:
            mode = f'metadata !"round.{rounding}"'
            for other in integers:
                yield from calls("sitofp uitofp", t, other, mode)
            for other in wider:
                yield from calls("fptrunc", t, other, mode)
                yield from [("llvm.fptrunc.round", t, (other, mode))] * (rounding != "dynamic")


REFUSED = [
    *friendly("CopyMemory", "void", P, P),
    *friendly("AccessChain", P, P, "i32"),
    *friendly("Variable", "ptr", "i32 7"),
    *friendly("ImageTexelPointer", P, P, "i32", "i32"),
    *friendly("Load", "i32", P, "i32"),
    *friendly("Load", "i32", P, "i32 2", "i32 3"),
    *friendly("Load", "void", P),
    *friendly("Store", "void", P),
    *friendly("AtomicIAdd", "bfloat", P, DEVICE, ZERO, "bfloat"),
    *friendly("AtomicFAddEXT", "i32", P, DEVICE, ZERO, "i32"),
    *friendly("IAdd", "bfloat", "bfloat", "bfloat"),
    *friendly("IAdd FAdd", P, P, P),
    *friendly("Bitcast SatConvertSToU ImageQueryFormat", "i32", P),
    *friendly("GetNumPipePackets", "i32", P, "i32", "i32"),
    *friendly("QuantizeToF16", "float", "float"),
    *friendly("ocl_nextafter", "bfloat", "bfloat", "bfloat"),
    *friendly("ocl_modf ocl_sincos ocl_fract", "bfloat", "bfloat", P),
]


def is_constant(argument):
    return re.fullmatch(r"i32 \d+|metadata .*", argument)


def function(number, call):
    name, result, arguments = call
    given = [each if is_constant(each) else f"{each} %a{i}" for i, each in enumerate(arguments)]
    parameters = [each for each in given if not is_constant(each)]
    text = ""
    if name.startswith("_Z"):  # one name may have only one type
        name += f"{'i' * len(arguments)}.{number}"
        types = ["i32" if is_constant(each) else each for each in arguments]
        text = f"declare spir_func {result} @{name}({', '.join(types)})\n"
    text += f"define spir_func void @f{number}({', '.join([*parameters, P + ' %out'])}) strictfp {{\n"
    for place, pointer in enumerate(each for each in parameters if each.startswith("ptr addrspace")):
        text += f"%other{place} = load volatile [{place + 3} x i16], {pointer}\n"
    text += "%r = " * (result != "void") + f"call {result} @{name}({', '.join(given)}) strictfp\n"
    return text + f"store {result} %r, {P} %out\n" * (result not in ("void", EVENT)) + "ret void\n}\n"


def complaint(burin, calls, triple):
    ir = f'target triple = "{triple}"\n' + "".join(itertools.starmap(function, enumerate(calls)))
    try:
        driver.valid_spirv(burin, ir.encode(), "--spirv-ext=all")
    except driver.Refused as error:
        return str(error)
    return None


def failures(burin, calls, triple):
    """All calls share a module, which is halved where it fails."""
    if not (why := complaint(burin, calls, triple)):
        return []
    if len(calls) == 1:
        return [f"{calls[0]}, {triple}: {why}"]
    return failures(burin, calls[: len(calls) // 2], triple) + failures(burin, calls[len(calls) // 2 :], triple)


def main():
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    driver.skip_without_judges()
    burin, found, total = sys.argv[1], [], len(REFUSED)
    for family in (memory, atomics, arithmetic, groups, constrained):
        calls = list(family())
        total += len(calls)
        found += failures(burin, calls, "spirv64v1.6") or failures(burin, calls, "spirv64v1.3")
    for call in REFUSED:
        why = complaint(burin, [call], "spirv64") or "it compiles"
        if not re.search(r"error: (__spirv_|Op[A-Z]|OpenCL's )", why):
            found.append(f"{call} should be refused by name: {why}")
    print(*found, f"{total - len(found)} of {total} calls pass", sep="\n")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
