// What the readers build: all that the input and its libraries declare. Bodies are read later, one at a time (body.h).
#pragma once

#include "import/source/symbol.h"

#include <llvm/ADT/APInt.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>

#include <deque>
#include <memory>
#include <set>

namespace burin::source {

/// Equal constants are one row, and each has one form: a vector of zeros is Null however it was written.
struct Constant {
  enum class Kind : uint8_t {
    // Each comment names the field that holds the constant. Code compares kinds, so their order matters.
    Number,     // bits: a scalar whose value fits in 64, however wide its type is
    Wide,       // bytes: a scalar whose value does not, lowest byte first
    Null,       // the zero of any other type
    Undef,      // or poison
    Data,       // bytes: an array of numbers
    Splat,      // members: the one that is in every lane
    Aggregate,  // members
    Address,    // symbol
    Expression, // expression
    Assembly,   // bytes: the text, then the constraints; bits: see assemblyBits()
    Refused,    // bytes: what it is
  };

  Kind kind;
  const Type* type;
  uint64_t bits = 0;
  std::string_view bytes;
  Refs members;
  Symbol* symbol = nullptr;
  const Instruction* expression = nullptr;

  bool isZero() const { return kind == Kind::Null || (kind == Kind::Number && bits == 0); }
  /// An integer, a byte or a float whose bits are known.
  bool isNumber() const { return kind <= Kind::Wide; }
  bool isInteger() const { return isNumber() && type->isInteger(); }
  /// Of an integer: its value, or UINT64_MAX if it is greater.
  uint64_t limited() const { return kind == Kind::Number ? bits : ~uint64_t{0}; }

  // Of inline assembly
  static uint64_t assemblyBits(size_t textLength, bool hasSideEffects) { return textLength << 1 | hasSideEffects; }
  std::string_view assemblyText() const { return bytes.substr(0, bits >> 1); }
  std::string_view constraints() const { return bytes.substr(bits >> 1); }
  bool hasSideEffects() const { return bits & 1; }
};

/// What burin takes from a data layout: the default address spaces, and the alignment of i128, in which AMDGPU's
/// producers differ. The target settles all else.
struct Layout {
  uint32_t program = 0, stack = 0, globals = 0;
  bool alignsI128 = false; // to 16 bytes

  static Layout parse(std::string_view text);
};

/// The newest release of LLVM whose IR burin knows.
inline constexpr unsigned kNewestRelease = 23;

/// The tool that wrote a file.
struct Producer {
  std::string name;     // such as "LLVM 23.1.0"; empty if the file does not say
  unsigned release = 0; // of LLVM; 0 if the name does not say

  bool isNewer() const { return release > kNewestRelease; }
};

class Body;

/// Reads one file into a module. It throws a Failure.
class Reader {
public:
  virtual ~Reader() = default;

  /// Reads all but the bodies of functions.
  virtual void readDeclarations() = 0;
  virtual void readBody(Symbol& function, Body& body) = 0;
  /// It may be asked after a failure too.
  virtual const Producer& producer() = 0;
  /// Empty for bitcode.
  virtual std::string_view text() const { return {}; }
  /// In a text, where reading has got to.
  virtual uint32_t position() const { return kNowhere; }
};

struct File {
  std::string_view name, triple;
  Layout layout;
  std::vector<Symbol*> symbols; // in the order of their definitions
  bool hasAssembly = false;
  std::set<std::string> unknownAttributes; // until the loader has warned of them
  std::unique_ptr<Reader> reader;
};

class Module {
public:
  Module();

  llvm::BumpPtrAllocator arena;
  Budget budget;
  Types types;
  std::deque<File> files;  // the input, then its libraries
  std::vector<Node> nodes; // of metadata, by NodeId
  llvm::StringMap<std::vector<NodeId>> namedNodes;
  /// The one declaration of each intrinsic with each type.
  llvm::DenseMap<std::pair<const IntrinsicInfo*, const Type*>, Symbol*> intrinsics;

