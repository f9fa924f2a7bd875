// Where each pointer and each handle of a shader points: to which variables, and how far into them.
#pragma once

#include "spirv/shader/shapes.h"

namespace burin::spirv::shader {

/// A variable or a resource.
struct Root {
  unsigned space;
  Value slot = kNoValue; // its Alloca, in the stack space
  GlobalId global = 0;   // in the others
  Type handle;           // of a resource
  Type shape;            // void if it is only an array of cells
  uint64_t size = 0;     // 0 if that is left to run time
  bool isWritable = true;
  unsigned cellBytes = kWordBytes;

  /// No other invocation sees it.
  bool isOwn() const { return space == kStackSpace || space == kStaticSpace; }
  /// Several variables may stand for it, each with a type of its own.
  bool hasViews() const { return space == kStorageSpace || space == kUniformSpace; }
};

using RootId = uint32_t;

class Roots {
public:
  explicit Roots(Context& context)
      : context_(context), loose_(context, /*isExplicit=*/false), explicit_(context, /*isExplicit=*/true) {}

  RootId ofSlot(const Function& function, Value slot);
  RootId ofGlobal(const Function& user, GlobalId global);
  Root& operator[](RootId id) { return all_[id]; }
  RootId size() const { return all_.size(); }

private:
  void describeResource(const Function& user, const Global& global, Root& root);
  void describeVariable(const Function& user, const Global& global, Root& root);

  Context& context_;
  Shapes loose_, explicit_;
  std::vector<Root> all_;
  llvm::DenseMap<GlobalId, RootId> byGlobal_;
};

struct Place {
  llvm::SmallVector<RootId, 2> roots; // sorted; none for null and for undefined pointers
  /// The value that settles at run time which root is meant, and which resource of an array. kNoValue where none does.
  Value source = kNoValue;
  /// A term whose value is a pointer stands for the number of steps that this pointer has taken.
  Sum offset;
  uint32_t member = kAnyMember; // see findPath

  bool operator==(const Place&) const = default;
};

inline bool isAddress(Type type) { return type.isPointer() || type.kind() == TypeKind::Opaque; }

/// Refuses the pointers whose roots cannot be known.
class Places {
public:
  Places(Context& context, Roots& roots, const Function& function);

  const Place& operator[](Value value) const { return places_[indices_[value]]; }
  /// The offset, in terms of its indices, of a Gep whose place counts in steps of its own.
  const Sum& sumOf(Value gep) const { return longSums_.find(gep)->second; }
  /// The alignment of an access at the place, of which the IR promises `stated`.
  static uint64_t alignment(const Sum& offset, uint64_t stated);

private:
  bool isKnown(Value value) const { return indices_[value] != 0; }
  void set(Value value, Place place);
  void visit(Value value);
  Place ofLeaf(Value value);
  Sum addIndices(Value gep) const;
  Place ofGep(Value value);
  Place ofMerge(Value value, Values inputs);
  Place ofLoad(Value value);
  Place ofInteger(Value value);
  Place decoded(Value value, std::span<const RootId> roots);
  Term termOf(Value index, int64_t stride) const;
  void refuse(Value value, std::string_view origin);

  Context& context_;
  const TypeTable& types_;
  Roots& roots_;
  const Function& function_;
  std::vector<KnownBits> known_;
  std::vector<uint32_t> indices_; // into places_, by value; 0 until it is worked out
  std::vector<Place> places_{1};
  llvm::DenseMap<Value, Sum> longSums_;
  llvm::SmallVector<RootId, 2> stored_; // the roots whose addresses lie in memory
  bool changed_ = false;
  bool looksAhead_ = false;  // some place depends on an instruction that a sweep meets later
  bool isLastRound_ = false; // all roots are known, so a pointer that has none can be refused
};

} // namespace burin::spirv::shader
