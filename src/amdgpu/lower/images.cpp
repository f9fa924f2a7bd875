#include "amdgpu/lower/images.h"

#include "amdgpu/cache_policy.h"
#include "amdgpu/lower/buffers.h"
#include "amdgpu/lower/words.h"
#include "amdgpu/output/encode.h"
#include "ir/fold.h"
#include "ir/rule_log.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace burin::amdgpu {
namespace {

using llvm::StringRef;
using Scalars = llvm::SmallVector<Value, 8>;

struct Verb {
  enum Trait : uint8_t { kSamples = 1, kStores = 2, kUpdates = 4, kHalfData = 8, kOneChannel = 16 };

  StringRef name, mnemonic;
  uint8_t traits;

  bool has(unsigned any) const { return traits & any; }
};

constexpr Verb kVerbs[] = {
    {"load", "load", Verb::kHalfData},
    {"store", "store", Verb::kStores | Verb::kHalfData},
    {"sample", "sample", Verb::kSamples | Verb::kHalfData},
    // These give one channel of four texels or samples.
    {"gather4", "gather4", Verb::kSamples | Verb::kHalfData | Verb::kOneChannel},
    {"gather4h", "gather4h", Verb::kSamples | Verb::kHalfData | Verb::kOneChannel},
    {"msaa.load", "msaa_load", Verb::kHalfData | Verb::kOneChannel},
    {"getresinfo", "get_resinfo", 0},
    {"getlod", "get_lod", Verb::kSamples},
    {"atomic", "atomic", Verb::kUpdates},
};

/// The optional parts of a name, in the order of a mnemonic.
enum Part : uint8_t {
  kMip,
  kPacked,
  kSigned,
  kCompare,
  kGradients,
  kCoarseGradients,
  kLevel,
  kBias,
  kLevelZero,
  kClamp,
  kOffset,
  kG16,
  kNoPart
};
constexpr StringRef kParts[] = {"mip", "pck", "sgn", "c", "d", "cd", "l", "b", "lz", "cl", "o", "g16"};
/// Those whose operands come before the gradients and the coordinates, in their order.
constexpr Part kLeadingParts[] = {kOffset, kBias, kCompare};

struct Dimension {
  StringRef name;
  uint8_t gradients; // in each direction
};
/// By their number in an instruction.
constexpr Dimension kDimensions[] = {{"1d", 1},      {"2d", 2},      {"3d", 3},     {"cube", 2},
                                     {"1darray", 1}, {"2darray", 2}, {"2dmsaa", 2}, {"2darraymsaa", 2}};

constexpr Type kAddressTypes[] = {kI16, kI32, kF16, kF32};
constexpr Type kImageResource = kI32.withLanes(8), kSampler = kI32.withLanes(4);
constexpr unsigned kAllChannels = 0b1111;

/// An operand that a shorter form takes to be zero.
struct ZeroFold {
  const char* title;
  Part part, instead;
  bool takesNegative; // for zero too
};
constexpr ZeroFold kZeroFolds[] = {{"fold image_level_zero", kLevel, kLevelZero, true},
                                   {"fold image_no_mip", kMip, kNoPart, false},
                                   {"fold image_no_bias", kBias, kNoPart, false},
                                   {"fold image_no_offset", kOffset, kNoPart, false}};

/// The low `count` set bits.
uint8_t firstChannels(unsigned channels, unsigned count) {
  while (static_cast<unsigned>(std::popcount(channels)) > count) channels ^= std::bit_floor(channels);
  return channels;
}

/// Appends scalars as dwords, those of 16 bits in pairs.
void appendPacked(Builder& b, Values scalars, llvm::SmallVectorImpl<Value>& dwords) {
  for (size_t i = 0; i < scalars.size(); ++i) {
    const Type type = b.type(scalars[i]);
    Value dword = scalars[i];
    if (type.width() == 16)
      dword = b.construct(type.withLanes(2), {dword, ++i < scalars.size() ? scalars[i] : b.undef(type)});
    dwords.push_back(b.cast(Op::Bitcast, dword, kI32));
  }
}

/// The arguments of a call are: any data, the channels unless it is an atomic, the addresses, the resource, any sampler
/// and whether coordinates are unnormalized, the failures to report, and the cache policy.
class ImageCall {
public:
  ImageCall(const Context& context, Builder& b, Value call, const Subtarget& target, const Demand& demand)
      : context_(context), b_(b), f_(b.function), call_(call), root_(f_[call]), target_(target), chip_(*target.chip),
        demand_(demand), callee_(context.module.functions[root_.imm]),
        arguments_(f_.operands(call).begin(), f_.operands(call).end()) {}

