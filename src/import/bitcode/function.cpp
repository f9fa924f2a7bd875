// The block of a function's body.
#include "import/bitcode/codes.h"
#include "import/bitcode/tables.h"

namespace burin::source::bitcode {
namespace {

using namespace function_code;

constexpr uint64_t kStatesType = 1 << 15, kHasFastMath = 1 << 17; // in the field of a call's convention
constexpr uint64_t kElementwise = 1 << 5;                         // in the operation of an atomicrmw
constexpr uint64_t kMetadataInBundle = 0x80000000;                // before the number of a node
constexpr uint64_t kSwitchWithRanges = 0x4B5; // above the low 16 bits of a switch's first field, in LLVM 3.2 and 3.3

/// The field of an alloca that has three flags between the two parts of the code of its alignment.
struct AllocaBits {
  uint64_t bits;

  /// Otherwise the record has the type of the pointer.
  bool statesContents() const { return bits >> 6 & 1; }
  uint64_t alignmentCode() const {
    constexpr unsigned kLowBits = 5, kHighShift = 8, kHighBits = 3;
    return (bits & lowMask(kLowBits)) | (bits >> kHighShift & lowMask(kHighBits)) << kLowBits;
  }
};

/// The order of an exchange that fails, and so stores nothing.
AtomicOrder withoutRelease(AtomicOrder order) {
  using enum AtomicOrder;
  return order == Release ? Monotonic : order == AcquireRelease ? Acquire : order;
}

class FunctionReader {
public:
  FunctionReader(Tables& tables, Cursor& cursor, Body& body)
      : tables_(tables), types_(tables.types), module_(tables.module), values_(tables.values), cursor_(cursor),
        record_(cursor.record), body_(body) {}

  void run(TypeCode type) {
    for (unsigned index = 0; index < body_.function->type->parameters().size(); ++index)
      values_.push_back({Body::argument(index), types_.part(type, index + 1)});
    defined_ = values_.size();
    for (Cursor::Item item; (item = cursor_.next()) != Cursor::Item::End;)
      item == Cursor::Item::Block ? readBlock(Cursor(tables_.stream, cursor_.inner)) : readRecord();
    require(!body_.blocks.empty() && block_ == body_.blocks.size(), "a block has no terminator");
    require(defined_ == values_.size(), "an operand is never defined");
  }

private:
  void readBlock(Cursor cursor) {
    switch (cursor_.inner.id) {
    case block::kConstants:
      require(defined_ == values_.size(), "constants follow the use of a later value");
      readConstants(tables_, std::move(cursor));
      defined_ = values_.size();
      return;
    case block::kMetadata: return readMetadata(tables_, std::move(cursor));
    case block::kNames:
      while (cursor.nextRecord()) readName(cursor.record);
      return;
    case block::kAttachments:
      while (cursor.nextRecord())
        if (cursor.record.code == metadata_code::kAttachment) readAttachments(cursor.record);
      return;
    default: return;
    }
  }

  void readName(Record& record) {
    const uint64_t number = record.take();
    if (record.code == name_code::kBlock)
      return require(number < body_.blocks.size(), "a name is for a block that is not there");
    require(record.code == name_code::kValue && number < defined_ && values_[number].value.isLocal(),
            "a name is for no value of its function");
    const std::string_view name = takeString(module_, record);
    body_.locals[values_[number].value.index()].name = name;
    require(name.find('\0') == name.npos, "a name cannot hold a zero byte");
  }

  void readAttachments(Record& record) {
    const bool namesInstruction = record.size() % 2; // before the pairs of a kind and a node
    if (!namesInstruction) return attachToSymbol(tables_, record, *body_.function);
    const uint64_t number = record.take();
    require(number < listed_.size(), "metadata is attached to an instruction that is not there");
    llvm::SmallVector<Attachment, 4> list;
    takeAttachments(tables_, record, list);
    if (!list.empty()) body_.attach(listed_[number], list);
  }

