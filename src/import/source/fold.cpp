// Works out the constant expressions that LLVM does as it reads. An initialiser has no later pass to do so, and typed
// pointers need many casts and offsets of zero that would hide the symbols behind them.
#include "import/source/fold.h"

#include "ir/type.h"

#include <llvm/ADT/STLExtras.h>

namespace burin::source {
namespace {

using Kind = Constant::Kind;
using llvm::APInt;

class Folder {
public:
  Folder(Module& module, const Instruction& operation)
      : module_(module), operation_(operation), type_(operation.type), first_(operation.operands[0]) {}

  Ref run() {
    const auto isZero = [&](Ref each) { return module_[each].isZero(); };
    switch (operation_.op) {
    case Opcode::Gep: {
      const bool changesNothing = typeOf(first_) == type_ && llvm::all_of(operation_.operands.drop_front(), isZero);
      return changesNothing ? first_ : Ref();
    }
    case Opcode::Bitcast: return bitcast();
    case Opcode::ExtractElement: return laneAt(first_, operation_.operands[1]);
    case Opcode::InsertElement: return byLanes([&](uint64_t lane) { return insertedLane(lane); });
    case Opcode::Shuffle: return byLanes([&](uint64_t lane) { return shuffledLane(lane); });
    case Opcode::Trunc:
    case Opcode::PtrToInt:
    case Opcode::IntToPtr:
    case Opcode::SpaceCast:
    case Opcode::Add:
    case Opcode::Sub:
    case Opcode::Xor: return type_->isVector() ? byLanes([&](uint64_t lane) { return inLane(lane); }) : scalar();
    default: return {};
    }
  }

private:
  const Type* typeOf(Ref constant) const { return module_[constant].type; }

  /// Within burin's limits. Anything larger is refused where it is used, and is not worth working out.
  static bool isModest(const Type* type) {
    return !type->is(Type::Kind::ScalableVector) && type->lanes() <= burin::Type::kMaxLanes &&
           type->scalar->number <= burin::Type::kMaxWidth;
  }

  /// Of a number, or of all the lanes of a vector, the first lowest. An undefined lane may be anything.
  std::optional<APInt> bitsOf(Ref constant) {
    const Constant& given = module_[constant];
    const Type* type = given.type;
    if (!type->scalar->isNumber() || !isModest(type)) return std::nullopt;
    module_.budget.charge(type->bits());
    APInt bits(type->bits(), 0);
    if (given.kind == Kind::Number) bits = given.bits;
    for (size_t byte = 0; given.kind == Kind::Wide && byte < given.bytes.size(); ++byte)
      bits.insertBits(static_cast<uint8_t>(given.bytes[byte]), 8 * byte,
                      std::min<uint64_t>(8, type->bits() - 8 * byte));
    if (given.isNumber() || given.kind == Kind::Null || given.kind == Kind::Undef) return bits;
    if (given.members.empty()) return std::nullopt;
    for (uint64_t lane = 0; lane < type->lanes(); ++lane) {
      const std::optional<APInt> own = bitsOf(module_.lane(constant, lane));
      if (!own) return std::nullopt;
      bits.insertBits(*own, lane * type->scalar->number);
    }
    return bits;
  }

  /// The vector of what `make` gives for each lane; none if it gives none for any.
  Ref byLanes(auto make) {
    if (!isModest(type_)) return {};
    module_.budget.charge(type_->lanes() * sizeof(Constant));
    llvm::SmallVector<Ref, 16> lanes;
    while (lanes.size() < type_->lanes())
      if (!lanes.emplace_back(make(lanes.size()))) return {};
    return module_.aggregate(type_, lanes);
  }

  Ref bitcast() {
    if (typeOf(first_) == type_) return first_;
    if (module_[first_].kind == Kind::Undef) return module_.undef(type_);
    const std::optional<APInt> bits = type_->scalar->isNumber() && isModest(type_) ? bitsOf(first_) : std::nullopt;
    if (!bits) return {};
    const unsigned width = type_->scalar->number;
    const auto part = [&](uint64_t lane) {
      return module_.number(type_->scalar, bits->extractBits(width, lane * width));
    };
    return type_->isVector() ? byLanes(part) : part(0);
  }

  Ref laneAt(Ref vector, Ref index) {
    if (!module_[index].isInteger()) return {};
    return module_[index].limited() < typeOf(vector)->lanes() ? module_.lane(vector, module_[index].bits)
                                                              : module_.undef(type_->scalar);
  }

  Ref insertedLane(uint64_t lane) {
    const Ref member = operation_.operands[1];
    const Constant& index = module_[operation_.operands[2]];
    if (!index.isInteger()) return {};
    return index.limited() == lane ? member : module_.lane(first_, lane);
  }

  Ref shuffledLane(uint64_t lane) {
    const Ref mask = operation_.operands[2];
    const Constant& chosen = module_[module_.lane(mask, lane)];
    if (chosen.kind != Kind::Number) return module_.undef(type_->scalar);
    const uint64_t lanes = typeOf(first_)->lanes();
    return module_.lane(operation_.operands[chosen.bits / lanes], chosen.bits % lanes);
  }

  /// The same operation on one lane of each operand.
  Ref inLane(uint64_t lane) {
    llvm::SmallVector<Ref, 2> operands;
    for (const Ref vector : operation_.operands)
      if (!operands.emplace_back(module_.lane(vector, lane))) return {};
    return module_.expression(Instruction{.op = operation_.op, .type = type_->scalar, .operands = operands});
  }

  /// A cast, whose one operand is both the first and the last, or an add, a sub or a xor.
  Ref scalar() {
    const Opcode op = operation_.op;
    const Ref last = operation_.operands.back();
    if (module_[first_].kind == Kind::Undef || module_[last].kind == Kind::Undef) return module_.undef(type_);
    if (op == Opcode::SpaceCast) return {}; // null is not zero in every space
    const bool isCast = operation_.operands.size() == 1;
    if (module_[last].isZero()) return isCast ? module_.null(type_) : first_;
    const std::optional<APInt> a = bitsOf(first_), b = bitsOf(last);
    if (!a || !b || op == Opcode::IntToPtr) return {};
    return module_.number(type_, op == Opcode::Trunc ? a->trunc(type_->number)
                                 : op == Opcode::Add ? *a + *b
                                 : op == Opcode::Sub ? *a - *b
                                                     : *a ^ *b);
  }

  Module& module_;
  const Instruction& operation_;
  const Type* type_;
  Ref first_;
};

} // namespace

Ref fold(Module& module, const Instruction& operation) { return Folder(module, operation).run(); }

} // namespace burin::source