  Value lower() {
    if (!decodeName()) return refuse("");
    // From the resource on, there are the resource and the last two, and with a sampler two more.
    const size_t resource = arguments_.size() - (verb_->has(Verb::kSamples) ? 5 : 3);
    const size_t sampler = resource + 1, isUnnormalized = resource + 2, failures = arguments_.size() - 2;
    // Before the addresses, a store has its data and its channels, and cmpswap two data.
    const size_t firstAddress = verb_->has(Verb::kStores) || operation_ == "cmpswap" ? 2 : 1;
    const Values addresses = Values(arguments_).subspan(firstAddress, resource - firstAddress);
    if (!std::ranges::all_of(addresses, [&](Value each) { return llvm::is_contained(kAddressTypes, f_.type(each)); }))
      return refuse(" with this type of coordinates");
    sortAddresses(addresses);
    access_.failures = f_[arguments_[failures]].imm & (ImageFields::kTexelFailure | ImageFields::kLevelFailure);
    if (f_.type(arguments_[resource]) != kImageResource) return refuse(" with a resource that is not <8 x i32>");
    if (verb_->has(Verb::kSamples) && f_.type(arguments_[sampler]) != kSampler)
      return refuse(" with a sampler that is not <4 x i32>");
    if (access_.failures && (verb_->has(Verb::kStores | Verb::kUpdates) || !chip_.has(Chip::kAccessStatus)))
      return refuse(" with texture-fail control");
    if (access_.failures & ImageFields::kLevelFailure && chip_.has(Chip::kSamplesApart) && !verb_->has(Verb::kSamples))
      return refuse(" with level warnings");

    dropZeroOperands();
    narrowAddresses();
    const bool isA16 = isShort(coordinates_[0]);
    if (has(kBias) && isShort(optional_[kBias]) != isA16)
      return refuse(" with a bias and coordinates of different sizes");
    if (hasGradients() && isShort(gradients_[0])) parts_ |= 1 << kG16;
    access_.opcode = findOpcode();
    if (access_.opcode == Opcode::none) return refuse("");
    access_.flags =
        cachePolicyFlags(chip_, access_.opcode, f_[arguments_.back()].imm) | (isA16 ? MachineInst::kA16 : 0);
    if (verb_->has(Verb::kSamples) ? !f_.isConst(arguments_[isUnnormalized], 0) : !chip_.has(Chip::kSamplesApart))
      access_.flags |= MachineInst::kUnnormalized;

    operands_.push_back(arguments_[resource]);
    if (verb_->has(Verb::kSamples)) {
      // A constant is set up again for each use. An instruction is numbered, and so set up once.
      const Value given = arguments_[sampler];
      operands_.push_back(f_.op(given) == Op::Composite ? b_.unary(Op::Freeze, given) : given);
    }
    return verb_->has(Verb::kStores) ? store() : verb_->has(Verb::kUpdates) ? update(firstAddress) : load();
  }

private:
  Value refuse(const std::string& why) const {
    context_.refuse(f_, call_, callee_.name + " is not supported on " + std::string(chip_.name) + why);
    return kNoValue;
  }
  bool has(Part part) const { return parts_ >> part & 1; }
  bool hasGradients() const { return has(kGradients) || has(kCoarseGradients); }
  bool isShort(Value value) const { return f_.type(value).width() == 16; }
  bool hasHalfData() const { return verb_->has(Verb::kHalfData) && !has(kPacked); }

