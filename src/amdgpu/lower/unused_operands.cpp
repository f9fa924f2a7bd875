// Some intrinsics ignore an operand, or the tail of one, as their other operands say. Taking it from the call lets the
// work behind it die. This needs no chip, and looks at no code unless the module declares such an intrinsic.
#include "amdgpu/intrinsic_names.h"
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
  for (unsigned source = 0; source * kChannels < 4; ++source)
    if (!(call.number(1) >> source * kChannels & lowMask(kChannels)))
      call.in[2 + source] = call.b.undef(call.b.type(call.in[2 + source]));
}

/// Formats 0 and 1 have 8 bits, 2 and 3 have 6, and 4 has 4. The names end in the types of the two factors.
template <unsigned kWordsPerBit, unsigned kA, unsigned kFormatOfA, unsigned kB, unsigned kFormatOfB>
void narrowFactors(Call& call) {
  constexpr unsigned kBits[] = {8, 8, 6, 6, 4};
  Builder& b = call.b;
  if (b.type(call.in[kA]).element() != kI32 || b.type(call.in[kB]).element() != kI32) return;
  call.name.resize(call.name.rfind('.', call.name.rfind('.') - 1));
  for (const auto& [factor, format] : {std::pair(kA, kFormatOfA), std::pair(kB, kFormatOfB)}) {
    Value& whole = call.in[factor];
    const unsigned count = call.number(format) < std::size(kBits) ? kBits[call.number(format)] * kWordsPerBit : ~0U;
    if (count < b.type(whole).lanes()) {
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
  call.intrinsic = call.name += ".d2";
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
    {"mfma.scale.f32.16x16x128.f8f6f4", "fold narrow_factors", narrowFactors<1, 0, 3, 1, 4>},
    {"mfma.scale.f32.32x32x64.f8f6f4", "fold narrow_factors", narrowFactors<1, 0, 3, 1, 4>},
    {"wmma.f32.16x16x128.f8f6f4", "fold narrow_factors", narrowFactors<2, 1, 0, 3, 2>},
    {"wmma.scale.f32.16x16x128.f8f6f4", "fold narrow_factors", narrowFactors<2, 1, 0, 3, 2>},
    {"wmma.scale16.f32.16x16x128.f8f6f4", "fold narrow_factors", narrowFactors<2, 1, 0, 3, 2>},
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
