// A block of constants. One may use another that comes later, so those with operands are made at the block's end.
#include "import/bitcode/codes.h"
#include "import/bitcode/tables.h"

namespace burin::source::bitcode {
namespace {

using namespace constant_code;

class ConstantReader {
public:
  explicit ConstantReader(Tables& tables)
      : tables_(tables), module_(tables.module), first_(tables.values.size()), type_(module_.types.integer(32)) {}

  void run(Cursor& cursor) {
    while (cursor.nextRecord()) {
      Record& record = cursor.record;
      if (record.code == kSetType) {
        typeCode_ = tables_.types.checked(record.take());
        type_ = tables_.types[typeCode_];
        continue;
      }
      module_.budget.charge(sizeof(Waiting) + record.size() * sizeof(uint64_t));
      const Ref made = leaf(record);
      if (!made) waiting_.push_back({tables_.values.size(), type_, record.code, keep(record.fields), record.size()});
      tables_.values.push_back({made, typeCode_});
    }
    for (const Waiting& each : waiting_) operand(each.number);
  }

private:
  /// The record of a constant that has operands.
  struct Waiting {
    uint64_t number;
    const Type* type;
    uint64_t code;
    size_t firstField, fieldCount; // in fields_
  };

  /// Gives where the copy starts.
  size_t keep(llvm::ArrayRef<uint64_t> fields) {
    fields_.append(fields.begin(), fields.end());
    return fields_.size() - fields.size();
  }

  /// A vector has the number in each lane.
  Ref spread(Ref number) { return type_->isVector() ? module_.splat(type_, number) : number; }

  const Type* scalar(bool isFloat) const {
    require(type_->scalar->isNumber() && type_->scalar->isFloat() == isFloat, "a number does not suit its type");
    return type_->scalar;
  }

  /// A wider type than burin takes is refused where it is used.
  Ref integer(Record& record) {
    const Type* type = scalar(false);
    const uint64_t low = record.takeSigned();
    if (type->number <= 64) return module_.number(type, low);
    llvm::SmallVector<uint64_t, 4> words{low};
    while (!record.empty()) words.push_back(record.takeSigned());
    const unsigned width = std::min<uint64_t>(type->number, burin::Type::kMaxWidth);
    const bool isWide = record.code == kWideInteger || record.code == kWideByte;
    return module_.number(type, isWide ? llvm::APInt(width, words) : llvm::APInt(width, low, /*isSigned=*/true));
  }

  Ref data(const Record& record) {
    const bool isSequence = type_->is(Type::Kind::Array) || type_->is(Type::Kind::Vector);
    require(isSequence && type_->members[0]->isNumber() && type_->members[0]->number <= 64,
            "data do not suit their type");
    const Type* element = type_->members[0];
    if (!holdsData(type_)) {
      llvm::SmallVector<Ref, 16> lanes;
      for (const uint64_t bits : record.fields) lanes.push_back(module_.number(element, bits));
      return module_.aggregate(type_, lanes);
    }
    const size_t count = record.size() + (record.code == kZeroEndedString ? 1 : 0); // the record leaves the zero out
    const size_t stride = element->number / 8, size = count * stride;
    require(record.code == kData || stride == 1, "a string does not suit its type");
    char* bytes = module_.arena.Allocate<char>(size + 1);
    for (size_t index = 0; index < record.size(); ++index)
      std::memcpy(bytes + index * stride, &record.fields[index], stride);
    bytes[record.size() * stride] = 0;
    return module_.data(type_, {bytes, size});
  }

  Ref assembly(Record& record) {
    require(type_->isPointer(), "inline assembly must be a pointer");
    if (record.code == kAssembly) tables_.types.checked(record.take());
    const bool hasSideEffects = record.take() & 1;
    const std::string_view text = takeString(module_, record, record.take());
    const std::string_view constraints = takeString(module_, record, record.take());
    return module_.assembly(type_, text, constraints, hasSideEffects);
  }

  /// None for a constant that has operands.
  Ref leaf(Record& record) {
    switch (record.code) {
    case kNull: return module_.null(type_);
    case kUndef:
    case kPoison: return module_.undef(type_);
    case kInteger:
    case kWideInteger:
    case kByte:
    case kWideByte: return spread(integer(record));
    case kFloat: return spread(module_.number(scalar(true), record.take()));
    case kString:
    case kZeroEndedString:
    case kData: return data(record);
    case kOldAssembly:
    case kOldAssembly2:
    case kOldAssembly3:
    case kAssembly: return assembly(record);
    case kBlockAddress: return module_.refused(type_, "blockaddress");
    case kPointerAuthentication:
    case kPointerAuthentication2: return module_.refused(type_, "ptrauth");
    default:
      if (record.code > kSetType && record.code < kWideByte) return {}; // all other known ones
      if (!tables_.isNewer) reject("the constant of kind " + llvm::Twine(record.code) + " is not known");
      return module_.refused(type_, module_.save("the constant of kind " + std::to_string(record.code)));
    }
  }