  /// A name reads "image.VERB.PARTS.DIMENSION". An atomic has its operation in place of the parts.
  bool decodeName() {
    StringRef rest = StringRef(amdIntrinsic(callee_)).split('.').second;
    verb_ = std::ranges::find_if(kVerbs, [&](const Verb& verb) {
      return rest.starts_with(verb.name) && rest.drop_front(verb.name.size()).starts_with(".");
    });
    if (verb_ == std::end(kVerbs)) return false;
    for (const StringRef word : llvm::split(rest.drop_front(verb_->name.size() + 1), '.')) {
      const Dimension* dimension = std::ranges::find(kDimensions, word, &Dimension::name);
      access_.dimension = dimension - kDimensions;
      if (dimension != std::end(kDimensions)) return rest.ends_with(word);
      if (const StringRef* part = std::ranges::find(kParts, word); part != std::end(kParts))
        parts_ |= 1 << (part - kParts);
      else if (verb_->has(Verb::kUpdates))
        operation_ += (operation_.empty() ? "" : "_") + word.str();
      else
        break;
    }
    return false;
  }

  Opcode findOpcode() const {
    std::string mnemonic = "image_" + verb_->mnemonic.str() + (operation_.empty() ? "" : "_") + operation_;
    for (unsigned part = 0; part < kNoPart; ++part)
      if (has(static_cast<Part>(part))) mnemonic.append("_").append(kParts[part]);
    const Opcode opcode = opcodeNamed(mnemonic);
    return chip_.has(opcode) ? opcode : Opcode::none;
  }

  void sortAddresses(Values addresses) {
    for (const Part part : kLeadingParts) {
      if (!has(part)) continue;
      optional_[part] = addresses.front();
      addresses = addresses.subspan(1);
    }
    const size_t gradients = hasGradients() ? 2 * kDimensions[access_.dimension].gradients : 0;
    gradients_.assign(addresses.begin(), addresses.begin() + gradients);
    coordinates_.assign(addresses.begin() + gradients, addresses.end());
  }

  void dropZeroOperands() {
    for (const ZeroFold& fold : kZeroFolds) {
      if (!has(fold.part)) continue;
      const bool isLastCoordinate = !optional_[fold.part];
      const Inst operand = f_[isLastCoordinate ? coordinates_.back() : optional_[fold.part]];
      const uint64_t sign = operand.type.isFloat() ? uint64_t{1} << (operand.type.width() - 1) : 0;
      const bool isZero = (operand.imm & ~sign) == 0, isNegative = operand.imm & sign;
      if (operand.op != Op::Const || !(isZero || (fold.takesNegative && isNegative))) continue;
      if (isLastCoordinate) coordinates_.pop_back();
      parts_ &= ~(1 << fold.part);
      if (fold.instead != kNoPart) parts_ |= 1 << fold.instead;
      noteFold(b_, fold.title, root_);
    }
  }

  bool fits16(Value value) const {
    const Inst& inst = f_[value];
    if (inst.type.width() != 32) return false;
    if (inst.type.isFloat() && inst.op == Op::Const)
      return floatValue(kF16, floatBits(kF16, floatValue(kF32, inst.imm))) == floatValue(kF32, inst.imm);
    if (inst.op == Op::Const) return inst.imm <= UINT16_MAX;
    // The mask is what the rules make of a truncation and an extension.
    return inst.op == Op::ZExt || (inst.op == Op::FpExt && f_.type(inst.in[0]) == kF16) ||
           (inst.op == Op::And && f_.isConst(inst.in[1], UINT16_MAX));
  }

  void narrow(std::span<Value> values) {
    for (Value& value : values) {
      const Inst inst = f_[value];
      value = inst.op == Op::FpExt  ? inst.in[0]
              : inst.type.isFloat() ? b_.floatConstant(kF16, floatValue(kF32, inst.imm))
                                    : b_.resize(inst.op == Op::And ? inst.in[0] : value, kI16);
    }
  }

