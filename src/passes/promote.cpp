// Scalar replacement. A stack slot is cut into pieces wherever an access begins or ends, so that each access is a run
// of whole pieces; each piece becomes a variable, and the variables become SSA values. A slot with a run-time index is
// one vector instead. Copies and fills are first turned into loads and stores.
#include "ir/builder.h"
#include "passes/gep_offset.h"
#include "passes/prepare.h"
#include "passes/reinterpret.h"
#include "passes/variables.h"

#include <algorithm>

namespace burin {
namespace {

constexpr uint64_t kMaxSlotBytes = 4096;
/// Of a slot with a run-time index.
constexpr unsigned kMaxVectorBytes = 64, kMaxVectorLanes = 16;
/// A grain is a power of two, in bytes. That of an indexed slot is the size of its vector's lanes.
constexpr uint32_t kMaxGrain = 8;
/// Promoting a slot that holds the address of another frees that one for the next round.
constexpr unsigned kMaxRounds = 12;

/// A scalar, a vector or a handle at some place in a slot.
struct Field {
  uint32_t offset;
  Type type;
};

struct Piece {
  uint32_t offset, size;
  Type type;
  bool isPartOfScalar = false;
  Variable variable{};
};

struct Slot {
  StackSlot declared;
  uint32_t size;
  bool escapes = false; // it must stay in memory
  bool isIndexed = false;
  uint32_t grain = kMaxGrain;       // divides each scalar's size and each access's offset
  uint32_t strideGrain = kMaxGrain; // divides each stride of a run-time index
  std::vector<Field> fields;
  std::vector<Piece> pieces;
};

/// Where a pointer points.
struct Place {
  static constexpr uint32_t kNoSlot = ~0U;

  uint32_t slot = kNoSlot;
  uint32_t strideGrain = 0; // 0 with no run-time index
  int64_t offset = 0;       // the constant part
  Value index = kNoValue;   // the run-time part, once it is built
};

/// The largest grain that divides both.
uint32_t commonGrain(uint64_t a, uint64_t b) { return uint32_t{1} << std::countr_zero(a | b | kMaxGrain); }

class Promoter {
public:
  Promoter(const Module& module, Function& function, IndexedArrays arrays)
      : module_(module), types_(module.types), function_(function), arrays_(arrays) {}

  /// Whether there is something to promote.
  bool analyze() {
    places_.assign(function_.size(), {});
    for (const Block& block : function_.blocks)
      for (const Value value : block.insts) trace(value);
    if (slots_.empty()) return false;
    for (const Block& block : function_.blocks)
      for (const Value value : block.insts) noteUses(function_[value]);
    for (Slot& slot : slots_)
      if (!slot.escapes) slot.escapes = !(slot.isIndexed ? planVector(slot) : planPieces(slot));
    return !std::ranges::all_of(slots_, &Slot::escapes);
  }

  bool hasTransfers() const {
    return std::ranges::any_of(transferred_, [&](uint32_t slot) { return !slots_[slot].escapes; });
  }

  /// Whether some slot stays that a sweep may show to be used more simply.
  bool mayHaveFreedMore() const { return std::ranges::any_of(slots_, &Slot::escapes); }

  void expandTransfers() {
    rewrite(module_, function_, nullptr, [&](Builder& b, Value, const Inst& inst) {
      if (!inst.copiesOrFillsMemory()) return kNoValue;
      const Value inSlot = promoted(inst.in[0]) ? inst.in[0] : inst.in[1];
      return promoted(inSlot) ? expandTransfer(b, inst, places_[inSlot]) : kNoValue;
    });
  }

  void promote() {
    std::vector<Variable> variables;
    for (Slot& slot : slots_) {
      if (slot.escapes) continue;
      // An undefined part would make all of a scalar undefined.
      for (const Piece& piece : slot.pieces)
        variables.push_back(
            {kNoValue, piece.isPartOfScalar ? function_.constant(piece.type, 0) : function_.undef(piece.type)});
    }
    addAddresses(function_, variables);
    auto next = variables.begin();
    for (Slot& slot : slots_)
      if (!slot.escapes)
        for (Piece& piece : slot.pieces) piece.variable = *next++;
    rewrite(module_, function_, nullptr,
            [&](Builder& b, Value old, const Inst& inst) { return replace(b, old, inst); });
    convertToSsa(function_, variables);
  }

private:
  /// The slot that the pointer points into, if that is to be promoted.
  Slot* promoted(Value pointer) {
    if (pointer >= places_.size() || places_[pointer].slot == Place::kNoSlot) return nullptr;
    Slot& slot = slots_[places_[pointer].slot];
    return slot.escapes ? nullptr : &slot;
  }

