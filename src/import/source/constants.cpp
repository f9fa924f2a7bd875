// Makes constants, each in its one form, so that text and bitcode of any release give the same IR.
#include "import/source/fold.h"
#include "import/source/typing.h"
#include "ir/hash.h"

#include <llvm/ADT/STLExtras.h>

#include <cstring>

namespace burin::source {
namespace {

using Kind = Constant::Kind;

uint32_t hashOf(const Constant& constant) {
  uint64_t hash = mixHash(mixHash(constant.type->id, static_cast<unsigned>(constant.kind)), constant.bits);
  if (!constant.bytes.empty()) hash = mixHash(hash, std::hash<std::string_view>()(constant.bytes));
  if (constant.expression && constant.expression->stated) hash = mixHash(hash, constant.expression->stated->id);
  for (const Ref member : constant.expression ? constant.expression->operands : constant.members)
    hash = mixHash(hash, member.index());
  return hash >> 32;
}

void requireData(const Type* type, const char* what) {
  if (!type->isData() && !type->is(Type::Kind::Token)) reject(spell(type) + " cannot be " + what);
}

} // namespace

bool Module::ByContents::isEqual(const Slot& a, const Slot& b) {
  if (!a.constant || !b.constant) return a.constant == b.constant && a.index == b.index;
  const auto contents = [](const Constant& each) {
    return std::tie(each.kind, each.type, each.bits, each.bytes, each.members);
  };
  const auto operation = [](const Instruction& each) {
    return std::tie(each.op, each.variant, each.flags, each.stated, each.operands);
  };
  if (a.hash != b.hash || contents(*a.constant) != contents(*b.constant)) return false;
  return !a.constant->expression || operation(*a.constant->expression) == operation(*b.constant->expression);
}

Ref Module::add(const Constant& constant) {
  budget.charge(sizeof constant);
  constants_.push_back(new (arena) Constant(constant));
  return {Ref::Kind::Constant, constantCount() - 1};
}

/// What the probe points to may be temporary: it is copied if the constant is new. Its bytes must last.
Ref Module::intern(const Constant& probe) {
  const uint32_t hash = hashOf(probe);
  if (const auto known = others_.find({&probe, 0, hash}); known != others_.end())
    return {Ref::Kind::Constant, known->index};
  Constant kept = probe;
  kept.members = copyTo(arena, probe.members);
  if (probe.expression) {
    auto* operation = new (arena) Instruction(*probe.expression);
    operation->operands = copyTo(arena, operation->operands);
    kept.expression = operation;
  }
  const Ref added = add(kept);
  others_.insert({constants_.back(), added.index(), hash});
  return added;
}

Ref Module::number(const Type* type, uint64_t bits) {
  bits &= lowMask(type->number);
  Ref& known = numbers_[{bits, type}];
  if (!known) known = add({.kind = Kind::Number, .type = type, .bits = bits});
  return known;
}

Ref Module::number(const Type* type, const llvm::APInt& bits) {
  if (bits.getActiveBits() <= 64) return number(type, bits.getZExtValue());
  const llvm::StringRef bytes(reinterpret_cast<const char*>(bits.getRawData()), (bits.getBitWidth() + 7) / 8);
  budget.charge(bytes.size());
  return intern({.kind = Kind::Wide, .type = type, .bytes = save(bytes)});
}

Ref Module::null(const Type* type) {
  requireData(type, "zero");
  return type->isNumber() ? number(type, 0) : intern({.kind = Kind::Null, .type = type});
}

Ref Module::undef(const Type* type) {
  requireData(type, "undefined");
  return intern({.kind = Kind::Undef, .type = type});
}

Ref Module::data(const Type* type, std::string_view bytes) {
  const uint64_t count = bytes.size() / (type->members[0]->number / 8);
  if (count != type->number) reject("a constant of " + llvm::Twine(count) + " elements is no " + spell(type));
  if (bytes.find_first_not_of('\0') == bytes.npos) return null(type);
  return intern({.kind = Kind::Data, .type = type, .bytes = bytes});
}

Ref Module::splat(const Type* type, Ref member) {
  const Constant& lane = (*this)[member];
  if (!type->isVector() || type->scalar != lane.type)
    reject("a splat of " + spell(lane.type) + " is no " + spell(type));
  if (lane.isZero()) return null(type);
  return lane.kind == Kind::Undef ? undef(type) : intern({.kind = Kind::Splat, .type = type, .members = member});
}

Ref Module::packAsData(const Type* type, Refs members) {
  const size_t stride = type->members[0]->number / 8;
  char* bytes = arena.Allocate<char>(members.size() * stride);
  for (size_t index = 0; index < members.size(); ++index)
    std::memcpy(bytes + index * stride, &(*this)[members[index]].bits, stride);
  return data(type, {bytes, members.size() * stride});
}

Ref Module::aggregate(const Type* type, Refs members) {
  if ((!type->isAggregate() && !type->is(Type::Kind::Vector)) || type->isOpaque ||
      type->memberCount() != members.size())
    reject("a constant of " + llvm::Twine(members.size()) + " elements is no " + spell(type));
  bool areZeros = true, areUndefined = true, areNumbers = true;
  for (size_t index = 0; index < members.size(); ++index) {
    const Constant& member = (*this)[members[index]];
    if (member.type != type->member(index))
      reject("element " + llvm::Twine(index) + " of " + spell(type) + " cannot be " + spell(member.type));
    areZeros &= member.isZero();
    areUndefined &= member.kind == Kind::Undef;
    areNumbers &= member.kind == Kind::Number;
  }
  if (areZeros) return null(type);
  if (areUndefined) return undef(type);
  if (areNumbers && holdsData(type)) return packAsData(type, members);
  if (type->isVector() && llvm::all_equal(members)) return splat(type, members[0]);
  return intern({.kind = Kind::Aggregate, .type = type, .members = members});
}

Ref Module::expression(Instruction operation) {
  checkTypes(*this, nullptr, operation);
  if (const Ref plainer = fold(*this, operation)) return plainer;
  if (operation.op != Opcode::Gep) operation.flags = 0;
  return intern({.kind = Kind::Expression, .type = operation.type, .expression = &operation});
}

Ref Module::assembly(const Type* pointer, std::string_view text, std::string_view constraints, bool hasSideEffects) {
  return intern({.kind = Kind::Assembly,
                 .type = pointer,
                 .bits = Constant::assemblyBits(text.size(), hasSideEffects),
                 .bytes = save(std::string(text).append(constraints))});
}

Ref Module::refused(const Type* type, std::string_view what) {
  return intern({.kind = Kind::Refused, .type = type, .bytes = what});
}

Ref Module::lane(Ref vector, uint64_t index) {
  const Constant& whole = (*this)[vector];
  switch (whole.kind) {
  case Kind::Null: return null(whole.type->scalar);
  case Kind::Undef: return undef(whole.type->scalar);
  case Kind::Splat: return whole.members[0];
  case Kind::Aggregate: return whole.members[index];
  default: return {};
  }
}

const Constant* Module::integerIn(Ref operand) {
  if (!operand.isConstant()) return nullptr;
  const Constant* constant = &(*this)[operand];
  if (constant->type->isVector() && (constant->kind == Kind::Null || constant->kind == Kind::Splat))
    constant = &(*this)[lane(operand, 0)];
  return constant->isInteger() ? constant : nullptr;
}

} // namespace burin::source