  void narrowAddresses() {
    const auto fits = [&](Value value) { return fits16(value); };
    const std::span<Value> bias(&optional_[kBias], has(kBias) ? 1 : 0);
    const bool restFits = std::ranges::all_of(coordinates_, fits) && std::ranges::all_of(bias, fits);
    if (!std::ranges::all_of(gradients_, fits)) {
      if (restFits || std::ranges::any_of(gradients_, fits))
        noteFoldNeeds(b_, restFits ? "fold image_a16" : "fold image_g16", root_, "every gradient to fit 16 bits");
      return;
    }
    if (hasGradients() && target_.has(Subtarget::kNoShortGradients)) return;
    narrow(gradients_);
    if (restFits && !target_.has(Subtarget::kNoShortAddresses)) {
      narrow(coordinates_);
      narrow(bias);
      noteFold(b_, "fold image_a16", root_);
    } else if (hasGradients()) {
      noteFold(b_, "fold image_g16", root_);
    }
  }

  Value make(Op op, Type type) {
    access_.firstAddress = operands_.size();
    for (const Part part : kLeadingParts)
      if (has(part)) appendPacked(b_, {optional_[part]}, operands_);
    appendPacked(b_, Values(gradients_).first(gradients_.size() / 2), operands_);
    appendPacked(b_, Values(gradients_).last(gradients_.size() / 2), operands_);
    appendPacked(b_, coordinates_, operands_);
    return b_.make(op, type, operands_, 0, access_.imm());
  }

  bool takesData(Type type) {
    if (!hasChannels(b_.types, callee_) || type.isCompound()) return false;
    if (verb_->has(Verb::kOneChannel) && type.lanes() != 4) return false;
    if (type.width() == 16) access_.flags |= MachineInst::kD16;
    return type.width() == 32 || hasHalfData();
  }

  Value store() {
    const Value data = arguments_[0];
    if (!takesData(f_.type(data))) return refuse(" with this type of data");
    access_.channels = firstChannels(f_[arguments_[1]].imm & kAllChannels, f_.type(data).lanes());
    const unsigned count = lanesToStore(b_, root_, chip_, data, std::max(std::popcount(access_.channels), 1));
    access_.channels = firstChannels(access_.channels, count);
    Scalars lanes, dwords;
    for (unsigned lane = 0; lane < count; ++lane) lanes.push_back(b_.extract(data, lane));
    appendPacked(b_, lanes, dwords);
    operands_.push_back(b_.construct(kI32.withLanes(dwords.size()), dwords));
    make(Op::AmdImageWrite, kVoid);
    return Builder::kErased;
  }

  Value update(size_t dataCount) {
    const bool isOfFloats = operation_ == "fmin" || operation_ == "fmax" || operation_ == "add_flt";
    const bool suits = isOfFloats ? root_.type == kF32 : operation_ == "swap" || root_.type.isInt();
    if (!suits || root_.type.isVector() || !fitsDwords(root_.type) || root_.type.width() < 32)
      return refuse(" with this type of data");
    Scalars dwords;
    for (size_t i = 0; i < dataCount; ++i) appendDwords(b_, arguments_[i], dwords);
    access_.channels = lowMask(dwords.size());
    operands_.push_back(b_.construct(kI32.withLanes(dwords.size()), dwords));
    return fromDwords(b_, make(Op::AmdImageWrite, dwordsFor(b_, root_.type)), root_.type);
  }

