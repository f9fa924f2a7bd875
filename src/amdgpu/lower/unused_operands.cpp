// Some intrinsics ignore an operand, or the tail of one, as their other operands say. Taking it from the call lets the
// work behind it die. This needs no chip, and looks at no code unless the module declares such an intrinsic.
#include "amdgpu/intrinsic_names.h"
#include "amdgpu/lower/intrinsic_rows.h"
#include "amdgpu/passes.h"
#include "ir/builder.h"
#include "ir/rule_log.h"

#include <llvm/ADT/StringMap.h>

#include <algorithm>

namespace burin::amdgpu {
namespace {

struct Call {
  Builder& b;
  std::string name, intrinsic; // of the callee: with its types, and without
  llvm::SmallVector<Value, 12> in;
  bool isUndefined = false;

  uint64_t number(unsigned index) const { return b.function[in[index]].imm; }
  bool isUndef(Value value) const { return b.function.op(value) == Op::Undef; }
};

/// The arguments are the target, a mask of four channels, and the sources, of so many channels each.
template <unsigned kChannels>
void dropDisabledChannels(Call& call) {
  constexpr unsigned kFirstSource = 2, kSources = 4 / kChannels;
  const uint64_t enabled = call.number(1);
  for (unsigned i = 0; i < kSources; ++i) {
    Value& source = call.in[kFirstSource + i];
    if (!(enabled >> i * kChannels & lowMask(kChannels))) source = call.b.undef(call.b.type(source));
  }
}

/// Where an f8f6f4 product has its factors and their formats among its arguments.
struct FactorLayout {
  unsigned elements; // of a factor, in each lane
  unsigned a, formatOfA, b, formatOfB;
};
constexpr FactorLayout kMfma{.elements = 32, .a = 0, .formatOfA = 3, .b = 1, .formatOfB = 4};
constexpr FactorLayout kWmma{.elements = 64, .a = 1, .formatOfA = 0, .b = 3, .formatOfB = 2};

/// Cuts each factor to the dwords that its format fills. The name ends in the types of the two, and changes with them.
template <FactorLayout kLayout>
void narrowFactors(Call& call) {
  Builder& b = call.b;
  if (b.type(call.in[kLayout.a]).element() != kI32 || b.type(call.in[kLayout.b]).element() != kI32) return;
  const size_t lastType = call.name.rfind('.'), firstType = call.name.rfind('.', lastType - 1);
  call.name.resize(firstType);
  for (const auto& [factor, format] :
       {std::pair(kLayout.a, kLayout.formatOfA), std::pair(kLayout.b, kLayout.formatOfB)}) {
    Value& whole = call.in[factor];
    const unsigned count = narrowFormatBits(call.number(format)) * kLayout.elements / 32;
    if (count && count < b.type(whole).lanes()) {
      llvm::SmallVector<Value, 16> words;
      for (unsigned i = 0; i < count; ++i) words.push_back(b.extract(whole, i));
      whole = b.construct(b.type(whole).withLanes(count), words);
    }
    call.name += ".v" + std::to_string(b.type(whole).lanes()) + "i32";
  }
}

/// The arguments are four groups of a descriptor, and the cache policy.
void dropEmptyGroups(Call& call) {
  const auto isEmpty = [&](Value group) { return call.isUndef(group) || call.b.function.isConst(group, 0); };
  if (call.in.size() != 5 || !isEmpty(call.in[2]) || !isEmpty(call.in[3])) return;
  call.in.erase(call.in.begin() + 2, call.in.begin() + 4);
  call.name += ".d2"; // the form with two groups
  call.intrinsic = call.name;
}

void passOnUndef(Call& call) {
  call.isUndefined = std::ranges::all_of(call.in, [&](Value operand) { return call.isUndef(operand); });
}

struct Row {
  std::string_view name;
  const char* title; // for --explain
  void (*fold)(Call&);
};

constexpr Row kRows[] = {
    {"exp.compr", "fold disabled_channels", dropDisabledChannels<2>},
    {"exp", "fold disabled_channels", dropDisabledChannels<1>},
    {"exp.row", "fold disabled_channels", dropDisabledChannels<1>},
    {"mfma.scale.f32.16x16x128.f8f6f4", "fold narrow_factors", narrowFactors<kMfma>},
    {"mfma.scale.f32.32x32x64.f8f6f4", "fold narrow_factors", narrowFactors<kMfma>},
    {"wmma.f32.16x16x128.f8f6f4", "fold narrow_factors", narrowFactors<kWmma>},
    {"wmma.scale.f32.16x16x128.f8f6f4", "fold narrow_factors", narrowFactors<kWmma>},
    {"wmma.scale16.f32.16x16x128.f8f6f4", "fold narrow_factors", narrowFactors<kWmma>},
    {"tensor.load.to.lds", "fold two_groups", dropEmptyGroups},
    {"tensor.store.from.lds", "fold two_groups", dropEmptyGroups},
    {"prng.b32", "fold call_of_undef", passOnUndef},
    {"cvt.pknorm.i16", "fold call_of_undef", passOnUndef},
    {"cvt.pknorm.u16", "fold call_of_undef", passOnUndef},
    {"cvt.pk.i16", "fold call_of_undef", passOnUndef},
    {"cvt.pk.u16", "fold call_of_undef", passOnUndef},
};

const Row* findRow(const Function& declaration) {
  const Row* row = std::ranges::find(kRows, amdIntrinsic(declaration), &Row::name);
  return row == std::end(kRows) ? nullptr : row;
}

class Folder {
public:
  explicit Folder(Module& module) : module_(module) {
    for (const Function& function : module.functions) rows_.push_back(findRow(function));
  }