  /// Notes a slot, or where a pointer that is made from one points.
  void trace(Value value) {
    const Inst& inst = function_[value];
    if (inst.isFixedSlot() && types_.allocSize(inst.slot().type) <= kMaxSlotBytes) {
      places_[value].slot = slots_.size();
      slots_.push_back({inst.slot(), static_cast<uint32_t>(types_.allocSize(inst.slot().type))});
    } else if ((inst.op == Op::Gep || inst.op == Op::SpaceCast) && !inst.type.isVector()) {
      Place place = places_[function_.operand(value, 0)];
      if (place.slot == Place::kNoSlot) return;
      if (inst.op == Op::Gep) {
        const uint64_t step = walkIndices(types_, function_, inst, [&](Value, uint64_t stride) {
          place.strideGrain = commonGrain(place.strideGrain, stride);
        });
        place.offset = signExtend(place.offset + step, types_.bitSize(inst.type));
      }
      Slot& slot = slots_[place.slot];
      slot.strideGrain = commonGrain(slot.strideGrain, place.strideGrain);
      places_[value] = place;
    }
  }

  void noteUses(const Inst& inst) {
    const Values operands = function_.operands(inst);
    for (unsigned position = 0; position < operands.size(); ++position) {
      const Place& place = places_[operands[position]];
      if (place.slot != Place::kNoSlot && !noteUse(inst, position, place)) slots_[place.slot].escapes = true;
    }
  }

  /// False for a use that needs the slot to be memory.
  bool noteUse(const Inst& inst, unsigned position, const Place& place) {
    if (inst.op == Op::Gep || inst.op == Op::SpaceCast) return !inst.type.isVector();
    if (inst.op == Op::Renew) return true;
    if (!is(inst.op, trait::Accesses) || !inst.access().isPlain()) return false;
    Slot& slot = slots_[place.slot];
    const auto fits = [&](uint64_t size) {
      return size <= slot.size && (place.strideGrain || (place.offset >= 0 && place.offset + size <= slot.size));
    };
    slot.isIndexed |= place.strideGrain != 0;
    if (inst.copiesOrFillsMemory()) {
      transferred_.push_back(place.slot);
      const Inst& size = function_[inst.in[2]];
      return size.op == Op::Const && size.imm <= kMaxTransferBytes && fits(size.imm);
    }
    if (position != 0 || (inst.op != Op::Load && inst.op != Op::Store)) return false;
    const Type type = function_.accessedType(inst);
    if (!fits(types_.storeSize(type))) return false;
    // The offset is a multiple both of the alignment that the access promises and of what its parts have in common.
    const uint64_t promised = uint64_t{1} << std::min<unsigned>(inst.access().alignLog2, slot.declared.alignLog2);
    slot.grain = commonGrain(slot.grain, std::max<uint64_t>(promised, commonGrain(place.offset, place.strideGrain)));
    forEachField(type, 0, [&](uint32_t offset, Type field) {
      slot.fields.push_back({static_cast<uint32_t>(place.offset + offset), field});
      slot.grain = commonGrain(slot.grain, offset | types_.storeSize(field.element()));
    });
    return true;
  }

  void forEachField(Type type, uint32_t offset, llvm::function_ref<void(uint32_t, Type)> visit) const {
    if (!type.isAggregate()) return visit(offset, type);
    if (types_.storeSize(type) == 0) return;
    for (uint64_t index = 0; index < types_.memberCount(type); ++index)
      forEachField(types_.memberType(type, index), offset + types_.memberOffset(type, index), visit);
  }

  /// Whether each lane fills its bytes.
  bool isWhole(Type type) const { return type.isCompound() || types_.bitSize(type.element()) % 8 == 0; }
  uint32_t endOf(const Field& field) const { return field.offset + types_.storeSize(field.type); }

