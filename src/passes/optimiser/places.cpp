#include "passes/optimiser/places.h"

#include "ir/own_operations.h"
#include "passes/gep_offset.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

namespace burin {
namespace {

/// How many operations of an index are looked through.
constexpr unsigned kMaxIndexSteps = 6;
/// Past so many sweeps, what comes round a loop is taken to point anywhere.
constexpr unsigned kMaxObjectSweeps = 4;

bool isScalarPointer(Type type) { return type.isPointer() && !type.isVector(); }

/// The operands that a pointer is derived from.
Values sourcesOf(const Function& function, const Inst& inst) {
  const Values operands = function.operands(inst);
  switch (inst.op) {
  case Op::Gep:
  case Op::SpaceCast: return operands.first(1);
  case Op::Select: return operands.subspan(1);
  case Op::Phi: return operands;
  default: return {};
  }
}

/// An alias, and LDS that is dynamic or already laid out, may overlap other variables.
bool standsAlone(const Module& module, const Global& global) {
  return !global.type.isVoid() && module.types.allocSize(global.type) != 0 && global.address == Global::kAnyAddress;
}

} // namespace

std::vector<Value> findObjects(const Module& module, const Function& function) {
  constexpr Value kUnseen = ~0U; // no source has told it yet, so it agrees with any object
  std::vector<Value> objects(function.size(), kNoValue), derived;
  bool hasPhis = false; // without any, one sweep settles all
  for (Value value = 1; value < function.size(); ++value) {
    const Inst& inst = function[value];
    if (isScalarPointer(inst.type) && (inst.op != Op::GlobalAddress || standsAlone(module, module.globals[inst.imm])))
      objects[value] = inst.op == Op::Undef || !sourcesOf(function, inst).empty() ? kUnseen : value;
  }
  for (const Block& block : function.blocks) {
    for (const Value value : block.insts) {
      if (objects[value] != kUnseen) continue;
      derived.push_back(value);
      hasPhis |= function.op(value) == Op::Phi;
    }
  }
  bool changed = true;
  for (unsigned sweep = 0; changed; ++sweep) {
    changed = false;
    for (const Value value : derived) {
      Value met = sweep >= kMaxObjectSweeps && function.op(value) == Op::Phi ? kNoValue : objects[value];
      for (const Value source : sourcesOf(function, function[value]))
        if (objects[source] != kUnseen) met = met == kUnseen || met == objects[source] ? objects[source] : kNoValue;
      changed |= std::exchange(objects[value], met) != met && hasPhis;
    }
  }
  std::ranges::replace(objects, kUnseen, kNoValue);
  return objects;
}

std::vector<bool> inferParameterUses(Function& function, std::span<const Value> objects) {
  std::vector<bool> isWritten(function.params.size()), isHandedOn(isWritten);
  for (const Block& block : function.blocks) {
    for (const Value value : block.insts) {
      const Inst& inst = function[value];
      const Values operands = function.operands(inst);
      for (unsigned position = 0; position < operands.size(); ++position) {
        const Value object = objects[operands[position]];
        if (function.op(object) != Op::Param || objects[value] == object || is(inst.op, trait::Compare)) continue;
        const bool isAddress = is(inst.op, trait::Accesses) && position < (inst.copiesMemory() ? 2U : 1U);
        const size_t index = function[object].imm;
        if (!isAddress)
          isHandedOn[index] = true;
        else if (!inst.access().isPlain() || (position == 0 && inst.op != Op::Load))
          isWritten[index] = true;
      }
    }
  }
  std::vector<bool> isOnlyRead;
  for (Parameter& param : function.params) {
    const size_t index = isOnlyRead.size();
    param.noCapture |= isScalarPointer(param.type) && !isHandedOn[index];
    isOnlyRead.push_back(param.readOnly || (!isHandedOn[index] && !isWritten[index]));
  }
  return isOnlyRead;
}

bool Place::covers(const Place& other) const {
  const Footprint &a = footprint, &b = other.footprint;
  return a.base == b.base && a.offset <= b.offset && int64_t{b.offset} + b.bytes <= int64_t{a.offset} + a.bytes;
}

/// Takes each pointer apart into an anchor, scaled indices and a constant.
class MemoryUses::AddressReader {
public:
  AddressReader(const Module& module, const Function& function, std::span<const Value> objects)
      : types_(module.types), f_(function), objects_(objects), homes_(function.locateValues()), rows_(function.size()) {
  }

  void read(Value pointer) {
    const Inst& inst = f_[pointer];
    if ((inst.op != Op::Gep && inst.op != Op::SpaceCast) || inst.type.isVector()) return;
    Place place = placeOf(f_.operand(pointer, 0));
    if (inst.op == Op::Gep) {
      const unsigned width = types_.offsetType(inst.type.space()).width();
      uint64_t offset = place.footprint.offset;
      const uint64_t fixed = walkIndices(types_, f_, inst, [&](Value index, uint64_t stride) {
        offset += addIndex(place, {index, Op::SExt, stride}, width);
      });
      const int64_t total = signExtend(offset + fixed, width);
      if (!llvm::isInt<Footprint::kNearBits>(total)) return;
      place.footprint.offset = static_cast<int32_t>(total);
    }
    places_.push_back(place);
    rows_[pointer] = places_.size();
  }