  void readRecord() {
    switch (record_.code) {
    case kBlockCount: {
      const uint64_t count = record_.take();
      require(body_.blocks.empty() && count > 0 && count <= cursor_.bitsLeft(), "the count of blocks is impossible");
      module_.budget.charge(count * sizeof(Block));
      body_.blocks.resize(count);
      constexpr unsigned kUsualInstructionBits = 48;
      body_.instructions.reserve(cursor_.bitsLeft() / kUsualInstructionBits);
      return body_.startBlock({Ref::Kind::Block, 0});
    }
    case kLocation:
      location_.line = record_.take();
      location_.column = record_.take();
      if (const uint64_t scope = record_.take()) location_.scope = tables_.nodes.checked(scope - 1);
      require(!location_.scope || module_.nodes[location_.scope].kind > Node::Kind::Value, // no string or value
              "a source location has no scope");
      [[fallthrough]];
    case kLocationAgain:
      require(!listed_.empty(), "a source location has no instruction");
      body_.instructions[listed_.back()].location = location_;
      return;
    case kBundle: return bundle();
    case kBlockAddressUsers:
      do require(tables_.symbol(record_.take()).isFunction(), "only a function can use the address of a block");
      while (!record_.empty());
      return;
    default:
      if (record_.code < kFirstDebugRecord || record_.code > kLastDebugRecord) instruction();
    }
  }

  // Operands. What takes one from the record adds it to operands_.

  /// For a later value the difference wraps round, in 32 bits.
  uint32_t numberOf(uint64_t field) const { return tables_.hasRelativeOperands() ? defined_ - field : field; }

  /// A value that is defined later gets its local now. Each value before it takes a bit at least, which bounds its
  /// number.
  const Slot& slot(uint32_t number, const Type* type, TypeCode code) {
    if (number >= values_.size()) {
      require(number - defined_ <= cursor_.bitsLeft(), "an operand is never defined");
      module_.budget.charge((number - values_.size()) * sizeof(Slot));
      values_.resize(number + size_t{1});
    }
    Slot& found = values_[number];
    if (!found.value) found = {body_.addLocal(type), code};
    if (body_.typeOf(found.value) != type)
      reject("an operand is " + spell(body_.typeOf(found.value)) + ", not " + spell(type));
    return found;
  }

  TypeCode add(const Slot& operand) {
    operands_.push_back(operand.value);
    return operand.type;
  }

  /// The record gives its type only if it is a later value.
  TypeCode takeTyped() {
    const uint32_t number = numberOf(record_.take());
    if (number < defined_) return add(values_[number]);
    const TypeCode code = types_.checked(record_.take());
    return add(slot(number, types_[code], code));
  }

  void take(const Type* type, TypeCode code = kNoTypeCode) {
    const uint32_t number = numberOf(record_.take());
    if (type->is(Type::Kind::Metadata))
      operands_.emplace_back(Ref::Kind::Metadata, tables_.nodes.checked(number));
    else
      add(slot(number, type, code));
  }

  /// The value of a store or an update of an old form, whose type is what the address points to.
  TypeCode takePointee(TypeCode address) {
    if (!record_.empty() && numberOf(record_.fields[0]) < defined_) return takeTyped();
    const TypeCode code = types_.pointee(address);
    take(types_[code], code);
    return code;
  }

  void takeBlock() {
    const uint64_t number = record_.take();
    require(number < body_.blocks.size(), "an instruction names a block that is not there");
    operands_.emplace_back(Ref::Kind::Block, number);
  }

  /// For an operand that the record has last, and Instruction first.
  void moveConditionFirst() { std::ranges::rotate(operands_, operands_.end() - 1); }

  /// Gives the type of the member that they lead to.
  TypeCode takeIndices(TypeCode whole) {
    while (!record_.empty()) {
      const uint64_t index = record_.take();
      require(index <= UINT32_MAX, "an index is too large");
      operands_.push_back(module_.number(module_.types.integer(32), index));
      whole = types_.part(whole, index);
    }
    return whole;
  }