  void run() {
    if (std::ranges::count(rows_, nullptr) == std::ssize(rows_)) return;
    std::vector<FunctionId> callers; // once for each call
    for (FunctionId id = 0; id < rows_.size(); ++id) {
      const Function& f = module_.functions[id];
      ids_[f.name] = id;
      for (const Block& block : f.blocks)
        for (const Value value : block.insts)
          if (rowOf(f[value])) callers.push_back(id);
    }
    // A sweep holds on to its function while declarations are added.
    module_.functions.reserve(rows_.size() + callers.size());
    callers.erase(std::ranges::unique(callers).begin(), callers.end());
    for (const FunctionId id : callers)
      rewrite(module_, module_.functions[id], nullptr,
              [&](Builder& b, Value old, const Inst& inst) { return rowOf(inst) ? fold(b, old, inst) : kNoValue; });
  }

private:
  const Row* rowOf(const Inst& inst) const { return inst.op == Op::Call ? rows_[inst.imm] : nullptr; }

  Value fold(Builder& b, Value old, const Inst& inst) {
    const Function& like = module_.functions[inst.imm];
    const Values given = b.function.operands(old);
    Call call{b, like.name, like.attributes.intrinsic, {given.begin(), given.end()}};
    rowOf(inst)->fold(call);
    if (!call.isUndefined && std::ranges::equal(call.in, b.function.operands(old))) return kNoValue;
    noteFold(b, rowOf(inst)->title, inst);
    if (call.isUndefined) return b.undef(inst.type);
    const Value made = b.make(Op::Call, inst.type, call.in, inst.flags, declare(call, like));
    return inst.type.isVoid() ? Builder::kErased : made;
  }

  FunctionId declare(const Call& call, Function declaration) {
    declaration.name = call.name;
    declaration.attributes.intrinsic = call.intrinsic;
    const auto [entry, isNew] = ids_.try_emplace(declaration.name, module_.functions.size());
    if (!isNew) return entry->second;
    declaration.params.clear();
    for (const Value operand : call.in) declaration.params.push_back({call.b.type(operand)});
    module_.functions.push_back(std::move(declaration));
    return entry->second;
  }

  Module& module_;
  std::vector<const Row*> rows_; // of each function that there was at first
  llvm::StringMap<FunctionId> ids_;
};

} // namespace

void dropUnusedOperands(Context& context) { Folder(context.module).run(); }

} // namespace burin::amdgpu