  Place placeOf(Value pointer) const {
    if (rows_[pointer]) return places_[rows_[pointer] - 1];
    return {.footprint = {.base = pointer, .anchor = pointer, .restMaximum = 0, .restZeros = Footprint::kAllZeros},
            .object = objects_[pointer],
            .settled = homeOf(pointer)};
  }

private:
  struct Term {
    Value index;
    Op extension; // how the index gets the width of an offset
    uint64_t stride;
  };

  BlockId homeOf(Value value) const { return homes_[value] == kNoBlock ? 0 : homes_[value]; }

  /// Looks through one operation of the index, unless it may wrap. Adds to `constant` what that takes out of it.
  bool peel(Term& term, unsigned width, uint64_t& constant) const {
    const Inst& inst = f_[term.index];
    if (inst.type.width() > 64) return false;
    const bool wrapsAlike = inst.type.width() >= width; // as the offset does, so wrapping changes nothing
    const bool isSigned = term.extension == Op::SExt;
    if (inst.op == Op::ZExt || (inst.op == Op::SExt && (isSigned || wrapsAlike))) {
      term = {inst.in[0], inst.op, term.stride};
      return true;
    }
    const bool isSum = inst.op == Op::Add || (inst.op == Op::Or && inst.has(flag::Disjoint));
    if ((!isSum && inst.op != Op::Mul && inst.op != Op::Shl) || !f_.isConst(inst.in[1])) return false;
    if (inst.op != Op::Or && !wrapsAlike && !inst.has(isSigned ? flag::NoSignedWrap : flag::NoUnsignedWrap))
      return false;
    const uint64_t operand = isSigned ? f_.signedConst(inst.in[1]) : f_[inst.in[1]].imm;
    if (isSum)
      constant += operand * term.stride;
    else
      term.stride *= inst.op == Op::Mul ? operand : uint64_t{1} << operand % 64;
    term.index = inst.in[0];
    return true;
  }

  /// Gives the constant that was in the index.
  uint64_t addIndex(Place& place, Term term, unsigned width) {
    uint64_t constant = 0;
    for (unsigned step = 0; step < kMaxIndexSteps && peel(term, width, constant);) ++step;
    Footprint& footprint = place.footprint;
    // Each different sum of a base and a term gets a number of its own, above those of all values.
    const unsigned widthAndSign = width * 2 + (term.extension == Op::SExt);
    const std::tuple key(footprint.base, term.index, widthAndSign, term.stride);
    footprint.base = bases_.try_emplace(key, f_.size() + bases_.size()).first->second;
    footprint.restZeros = std::min<unsigned>(footprint.restZeros, std::countr_zero(term.stride));
    footprint.restMaximum = Footprint::kUnbounded;
    place.settled = std::max(place.settled, homeOf(term.index));
    return constant;
  }