  TypeCode takeResultType() {
    const TypeCode code = types_.checked(record_.take());
    inst_.type = types_[code];
    return code;
  }

  /// The type of an operand that has been taken.
  const Type* in(size_t index) const { return body_.typeOf(operands_[index]); }

  /// The last field, if it is there. What its bits mean depends on the opcode.
  void takeFlags() {
    const uint64_t bits = record_.takeOr(0);
    const Flags allowed = info(inst_.op).flags;
    if (!bits) return;
    if (allowed == flag::FastMath)
      inst_.flags = decodeFlags(kFastMathBits, bits);
    else if (allowed == kWraps)
      inst_.flags = decodeFlags(kWrapBits, bits);
    else if (bits & 1) // exact, disjoint or nneg: no opcode has two of them
      inst_.flags = allowed & ~flag::FastMath;
  }

  // Instructions. Each gives the type of its result, as far as typed pointers need it.

  void instruction() {
    require(block_ < body_.blocks.size(), "an instruction follows the last block");
    inst_ = Instruction();
    operands_.clear();
    givesFirstMember_ = false;
    const TypeCode type = readOperands();
    record_.finish();
    require(bundled_.empty(), "a bundle is not followed by a call");
    inst_.operands = operands_;
    uint32_t index = body_.append(inst_);
    listed_.push_back(index);
    if (givesFirstMember_) {
      const Ref member[] = {body_.define(index), module_.number(module_.types.integer(32), 0)};
      index = body_.append(Instruction{.op = Opcode::ExtractValue, .operands = member});
    }
    if (inst_.isTerminator() && ++block_ < body_.blocks.size()) body_.startBlock({Ref::Kind::Block, block_});
    if (body_.instructions[index].type->isVoid()) return;
    if (defined_ == values_.size()) values_.emplace_back();
    values_[defined_] = {body_.define(index, values_[defined_].value), type};
    ++defined_;
  }

  TypeCode readOperands() {
    switch (record_.code) {
    case kBinary:
    case kCompare:
    case kOldCompare: return binary();
    case kUnary:
      takeTyped();
      inst_.op = decodeUnary(record_.take());
      takeFlags();
      return kNoTypeCode;
    case kFreeze: inst_.op = Opcode::Freeze; return takeTyped();
    case kCast: return cast();
    case kGep:
    case kOldGep:
    case kOldInBoundsGep: return gep();
    case kSelect:
    case kOldSelect: return select();
    case kExtractElement:
    case kInsertElement:
    case kShuffle: return vectorOperation();
    case kExtractValue: inst_.op = Opcode::ExtractValue; return takeIndices(takeTyped());
    case kInsertValue: {
      inst_.op = Opcode::InsertValue;
      const TypeCode whole = takeTyped();
      takeTyped();
      takeIndices(kNoTypeCode);
      return whole;
    }
    case kPhi: return phi();
    case kAlloca: return stackSlot();
    case kLoad:
    case kAtomicLoad: return load();
    case kStore:
    case kAtomicStore:
    case kOldStore:
    case kOldAtomicStore: store(); return kNoTypeCode;
    case kAtomicRmw:
    case kOldAtomicRmw: return update();
    case kCmpXchg:
    case kOldCmpXchg: return exchange();
    case kFence:
      inst_.op = Opcode::Fence;
      takeOrderAndScope();
      return kNoTypeCode;
    case kCall: return call();
    case kVaArg:
      inst_.op = Opcode::VaArg;
      take(types_[record_.take()]);
      return takeResultType();
    default: terminator(); return kNoTypeCode;
    }
  }

  TypeCode binary() {
    takeTyped();
    take(in(0));
    if (record_.code == kBinary)
      inst_.op = decodeBinary(record_.take(), in(0));
    else
      decodePredicate(record_.take(), inst_);
    takeFlags();
    return kNoTypeCode;
  }

