// The table knows each instruction by gfx11's name, where that has one. These are the other families' names.
#include "isa/table.h"

namespace burin::emulator {
namespace {

/// Each row that matches a part of the name replaces it, in this order. The name ends with a dot meanwhile.
using Respelling = std::pair<std::string_view, std::string_view>;

constexpr Respelling kBeforeGfx11[] = {
    // Memory.
    {"ds_read2st64", "ds_load_2addr_stride64"},
    {"ds_write2st64", "ds_store_2addr_stride64"},
    {"ds_read2", "ds_load_2addr"},
    {"ds_write2", "ds_store_2addr"},
    {"ds_read", "ds_load"},
    {"ds_write", "ds_store"},
    {"ds_wrxchg", "ds_storexchg"},
    {"ds_cmpst", "ds_cmpstore"},
    {"format_d16", "d16_format"},
    {"dwordx16", "b512"},
    {"dwordx8", "b256"},
    {"dwordx4", "b128"},
    {"dwordx3", "b96"},
    {"dwordx2", "b64"},
    {"dword", "b32"},
    {"_ubyte_d16_hi", "_d16_hi_u8"},
    {"_sbyte_d16_hi", "_d16_hi_i8"},
    {"_byte_d16_hi", "_d16_hi_b8"},
    {"_short_d16_hi", "_d16_hi_b16"},
    {"_ubyte_d16", "_d16_u8"},
    {"_sbyte_d16", "_d16_i8"},
    {"_short_d16", "_d16_b16"},
    {"_ubyte.", "_u8."},
    {"_sbyte.", "_i8."},
    {"_byte.", "_b8."},
    {"_ushort.", "_u16."},
    {"_sshort.", "_i16."},
    {"_short.", "_b16."},
    // The scalar unit.
    {"andn1", "and_not0"},
    {"andn2", "and_not1"},
    {"orn1", "or_not0"},
    {"orn2", "or_not1"},
    {"s_ff1", "s_ctz"},
    {"s_flbit_i32_b", "s_clz_i32_u"},
    {"s_flbit", "s_cls"},
    {"s_inst_prefetch", "s_set_inst_prefetch_distance"},
    // The vector unit.
    {"v_add_u", "v_add_nc_u"},
    {"v_add_i", "v_add_nc_i"},
    {"v_sub_u", "v_sub_nc_u"},
    {"v_sub_i", "v_sub_nc_i"},
    {"v_subrev_u", "v_subrev_nc_u"},
    {"v_addc_co", "v_add_co_ci"},
    {"v_subb_co", "v_sub_co_ci"},
    {"v_subbrev_co", "v_subrev_co_ci"},
    {"v_ffbh_i32", "v_cls_i32"},
    {"v_ffbh", "v_clz_i32"},
    {"v_ffbl", "v_ctz_i32"},
    {"_tru_", "_t_"},
    {"_flr_", "_floor_"},
    {"_rpi_", "_nearest_"},
    {"pknorm", "pk_norm"},
    {"pkrtz", "pk_rtz"},
    {"_legacy_f32", "_dx9_zero_f32"},
    {"v_dot2c_f32_f16", "v_dot2acc_f32_f16"},
    {"_legacy_f16", "_f16"},
    {"v_mad_legacy", "v_mad"},
};

constexpr Respelling kGfx12[] = {
    {"_num_", "_"},
    {"s_add_co_ci", "s_addc"},
    {"s_sub_co_ci", "s_subb"},
    {"s_add_co", "s_add"},
    {"s_sub_co", "s_sub"},
    {"s_addk_co", "s_addk"},
    {"v_mad_co", "v_mad"},
    {"export", "exp"},
    {"s_wait_alu", "s_waitcnt_depctr"},
    {"atomic_sub_clamp", "atomic_csub"},
};

/// Before gfx11 most atomics have no type: "global_atomic_smin_x2" is "global_atomic_min_i64". Those of images never
/// do.
void typeAtomic(std::string& name) {
  constexpr std::string_view kMark = "_atomic_";
  size_t start = name.find(kMark);
  if (start == name.npos || name.starts_with("image")) return;
  start += kMark.size();
  bool wide = name.ends_with("_x2");
  std::string operation = name.substr(start, name.size() - start - (wide ? 3 : 0));
  if (operation.find('_') != operation.npos) return;
  bool isBitwise = operation.ends_with("swap") || operation.ends_with("or") || operation == "and";
  std::string type = isBitwise ? "_b" : operation.starts_with("sm") ? "_i" : "_u";
  if (operation.starts_with('f')) type = "_f";
  if (type == "_f" || operation.ends_with("min") || operation.ends_with("max")) operation.erase(0, 1);
  name.replace(start, name.npos, operation + type + (wide ? "64" : "32"));
}

} // namespace

std::string tableName(std::string_view printed, const Chip& chip) {
  std::string name(printed);
  if (chip.isGfx11()) return name;
  if (chip.isBeforeGfx11()) typeAtomic(name);
  name += '.';
  for (auto [from, to] : chip.isBeforeGfx11() ? std::span<const Respelling>(kBeforeGfx11) : kGfx12)
    if (size_t at = name.find(from); at != name.npos) name.replace(at, from.size(), to);
  name.pop_back();
  bool hasFp8 = name.find("_fp8") != name.npos || name.find("_bf8") != name.npos;
  return chip.finiteFp8 && hasFp8 ? name + kFiniteSuffix : name;
}

} // namespace burin::emulator
