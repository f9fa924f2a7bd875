// An offset stays a sum of the indices that made it, so that they can index arrays again. Where pointers meet, all that
// is kept is a step that their offsets share, and the pointer counts in those steps. Loops are swept until that and the
// sets of roots stand still.
#include "spirv/shader/places.h"

#include "passes/gep_offset.h"
#include "spirv/types.h"

#include <llvm/ADT/SmallSet.h>

#include <numeric>

namespace burin::spirv::shader {
namespace {

/// An offset with more terms is added up.
constexpr size_t kMaxTerms = 4;
/// Each access is written once for each root that it may have.
constexpr size_t kMaxRoots = 64;
/// How many integer operations are searched for the `ptrtoint` behind an `inttoptr`.
constexpr size_t kMaxSearched = 64;

bool chooses(const Inst& inst) { return inst.op == Op::Phi || inst.op == Op::Select; }

/// Whether an address in an operand may still be whole in the result.
bool passesAddressOn(const Inst& inst) {
  return chooses(inst) || inst.op == Op::Freeze || info(inst.op).signature.starts_with("I:I");
}

/// Whether one of `steps` chooses between an integer that comes from a pointer and one whose origin was not traced.
/// That may be an address too, such as one that was cut in halves and joined again.
bool choosesUntraced(const Function& function, std::span<const Value> steps) {
  llvm::SmallSet<Value, 8> addresses;
  const auto isAddress = [&](Value value) { return function.op(value) == Op::PtrToInt || addresses.contains(value); };
  for (bool grew = true; std::exchange(grew, false);)
    for (const Value step : steps)
      if (llvm::any_of(function.operands(step), isAddress)) grew |= addresses.insert(step).second;
  const auto isUntraced = [&](Value operand) {
    return !isAddress(operand) && !is(function.op(operand), trait::Constant) && !function.type(operand).isBool();
  };
  return llvm::any_of(steps, [&](Value step) {
    return chooses(function[step]) && isAddress(step) && llvm::any_of(function.operands(step), isUntraced);
  });
}
/// Offsets have 32 bits, so larger steps are alike.
constexpr unsigned kOffsetBits = 32;

/// Gives whether any root was new. The list stops at one past kMaxRoots, which is enough to refuse it.
bool unite(llvm::SmallVectorImpl<RootId>& roots, std::span<const RootId> more) {
  const size_t before = roots.size();
  for (const RootId root : more) {
    auto* at = std::ranges::lower_bound(roots, root);
    if ((at == roots.end() || *at != root) && roots.size() <= kMaxRoots) roots.insert(at, root);
  }
  return roots.size() != before;
}

/// Any offset that leaves the same remainder by `step` as `offset` does. The pointer `counter` counts the steps.
Sum countedIn(Value counter, uint64_t step, int64_t offset) {
  if (step == 0) return {offset};
  return {floorRemainder(offset, step), {{counter, static_cast<int64_t>(step)}}};
}

} // namespace

RootId Roots::ofSlot(const Function& function, Value slot) {
  const Type type = function[slot].slot().type;
  const uint64_t size = context_.module.types.allocSize(type);
  if (size > kMaxVariableBytes) context_.refuse(function, slot, "the variable is past the limit of 2 GiB");
  all_.push_back({.space = kStackSpace, .slot = slot, .shape = loose_.of(type), .size = std::max<uint64_t>(size, 1)});
  return all_.size() - 1;
}

RootId Roots::ofGlobal(const Function& user, GlobalId id) {
  const auto [entry, isNew] = byGlobal_.try_emplace(id, all_.size());
  if (!isNew) return entry->second;
  const Global& global = context_.module.globals[id];
  Root& root = all_.emplace_back(Root{.space = global.space, .global = id});
  const bool isResource =
      findDecoration(global, Decoration::Binding) && !global.initializer && global.type.isCompound();
  if (isResource)
    describeResource(user, global, root);
  else
    describeVariable(user, global, root);
  return entry->second;
}

void Roots::describeResource(const Function& user, const Global& global, Root& root) {
  const TypeTable& types = context_.module.types;
  root.handle = global.type.kind() == TypeKind::Array ? types.memberType(global.type, 0) : global.type;
  if (isImage(types, root.handle)) {
    root.isWritable = isStorageImage(types, root.handle);
    return;
  }
  if (!isBuffer(types, root.handle)) return describeVariable(user, global, root);
  const Type contents = types[root.handle].members[0];
  root.isWritable = root.space == kStorageSpace && types[root.handle].numbers[kBufferWritable];
  const bool isBytes = contents.kind() == TypeKind::Array && types.memberType(contents, 0) == kI8;
  // A byte-address buffer has no shape: it is only words.
  if (!isBytes) root.shape = explicit_.ofBlock(contents, /*mayBeOpenEnded=*/root.space == kStorageSpace);
  if (root.space == kStorageSpace) return;
  const bool hasLayout = contents.kind() == TypeKind::Opaque && !types[contents].numbers.empty();
  root.size = hasLayout ? types[contents].numbers[0] : types.allocSize(contents); // a spirv.Layout states it first
  if (root.size == 0 || root.size > kMaxVariableBytes)
    context_.refuse(user, kNoValue, "the constant buffer " + global.name + " needs a fixed size, below 2 GiB");
}

void Roots::describeVariable(const Function& user, const Global& global, Root& root) {
  const Module& module = context_.module;
  const auto refuse = [&](const std::string& cause, std::string mend = {}) {
    context_.refuse(user, kNoValue, "the variable @" + global.name + cause, std::move(mend));
  };
  Type type = global.type;
  if (type.kind() == TypeKind::Opaque && module.types[type].name == "spirv.PushConstant" &&
      module.types[type].members.size() == 1)
    type = module.types[type].members[0];
  root.size = module.types.allocSize(type);
  root.handle = kVoid;
  if (root.size == 0 || root.size > kMaxVariableBytes) return refuse(" needs a fixed size, below 2 GiB");
  root.shape = global.space == kPushSpace ? explicit_.ofBlock(type, /*mayBeOpenEnded=*/false) : loose_.of(type);
  root.isWritable = global.space != kPushSpace && !global.isConstant;
  if (global.space == kPushSpace) return;
  if (global.space == kSharedSpace && !global.isConstant) {
    const Inst& initial = module.initializers[global.initializer];
    if (global.initializer && initial.op != Op::Undef && !module.initializers.isConst(global.initializer, 0))
      refuse(" is group-shared, which can start as zero but as nothing else", "fill it when the shader runs");
    return;
  }
  root.space = kStaticSpace;
  if (!global.initializer)
    refuse(global.space == kUniformSpace ? " belongs to no constant buffer with a binding"
                                         : " is declared but not defined");
  else if (global.space != kStackSpace && global.space != kStaticSpace && !global.isConstant)
    refuse(" is in address space " + std::to_string(global.space) + ", where a shader has no variables",
           "use a buffer, or address space 3 (group-shared) or 10 (static)");
}

Places::Places(Context& context, Roots& roots, const Function& function)
    : context_(context), types_(context.module.types), roots_(roots), function_(function),
      known_(computeKnownBits(function)), indices_(function.size()) {
  const auto sweep = [&] {
    changed_ = false;
    for (const Block& block : function.blocks)
      for (const Value value : block.insts) visit(value);
  };
  do sweep();
  while (changed_ && looksAhead_);
  isLastRound_ = true;
  if (looksAhead_) sweep();
}

uint64_t Places::alignment(const Sum& offset, uint64_t stated) {
  // Clang overstates it for members of constant buffers, so the promise counts only where the offset leaves room.
  const uint64_t step = Sum{0, offset.terms}.alignment(); // that of the run-time part
  return offset.alignment() < step ? offset.alignment() : std::max(step, stated);
}

void Places::set(Value value, Place place) {
  if (!isKnown(value)) {
    indices_[value] = places_.size();
    places_.push_back(std::move(place));
    changed_ = true;
  } else if (Place& old = places_[indices_[value]]; old != place) {
    old = std::move(place);
    changed_ = true;
  }
}

void Places::refuse(Value value, std::string_view origin) {
  context_.refuse(function_, value,
                  "a pointer " + std::string(origin) + " has no known root, which logical addressing needs",
                  "derive it from a variable or a resource, or use an index in its place");
}

void Places::visit(Value value) {
  const Inst& inst = function_[value];
  const Values operands = function_.operands(inst);
  for (const Value operand : operands)
    if (!isKnown(operand) && is(function_.op(operand), trait::Leaf) && isAddress(function_.type(operand)))
      set(operand, ofLeaf(operand));
  if (inst.op == Op::Store && isAddress(function_.type(inst.in[1])))
    changed_ |= unite(stored_, (*this)[inst.in[1]].roots);
  if (!isAddress(inst.type)) return;
  switch (inst.op) {
  case Op::Alloca:
    if (!isKnown(value)) set(value, {{roots_.ofSlot(function_, value)}});
    return;
  case Op::SpvResource: return set(value, {{roots_.ofGlobal(function_, inst.imm)}, value});
  case Op::SpvHandle:
  case Op::SpaceCast:
  case Op::Freeze: return set(value, (*this)[inst.in[0]]);
  case Op::Gep: return set(value, ofGep(value));
  case Op::Phi: return set(value, ofMerge(value, operands));
  case Op::Select: return set(value, ofMerge(value, operands.subspan(1)));
  case Op::Load: return set(value, isPadding(types_, inst.type) ? Place{} : ofLoad(value));
  case Op::IntToPtr: return set(value, ofInteger(value));
  default: // Until the types are legal, pointers also come out of vectors and aggregates.
    if (!isKnown(value) && inst.op != Op::Extract && inst.op != Op::ExtractAt && !inst.type.isVector())
      refuse(value, "from '" + std::string(info(inst.op).text) + "'");
    return set(value, {.offset = countedIn(value, 1, 0)});
  }
}

Place Places::ofLeaf(Value value) {
  const Inst& leaf = function_[value];
  if (leaf.op == Op::FunctionAddress) refuse(kNoValue, "to a function");
  if (leaf.op == Op::Const && leaf.imm) refuse(kNoValue, "made from an integer");
  if (leaf.op != Op::GlobalAddress) return {};
  const Module& module = context_.module;
  const Annotation* member = findAnnotation(module.globals[leaf.imm], Annotation::Kind::BlockMember);
  // A member of a constant buffer. Its holder has left the stack space if the buffer was given a binding.
  if (member && module.globals[member->words[kHolder]].space != kStackSpace) {
    const RootId root = roots_.ofGlobal(function_, member->words[kHolder]);
    if (const Type handle = roots_[root].handle; isBuffer(types_, handle)) {
      const std::vector<uint64_t> offsets = memberOffsets(types_, types_[handle].members[0]);
      if (member->words[kPlaceInHolder] < offsets.size()) {
        const uint32_t offset = offsets[member->words[kPlaceInHolder]];
        return {.roots = {root}, .offset = {offset}, .member = offset};
      }
    }
  }
  return {{roots_.ofGlobal(function_, leaf.imm)}};
}

Term Places::termOf(Value index, int64_t stride) const {
  const unsigned width = function_.type(index).width();
  if (function_.type(index).isVector() || width > 64) return {index, stride};
  // Low bits that are zero belong to the stride, where it is too fine to index anything.
  constexpr unsigned kMaxShift = 4;
  const KnownBits bits = known_[index];
  const unsigned shift = stride < kWordBytes ? std::min({bits.trailingZeros(), kMaxShift, width - 1}) : 0;
  const bool isNonNegative = bits.activeBits(width) < width;
  return {.value = index,
          .stride = stride << shift,
          .shift = shift,
          .maximum = isNonNegative ? bits.maximum(width) >> shift : Term::kUnbounded};
}

Sum Places::addIndices(Value gep) const {
  Sum sum = (*this)[function_.operand(gep, 0)].offset;
  const uint64_t offset =
      sum.constant + walkIndices(types_, function_, function_[gep], [&](Value index, uint64_t stride) {
        stride &= lowMask(kOffsetBits);
        if (stride) sum.terms.push_back(termOf(index, stride));
      });
  constexpr unsigned kKeptBits = 40; // more than any buffer has, and too few to overflow
  sum.constant = signExtend(offset, kKeptBits);
  return sum;
}

Place Places::ofGep(Value value) {
  Place place = (*this)[function_.operand(value, 0)];
  place.offset = addIndices(value);
  if (place.offset.terms.size() <= kMaxTerms) return place;
  longSums_[value] = place.offset;
  place.offset = countedIn(value, place.offset.granule(), place.offset.constant);
  return place;
}

Place Places::ofMerge(Value value, Values inputs) {
  Place merged{.source = value};
  std::optional<int64_t> first;
  uint64_t step = 0;
  const auto add = [&](const Place& place) {
    unite(merged.roots, place.roots);
    merged.member = !first || merged.member == place.member ? place.member : kAnyMember;
    if (!first) first = place.offset.constant;
    const uint64_t distance = std::abs(place.offset.constant - *first);
    step = std::gcd(std::gcd(step, place.offset.granule()), distance);
  };
  if (isKnown(value)) add((*this)[value]);
  for (const Value input : inputs) {
    looksAhead_ |= !isKnown(input);
    if (isKnown(input) && function_.op(input) != Op::Undef) add((*this)[input]);
  }
  const bool wasRefused = isKnown(value) && (*this)[value].roots.size() > kMaxRoots; // in an earlier sweep
  if (merged.roots.size() > kMaxRoots && !wasRefused)
    context_.refuse(function_, value,
                    "a pointer that may have more than " + std::to_string(kMaxRoots) + " roots is not supported",
                    "make the variables or the resources one array");
  merged.offset = countedIn(value, step, first.value_or(0));
  return merged;
}

/// One that was in memory or in an integer: it may be anywhere in its roots.
Place Places::decoded(Value value, std::span<const RootId> roots) {
  const Type type = function_.type(value);
  const uint64_t step = type.isPointer() ? 1 : 0; // a handle has no offset
  Place place{.source = value, .offset = countedIn(value, step, 0)};
  for (const RootId root : roots)
    if (type.isPointer() || roots_[root].handle == type) place.roots.push_back(root);
  looksAhead_ = true;
  return place;
}

Place Places::ofLoad(Value value) {
  const Place place = decoded(value, stored_);
  // The host may have put any address there.
  const auto isOutside = [&](RootId root) { return !roots_[root].isOwn() && roots_[root].space != kSharedSpace; };
  if (isLastRound_ && (place.roots.empty() || std::ranges::any_of((*this)[function_[value].in[0]].roots, isOutside)))
    refuse(value, "that is loaded from memory");
  if (isLastRound_ && stored_.size() > kMaxRoots) refuse(value, "among so many that are stored");
  return place;
}

/// Its roots are those of the pointers that the integer is computed from. Only 64 bits hold a pointer's tag.
Place Places::ofInteger(Value value) {
  llvm::SmallVector<RootId, 2> roots;
  llvm::SmallVector<Value, 8> work{function_[value].in[0]};
  const bool isWhole = function_.type(work[0]).width() >= 64;
  if (const Inst& cast = function_[work[0]]; isWhole && cast.op == Op::PtrToInt) return (*this)[cast.in[0]];
  llvm::SmallSet<Value, 8> seen;
  llvm::SmallVector<Value, 8> steps;
  bool isComplete = true; // false if an integer from memory may be chosen, which could be any address
  while (!work.empty() && seen.size() < kMaxSearched) {
    const Value next = work.pop_back_val();
    const Inst& inst = function_[next];
    if (!seen.insert(next).second || inst.type.width() < 64) continue;
    if (inst.op == Op::PtrToInt) unite(roots, (*this)[inst.in[0]].roots);
    if (!passesAddressOn(inst)) continue;
    steps.push_back(next);
    for (const Value operand : function_.operands(inst)) {
      if (chooses(inst) && function_.op(operand) == Op::Load && !function_.type(operand).isBool()) isComplete = false;
      work.push_back(operand);
    }
  }
  if (isLastRound_ &&
      (roots.empty() || !work.empty() || !isComplete || choosesUntraced(function_, steps) || roots.size() > kMaxRoots))
    refuse(value, "made from an integer (inttoptr)");
  return decoded(value, roots);
}

} // namespace burin::spirv::shader