  /// Makes the constant if it is still waiting. One that holds itself nests without end, and so meets the limit.
  Ref operand(uint64_t number) {
    if (number >= first_ && number < tables_.values.size() && !tables_.values[number].value) {
      const Nesting nesting(depth_);
      const Waiting& waiting = *std::ranges::lower_bound(waiting_, number, {}, &Waiting::number);
      Record record{waiting.code, llvm::ArrayRef<uint64_t>(fields_).slice(waiting.firstField, waiting.fieldCount)};
      const Ref made = compound(record, waiting.type);
      require(module_[made].type == waiting.type, "a constant expression does not have the type that it states");
      tables_.values[number].value = made;
    }
    const Ref found = tables_.constant(number);
    require(module_[found].kind != Constant::Kind::Assembly, "inline assembly can only be called");
    return found;
  }

  Ref compound(Record& record, const Type* type) {
    llvm::SmallVector<Ref, 8> operands;
    const auto take = [&](size_t count) {
      for (; count; --count) operands.push_back(operand(record.take()));
    };
    const auto takeTyped = [&](size_t count) { // one type, which is not needed, and then the operands
      tables_.types.checked(record.take());
      take(count);
    };
    Instruction operation{.type = type};
    switch (record.code) {
    case kAggregate: take(record.size()); return module_.aggregate(type, operands);
    case kLocalEquivalent:
    case kNoCfi: takeTyped(1); return operands[0];
    case kUnary:
      operation.op = decodeUnary(record.take());
      take(1);
      break;
    case kBinary:
      operation.op = decodeBinary(record.take(), type);
      take(2);
      break;
    case kCast:
      operation.op = decode(kCasts, record.take(), "the cast");
      takeTyped(1);
      break;
    case kSelect:
    case kShuffle:
      operation.op = record.code == kSelect ? Opcode::Select : Opcode::Shuffle;
      take(3);
      break;
    case kResizingShuffle:
      operation.op = Opcode::Shuffle;
      takeTyped(3);
      break;
    case kExtractElement:
    case kInsertElement:
      operation.op = record.code == kExtractElement ? Opcode::ExtractElement : Opcode::InsertElement;
      record.code == kExtractElement ? takeTyped(1) : take(2);
      record.size() > 1 ? takeTyped(1) : take(1); // the index, whose type an old record leaves out
      break;
    case kCompare:
      takeTyped(2);
      decodePredicate(record.take(), operation);
      break;
    default: // one of the five forms of getelementptr
      readGepHead(record, operation);
      do takeTyped(1);
      while (!record.empty());
    }
    operation.operands = operands;
    return module_.expression(operation);
  }

  void readGepHead(Record& record, Instruction& gep) {
    gep.op = Opcode::Gep;
    const bool hasFlags = record.code != kOldGep && record.code != kOldInBoundsGep;
    const bool statesType = hasFlags || record.size() % 2; // each operand takes two fields
    if (statesType) {
      gep.stated = tables_.types[record.take()];
    } else {
      const TypeCode base = tables_.types.checked(Record(record).take()); // a copy, so that the field stays
      gep.stated = tables_.types[tables_.types.pointee(base)];
    }
    uint64_t bits = hasFlags ? record.take() : record.code == kOldInBoundsGep ? kInBoundsBit : 0;
    if (record.code == kOldRangedGep) bits &= kInBoundsBit; // the others say which index is `inrange`
    gep.flags = decodeFlags(kGepBits, bits);
    if (record.code == kRangedGep) skipRange(record, record.take());
  }

  Tables& tables_;
  Module& module_;
  const size_t first_; // the number of the block's first constant
  const Type* type_;   // of all records until the next kSetType
  TypeCode typeCode_ = kNoTypeCode;
  llvm::SmallVector<Waiting, 16> waiting_;
  llvm::SmallVector<uint64_t, 64> fields_;
  unsigned depth_ = 0;
};

} // namespace

void readConstants(Tables& tables, Cursor cursor) { ConstantReader(tables).run(cursor); }

} // namespace burin::source::bitcode
