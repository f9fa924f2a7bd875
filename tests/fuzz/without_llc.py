"""Where burin compiles an intrinsic and llc 22 is no judge of it, and why. burin's code must still run without a fault.

A row has the families, a pattern for the call as the sweep prints it and what went wrong, and the reason.
"""

import re

from families import ALL, GFX12, RDNA

LLC_LACKS = [
    (ALL, r"amdgcn\.(read(first)?lane|writelane|(update|mov)\.dpp8?|permlanex?(16|64)|wave\.shuffle"
          r"|(strict\.)?wwm|set\.inactive)\(",
     "a move between lanes takes any type, a word at a time"),
    (ALL, r"amdgcn\.bitop3", "it is plain logic, on any chip and at any width"),
    (ALL, r"<3 x i16> .*buffer\.load\(", "six bytes are a word and a half"),
    (ALL, r"^i(8|24|128) ll?r(int|ound)\(", "it is a rounding and a conversion, but C's library has none this wide"),
    (ALL, r"half.* modf\(", "it is a rounding and a subtraction, but C's library has none for halves"),
    (ALL, r"(ldexp|powi)\(.*, i(1|8|16|24|64|128)[,)]|i128} frexp", "an exponent of any width has a meaning"),
    (ALL, r"i32 amdgcn\.ballot", "in waves of 64 it gives the low half"),
    (ALL, r"amdgcn\.(icmp\(i(1|8|24|128)|fcmp\(bfloat)", "any type that can be compared has a ballot"),
    (ALL, r"i64 amdgcn\.[su]bfe", "LLVM defines it for 64 bits, but selects it only for 32"),
    (ALL, r"double amdgcn\.wave\.reduce\.f", "it is the reduction of floats, with two words to move"),
    (GFX12, r"image\.atomic\.fm(in|ax)", "the chip has the instruction, under the name of min.flt and max.flt"),
    (ALL, r"ds\.read\.tr|load\.tr|s\.buffer\.load|buffer\.atomic\.swap",
     "it only moves bits, of any type of the right size"),
    (ALL, r"^ptr .*(buffer|image)\.atomic", "a pointer is taken for an integer of its size"),
    (ALL, r"> vector\.partial\.reduce", "which lanes take which part of the sum is left open"),
    (ALL, r"^ptr .*extract\.last\.active", "it picks a pointer as it does a number, but the host's are not the same"),
    (ALL, r"\bi16[>,)]? .*tbuffer\.load|tbuffer\.store\((<3 x )?i16", "16-bit integers are moved as halves are"),
    (RDNA, r"amdgcn\.exp(\.row)?\(i32, i32, <2 x half>", "an export moves words, and a pair of halves is one"),
    (GFX12, r"swmmac.*, <(2 x i16|4 x i8)>(, i1)?\)", "the index is a word of bits, however it is typed"),
    (ALL, r" ssa\.copy", "it gives its operand"),
]  # fmt: skip
LLC_DIFFERS = [
    (RDNA, r"^(<\d x )?i16>? amdgcn\.image|image\.store[\w.]+\((<\d x )?i16",
     "texels of 16-bit integers are packed as halves are, which llc does only for halves"),
    (ALL, r"^i1 sdiv\.fix", "-1 by -1 overflows, and so is undefined"),
    (ALL, r"get\.active\.lane\.mask\(i1,", "LLVM lets the lane's number wrap round, against its own definition"),
    (ALL, r"void mem[\w.]+\(ptr addrspace\(4\)", "a store to constant memory is undefined"),
    (ALL, r"^i1 (ll?r(int|ound)|experimental\.constrained\.(fpto|ll?r))", "the result is out of range, and so is open"),
    (ALL, r"bfloat>? (experimental\.constrained\.)?fma\(", "LLVM rounds twice, through float"),
]  # fmt: skip


def reason_for(failure, family, llc_may_lack):
    rows = LLC_DIFFERS + LLC_LACKS * llc_may_lack
    return next((why for families, pattern, why in rows if family in families and re.search(pattern, failure)), "")
