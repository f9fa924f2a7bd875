// A function: values in one flat array, and blocks that list them.
//
// Between passes every block is reachable and stands after its dominators, with the entry first (see cfg.h). A block's
// phis come first and one terminator last. Its predecessors are distinct, and so are its successors.
#pragma once

#include "ir/access.h"
#include "ir/annotation.h"
#include "ir/op.h"
#include "ir/type.h"

#include <llvm/ADT/SmallVector.h>

#include <algorithm>
#include <span>
#include <string>
#include <vector>

namespace burin {

using Value = uint32_t; // 0 is no value
using BlockId = uint32_t;
using FunctionId = uint32_t;
using GlobalId = uint32_t;

inline constexpr Value kNoValue = 0;
inline constexpr BlockId kNoBlock = ~0U;

/// A view of operands that may also be written as a braced list in a call.
struct Values : std::span<const Value> {
  using std::span<const Value>::span;
  Values(std::span<const Value> values) : span(values) {}
  Values(std::initializer_list<Value> values) : span(values.begin(), values.size()) {}
};

struct Inst {
  static constexpr unsigned kInlineOperands = 3;

  Op op = Op::None;
  Flags flags = 0;
  Type type;
  uint32_t count = 0;             // of operands
  Value in[kInlineOperands] = {}; // the operands; with more than fit, in[0] is their place in the function's pool
  uint64_t imm = 0;

  bool has(Flags wanted) const { return (flags & wanted) == wanted; }
  Access access() const { return std::bit_cast<Access>(imm); }
  StackSlot slot() const { return std::bit_cast<StackSlot>(imm); }

  /// An Alloca with no run-time count.
  bool isFixedSlot() const { return op == Op::Alloca && count == 0; }
  bool copiesMemory() const { return op == Op::MemCpy || op == Op::MemMove; }
  bool copiesOrFillsMemory() const { return copiesMemory() || op == Op::MemSet; }
};

/// What the source asks for a loop. Any other number is a count of rounds.
inline constexpr uint32_t kNoUnrollHint = 0, kNeverUnroll = 1, kUnrollAll = ~0U;

struct Block {
  std::vector<Value> insts;
  llvm::SmallVector<BlockId, 2> preds, succs;
  uint32_t unrollHint = kNoUnrollHint; // of the loop that it heads

  Value terminator() const { return insts.back(); }
  unsigned predIndex(BlockId pred) const { return std::find(preds.begin(), preds.end(), pred) - preds.begin(); }
  /// Gives `value`.
  Value addBeforeTerminator(Value value) { return *insts.insert(insts.end() - 1, value); }
};

/// Places among the predecessors of a loop's header, and so among the operands of its phis.
struct LoopEdges {
  unsigned entry = 0, back = 1;
};
/// For a header with two predecessors. The blocks must be sorted, so that the later one closes the loop.
inline LoopEdges edgesOf(const Block& header) {
  return header.preds[0] < header.preds[1] ? LoopEdges{.entry = 0, .back = 1} : LoopEdges{.entry = 1, .back = 0};
}

/// Where an instruction comes from. Whatever a pass makes in its place inherits this. Line 0 is no location.
struct SourceLocation {
  static constexpr unsigned kFillSets = 7;

  uint32_t file = 0; // a row of Module::files
  uint32_t line = 0, column = 0;
  /// A bit for each set of an AMDGPU kernel's loads to LDS. Such a load has the bit of its own set, or none. Any other
  /// access has those of the sets that it cannot overlap; what stands for two accesses keeps the bits that both have.
  uint32_t ldsFills = 0; // wider than it need be: with padding after it, each copy of a location stalls
};

/// Values with no control flow: the base of a function, and the pool of a module's initialisers.
/// Adding a value invalidates references to instructions and views of operands.
class ValueGraph {
public:
  uint32_t size() const { return insts_.size(); }
  const Inst& operator[](Value value) const { return insts_[value]; }
  Inst& operator[](Value value) { return insts_[value]; }
  Op op(Value value) const { return insts_[value].op; }
  Type type(Value value) const { return insts_[value].type; }