  bool planVector(Slot& slot) const {
    const unsigned lanes = slot.size / slot.grain;
    if (!module_.target.has(Target::kIndexedRegisters) || arrays_ == IndexedArrays::kLeft ||
        slot.size > kMaxVectorBytes || slot.fields.empty() || lanes == 0 || lanes > kMaxVectorLanes)
      return false;
    if (std::ranges::any_of(slot.fields, [&](const Field& field) {
          return field.type.isCompound() || (field.type.isVector() && !isWhole(field.type));
        }))
      return false;
    const Type first = slot.fields[0].type.element();
    const Type element = first.isFloat() && types_.storeSize(first) == slot.grain ? first : bytesType(slot.grain);
    const bool splitsScalars = std::ranges::any_of(
        slot.fields, [&](const Field& field) { return types_.storeSize(field.type.element()) > slot.grain; });
    slot.pieces.push_back({0, slot.size, element.withLanes(lanes), splitsScalars});
    return true;
  }

  bool planPieces(Slot& slot) const {
    std::vector<bool> cuts(slot.size + 1); // where a piece begins or ends
    for (const Field& field : slot.fields) cuts[field.offset] = cuts[endOf(field)] = true;
    const auto isCut = [&](const Field& field) {
      return std::find(cuts.begin() + field.offset + 1, cuts.begin() + endOf(field), true) !=
             cuts.begin() + endOf(field);
    };
    const auto key = [](const Field& field) { return std::pair(field.offset, field.type); };
    std::ranges::sort(slot.fields, {}, key);
    slot.fields.erase(std::ranges::unique(slot.fields, {}, key).begin(), slot.fields.end());
    // A vector that is cut at all is cut into its lanes.
    std::vector<Field> fields;
    for (const Field& field : slot.fields) {
      const bool splits = field.type.isVector() && isWhole(field.type) && isCut(field);
      const Type part = splits ? field.type.element() : field.type;
      for (uint32_t offset = field.offset; offset < endOf(field); offset += types_.storeSize(part))
        fields.push_back({offset, part});
    }
    for (const Field& field : fields) cuts[field.offset] = true;

    std::vector<Piece> byOffset(slot.size);
    for (const Field& field : fields) {
      const bool isExact = !isCut(field);
      if (!field.type.isCompound() && types_.bitSize(field.type) > Type::kMaxWidth) return false;
      for (uint32_t offset = field.offset, end = 0; offset < endOf(field); offset = end) {
        end = std::find(cuts.begin() + offset + 1, cuts.end(), true) - cuts.begin();
        Piece& piece = byOffset[offset];
        // A handle has no bits to convert.
        const bool hasOtherType = piece.size && piece.type != field.type;
        if (field.type.isCompound() ? !isExact || hasOtherType : piece.type.isCompound()) return false;
        // A piece is an integer, until a field fills it exactly and gives it its type. A pointer's type comes first.
        const Type bits = bytesType(end - offset);
        if (!piece.size) piece = {offset, end - offset, bits};
        if (isExact && isWhole(field.type) && (piece.type == bits || field.type.isPointer())) piece.type = field.type;
        piece.isPartOfScalar |= !isExact;
      }
    }
    std::ranges::copy_if(byOffset, std::back_inserter(slot.pieces), &Piece::size);
    return true;
  }

  /// Covers a range of a slot with the fields of its declared type, and with integers where there are none. Bytes count
  /// as none, so that they move a word at a time.
  std::vector<Field> chunksOf(const Place& place, uint32_t size) const {
    constexpr uint32_t kWord = 4;
    std::vector<Field> chunks;
    uint32_t done = 0;
    const auto fillUpTo = [&](uint32_t end) {
      while (done < end) {
        const uint32_t bytes = std::min({kWord, commonGrain(place.offset + done, 0), std::bit_floor(end - done)});
        chunks.push_back({std::exchange(done, done + bytes), bytesType(bytes)});
      }
    };
    if (!place.strideGrain) {
      forEachField(slots_[place.slot].declared.type, 0, [&](uint32_t offset, Type type) {
        const bool isInRange =
            offset >= place.offset && offset + types_.storeSize(type) <= uint64_t(place.offset + size);
        if (type == kI8 || !isWhole(type) || !isInRange) return;
        if (!type.isCompound() && types_.bitSize(type) > Type::kMaxWidth) return;
        fillUpTo(offset - place.offset);
        chunks.push_back({std::exchange(done, done + types_.storeSize(type)), type});
      });
    }
    fillUpTo(size);
    return chunks;
  }