  /// Sets the channels. Gives, for each value that the instruction returns, the lane of the result that it is.
  llvm::SmallVector<unsigned, 4> chooseChannels(Type data) {
    const unsigned given = f_[arguments_[0]].imm & kAllChannels;
    access_.channels = given;
    if (verb_->has(Verb::kOneChannel))
      return given ? llvm::SmallVector<unsigned, 4>{0, 1, 2, 3} : llvm::SmallVector<unsigned, 4>{};
    const bool staysWhole = access_.failures || root_.type.isCompound() || access_.flags & MachineInst::kOrdered;
    const uint64_t wanted = staysWhole ? ~uint64_t{0} : demand_.lanes(call_, data);
    llvm::SmallVector<unsigned, 4> lanes;
    for (unsigned rest = given, lane = 0; rest; ++lane) {
      const unsigned channel = 1U << std::countr_zero(rest);
      rest &= ~channel;
      if (wanted >> lane & 1)
        lanes.push_back(lane);
      else
        access_.channels &= ~channel;
    }
    if (access_.channels != given) noteFold(b_, "fold image_used_channels", root_);
    if (given || !access_.failures) return lanes;
    access_.channels = 1; // a status comes only after data
    return {0};
  }

  Value load() {
    const bool hasStatus = isDataAndStatus(b_.types, root_.type);
    const Type wanted = hasStatus ? b_.types.memberType(root_.type, 0) : root_.type;
    const bool narrows = wanted.element() == kF32 && hasHalfData() && demand_.isOnlyNarrowed(call_);
    if (narrows) noteFold(b_, "fold image_d16", root_);
    const Type data = narrows ? wanted.withElement(kF16) : wanted;
    if (!takesData(data)) return refuse(" with this type of data");
    const llvm::SmallVector<unsigned, 4> places = chooseChannels(data);
    if (places.empty()) return b_.undef(root_.type);

    const unsigned perDword = 32 / data.width(), dwords = llvm::divideCeil(places.size(), perDword);
    const Op op = access_.flags & MachineInst::kOrdered ? Op::AmdImageWrite : Op::AmdImageRead;
    const Value raw = make(op, kI32.withLanes(dwords + (access_.failures != 0)));
    Scalars lanes(data.lanes(), b_.undef(wanted.element()));
    for (unsigned i = 0; i < places.size() && places[i] < data.lanes(); ++i) {
      const Value dword = b_.cast(Op::Bitcast, b_.extract(raw, i / perDword), data.withLanes(perDword));
      lanes[places[i]] = b_.cast(Op::FpExt, b_.extract(dword, i % perDword), wanted.element());
    }
    const Value texel = b_.construct(wanted, lanes);
    if (!root_.type.isCompound()) return texel;
    return b_.construct(root_.type, {texel, access_.failures ? b_.extract(raw, dwords) : b_.undef(kI32)});
  }

  const Context& context_;
  Builder& b_;
  const Function& f_;
  const Value call_;
  const Inst root_;
  const Subtarget& target_;
  const Chip& chip_;
  const Demand& demand_;
  const Function& callee_;
  const llvm::SmallVector<Value, 16> arguments_;

  const Verb* verb_ = nullptr;
  std::string operation_;                 // of an atomic
  unsigned parts_ = 0;                    // a bit for each Part
  std::array<Value, kNoPart> optional_{}; // the offset, the bias and the value to compare with
  Scalars gradients_, coordinates_;       // a level, a clamp or a mip index counts as a last coordinate
  ImageAccess access_;
  llvm::SmallVector<Value, 16> operands_;
};

} // namespace

Value lowerImageCall(const Context& context, Builder& builder, Value call, const Subtarget& target,
                     const Demand& demand) {
  return ImageCall(context, builder, call, target, demand).lower();
}

Value halfTexel(const Function& f, const Inst& narrowing) {
  const Inst& widening = f[narrowing.in[0]];
  if (widening.op != Op::FpExt || f.type(widening.in[0]) != narrowing.type) return kNoValue;
  constexpr unsigned kStepsOfLoad = 3; // ImageCall::load extracts a dword, casts it, and extracts a half
  Value source = widening.in[0];
  for (unsigned step = 0; step < kStepsOfLoad && (f.op(source) == Op::Extract || f.op(source) == Op::Bitcast); ++step)
    source = f[source].in[0];
  return f.op(source) == Op::AmdImageRead ? widening.in[0] : kNoValue;
}

} // namespace burin::amdgpu
