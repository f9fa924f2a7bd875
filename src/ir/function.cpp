#include "ir/function.h"

#include "ir/hash.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace burin {
namespace {

uint32_t hashOf(const Inst& inst, Values operands) {
  uint64_t hash = mixHash(0, uint64_t{inst.type.raw()} << 16 | static_cast<unsigned>(inst.op));
  hash = mixHash(hash, inst.imm ^ inst.imm >> 32);
  for (const Value operand : operands) hash = mixHash(hash, operand);
  return hash >> 32;
}

size_t countPlaced(const Function& function) {
  size_t count = 0;
  for (const Block& block : function.blocks) count += block.insts.size();
  return count;
}

} // namespace

void ValueGraph::Table::grow() {
  constexpr size_t kFirstCapacity = 128, kGrowthFactor = 4;
  const size_t capacity = std::max(slots_.size() * kGrowthFactor, kFirstCapacity);
  std::vector<Slot> old(capacity);
  old.swap(slots_);
  for (const Slot slot : old) {
    if (!slot.value) continue;
    size_t at = slot.hash & (capacity - 1);
    while (slots_[at].value) at = (at + 1) & (capacity - 1);
    slots_[at] = slot;
  }
}

Value& ValueGraph::Table::find(const ValueGraph& graph, const Inst& probe, Values operands) {
  const uint32_t hash = hashOf(probe, operands);
  const auto holdsProbe = [&](const Slot& slot) {
    if (slot.hash != hash) return false;
    const Inst& seen = graph[slot.value];
    const auto isSame = [](Value a, Value b) { return a == b; }; // or `equal` would call memcmp for a few words
    return seen.op == probe.op && seen.type == probe.type && seen.imm == probe.imm && seen.count == operands.size() &&
           std::ranges::equal(graph.operands(seen), operands, isSame);
  };
  if (!operands.empty()) {
    Value newest = kNoValue;
    for (const Value operand : operands) newest = std::max(newest, operand);
    if (newest >= firstUsers_.size()) firstUsers_.resize(graph.size() + graph.size() / 4);
    Slot& first = firstUsers_[newest];
    if (!first.value) first.hash = hash;
    if (!first.value || holdsProbe(first)) return first.value;
  }
  if (used_ * 2 >= slots_.size()) grow();
  for (size_t at = hash;; ++at) {
    Slot& slot = slots_[at & (slots_.size() - 1)];
    if (!slot.value) {
      slot.hash = hash;
      ++used_;
      return slot.value;
    }
    if (holdsProbe(slot)) return slot.value;
  }
}

Value ValueGraph::add(Op op, Type type, Values operands, Flags flags, uint64_t imm) {
  // The operands may lie in `insts_`, so they are read first. The rest is written in place, which is quicker than a
  // copy.
  const uint32_t count = operands.size() <= Inst::kInlineOperands ? operands.size() : 0;
  const auto at = [&](unsigned index) { return index < count ? operands[index] : kNoValue; };
  const Value first = at(0), second = at(1), third = at(2);
  Inst& inst = insts_.emplace_back();
  inst.op = op;
  inst.flags = flags;
  inst.type = type;
  inst.count = count;
  inst.in[0] = first, inst.in[1] = second, inst.in[2] = third;
  inst.imm = imm;
  if (count != operands.size()) setOperands(size() - 1, operands);
  return size() - 1;
}

void ValueGraph::setOperands(Value value, Values operands) {
  const llvm::SmallVector<Value, 16> copy(operands.begin(), operands.end()); // they may lie in the pool
  Inst& inst = insts_[value];
  const size_t room = std::max(inst.count, Inst::kInlineOperands);
  if (copy.size() > room) {
    inst.in[0] = pool_.size();
    pool_.resize(pool_.size() + copy.size());
  }
  inst.count = copy.size();
  std::ranges::copy(copy, this->operands(inst).begin());
}

Value ValueGraph::leaf(Op op, Type type, uint64_t imm) {
  Value& known = leaves_.find(*this, {.op = op, .type = type, .imm = imm}, {});
  if (!known) known = add(op, type, {}, 0, imm);
  return known;
}

Value ValueGraph::constant(Type type, uint64_t bits) {
  return leaf(Op::Const, type, type.isInt() || type.isFloat() ? bits & lowMask(type.width()) : bits);
}

Value ValueGraph::composite(Type type, Values members) {
  if (std::ranges::all_of(members, [&](Value member) { return isConst(member, 0); })) return constant(type, 0);
  if (std::ranges::all_of(members, [&](Value member) { return op(member) == Op::Undef; })) return undef(type);
  const bool isSplat =
      !type.isCompound() && isConst(members[0]) && std::ranges::count(members, members[0]) == type.lanes();
  if (isSplat) return constant(type, insts_[members[0]].imm);
  Value& known = leaves_.find(*this, {.op = Op::Composite, .type = type}, members);
  if (!known) known = add(Op::Composite, type, members);
  return known;
}