  std::span<const Value> operands(const Inst& inst) const {
    return {inst.count <= Inst::kInlineOperands ? inst.in : &pool_[inst.in[0]], inst.count};
  }
  std::span<Value> operands(Inst& inst) {
    return {inst.count <= Inst::kInlineOperands ? inst.in : &pool_[inst.in[0]], inst.count};
  }
  std::span<const Value> operands(Value value) const { return operands(insts_[value]); }
  std::span<Value> operands(Value value) { return operands(insts_[value]); }
  Value operand(Value value, unsigned index) const { return operands(value)[index]; }
  /// What a load, a store or an atomic operation reads or writes.
  Type accessedType(const Inst& access) const { return access.op == Op::Store ? type(access.in[1]) : access.type; }

  /// Adds a value exactly as given, and places it in no block.
  Value add(Op op, Type type, Values operands = {}, Flags flags = 0, uint64_t imm = 0);
  void setOperands(Value value, Values operands);
  void reserve(size_t values) { insts_.reserve(values); }

  // Equal leaves are one value, so constants compare by id.
  Value leaf(Op op, Type type, uint64_t imm = 0);
  /// `bits` is cut to the width of the type's element.
  Value constant(Type type, uint64_t bits);
  Value undef(Type type) { return leaf(Op::Undef, type); }
  /// A constant vector or aggregate. Gives a Const for a splat and an Undef where all members are.
  Value composite(Type type, Values members);
  /// What `copies` has for a value of another graph. If it has nothing, the value must be a leaf, and is copied.
  Value copyOfLeaf(const ValueGraph& other, Value value, std::span<Value> copies);

  bool isConst(Value value) const { return op(value) == Op::Const; }
  bool isConst(Value value, uint64_t bits) const { return isConst(value) && insts_[value].imm == bits; }
  int64_t signedConst(Value value) const;

  SourceLocation location(Value value) const {
    return value < locations_.size() ? locations_[value] : SourceLocation{};
  }
  void setLocation(Value value, SourceLocation location);

  /// A hash set of values, by their operation, type, immediate and operands. It interns the leaves here, and numbers
  /// values in Builder.
  class Table {
  public:
    /// The entry of the value that equals `probe`. If that holds kNoValue there is none yet, and the caller fills it
    /// in.
    Value& find(const ValueGraph& graph, const Inst& probe, Values operands);

  private:
    void grow();

    struct Slot {
      uint32_t hash;
      Value value;
    };
    std::vector<Slot> slots_; // open addressing; the size is a power of two
    /// For each value, the first entry whose newest operand it is. Most entries fit here, where a sweep finds them in
    /// the cache however large the function.
    std::vector<Slot> firstUsers_;
    uint32_t used_ = 0;
  };

private:
  std::vector<Inst> insts_{1};            // starts with the entry for kNoValue
  std::vector<Value> pool_;               // the operands that do not fit in their Inst
  std::vector<SourceLocation> locations_; // empty without debug information
  Table leaves_;
};

enum class Linkage : uint8_t { External, Internal, Weak, LinkOnce };
enum class Visibility : uint8_t { Default, Hidden, Protected };

struct Symbol {
  std::string name;
  Linkage linkage = Linkage::External;
  Visibility visibility = Visibility::Default;
  bool isUsed = false; // listed in llvm.used or llvm.compiler.used
  std::vector<Annotation> annotations;
};

struct Parameter {
  enum class Passing : uint8_t { Direct, ByVal, ByRef, StructReturn };

  Type type;
  Passing passing = Passing::Direct;
  Type pointee;           // unless Direct
  uint32_t alignment = 0; // of what it points to; 0 if not stated
  bool noAlias = false, noCapture = false, readOnly = false, writeOnly = false;
  bool zeroExtend = false, signExtend = false, inRegister = false;
  std::string name;
  // From the kernel_arg_* metadata of OpenCL; empty where there is none.
  std::string sourceName, typeName, baseTypeName, typeQualifiers, accessQualifier;
};

/// What an operation does with the denormals that it gives and takes.
struct DenormalMode {
  bool flushesResults = false, flushesInputs = false;