  TypeCode cast() {
    takeTyped();
    const TypeCode code = takeResultType();
    inst_.op = decode(kCasts, record_.take(), "the cast");
    takeFlags();
    // Before LLVM 3.4 there was no addrspacecast.
    if (inst_.op == Opcode::Bitcast && in(0)->isPointer() && inst_.type->isPointer() && in(0) != inst_.type) {
      operands_[0] = body_.appendCast(Opcode::PtrToInt, operands_[0], module_.types.integer(64), kNowhere);
      inst_.op = Opcode::IntToPtr;
    }
    return code;
  }

  TypeCode gep() {
    inst_.op = Opcode::Gep;
    TypeCode indexed = kNoTypeCode;
    if (record_.code == kGep) {
      inst_.flags = decodeFlags(kGepBits, record_.take());
      indexed = types_.checked(record_.take());
    } else if (record_.code == kOldInBoundsGep) {
      inst_.flags = decodeFlags(kGepBits, kInBoundsBit);
    }
    const TypeCode base = takeTyped();
    if (indexed == kNoTypeCode) indexed = types_.pointee(base);
    inst_.stated = types_[indexed];
    while (!record_.empty()) takeTyped();
    if (!types_.hasTypedPointers()) return kNoTypeCode;
    for (size_t at = 2; at < operands_.size(); ++at) { // past the base and the first index, which keeps the type
      const Constant* field = module_.integerIn(operands_[at]);
      indexed = types_.part(indexed, field ? field->bits : 0);
    }
    return types_.pointerTo(indexed);
  }

  TypeCode select() {
    inst_.op = Opcode::Select;
    const TypeCode code = takeTyped();
    take(in(0), code);
    if (record_.code == kSelect)
      takeTyped();
    else
      take(module_.types.integer(1));
    takeFlags();
    if (!in(0)->scalar->isFloat()) inst_.flags = 0;
    moveConditionFirst();
    return code;
  }

  TypeCode vectorOperation() {
    inst_.op = record_.code == kShuffle         ? Opcode::Shuffle
               : record_.code == kInsertElement ? Opcode::InsertElement
                                                : Opcode::ExtractElement;
    const TypeCode code = takeTyped();
    if (inst_.op != Opcode::ExtractElement) take(inst_.op == Opcode::Shuffle ? in(0) : in(0)->scalar);
    takeTyped();
    return inst_.op == Opcode::ExtractElement ? types_.part(code) : code;
  }

  TypeCode phi() {
    inst_.op = Opcode::Phi;
    const TypeCode code = takeResultType();
    while (record_.size() >= 2) {
      const uint64_t field = tables_.hasRelativeOperands() ? record_.takeSigned() : record_.take();
      add(slot(numberOf(field), inst_.type, code));
      takeBlock();
    }
    takeFlags();
    return code;
  }

  void takeAlignment() {
    if (const uint64_t bytes = decodeAlignment(record_.takeOr(0))) inst_.setAlignment(bytes);
  }

  AtomicOrder takeOrder() { return static_cast<AtomicOrder>(checkedCode(kOrders, record_.take(), "the ordering")); }

  /// Two scopes have fixed numbers. One that the file does not name stays the widest.
  void takeOrderAndScope() {
    constexpr uint64_t kSingleThread = 0, kSystem = 1;
    inst_.order = takeOrder();
    require(inst_.order != AtomicOrder::None, "an atomic instruction has no ordering");
    const uint64_t scope = record_.take();
    if (scope == kSingleThread) inst_.access.scope = Scope::Thread;
    if (scope <= kSystem || scope >= tables_.scopes.size()) return;
    inst_.access.scope = tables_.scopes[scope].scope;
    inst_.access.oneSpace = tables_.scopes[scope].oneSpace;
  }

