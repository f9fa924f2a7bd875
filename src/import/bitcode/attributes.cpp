// The blocks of attributes: groups, each for one place in a signature, and lists of them.
#include "import/bitcode/codes.h"
#include "import/bitcode/tables.h"

namespace burin::source::bitcode {
namespace {

using Group = AttributeList::Group;

/// Before LLVM 3.3 attributes were the bits of one number. These are the ones that burin acts on.
constexpr std::pair<unsigned, Attribute> kOldBits[] = {
    {0, Attribute::ZeroExt},   {1, Attribute::SignExt},       {3, Attribute::InReg},     {4, Attribute::StructRet},
    {6, Attribute::NoAlias},   {7, Attribute::ByVal},         {9, Attribute::ReadNone},  {10, Attribute::ReadOnly},
    {11, Attribute::NoInline}, {12, Attribute::AlwaysInline}, {32, Attribute::NoCapture}};

constexpr unsigned kOldAlignmentShift = 16, kOldAlignmentBits = 16;

/// The number of `memory` has a bit for reading and one for writing each kind of memory, and a version in the top byte.
constexpr uint64_t kReadBits = 0x0055555555555555, kWriteBits = kReadBits << 1;

class GroupReader {
public:
  GroupReader(Tables& tables, Record& record) : tables_(tables), module_(tables.module), record_(record) {}

  Attributes run() {
    while (!record_.empty()) readOne(record_.take());
    read_.setStrings(strings_, module_.arena);
    return read_;
  }

private:
  std::string_view zeroEnded() {
    const std::string_view text =
        takeString(module_, record_, std::ranges::find(record_.fields, 0) - record_.fields.begin());
    record_.take();
    return text;
  }

  void readOne(uint64_t form) {
    using namespace attribute_code;
    if (form == kKey || form == kKeyAndValue) {
      const std::string_view key = zeroEnded();
      return strings_.push_back({key, form == kKey ? "" : zeroEnded()});
    }
    const uint64_t code = record_.take();
    const bool isKnown = code != 0 && code < std::size(kAttributes);
    const auto which = isKnown ? std::optional(static_cast<Attribute>(code)) : std::nullopt;
    if (which)
      read_.add(*which);
    else
      tables_.file.unknownAttributes.insert("number " + std::to_string(code));
    switch (form) {
    case kFlag:
    case kUntyped: return;
    case kNumber: return number(which, record_.take());
    case kTyped:
      if (const Type* type = tables_.types[record_.take()]; which != Attribute::ElementType) read_.pointee = type;
      return;
    case kRange: return skipRange(record_, record_.take());
    case kRanges: {
      const uint64_t count = record_.take(), width = record_.take();
      for (uint64_t index = 0; index < count; ++index) skipRange(record_, width);
      return;
    }
    default: reject("an attribute's form " + llvm::Twine(form) + " is not known");
    }
  }

  void number(std::optional<Attribute> which, uint64_t value) {
    if (which == Attribute::Align && value) read_.alignment = checkedAlignment(value);
    if (which == Attribute::Memory) read_.setMemory(value & kReadBits, value & kWriteBits);
    if (which == Attribute::Captures && value == 0) read_.add(Attribute::NoCapture);
    if (which == Attribute::DenormalFpEnv) {
      const unsigned mode = value & lowMask(kDenormalModeBits);
      const unsigned floatMode = value >> kDenormalModeBits & lowMask(kDenormalModeBits);
      addDenormalStrings(mode, floatMode, strings_, module_.arena);
    }
  }

  Tables& tables_;
  Module& module_;
  Record& record_;
  Attributes read_;
  llvm::SmallVector<StringAttribute, 16> strings_;
};

const Group* addGroup(Module& module, uint64_t place, const Attributes& attributes) {
  module.budget.charge(sizeof(Group));
  return new (module.arena) Group{static_cast<uint32_t>(place), attributes};
}

const Group* takeOldGroup(Module& module, Record& record) {
  const uint64_t place = record.take(), bits = record.take();
  Attributes attributes;
  for (const auto& [bit, attribute] : kOldBits)
    if (bits >> bit & 1) attributes.add(attribute);
  if (const uint64_t alignment = bits >> kOldAlignmentShift & lowMask(kOldAlignmentBits))
    attributes.alignment = checkedAlignment(alignment);
  return addGroup(module, place, attributes);
}

} // namespace

void skipRange(Record& record, uint64_t width) {
  if (width <= 64) return record.skip(2);
  const uint64_t lengths = record.take(); // each half is the count of words in one bound
  record.skip((lengths & UINT32_MAX) + (lengths >> 32));
}

void readAttributeGroups(Tables& tables, Cursor cursor) {
  while (cursor.nextRecord()) {
    Record& record = cursor.record;
    require(record.code == attribute_code::kGroup, "a record among the groups of attributes is not known");
    const uint64_t number = record.take(), place = record.take();
    tables.attributeGroups[number] = addGroup(tables.module, place, GroupReader(tables, record).run());
  }
}

void readAttributeLists(Tables& tables, Cursor cursor) {
  while (cursor.nextRecord()) {
    Record& record = cursor.record;
    const bool isOld = record.code == attribute_code::kOldList;
    require(isOld || record.code == attribute_code::kList, "a record among the lists of attributes is not known");
    tables.module.budget.charge(sizeof(AttributeList));
    AttributeList& list = tables.attributeLists.emplace_back();
    while (!record.empty()) {
      const Group* group = isOld ? takeOldGroup(tables.module, record) : tables.attributeGroups[record.take()];
      require(group, "a list of attributes names a group that is not defined");
      list.groups.push_back(group);
      if (group->place == AttributeList::kFunction) {
        list.isConvergent |= group->attributes.has(Attribute::Convergent);
        list.maxError = std::max(list.maxError, group->attributes.maxError());
      }
      const uint32_t index = group->place - AttributeList::kFirstParameter; // huge for a place that is no parameter
      if (index < list.alignLog2.size() && group->attributes.alignment)
        list.alignLog2[index] = std::countr_zero(group->attributes.alignment);
    }
  }
}

void applyAttributes(Tables& tables, const AttributeList& list, Symbol& function, TypeCode type) {
  Module& module = tables.module;
  module.budget.charge(list.groups.size());
  for (const Group* group : list.groups) {
    if (group->place == AttributeList::kFunction)
      function.attributes.merge(group->attributes, module.arena, module.budget);
    if (group->place == AttributeList::kFunction || group->place == AttributeList::kResult) continue;
    require(group->place < function.type->members.size(), "a function has attributes for a parameter that it lacks");
    module.giveParameters(function);
    Attributes& own = function.parameters[group->place - AttributeList::kFirstParameter].attributes;
    own.merge(group->attributes, module.arena, module.budget);
    own.dropUnfit(function.type->members[group->place]);
    if (own.passesInMemory() && !own.pointee) // an old attribute leaves the type to its pointer
      own.pointee = tables.types[tables.types.pointee(tables.types.part(type, group->place))];
  }
}

} // namespace burin::source::bitcode
