// What a file's records refer to by number: types, values, attributes and metadata. Private to this folder.
#pragma once

#include "import/bitcode/bitstream.h"
#include "import/source/body.h"

namespace burin::source::bitcode {

/// A type's number in the file. Before LLVM 3.7 a load, for one, did not state its type, so what pointers point to has
/// to be followed.
using TypeCode = uint32_t;
inline constexpr TypeCode kNoTypeCode = ~0U;

class TypeTable {
public:
  explicit TypeTable(Module& module) : module_(module) {}

  /// With `acceptsUnknown`, a type of an unknown kind is refused only where it is used.
  void read(Cursor cursor, bool acceptsUnknown);

  /// Rejects a number that is no type.
  TypeCode checked(uint64_t code) const {
    if (code >= count_) reject("there is no type " + llvm::Twine(code));
    return code;
  }
  const Type* operator[](uint64_t code) const { return rows_[checked(code)].type; }

  // In a file with no typed pointers, or past what is known, these give kNoTypeCode.
  /// A member, or a function's result and then its parameters.
  TypeCode part(TypeCode whole, uint64_t index = 0) const;
  TypeCode pointerTo(TypeCode pointee);
  /// Of a pointer or a vector of them. Rejects one that has none.
  TypeCode pointee(TypeCode pointer) const;
  bool hasTypedPointers() const { return hasTypedPointers_; }

private:
  struct Row {
    const Type* type = nullptr;     // null for a pointer that the file does not list
    llvm::ArrayRef<TypeCode> parts; // its members, or what it points to
    TypeCode pointer = kNoTypeCode; // to this type, once pointerTo() has made one
  };

  const Type* make(Record& record, llvm::SmallVectorImpl<TypeCode>& parts);
  const Type* member(uint64_t code, llvm::SmallVectorImpl<TypeCode>& parts);
  const Type* identified(Record& record, llvm::SmallVectorImpl<TypeCode>& parts);

  Module& module_;
  std::vector<Row> rows_;
  uint32_t count_ = 0; // of those that the file lists
  bool hasTypedPointers_ = false, acceptsUnknown_ = false;
  std::string_view nextName_;         // a name has a record of its own, before that of its type
  std::map<uint64_t, Type*> awaited_; // structs that are used before they are defined
};

/// What the number of a value stands for.
struct Slot {
  Ref value;
  TypeCode type = kNoTypeCode;
};

/// The attributes of a function or a call.
struct AttributeList {
  // The places that a group can be for
  static constexpr uint32_t kFunction = ~0U, kResult = 0, kFirstParameter = 1;

  struct Group {
    uint32_t place;
    Attributes attributes;
  };
  llvm::SmallVector<const Group*, 4> groups;
  // What matters of a call
  bool isConvergent = false;
  float maxError = 0;
  std::array<uint8_t, 2> alignLog2{}; // of its first two arguments
};

/// A node's number in the file is its place among the module's, and then among those of the function at hand.
struct NodeNumbers {
  NodeId first = 0, firstOfFunction = 0; // where each of the two runs starts in Module::nodes
  uint64_t count = 0;                    // of both, so far
  uint64_t ofModule = ~uint64_t{0};      // how many are the module's; no bound until all of those are read

  NodeId operator[](uint64_t number) const {
    return number < ofModule ? first + number : firstOfFunction + (number - ofModule);
  }
  /// Rejects a number that is no node.
  NodeId checked(uint64_t number) const {
    if (number >= count) reject("there is no node " + llvm::Twine(number) + " of metadata");
    return (*this)[number];
  }
};

struct Tables {
  Tables(Module& module, File& file, std::string_view bytes)
      : module(module), file(file), stream{bytes, module.budget}, types(module) {}

  Module& module;
  File& file;
  Stream stream;
  bool isNewer = false; // than any release that burin knows
  uint64_t version = 0; // of the module's block
  TypeTable types;
  std::vector<Slot> values; // symbols, the module's constants, and then those of the function at hand
  std::map<uint64_t, const AttributeList::Group*> attributeGroups;
  std::vector<AttributeList> attributeLists{1}; // the first is empty
  NodeNumbers nodes;
  std::map<uint64_t, Tag> tags;              // by the file's number for a kind of attachment
  std::vector<Access> scopes;                // by the file's number for a syncscope: what setScope() makes of its name
  uint64_t bundleCount = 0;                  // how many tags of operand bundles the file names
  uint64_t convergenceBundle = ~uint64_t{0}; // the number of the tag "convergencectrl"

  /// Whether an operand is counted back from its user.
  bool hasRelativeOperands() const { return version >= 1; }
  /// Whether symbols have their names in one table of strings, rather than in a block of names.
  bool hasStringTable() const { return version >= 2; }

  /// Rejects a number that is no constant.
  Ref constant(uint64_t number) const {
    if (number >= values.size() || !values[number].value.isConstant())
      reject("there is no constant " + llvm::Twine(number));
    return values[number].value;
  }
  Symbol& symbol(uint64_t number) const {
    Symbol* found = module[constant(number)].symbol;
    require(found, "a record takes a constant for a symbol");
    return *found;
  }
  const AttributeList& attributes(uint64_t number) const {
    require(number < attributeLists.size(), "a list of attributes is not defined");
    return attributeLists[number];
  }
};

inline constexpr uint64_t kRestOfRecord = ~uint64_t{0};

/// Takes `count` fields as characters.
std::string_view takeString(Module& module, Record& record, uint64_t count = kRestOfRecord);
/// Takes a range of integers of some width.
void skipRange(Record& record, uint64_t width);

// attributes.cpp
void readAttributeGroups(Tables& tables, Cursor cursor);
void readAttributeLists(Tables& tables, Cursor cursor);
void applyAttributes(Tables& tables, const AttributeList& list, Symbol& function, TypeCode type);

// constants.cpp
void readConstants(Tables& tables, Cursor cursor);

// metadata.cpp
void readMetadata(Tables& tables, Cursor cursor);
/// The pairs of a kind and a node that are left in the record.
void takeAttachments(Tables& tables, Record& record, llvm::SmallVectorImpl<Attachment>& list);
void attachToSymbol(Tables& tables, Record& record, Symbol& symbol);

// function.cpp
void readFunction(Tables& tables, Cursor cursor, TypeCode type, Body& body);

} // namespace burin::source::bitcode