  bool flushesAll() const { return flushesResults && flushesInputs; }
};

struct FunctionAttributes {
  bool isKernel = false, isVariadic = false;
  bool noInline = false, alwaysInline = false, isCold = false, convergent = false;
  bool mayStayCalled = false; // the target would rather call it than copy it, if it is large
  bool isOptimised = false;   // LLVM's optimiser has been over it, and has left burin's nothing to find
  bool readsMemory = true, writesMemory = true;
  bool flushDenormals32 = false, flushDenormals64 = false; // the second covers half too
  bool isStrict = false;                                   // strictfp
  bool uniformGroupSize = false;
  std::array<uint32_t, 3> requiredGroupSize{}, groupSizeHint{}; // 0 if not stated
  uint32_t minFlatGroupSize = 1, maxFlatGroupSize = 1024;
  std::string cpu, features;
  std::string intrinsic; // of a declaration that LLVM knows: its name with no suffix for types
  /// The remaining string attributes, sorted by key.
  std::vector<std::pair<std::string, std::string>> others;

  const std::string* find(std::string_view key) const;
  /// The number that an attribute starts with, as in "4" or "4,8"; 0 if there is none.
  uint32_t numberOf(std::string_view key) const;
  /// From "denormal-fp-math". With `ofFloats`, "denormal-fp-math-f32" overrides that.
  DenormalMode denormals(bool ofFloats) const;
};

/// The rows that Access::aliasScopes names. A scope is a set of accesses, and has a bit here. What is said of it holds
/// for a whole run of the function, whichever round of a loop each access is in.
struct AliasScopes {
  struct Row {
    uint32_t within = 0, apartFrom = 0; // the scopes that an access is in, and those whose accesses it cannot overlap

    bool operator==(const Row&) const = default;
  };
  static constexpr unsigned kMaxScopes = 32, kMaxRows = 255;

  std::vector<Row> rows; // rows[0] is row 1, since row 0 says nothing
  uint32_t used = 0;     // how many scopes

  Row operator[](uint8_t row) const { return row ? rows[row - 1] : Row{}; }
  /// Gives 0, which says nothing, once the table is full.
  uint8_t add(Row row);
};

struct OwnOperations;
struct RuleLog;

class Function : public ValueGraph, public Symbol {
public:
  Type result;
  std::vector<Parameter> params;
  FunctionAttributes attributes;
  std::vector<Block> blocks; // none in a declaration
  AliasScopes aliasScopes;
  /// The source's names of some values, where a target wants them.
  std::vector<std::pair<Value, std::string>> valueNames;
  const OwnOperations* ownOperations = nullptr;
  RuleLog* ruleLog = nullptr; // only with --explain or --count-rewrites

  bool isDeclaration() const { return blocks.empty(); }
  Value param(unsigned index) { return leaf(Op::Param, params[index].type, index); }

  BlockId addBlock() {
    blocks.emplace_back();
    return blocks.size() - 1;
  }
  /// The caller gives each phi of `to` its new operand.
  void addEdge(BlockId from, BlockId to) {
    blocks[from].succs.push_back(to);
    blocks[to].preds.push_back(from);
  }
  std::span<const Value> phis(BlockId block) const;
  /// How often each value is an operand of an instruction in a block.
  std::vector<uint32_t> countUses() const;
  /// Each value's block; kNoBlock for leaves and for values that are gone.
  std::vector<BlockId> locateValues() const;
  /// Whether any instruction in a block `matches`. A pass asks this to spare a function its sweep.
  bool anyInstruction(auto matches) const {
    return std::ranges::any_of(blocks, [&](const Block& block) {
      return std::ranges::any_of(block.insts, [&](Value value) { return matches((*this)[value]); });
    });
  }
  /// Whether any has the operation.
  bool has(Op op) const;
  /// Renumbers the values, so that those that are gone take no room. There must be no annotations.
  void compact();
  /// Does so if most are gone: each pass has arrays with an entry for every value.
  void compactIfSparse();
};

constexpr uint64_t lowMask(unsigned bits) { return bits >= 64 ? ~uint64_t{0} : (uint64_t{1} << bits) - 1; }
constexpr int64_t signExtend(uint64_t bits, unsigned width) {
  return width >= 64 ? static_cast<int64_t>(bits) : static_cast<int64_t>(bits << (64 - width)) >> (64 - width);
}

} // namespace burin