  TypeCode stackSlot() {
    inst_.op = Opcode::Alloca;
    TypeCode contents = types_.checked(record_.take());
    const Type* countType = types_[record_.take()];
    add(slot(record_.take(), countType, kNoTypeCode)); // this operand's number is never relative
    const AllocaBits bits{record_.take()};
    if (!bits.statesContents()) contents = types_.pointee(contents);
    if (const uint64_t bytes = decodeAlignment(bits.alignmentCode())) inst_.setAlignment(bytes);
    inst_.stated = types_[contents];
    inst_.type = module_.types.pointer(record_.takeOr(tables_.file.layout.stack));
    return types_.pointerTo(contents);
  }

  void takeAccess(bool isAtomic) {
    takeAlignment();
    inst_.access.isVolatile = record_.take();
    if (isAtomic) takeOrderAndScope();
  }

  TypeCode load() {
    inst_.op = Opcode::Load;
    const bool isAtomic = record_.code == kAtomicLoad;
    const TypeCode address = takeTyped();
    const size_t accessFields = isAtomic ? 4 : 2; // what takeAccess() takes; an old load has no type before them
    const TypeCode code = record_.size() == accessFields ? types_.pointee(address) : types_.checked(record_.take());
    inst_.type = types_[code];
    takeAccess(isAtomic);
    return code;
  }

  void store() {
    inst_.op = Opcode::Store;
    const TypeCode address = takeTyped();
    record_.code == kStore || record_.code == kAtomicStore ? takeTyped() : takePointee(address);
    std::swap(operands_[0], operands_[1]); // Instruction has the value first
    takeAccess(record_.code == kAtomicStore || record_.code == kOldAtomicStore);
  }

  TypeCode update() {
    inst_.op = Opcode::AtomicRmw;
    const TypeCode address = takeTyped();
    const TypeCode code = record_.code == kAtomicRmw ? takeTyped() : takePointee(address);
    const uint64_t operation = record_.take() & ~kElementwise; // the whole vector at once will do
    inst_.variant = checkedCode(kUpdates, operation, "the operation of atomicrmw");
    inst_.access.isVolatile = record_.take();
    takeOrderAndScope();
    takeAlignment();
    return code;
  }

  /// Before LLVM 3.5 it had one ordering and no weak form, and gave only the old value.
  TypeCode exchange() {
    inst_.op = Opcode::CmpXchg;
    const TypeCode address = takeTyped();
    const TypeCode code = record_.code == kCmpXchg ? takeTyped() : takePointee(address);
    take(in(1), code);
    inst_.access.isVolatile = record_.take();
    takeOrderAndScope();
    inst_.failureOrder = record_.empty() ? withoutRelease(inst_.order) : takeOrder();
    givesFirstMember_ = record_.empty() && record_.code == kOldCmpXchg;
    if (givesFirstMember_) return code;
    record_.take(); // a strong one will do for a weak one
    takeAlignment();
    return kNoTypeCode;
  }

  /// The bundles of a call come before its own record.
  void bundle() {
    const uint64_t tag = record_.take();
    require(tag < tables_.bundleCount, "a bundle has a tag that is not defined");
    operands_.clear();
    while (!record_.empty()) {
      if (record_.fields[0] != kMetadataInBundle) {
        takeTyped();
        continue;
      }
      record_.take();
      take(module_.types.simple(Type::Kind::Metadata));
    }
    bundled_.append(operands_);
    if (tag != tables_.convergenceBundle) return;
    require(!std::exchange(hasToken_, true) && operands_.size() == 1, "a call can have one convergence token");
    std::swap(bundled_.front(), bundled_.back()); // the token goes first
  }