  Value filledWith(Builder& b, Value byte, Type type) const {
    if (function_.isConst(byte, 0) || type.isCompound()) return b.constant(type, 0);
    const Type bytes = kI8.withLanes(types_.storeSize(type));
    return reinterpret(b, b.construct(bytes, std::vector(bytes.lanes(), byte)), type);
  }

  Value expandTransfer(Builder& b, const Inst& inst, const Place& place) const {
    const std::vector<Field> chunks = chunksOf(place, function_[inst.in[2]].imm);
    const Access to{.alignLog2 = inst.access().alignLog2}, from{.alignLog2 = inst.access().sourceAlignLog2};
    std::vector<Value> values; // all are read first, as the ranges may overlap
    values.reserve(chunks.size());
    for (const auto [offset, type] : chunks)
      values.push_back(inst.op == Op::MemSet ? filledWith(b, inst.in[1], type)
                                             : b.load(type, b.offsetBy(inst.in[1], offset), from.at(offset)));
    for (size_t index = 0; index < chunks.size(); ++index)
      b.store(b.offsetBy(inst.in[0], chunks[index].offset), values[index], to.at(chunks[index].offset));
    return Builder::kErased;
  }

  Value replace(Builder& b, Value old, const Inst& inst) {
    if (const Slot* slot = promoted(old)) {
      if (inst.op != Op::Alloca && slot->isIndexed) places_[old] = indexedPlace(b, *slot, inst);
      return Builder::kErased;
    }
    if (const Slot* slot = inst.op == Op::Renew ? promoted(inst.in[0]) : nullptr) {
      for (const Piece& piece : slot->pieces) b.store(piece.variable.address, piece.variable.initial, Access{});
      return Builder::kErased;
    }
    if ((inst.op != Op::Load && inst.op != Op::Store) || !promoted(inst.in[0])) return kNoValue;
    if (inst.op == Op::Load) return read(b, places_[inst.in[0]], inst.type);
    write(b, places_[inst.in[0]], inst.in[1]);
    return Builder::kErased;
  }

  /// What Place::index counts: lanes where all strides allow, otherwise bytes.
  static uint32_t indexUnit(const Slot& slot) { return slot.strideGrain >= slot.grain ? slot.grain : 1; }

  /// Where a Gep or a cast points, with its run-time index built. The constant part is worked out anew, since an index
  /// may have been folded to a constant since `trace` saw it.
  Place indexedPlace(Builder& b, const Slot& slot, const Inst& inst) const {
    Place place = places_[function_.operands(inst)[0]];
    if (inst.op != Op::Gep) return place;
    const uint64_t step = walkIndices(types_, function_, inst, [&](Value index, uint64_t stride) {
      const Value term = b.withConstant(Op::Mul, b.resize(index, kI32, Op::SExt), stride / indexUnit(slot));
      place.index = place.index ? b.binary(Op::Add, place.index, term) : term;
    });
    place.offset = signExtend(place.offset + step, types_.bitSize(inst.type));
    return place;
  }

  static Value laneAt(Builder& b, const Slot& slot, const Place& place) {
    if (!place.index) return b.constant(kI32, place.offset / slot.grain);
    if (indexUnit(slot) == slot.grain) return b.withConstant(Op::Add, place.index, place.offset / slot.grain);
    return b.withConstant(Op::LShr, b.withConstant(Op::Add, place.index, place.offset), std::countr_zero(slot.grain));
  }

  static Place shifted(Place place, uint64_t bytes) {
    place.offset += bytes;
    return place;
  }

  /// The piece that begins at the place; in an indexed slot, the lane.
  Piece pieceAt(const Place& place) const {
    const Slot& slot = slots_[place.slot];
    if (slot.isIndexed) return {0, slot.grain, slot.pieces[0].type.element()};
    return *std::ranges::lower_bound(slot.pieces, place.offset, {}, &Piece::offset);
  }

  Value readPiece(Builder& b, const Place& place) const {
    const Slot& slot = slots_[place.slot];
    const Piece piece = slot.isIndexed ? slot.pieces[0] : pieceAt(place);
    const Value value = b.load(piece.type, piece.variable.address, Access{});
    return slot.isIndexed && piece.type.isVector()
               ? b.make(Op::ExtractAt, piece.type.element(), {value, laneAt(b, slot, place)})
               : value;
  }

