// The scalar ALU. WritesScc on an operation with no flag of its own means "SCC = the result is not zero".
#include "isa/bit_math.h"

namespace burin::emulator {
namespace {

Flagged<u32> withCarry(u64 sum) { return {u32(sum), sum >> 32 != 0}; }
Flagged<i32> withOverflow(i64 sum) { return {i32(sum), sum != i32(sum)}; }
u32 magnitude(u32 value) { return i32(value) < 0 ? -value : value; }

void addArithmetic(Table& t) {
  t.pure("s_add_u32", [](u32 a, u32 b) { return withCarry(u64{a} + b); });
  t.pure("s_sub_u32", [](u32 a, u32 b) { return withCarry(u64{a} - b); });
  t.pure("s_addc_u32", [](u32 a, u32 b, bool carry) { return withCarry(u64{a} + b + carry); });
  t.pure("s_subb_u32", [](u32 a, u32 b, bool borrow) { return withCarry(u64{a} - b - borrow); });
  t.pure("s_add_i32", [](i32 a, i32 b) { return withOverflow(i64{a} + b); });
  t.pure("s_sub_i32", [](i32 a, i32 b) { return withOverflow(i64{a} - b); });
  t.pure("s_lshl1_add_u32", [](u32 a, u32 b) { return withCarry((u64{a} << 1) + b); });
  t.pure("s_lshl2_add_u32", [](u32 a, u32 b) { return withCarry((u64{a} << 2) + b); });
  t.pure("s_lshl3_add_u32", [](u32 a, u32 b) { return withCarry((u64{a} << 3) + b); });
  t.pure("s_lshl4_add_u32", [](u32 a, u32 b) { return withCarry((u64{a} << 4) + b); });
  t.pure("s_abs_i32", [](u32 a) { return magnitude(a); }, WritesScc);
  t.pure("s_absdiff_i32", [](u32 a, u32 b) { return magnitude(a - b); }, WritesScc);
  t.pure("s_min_i32", [](i32 a, i32 b) { return Flagged<i32>{std::min(a, b), a < b}; });
  t.pure("s_min_u32", [](u32 a, u32 b) { return Flagged<u32>{std::min(a, b), a < b}; });
  t.pure("s_max_i32", [](i32 a, i32 b) { return Flagged<i32>{std::max(a, b), a >= b}; });
  t.pure("s_max_u32", [](u32 a, u32 b) { return Flagged<u32>{std::max(a, b), a >= b}; });
  t.pure("s_add_nc_u64", [](u64 a, u64 b) { return a + b; });
  t.pure("s_sub_nc_u64", [](u64 a, u64 b) { return a - b; });
  t.pure("s_mul_u64", [](u64 a, u64 b) { return a * b; });
  t.pure("s_mul_i32", [](u32 a, u32 b) { return a * b; });
  t.pure("s_mul_hi_u32", [](u32 a, u32 b) { return u32(u64{a} * b >> 32); });
  t.pure("s_mul_hi_i32", [](i32 a, i32 b) { return i32(i64{a} * b >> 32); });
  t.pure("s_movk_i32", [](i16 k) { return i32{k}; });
  t.pure("s_cmovk_i32", [](i16 k, i32 old, bool scc) { return scc ? i32{k} : old; }, Accumulates);
  t.pure("s_addk_i32", [](i16 k, i32 old) { return withOverflow(i64{old} + k); }, Accumulates);
  t.pure("s_mulk_i32", [](i16 k, u32 old) { return old * u32(k); }, Accumulates);
  t.pure("s_sext_i32_i8", [](u32 a) { return i32(signExtend(a, 8)); });
  t.pure("s_sext_i32_i16", [](u32 a) { return i32(signExtend(a, 16)); });
  t.pure("s_pack_ll_b32_b16", [](u32 a, u32 b) { return (a & 0xffff) | b << 16; });
  t.pure("s_pack_lh_b32_b16", [](u32 a, u32 b) { return (a & 0xffff) | (b & 0xffff0000); });
  t.pure("s_pack_hl_b32_b16", [](u32 a, u32 b) { return a >> 16 | b << 16; });
  t.pure("s_pack_hh_b32_b16", [](u32 a, u32 b) { return a >> 16 | (b & 0xffff0000); });
  t.pure("s_cls_i32", [](i32 a) { return firstUnlikeSign(a); });
  t.pure("s_cls_i32_i64", [](i64 a) { return firstUnlikeSign(a); });
  t.pure("s_bitreplicate_b64_b32", [](u32 a) {
    u64 doubled = 0;
    for (unsigned index : SetBits{a}) doubled |= u64{3} << 2 * index;
    return doubled;
  });
}

/// For each group of four bits that is not all zero, sets `pattern` at `stride` times its index.
u64 forQuads(u64 mask, u64 pattern, unsigned stride) {
  u64 result = 0;
  for (unsigned index : SetBits{mask}) result |= pattern << index / 4 * stride;
  return result;
}

template <class U>
void addBitwise(Table& t) {
  using I = std::make_signed_t<U>;
  constexpr unsigned kBits = 8 * sizeof(U);
  auto add = [&](const std::string& name, auto lambda, u32 flags = 0) {
    t.pure(name + std::to_string(kBits), lambda, flags);
  };
  add("s_mov_b", [](U a) { return a; });
  add("s_cmov_b", [](U a, U old, bool scc) { return scc ? a : old; }, Accumulates);
  add("s_cselect_b", [](U a, U b, bool scc) { return scc ? a : b; });
  add("s_not_b", [](U a) { return ~a; }, WritesScc);
  add("s_and_b", [](U a, U b) { return a & b; }, WritesScc);
  add("s_or_b", [](U a, U b) { return a | b; }, WritesScc);
  add("s_xor_b", [](U a, U b) { return a ^ b; }, WritesScc);
  add("s_nand_b", [](U a, U b) { return ~(a & b); }, WritesScc);
  add("s_nor_b", [](U a, U b) { return ~(a | b); }, WritesScc);
  add("s_xnor_b", [](U a, U b) { return ~(a ^ b); }, WritesScc);
  add("s_and_not1_b", [](U a, U b) { return a & ~b; }, WritesScc);
  add("s_or_not1_b", [](U a, U b) { return a | ~b; }, WritesScc);
  add("s_lshl_b", [](U a, u32 n) { return a << n % kBits; }, WritesScc);
  add("s_lshr_b", [](U a, u32 n) { return a >> n % kBits; }, WritesScc);
  add("s_ashr_i", [](I a, u32 n) { return a >> n % kBits; }, WritesScc);
  add("s_bfe_u", [](U a, u32 b) { return extractField(a, b % kBits, field(b, 16, 7)); }, WritesScc);
  add("s_bfe_i", [](I a, u32 b) { return extractField(a, b % kBits, field(b, 16, 7)); }, WritesScc);
  add("s_bfm_b", [](u32 count, u32 first) { return U(lowBits(count % kBits) << first % kBits); });
  add("s_brev_b", [](U a) { return reverseBits(a); });
  add("s_ctz_i32_b", [](U a) { return firstOneFromBottom(a); });
  add("s_ff0_i32_b", [](U a) { return firstOneFromBottom(U(~a)); });
  add("s_clz_i32_u", [](U a) { return firstOneFromTop(a); });
  add("s_bcnt0_i32_b", [](U a) { return std::popcount(U(~a)); }, WritesScc);
  add("s_bcnt1_i32_b", [](U a) { return std::popcount(a); }, WritesScc);
  add("s_bitset0_b", [](u32 n, U old) { return old & ~(U{1} << n % kBits); }, Accumulates);
  add("s_bitset1_b", [](u32 n, U old) { return old | U{1} << n % kBits; }, Accumulates);
  add("s_bitcmp0_b", [](U a, u32 n) { return !bit(a, n % kBits); });
  add("s_bitcmp1_b", [](U a, u32 n) { return bit(a, n % kBits); });
  add("s_wqm_b", [](U a) { return U(forQuads(a, 15, 4)); }, WritesScc);
  add("s_quadmask_b", [](U a) { return U(forQuads(a, 1, 1)); }, WritesScc);
}

struct ExecUpdate {
  const char* name;
  u64 (*combine)(u64 source, u64 exec);
};
constexpr ExecUpdate kExecUpdates[] = {
    {"s_and_saveexec", [](u64 a, u64 exec) { return a & exec; }},
    {"s_or_saveexec", [](u64 a, u64 exec) { return a | exec; }},
    {"s_xor_saveexec", [](u64 a, u64 exec) { return a ^ exec; }},
    {"s_nand_saveexec", [](u64 a, u64 exec) { return ~(a & exec); }},
    {"s_nor_saveexec", [](u64 a, u64 exec) { return ~(a | exec); }},
    {"s_xnor_saveexec", [](u64 a, u64 exec) { return ~(a ^ exec); }},
    {"s_and_not0_saveexec", [](u64 a, u64 exec) { return ~a & exec; }},
    {"s_or_not0_saveexec", [](u64 a, u64 exec) { return ~a | exec; }},
    {"s_and_not1_saveexec", [](u64 a, u64 exec) { return a & ~exec; }},
    {"s_or_not1_saveexec", [](u64 a, u64 exec) { return a | ~exec; }},
    {"s_and_not0_wrexec", [](u64 a, u64 exec) { return ~a & exec; }},
    {"s_and_not1_wrexec", [](u64 a, u64 exec) { return a & ~exec; }},
};

void addExecUpdate(Table& t, const ExecUpdate& update, unsigned bits) {
  bool savesOld = std::string_view(update.name).ends_with("saveexec");
  auto execute = [=](Wave& wave, const Instruction& instruction) {
    Operand exec{.kind = Operand::Kind::Scalar, .first = kExec, .count = bits / 32};
    u64 before = wave.read(exec), after = update.combine(wave.read(instruction.sources[0]), before) & lowBits(bits);
    wave.write(instruction.destinations[0], savesOld ? before : after);
    wave.write(exec, after);
    wave.scc = after != 0;
  };
  t.add(update.name + ("_b" + std::to_string(bits)), {Unit::Salu, 1, execute, WritesExec | WritesScc});
}

} // namespace

void addScalar(Table& table) {
  addArithmetic(table);
  addBitwise<u32>(table);
  addBitwise<u64>(table);
  for (const ExecUpdate& update : kExecUpdates)
    for (unsigned bits : {32, 64}) addExecUpdate(table, update, bits);
}

} // namespace burin::emulator
