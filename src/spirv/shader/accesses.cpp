#include "spirv/shader/accesses.h"

namespace burin::spirv::shader {
namespace {

/// The pieces of a value, each with the member that holds it.
using Parts = llvm::SmallVector<std::pair<Type, Path>, 1>;

bool isAtomic(const Inst& access) { return access.access().ordering != Ordering::None; }

bool isFloatUpdate(const Inst& access) {
  return access.op == Op::AtomicRmw && access.type.isFloat() && access.access().rmw != RmwOp::Xchg;
}

/// The members that hold a value: one, or those that hold its lanes, or those that hold its two words.
bool findParts(const TypeTable& types, const Root& root, const Place& place, Type type, uint64_t delta, Parts& parts) {
  if (root.shape.isVoid()) return false;
  if (std::optional<Path> path = findPath(types, root.shape, place.offset.plus(delta), place.member, type)) {
    parts.emplace_back(type, std::move(*path));
    return true;
  }
  if (!type.isVector()) return type.width() == 64 && findParts(types, root, place, kTwoWords, delta, parts);
  for (unsigned lane = 0; lane < type.lanes(); ++lane)
    if (!findParts(types, root, place, type.element(), delta + lane * type.width() / 8, parts)) return false;
  return true;
}

/// Only integers are atomic on every device, so a float member serves only for the instructions that floats have.
std::optional<Path> findAtomicPath(const TypeTable& types, const Root& root, const Place& place, const Inst& access,
                                   Type contents) {
  if (root.shape.isVoid()) return std::nullopt;
  std::optional<Path> path = findPath(types, root.shape, place.offset, place.member, contents);
  return path && path->reached.isFloat() == isFloatUpdate(access) ? path : std::nullopt;
}

/// The word or the vector of words that has as many bytes as the type; the type itself if there is none.
Type asWords(const TypeTable& types, Type type) {
  const uint64_t size = types.storeSize(type);
  return size % kWordBytes == 0 && size / kWordBytes <= kMaxLanes ? kI32.withLanes(size / kWordBytes) : type;
}

/// How many of a texel's four lanes the format keeps, at most.
unsigned channelsOf(const TypeTable& types, Type image) {
  const std::string_view name = formatName(types, image);
  // The names spell their channels, as R32f, Rg16 and Rgba8 do. The exceptions are Unknown and R11fG11fB10f.
  if (!name.starts_with("R") || name.starts_with("Rgb") || name.starts_with("R11")) return kMaxLanes;
  return name.starts_with("Rg") ? 2 : 1;
}

} // namespace

Type contentsOf(const Function& function, const Inst& access) {
  const Type type = function.accessedType(access);
  return isAddress(type) ? kTwoWords : type;
}

bool fitsShape(const TypeTable& types, const Root& root, const Place& place, const Inst& access, Type contents) {
  if (isAtomic(access) && !root.isOwn()) return findAtomicPath(types, root, place, access, contents).has_value();
  Parts parts;
  return findParts(types, root, place, contents, 0, parts);
}

Value Accessor::chain(unsigned cellBytes, Type reached, Values indices) {
  llvm::SmallVector<Value, 8> operands{views_.variable(b_.function, id_, cellBytes)};
  if (views_.isArrayed(id_)) operands.push_back(descriptor_);
  operands.append(indices.begin(), indices.end());
  return b_.make(Op::SpvChain, Type::pointer(root_.space), operands, 0, reached.raw());
}

Value Accessor::chain(const Path& path) {
  llvm::SmallVector<Value, 8> indices;
  for (const Sum& index : path.indices) indices.push_back(evaluate_(index));
  return chain(Views::kTyped, path.reached, indices);
}

Value Accessor::perform(const Inst& access, Type contents) {
  access_ = Access{.alignLog2 = access.access().alignLog2, .isVolatile = access.access().isVolatile};
  access_.nontemporal = access.access().nontemporal;
  if (root_.space == kImageSpace) return texel(access, contents);
  cellType_ = Type::integer(8 * root_.cellBytes);
  if (isAtomic(access) && !root_.isOwn() && root_.isWritable) return atomic(access, contents);
  // Where no other invocation can write, an atomic operation needs only plain accesses.
  if (access.op == Op::Load) return read(contents);
  const Value old = access.op == Op::Store ? kNoValue : read(contents);
  write(updated(access, old));
  return old;
}

Value Accessor::length() {
  const auto ask = [&](Word opcode, unsigned cellBytes, Type whole, Values more) {
    llvm::SmallVector<Value, 2> operands{chain(cellBytes, whole, {})};
    operands.append(more.begin(), more.end());
    return b_.make(Op::SpvEffect, kI32, operands, 0, opcode);
  };
  if (root_.space == kImageSpace) return ask(Opcode::ImageQuerySize, Views::kTyped, root_.handle, {});
  if (root_.space != kStorageSpace) return kNoValue;
  if (const Shape block(b_.types, root_.shape); !root_.shape.isVoid() && block.extent() == Shape::kOpenEnded)
    return ask(Opcode::ArrayLength, Views::kTyped, kVoid, {word(block.members().size() - 1)});
  // With no shape that ends in the array, the length follows from that of the buffer's view as words.
  const Type contents = b_.types[root_.handle].members[0];
  if (contents.kind() != TypeKind::Array) return kNoValue;
  const Value bytes = b_.withConstant(Op::Mul, ask(Opcode::ArrayLength, kWordBytes, kVoid, {word(0)}), kWordBytes);
  const uint64_t stride = b_.types.memberOffset(contents, 1);
  return b_.withConstant(Op::UDiv, bytes, std::max<uint64_t>(stride, 1));
}

// Through the shape.

Value Accessor::read(Type type) {
  Parts parts;
  if (!findParts(b_.types, root_, place_, type, 0, parts)) return readCells(type, 0);
  std::span<const std::pair<Type, Path>> rest = parts;
  return readParts(type, rest);
}

void Accessor::write(Value value) {
  Parts parts;
  if (!findParts(b_.types, root_, place_, b_.type(value), 0, parts)) return writeCells(value, 0);
  std::span<const std::pair<Type, Path>> rest = parts;
  writeParts(value, rest);
}

Value Accessor::readParts(Type type, std::span<const std::pair<Type, Path>>& parts) {
  if (const auto& [found, path] = parts.front(); found == type) {
    parts = parts.subspan(1);
    return b_.cast(Op::Bitcast, b_.load(path.reached, chain(path), access_), type);
  }
  if (!type.isVector()) return b_.cast(Op::Bitcast, readParts(kTwoWords, parts), type);
  llvm::SmallVector<Value, kMaxLanes> lanes;
  while (lanes.size() < type.lanes()) lanes.push_back(readParts(type.element(), parts));
  return b_.construct(type, lanes);
}

void Accessor::writeParts(Value value, std::span<const std::pair<Type, Path>>& parts) {
  const Type type = b_.type(value);
  if (const auto& [found, path] = parts.front(); found == type) {
    parts = parts.subspan(1);
    const Value stored = b_.cast(Op::Bitcast, value, path.reached);
    return b_.store(chain(path), stored, access_);
  }
  if (!type.isVector()) return writeParts(b_.cast(Op::Bitcast, value, kTwoWords), parts);
  for (unsigned lane = 0; lane < type.lanes(); ++lane) writeParts(b_.extract(value, lane), parts);
}

// Through cells.

/// The address of a cell. In a block, the array of cells is member 0.
Value Accessor::cell(Value index) {
  const unsigned bytes = cellType_.width() / 8;
  if (root_.space == kUniformSpace) {
    const Value vector = b_.withConstant(Op::UDiv, index, Views::kUniformLanes);
    return chain(bytes, cellType_, {word(0), vector, b_.withConstant(Op::URem, index, Views::kUniformLanes)});
  }
  return isBlockSpace(root_.space) ? chain(bytes, cellType_, {word(0), index}) : chain(bytes, cellType_, {index});
}

/// How many bits of a cell lie above the one at `shift`. The width is a power of two, so this subtracts.
Value Accessor::bitsAbove(Value shift) { return b_.withConstant(Op::Xor, shift, cellType_.width() - 1); }

Accessor::Cut Accessor::cut(uint64_t delta, uint64_t size) {
  const uint64_t bytes = cellType_.width() / 8;
  const Sum offset = place_.offset.plus(delta);
  // The skew is how many bytes into a cell they start. It is a constant if all indices step by whole cells.
  if (offset.granule() % bytes == 0) {
    const uint64_t skew = floorRemainder(offset.constant, bytes);
    Cut known{evaluate_(offset.over(bytes)), b_.constant(cellType_, 8 * skew)};
    if (skew + size > bytes) known.next = b_.withConstant(Op::Add, known.index, 1);
    return known;
  }
  const uint64_t alignment = Places::alignment(offset, access_.at(delta).alignment());
  const Value at = evaluate_(offset);
  const uint64_t possibleSkews = (bytes - 1) & ~(alignment - 1);
  const Value skew = b_.withConstant(Op::And, at, possibleSkews);
  constexpr unsigned kByteBitsLog2 = 3;
  Cut found{b_.withConstant(Op::UDiv, at, bytes), b_.resize(b_.withConstant(Op::Shl, skew, kByteBitsLog2), cellType_)};
  // Where the bytes fit one cell after all, this is the same one, so nothing past the end is touched.
  if (alignment < size) found.next = b_.withConstant(Op::UDiv, b_.withConstant(Op::Add, at, size - 1), bytes);
  return found;
}

Value Accessor::readCells(Type type, uint64_t delta) {
  if (const Type words = asWords(b_.types, type); words != type)
    return b_.cast(Op::Bitcast, readCells(words, delta), type);
  if (type.isVector()) {
    llvm::SmallVector<Value, kMaxLanes> lanes;
    while (lanes.size() < type.lanes())
      lanes.push_back(readCells(type.element(), delta + lanes.size() * type.width() / 8));
    return b_.construct(type, lanes);
  }
  const auto [index, shift, next] = cut(delta, b_.types.storeSize(type));
  Value bits = b_.binary(Op::LShr, b_.load(cellType_, cell(index), access_), shift);
  // The next cell moves up by its width less `shift`. That takes two steps, so that neither is by the whole width.
  if (next) {
    const Value above = b_.withConstant(Op::Shl, b_.load(cellType_, cell(next), access_), 1);
    bits = b_.binary(Op::Or, bits, b_.binary(Op::Shl, above, bitsAbove(shift)));
  }
  return b_.cast(Op::Bitcast, b_.resize(bits, Type::integer(type.width())), type);
}

void Accessor::writeCells(Value value, uint64_t delta) {
  const Type type = b_.type(value);
  if (const Type words = asWords(b_.types, type); words != type)
    return writeCells(b_.cast(Op::Bitcast, value, words), delta);
  if (type.isVector()) {
    for (unsigned lane = 0; lane < type.lanes(); ++lane)
      writeCells(b_.extract(value, lane), delta + lane * type.width() / 8);
    return;
  }
  const Cut at = cut(delta, b_.types.storeSize(type));
  const Value bits = b_.resize(b_.cast(Op::Bitcast, value, Type::integer(type.width())), cellType_);
  const Value mask = b_.constant(cellType_, lowMask(type.width()));
  const Value lowPart = b_.binary(Op::Shl, bits, at.shift);
  writeBits(at.index, b_.binary(Op::Shl, mask, at.shift), lowPart);
  if (!at.next) return;
  const Value rest = bitsAbove(at.shift); // in two steps, as in readCells
  const auto above = [&](Value whole) { return b_.binary(Op::LShr, b_.withConstant(Op::LShr, whole, 1), rest); };
  const Value highPart = above(bits);
  writeBits(at.next, above(mask), highPart);
}

/// Replaces the bits of a cell that `mask` has.
void Accessor::writeBits(Value index, Value mask, Value bits) {
  const uint64_t all = lowMask(cellType_.width());
  if (b_.function.isConst(mask, all)) return b_.store(cell(index), bits, access_);
  const Value others = b_.withConstant(Op::Xor, mask, all);
  if (root_.isOwn()) {
    const Value kept = b_.binary(Op::And, b_.load(cellType_, cell(index), access_), others);
    const Value whole = b_.binary(Op::Or, kept, bits);
    return b_.store(cell(index), whole, access_);
  }
  // Another invocation may be writing the cell's other bytes.
  Access how{.ordering = Ordering::Relaxed, .scope = root_.space == kSharedSpace ? Scope::Workgroup : Scope::Device};
  for (const auto& [rmw, operand] : {std::pair(RmwOp::And, others), std::pair(RmwOp::Or, bits)}) {
    how.rmw = rmw;
    b_.make(Op::AtomicRmw, cellType_, {cell(index), operand}, 0, how.imm());
  }
}

// Atomics.

/// What the access leaves in memory. The legaliser has left only the operations that SPIR-V has.
Value Accessor::updated(const Inst& access, Value old) {
  const Value operand = access.in[1];
  if (access.op == Op::Store) return operand;
  if (access.op == Op::CmpXchg) return b_.select(b_.binary(Op::Eq, old, operand), access.in[2], old);
  constexpr std::pair<RmwOp, Op> kSteps[] = {
      {RmwOp::Add, Op::Add},    {RmwOp::Sub, Op::Sub},   {RmwOp::And, Op::And},   {RmwOp::Or, Op::Or},
      {RmwOp::Xor, Op::Xor},    {RmwOp::Max, Op::SMax},  {RmwOp::Min, Op::SMin},  {RmwOp::UMax, Op::UMax},
      {RmwOp::UMin, Op::UMin},  {RmwOp::FAdd, Op::FAdd}, {RmwOp::FSub, Op::FSub}, {RmwOp::FMax, Op::MaxNum},
      {RmwOp::FMin, Op::MinNum}};
  const auto* step = std::ranges::find(kSteps, access.access().rmw, &std::pair<RmwOp, Op>::first);
  return step == std::end(kSteps) ? operand : b_.binary(step->second, old, operand);
}

Value Accessor::atomic(const Inst& access, Type contents) {
  const std::optional<Path> path = findAtomicPath(b_.types, root_, place_, access, contents);
  if (root_.hasViews()) cellType_ = Type::integer(contents.width()); // a buffer can be viewed as cells of any width
  if (!path && (isFloatUpdate(access) || cellType_.width() != contents.width())) return exchangeLoop(access, contents);
  const Type held = path ? path->reached : cellType_;
  llvm::SmallVector<Value, 3> operands(access.in, access.in + access.count);
  for (Value& operand : std::span(operands).subspan(1)) operand = b_.cast(Op::Bitcast, operand, held);
  operands[0] = path ? chain(*path) : cell(cut(0, contents.width() / 8).index);
  const Value result = b_.make(access.op, access.op == Op::Store ? kVoid : held, operands, 0, access.imm);
  return access.op == Op::Store ? kNoValue : b_.cast(Op::Bitcast, result, contents);
}

/// An atomic operation that has no instruction, as a compare-exchange loop on the cell that holds the value.
Value Accessor::exchangeLoop(const Inst& access, Type contents) {
  const Cut at = cut(0, contents.width() / 8);
  const Type bits = Type::integer(contents.width());
  const auto field = [&](Value whole) {
    return b_.cast(Op::Bitcast, b_.resize(b_.binary(Op::LShr, whole, at.shift), bits), contents);
  };
  Access how = access.access();
  if (access.op == Op::Load) return field(b_.load(cellType_, cell(at.index), how));
  const Value first = b_.load(cellType_, cell(at.index), Access{.ordering = Ordering::Relaxed, .scope = how.scope});
  const Value mask = b_.binary(Op::Shl, b_.constant(cellType_, lowMask(bits.width())), at.shift);
  const BlockId loop = b_.addBlock(), done = b_.addBlock();
  b_.branch(loop);
  b_.setBlock(loop);
  const Value expected = b_.phi(cellType_);
  const Value part = b_.resize(b_.cast(Op::Bitcast, updated(access, field(expected)), bits), cellType_);
  const Value kept = b_.binary(Op::And, expected, b_.withConstant(Op::Xor, mask, ~uint64_t{0}));
  const Value wanted = b_.binary(Op::Or, kept, b_.binary(Op::Shl, part, at.shift));
  how.failureOrdering = Ordering::Relaxed;
  const Value found = b_.make(Op::CmpXchg, cellType_, {cell(at.index), expected, wanted}, 0, how.imm());
  b_.function.setOperands(expected, {first, found});
  b_.branch(b_.binary(Op::Eq, found, expected), done, loop);
  b_.setBlock(done);
  return access.op == Op::Store ? kNoValue : field(found);
}

// Images.

const char* Accessor::imageFault(const Inst& access, Type contents) const {
  const Type whole = texelOf(b_.types, root_.handle);
  const uint64_t size = b_.types.storeSize(contents), laneBytes = whole.width() / 8;
  const uint64_t texelBytes = b_.types.storeSize(whole);
  const bool isSkewKnown = place_.offset.granule() % texelBytes == 0;
  const uint64_t skew = isSkewKnown ? floorRemainder(place_.offset.constant, texelBytes) : 0;
  if (size % laneBytes || skew % laneBytes || skew + size > texelBytes)
    return "an access to an image must cover whole components of one texel";
  if (!isAtomic(access)) return nullptr;
  if (contents != whole.element() || !contents.isInt() || channelsOf(b_.types, root_.handle) != 1 || !root_.isWritable)
    return "an atomic operation on an image needs a storage image whose format is one integer of that width";
  return nullptr;
}

Value Accessor::texel(const Inst& access, Type contents) {
  const Type whole = texelOf(b_.types, root_.handle), sampled = sampledTexel(b_.types, root_.handle);
  const uint64_t texelBytes = b_.types.storeSize(whole), laneBytes = whole.width() / 8;
  const auto [texels, rest] = place_.offset.dividedBy(texelBytes);
  const Value within = evaluate_(rest);
  const Value coordinate =
      b_.binary(Op::Add, evaluate_(texels), b_.withConstant(Op::AShr, within, llvm::Log2_64(texelBytes)));
  const Value firstLane = b_.withConstant(Op::UDiv, b_.withConstant(Op::URem, within, texelBytes), laneBytes);
  const auto onImage = [&](Word opcode, Type type, Values more) {
    llvm::SmallVector<Value, 3> operands{chain(Views::kTyped, root_.handle, {}), coordinate};
    operands.append(more.begin(), more.end());
    return b_.make(Op::SpvEffect, type, operands, 0, opcode);
  };
  if (isAtomic(access)) {
    llvm::SmallVector<Value, 3> operands(access.in, access.in + access.count);
    operands[0] = onImage(Opcode::ImageTexelPointer, Type::pointer(kImageSpace), {});
    const Value result = b_.make(access.op, access.type, operands, 0, access.imm);
    return access.op == Op::Store ? kNoValue : result;
  }

  // An image is read and written by whole texels, so a store of fewer components reads the others first.
  const Type part = whole.withLanes(b_.types.storeSize(contents) / laneBytes);
  const bool isSigned = isSignedImage(b_.types, root_.handle);
  const bool coversAll = b_.function.isConst(firstLane, 0) && part.lanes() >= channelsOf(b_.types, root_.handle);
  Value held = b_.constant(whole, 0);
  if (access.op == Op::Load || !coversAll)
    held = b_.cast(whole.isInt() ? Op::Trunc : Op::FpTrunc,
                   onImage(root_.isWritable ? Opcode::ImageRead : Opcode::ImageFetch, sampled, {}), whole);
  if (access.op == Op::Load) {
    llvm::SmallVector<Value, kMaxLanes> lanes;
    while (lanes.size() < part.lanes())
      lanes.push_back(
          b_.make(Op::ExtractAt, part.element(), {held, b_.withConstant(Op::Add, firstLane, lanes.size())}));
    return b_.cast(Op::Bitcast, b_.construct(part, lanes), contents);
  }
  const Value given = b_.cast(Op::Bitcast, access.in[1], part);
  for (unsigned lane = 0; lane < part.lanes() && part != whole; ++lane)
    held = b_.make(Op::InsertAt, whole, {held, b_.extract(given, lane), b_.withConstant(Op::Add, firstLane, lane)});
  const Op widen = whole.isFloat() ? Op::FpExt : isSigned ? Op::SExt : Op::ZExt;
  onImage(Opcode::ImageWrite, kVoid, {b_.cast(widen, part == whole ? given : held, sampled)});
  return kNoValue;
}

} // namespace burin::spirv::shader