  TypeCode call() {
    inst_.op = Opcode::Call;
    const AttributeList& attributes = tables_.attributes(record_.take());
    inst_.isConvergent = attributes.isConvergent;
    inst_.maxError = attributes.maxError;
    inst_.access.alignLog2 = attributes.alignLog2[0];
    inst_.access.sourceAlignLog2 = attributes.alignLog2[1];
    const uint64_t bits = record_.take();
    if (bits & kHasFastMath) inst_.flags = decodeFlags(kFastMathBits, record_.take());
    TypeCode function = bits & kStatesType ? types_.checked(record_.take()) : kNoTypeCode;
    const TypeCode pointer = takeTyped();
    const Ref callee = operands_.pop_back_val();
    if (function == kNoTypeCode) function = types_.pointee(pointer);
    inst_.stated = types_[function];
    require(inst_.stated->is(Type::Kind::Function), "a call has a type that is no function's");
    for (const Type* parameter : inst_.stated->parameters())
      take(parameter, types_.part(function, operands_.size() + 1));
    while (inst_.stated->isVariadic && !record_.empty()) takeTyped();
    inst_.argumentCount = operands_.size();
    inst_.hasToken = std::exchange(hasToken_, false);
    operands_.append(bundled_);
    bundled_.clear();
    operands_.push_back(callee);
    return types_.part(function);
  }

  void terminator() {
    switch (record_.code) {
    case kRet:
      inst_.op = Opcode::Ret;
      if (!record_.empty()) takeTyped();
      return;
    case kBr:
      inst_.op = Opcode::Br;
      takeBlock();
      if (record_.empty()) return;
      takeBlock();
      take(module_.types.integer(1));
      moveConditionFirst();
      return;
    case kSwitch: return cases();
    case kUnreachable: inst_.op = Opcode::Unreachable; return;
    default:
      for (const auto& [code, op] : kRefused)
        if (code == record_.code) refuseOpcode(op);
      reject("the instruction of kind " + llvm::Twine(record_.code) + " is not known");
    }
  }

  void cases() {
    inst_.op = Opcode::Switch;
    const bool hasRanges = !record_.empty() && record_.fields[0] >> 16 == kSwitchWithRanges;
    if (hasRanges) record_.skip(1);
    take(types_[record_.take()]);
    takeBlock();
    if (hasRanges) record_.skip(1); // the count of cases
    while (!record_.empty()) {
      if (hasRanges) {
        rangesOfCase();
        continue;
      }
      operands_.push_back(tables_.constant(record_.take()));
      takeBlock();
    }
  }

  /// Each number in each range becomes a case of its own.
  void rangesOfCase() {
    require(in(0)->isInteger() && in(0)->number <= 64, "a switch with ranges needs an integer of up to 64 bits");
    llvm::SmallVector<Ref, 4> numbers;
    for (uint64_t ranges = record_.take(); ranges; --ranges) {
      const bool isSingle = record_.take();
      const uint64_t low = record_.takeSigned(), high = isSingle ? low : record_.takeSigned();
      const uint64_t more = (high - low) & lowMask(in(0)->number);
      module_.budget.charge(std::min<uint64_t>(more, UINT32_MAX) * sizeof(Instruction));
      for (uint64_t step = 0; step <= more; ++step) numbers.push_back(module_.number(in(0), low + step));
    }
    takeBlock();
    const Ref target = operands_.pop_back_val();
    for (const Ref number : numbers) operands_.append({number, target});
  }

  Tables& tables_;
  TypeTable& types_;
  Module& module_;
  std::vector<Slot>& values_;
  Cursor& cursor_;
  Record& record_;
  Body& body_;
  uint32_t defined_ = 0; // how many of values_ are defined; those after them have only been used
  uint32_t block_ = 0;
  std::vector<uint32_t> listed_; // for each instruction of the file, its index in the body
  Location location_;            // the last, which kLocationAgain repeats

  // Of the instruction at hand
  Instruction inst_;
  llvm::SmallVector<Ref, 16> operands_, bundled_;
  bool hasToken_ = false;
  bool givesFirstMember_ = false; // an old cmpxchg, whose value is only the first of today's pair
};

} // namespace

void readFunction(Tables& tables, Cursor cursor, TypeCode type, Body& body) {
  FunctionReader(tables, cursor, body).run(type);
}

} // namespace burin::source::bitcode