  /// A copy that lasts as long as the module.
  std::string_view save(llvm::StringRef text) { return text.copy(arena); }

  // Symbols
  Symbol& addSymbol(File& file, const Type* pointer);
  uint32_t symbolCount() const { return symbolCount_; }
  /// Makes the function's list of parameters, unless it has one.
  void giveParameters(Symbol& function);
  /// The symbol that an operand is the plain address of, once libraries are linked; null if there is none.
  Symbol* symbolAt(Ref operand) const {
    Symbol* named = operand.isConstant() ? (*this)[operand].symbol : nullptr;
    return named ? &named->linked() : nullptr;
  }
  /// The symbol that a constant is the address of, through casts; null if there is none.
  Symbol* symbolBehind(Ref pointer, bool throughAliases) const;

  // Constants. These reject what does not suit its type.
  const Constant& operator[](Ref constant) const { return *constants_[constant.index()]; }
  uint32_t constantCount() const { return constants_.size(); }
  /// `bits` is cut to the type's width.
  Ref number(const Type* type, uint64_t bits);
  Ref number(const Type* type, const llvm::APInt& bits);
  Ref null(const Type* type);
  Ref undef(const Type* type);
  /// For a type that `holdsData`. The bytes must last.
  Ref data(const Type* type, std::string_view bytes);
  Ref splat(const Type* type, Ref member);
  Ref aggregate(const Type* type, Refs members);
  Ref expression(Instruction operation);
  Ref assembly(const Type* pointer, std::string_view text, std::string_view constraints, bool hasSideEffects);
  Ref refused(const Type* type, std::string_view what);
  /// The constant in one lane of a constant vector; none if that cannot be told.
  Ref lane(Ref vector, uint64_t index);
  /// The integer, or the one in all lanes; null for any other operand.
  const Constant* integerIn(Ref operand);

  // Metadata. Nothing has checked it, so these give nothing where a node is not as expected.
  NodeId addNode(const Node& node);
  llvm::ArrayRef<NodeId> named(llvm::StringRef name) const;
  llvm::ArrayRef<NodeId> operandsOf(NodeId node) const { return nodes[node].operands; }
  NodeId operandOf(NodeId node, size_t index) const {
    return index < operandsOf(node).size() ? operandsOf(node)[index] : 0;
  }
  std::string_view stringOf(NodeId node) const { return nodes[node].text; }
  const Constant* constantOf(NodeId node) const;
  std::optional<uint64_t> integerOf(NodeId node) const;
  Symbol* symbolOf(NodeId node) const;
  std::optional<uint64_t> moduleFlag(std::string_view key) const;

private:
  /// An entry of `others_`. DenseSet's two special keys have no constant, and differ in their index.
  struct Slot {
    const Constant* constant;
    uint32_t index, hash;
  };
  struct ByContents {
    static Slot getEmptyKey() { return {nullptr, 0, 0}; }
    static Slot getTombstoneKey() { return {nullptr, 1, 0}; }
    static unsigned getHashValue(const Slot& slot) { return slot.hash; }
    static bool isEqual(const Slot& a, const Slot& b);
  };

  Ref intern(const Constant& probe);
  Ref add(const Constant& constant);
  Ref packAsData(const Type* type, Refs members);

  uint32_t symbolCount_ = 0;
  std::vector<const Constant*> constants_;
  llvm::DenseMap<std::pair<uint64_t, const Type*>, Ref> numbers_; // by bits and type
  llvm::DenseSet<Slot, ByContents> others_;
};

/// Whether constants of the type are kept as bytes: an array of numbers that are 1, 2, 4 or 8 bytes wide.
inline bool holdsData(const Type* type) {
  if (!type->is(Type::Kind::Array) || !type->members[0]->isNumber()) return false;
  const uint64_t width = type->members[0]->number;
  return width >= 8 && width <= 64 && std::has_single_bit(width);
}

} // namespace burin::source