  void writePiece(Builder& b, const Place& place, Value value) const {
    const Slot& slot = slots_[place.slot];
    const Piece piece = slot.isIndexed ? slot.pieces[0] : pieceAt(place);
    if (slot.isIndexed && piece.type.isVector())
      value = b.make(Op::InsertAt, piece.type,
                     {b.load(piece.type, piece.variable.address, Access{}), value, laneAt(b, slot, place)});
    b.store(piece.variable.address, value, Access{});
  }

  /// Whether a value of the type is handled member by member.
  bool isTakenApart(const Place& place, Type type) const {
    return type.isAggregate() || (type.isVector() && isWhole(type) && isLaneAligned(place, type) &&
                                  pieceAt(place).size < types_.storeSize(type));
  }
  /// Whether each lane of the vector begins a piece.
  bool isLaneAligned(const Place& place, Type vector) const {
    if (slots_[place.slot].isIndexed) return true;
    for (unsigned lane = 1; lane < vector.lanes(); ++lane) {
      const int64_t offset = place.offset + memberOffset(vector, lane);
      if (!std::ranges::binary_search(slots_[place.slot].pieces, offset, {}, &Piece::offset)) return false;
    }
    return true;
  }
  uint64_t memberOffset(Type type, uint64_t index) const {
    return type.isAggregate() ? types_.memberOffset(type, index) : index * types_.storeSize(type.element());
  }

  Value read(Builder& b, const Place& place, Type type) const {
    const uint64_t size = types_.storeSize(type);
    if (size == 0) return b.undef(type);
    if (isTakenApart(place, type)) {
      std::vector<Value> members(types_.memberCount(type));
      for (size_t index = 0; index < members.size(); ++index)
        members[index] = read(b, shifted(place, memberOffset(type, index)), types_.memberType(type, index));
      return b.construct(type, members);
    }
    if (pieceAt(place).size == size) return reinterpret(b, readPiece(b, place), type);
    Value bits = b.resize(toBits(b, readPiece(b, place)), bytesType(size));
    for (uint64_t offset = pieceAt(place).size; offset < size; offset += pieceAt(shifted(place, offset)).size) {
      const Value part = b.resize(toBits(b, readPiece(b, shifted(place, offset))), bytesType(size));
      bits = b.binary(Op::Or, bits, b.withConstant(Op::Shl, part, offset * 8));
    }
    return fromBits(b, bits, type);
  }

  void write(Builder& b, const Place& place, Value value) const {
    const Type type = b.type(value);
    const uint64_t size = types_.storeSize(type);
    if (size == 0 || function_.op(value) == Op::Undef) return; // the old contents are as good as any
    if (isTakenApart(place, type)) {
      for (uint64_t index = 0; index < types_.memberCount(type); ++index)
        write(b, shifted(place, memberOffset(type, index)), b.extract(value, index));
      return;
    }
    if (const Piece piece = pieceAt(place); piece.size == size)
      return writePiece(b, place, reinterpret(b, value, piece.type));
    const Value bits = toBits(b, value);
    for (uint64_t offset = 0; offset < size;) {
      const Piece piece = pieceAt(shifted(place, offset));
      const Value part = offset ? b.withConstant(Op::LShr, bits, offset * 8) : bits;
      writePiece(b, shifted(place, offset), fromBits(b, part, piece.type));
      offset += piece.size;
    }
  }

  const Module& module_;
  const TypeTable& types_;
  Function& function_;
  IndexedArrays arrays_;
  std::vector<Slot> slots_;
  std::vector<Place> places_;         // of each value
  std::vector<uint32_t> transferred_; // the slots that are copied or filled
};

} // namespace

bool promoteAllocas(const Module& module, Function& function, IndexedArrays arrays) {
  unsigned round = 0;
  for (; round < kMaxRounds && function.has(Op::Alloca); ++round) {
    if (module.target.has(Target::kFullyOptimised) && !function.attributes.isOptimised)
      readConstantsInPlace(module, function);
    Promoter promoter(module, function, arrays);
    if (!promoter.analyze()) break;
    if (promoter.hasTransfers()) {
      promoter.expandTransfers();
    } else {
      promoter.promote();
      if (arrays == IndexedArrays::kPromoted || promoter.mayHaveFreedMore()) rewrite(module, function, nullptr);
    }
  }
  return round > 0;
}

} // namespace burin