  const TypeTable& types_;
  const Function& f_;
  std::span<const Value> objects_;
  std::vector<BlockId> homes_;
  std::vector<uint32_t> rows_; // of each value in `places_`, from 1
  std::vector<Place> places_;
  llvm::DenseMap<std::tuple<Value, Value, unsigned, uint64_t>, Value> bases_;
};

MemoryUses::MemoryUses(const Module& module, const Function& function, std::span<const Value> objects)
    : module_(module), f_(function), spaces_(module.target.spaces) {
  AddressReader addresses(module, function, objects);
  for (const Block& block : function.blocks) {
    starts_.push_back(touches_.size());
    for (const Value value : block.insts) {
      if (is(function.op(value), trait::Reads) || is(function.op(value), trait::Writes))
        addTouches(value, addresses);
      else
        addresses.read(value);
    }
  }
  starts_.push_back(touches_.size());
}

void MemoryUses::addTouches(Value value, const AddressReader& addresses) {
  const Inst& inst = f_[value];
  const Place anywhere{.space = static_cast<uint8_t>(spaces_.generic)};
  if (inst.op == Op::Assume || inst.op == Op::Renew) return;
  if (is(inst.op, trait::Barrier)) return touches_.push_back({.value = value, .acquires = true, .releases = true});
  if (!is(inst.op, trait::Accesses) || !isScalarPointer(f_.type(inst.in[0]))) {
    const FunctionAttributes* callee = inst.op == Op::Call ? &module_.functions[inst.imm].attributes : nullptr;
    // A call with no result may be a barrier that burin does not know, even if it claims not to write.
    const bool orders = !callee || callee->writesMemory || inst.type.isVoid();
    if (orders || callee->readsMemory)
      touches_.push_back({.value = value, .place = anywhere, .reads = true, .writes = orders});
    return;
  }

  const Access access = inst.access();
  const auto add = [&](unsigned position, uint64_t bytes, bool reads, bool writes) {
    Place place = addresses.placeOf(inst.in[position]);
    const bool isNear = llvm::isUInt<Footprint::kNearBits>(bytes);
    place.footprint.bytes = isNear ? bytes : Footprint::kUnbounded;
    place.space = std::min(f_.type(inst.in[position]).space(), unsigned{UINT8_MAX});
    place.aliasType = access.aliasType;
    place.scopes = f_.aliasScopes[access.aliasScopes];
    const bool isAtomic = access.ordering != Ordering::None;
    touches_.push_back({.value = value,
                        .place = place,
                        .isPlain = (inst.op == Op::Load || inst.op == Op::Store) && access.isPlain() && isNear && bytes,
                        .reads = reads,
                        .writes = writes,
                        .acquires = isAtomic || (access.isVolatile && reads),
                        .releases = isAtomic || (access.isVolatile && writes)});
  };
  if (inst.copiesOrFillsMemory()) {
    const uint64_t bytes = f_.isConst(inst.in[2]) ? f_[inst.in[2]].imm : Footprint::kUnbounded;
    if (inst.copiesMemory()) add(1, bytes, /*reads=*/true, /*writes=*/false);
    add(0, bytes, /*reads=*/false, /*writes=*/true);
  } else {
    add(0, module_.types.storeSize(f_.accessedType(inst)), /*reads=*/inst.op != Op::Store,
        /*writes=*/inst.op != Op::Load);
  }
}

bool MemoryUses::areDistinctObjects(Value a, Value b) const {
  if (!a || !b || a == b) return false;
  const auto parameter = [&](Value value) { return f_.op(value) == Op::Param ? &f_.params[f_[value].imm] : nullptr; };
  const auto isVariable = [&](Value value) { return f_.op(value) == Op::Alloca || f_.op(value) == Op::GlobalAddress; };
  const auto excludes = [&](Value own, Value other) {
    const Parameter* param = parameter(own);
    if (param && param->noAlias)
      return parameter(other) || isVariable(other) || (param->noCapture && f_.op(other) == Op::Load);
    return f_.op(own) == Op::Alloca && (parameter(other) || isVariable(other));
  };
  if (f_.op(a) == Op::GlobalAddress && f_.op(b) == Op::GlobalAddress) return f_[a].imm != f_[b].imm;
  return excludes(a, b) || excludes(b, a);
}

/// Two types of one tree are distinct unless one is above the other, as `char` is above all of C's.
bool MemoryUses::areDistinctTypes(uint8_t a, uint8_t b) const {
  const std::vector<uint32_t>& parents = module_.aliasTypes;
  uint32_t x = a, y = b;
  while (x != y) { // climbs to their common ancestor; a parent is an earlier row
    uint32_t& later = x > y ? x : y;
    later = parents[later];
  }
  return x != 0 && x != a && x != b;
}

bool MemoryUses::mayOverlap(const Place& a, const Place& b) const {
  if (!spaces_.mayOverlap(a.space, b.space)) return false;
  const bool shareAnchor = a.footprint.anchor && a.footprint.anchor == b.footprint.anchor;
  if (shareAnchor && !burin::mayOverlap(a.footprint, b.footprint)) return false;
  if (shareAnchor && a.footprint.base == b.footprint.base) return true;
  // Types do not count where it is plain that two places lie in one object: kernels pun them all the time.
  const bool shareObject = shareAnchor || (a.object && a.object == b.object);
  if (!shareObject && (areDistinctObjects(a.object, b.object) || areDistinctTypes(a.aliasType, b.aliasType)))
    return false;
  return !(a.scopes.within & b.scopes.apartFrom) && !(b.scopes.within & a.scopes.apartFrom);
}

bool MemoryUses::mayChange(const Touch& touch, const Place& place) const {
  if (place.space == spaces_.constant) return false;
  return (touch.acquires && place.space != spaces_.stack) || (touch.writes && mayOverlap(touch.place, place));
}

bool MemoryUses::mayObserve(const Touch& touch, const Place& place) const {
  return (touch.releases && place.space != spaces_.stack) || (touch.reads && mayOverlap(touch.place, place));
}

bool isHarmlessLoad(const Module& module, const Function& function, const Inst& inst) {
  if (inst.op != Op::Load || !inst.access().isPlain() || !inst.access().invariant) return false;
  const auto [pointer, offset] = constantOffsetOf(module.types, function, inst.in[0]);
  const Inst* base = &function[pointer];
  uint64_t size = function.ownOperations ? function.ownOperations->readableBytes(module, base->op) : 0;
  if (base->op == Op::Param && function.params[base->imm].passing == Parameter::Passing::ByRef)
    size = module.types.allocSize(function.params[base->imm].pointee);
  return offset < size && module.types.storeSize(inst.type) <= size - offset;
}

} // namespace burin