Value ValueGraph::copyOfLeaf(const ValueGraph& other, Value value, std::span<Value> copies) {
  if (copies[value]) return copies[value];
  const Inst& inst = other[value];
  if (inst.op != Op::Composite) return copies[value] = leaf(inst.op, inst.type, inst.imm);
  llvm::SmallVector<Value, 16> members;
  for (const Value member : other.operands(inst)) members.push_back(copyOfLeaf(other, member, copies));
  return copies[value] = composite(inst.type, members);
}

int64_t ValueGraph::signedConst(Value value) const { return signExtend(insts_[value].imm, type(value).width()); }

void ValueGraph::setLocation(Value value, SourceLocation location) {
  if (!location.line && !location.ldsFills) return;
  if (locations_.size() <= value) locations_.resize(size());
  locations_[value] = location;
}

const std::string* FunctionAttributes::find(std::string_view key) const {
  const auto at =
      std::ranges::lower_bound(others, key, {}, [](const auto& entry) { return std::string_view(entry.first); });
  return at != others.end() && at->first == key ? &at->second : nullptr;
}

uint32_t FunctionAttributes::numberOf(std::string_view key) const {
  const std::string* text = find(key);
  uint32_t number = 0;
  return text && llvm::to_integer(llvm::StringRef(*text).split(',').first.trim(), number) ? number : 0;
}

DenormalMode FunctionAttributes::denormals(bool ofFloats) const {
  const std::string* own = ofFloats ? find("denormal-fp-math-f32") : nullptr;
  const std::string* mode = own ? own : find("denormal-fp-math");
  if (!mode) return {};
  const auto flushes = [](llvm::StringRef kind) { return kind == "preserve-sign" || kind == "positive-zero"; };
  const auto [results, inputs] = llvm::StringRef(*mode).split(',');
  return {flushes(results), flushes(inputs.empty() ? results : inputs)};
}

std::span<const Value> Function::phis(BlockId block) const {
  const std::vector<Value>& insts = blocks[block].insts;
  return {insts.begin(), std::ranges::find_if(insts, [&](Value value) { return op(value) != Op::Phi; })};
}

std::vector<uint32_t> Function::countUses() const {
  std::vector<uint32_t> uses(size());
  for (const Block& block : blocks)
    for (const Value value : block.insts)
      for (const Value operand : operands(value)) ++uses[operand];
  return uses;
}

std::vector<BlockId> Function::locateValues() const {
  std::vector<BlockId> homes(size(), kNoBlock);
  for (BlockId block = 0; block < blocks.size(); ++block)
    for (const Value value : blocks[block].insts) homes[value] = block;
  return homes;
}

bool Function::has(Op wanted) const {
  return anyInstruction([&](const Inst& inst) { return inst.op == wanted; });
}

void Function::compact() {
  ValueGraph fresh;
  const size_t count = countPlaced(*this);
  fresh.reserve(count + count / 4);
  // The instructions come first, with their old operands, since a phi may name one that is yet to be copied.
  std::vector<Value> copies(size());
  for (const Block& block : blocks) {
    for (const Value value : block.insts) {
      const Inst& inst = (*this)[value];
      copies[value] = fresh.add(inst.op, inst.type, operands(inst), inst.flags, inst.imm);
      fresh.setLocation(copies[value], location(value));
    }
  }
  for (Block& block : blocks) {
    for (Value& value : block.insts) {
      value = copies[value];
      for (unsigned index = 0; index < fresh[value].count; ++index) {
        const Value copy = fresh.copyOfLeaf(*this, fresh.operand(value, index), copies);
        fresh.operands(value)[index] = copy;
      }
    }
  }
  for (auto& named : valueNames) named.first = copies[named.first];
  std::erase_if(valueNames, [](const auto& named) { return named.first == kNoValue; });
  static_cast<ValueGraph&>(*this) = std::move(fresh);
}

void Function::compactIfSparse() {
  constexpr size_t kSlack = 256; // for the leaves, and so that a small function is left alone
  if (size() > 2 * countPlaced(*this) + kSlack) compact();
}

uint8_t AliasScopes::add(Row row) {
  if (row == Row{}) return 0;
  const size_t index = std::ranges::find(rows, row) - rows.begin();
  if (index == kMaxRows) return 0;
  if (index == rows.size()) rows.push_back(row);
  return index + 1;
}

} // namespace burin
