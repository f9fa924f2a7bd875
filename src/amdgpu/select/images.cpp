#include "amdgpu/select/images.h"

#include "amdgpu/machine.h"

#include <algorithm>
#include <optional>

namespace burin::amdgpu {
namespace {

/// By their number in an instruction.
constexpr std::string_view kDimensions[] = {".1d.",      ".2d.",      ".3d.",     ".cube.",
                                            ".1darray.", ".2darray.", ".2dmsaa.", ".2darraymsaa."};
constexpr uint16_t kCachePolicyFlags[] = {MachineInst::kGlc, MachineInst::kSlc, MachineInst::kDlc};

Opcode findOpcode(std::string_view mnemonic) {
  for (auto row = static_cast<unsigned>(Opcode::image_load); row < kOpcodeCount; ++row)
    if (kOpcodes[row].name == mnemonic && !kOpcodes[row].has(OpcodeInfo::Atomic)) return static_cast<Opcode>(row);
  return Opcode::none;
}

std::optional<ImageAccess> decodeName(std::string_view name) {
  for (unsigned dimension = 0; dimension < std::size(kDimensions); ++dimension) {
    const size_t end = name.find(kDimensions[dimension]);
    if (end == std::string_view::npos) continue;
    std::string mnemonic = "image_" + std::string(name.substr(kImagePrefix.size(), end - kImagePrefix.size()));
    std::ranges::replace(mnemonic, '.', '_');
    if (mnemonic == "image_getresinfo" || mnemonic == "image_getlod")
      mnemonic.insert(std::string_view("image_get").size(), "_");
    if (const Opcode opcode = findOpcode(mnemonic); opcode != Opcode::none)
      return ImageAccess{.opcode = opcode, .dimension = static_cast<uint8_t>(dimension)};
  }
  return std::nullopt;
}

/// A part of a mnemonic whose operand is not needed where it is zero.
struct Optional {
  std::string_view part, instead;
  bool isLast;        // otherwise it is the first address, or follows the offset
  bool takesNegative; // as zero
};
constexpr Optional kOptionals[] = {
    {"_l_", "_lz_", true, true}, {"_mip_", "_", true, false}, {"_b_", "_", false, false}, {"_o_", "_", false, false}};

void dropZeroOperands(const Function& f, Opcode& opcode, llvm::SmallVectorImpl<Value>& addresses) {
  for (const Optional& optional : kOptionals) {
    std::string mnemonic = std::string(info(opcode).name) + '_';
    const size_t at = mnemonic.find(optional.part);
    if (at == std::string::npos) continue;
    const size_t index = optional.isLast ? addresses.size() - 1 : mnemonic.find("_o_", at + 1) != std::string::npos;
    const Inst& operand = f[addresses[index]];
    const uint64_t sign = operand.type.isFloat() ? uint64_t{1} << (operand.type.width() - 1) : 0;
    const bool isZero = (operand.imm & ~sign) == 0 || (optional.takesNegative && operand.imm & sign);
    mnemonic.replace(at, optional.part.size(), optional.instead).pop_back();
    const Opcode shorter = operand.op == Op::Const && isZero ? findOpcode(mnemonic) : Opcode::none;
    if (shorter == Opcode::none) continue;
    opcode = shorter;
    addresses.erase(addresses.begin() + index);
  }
}

/// The channels that a store leaves out are written as zero.
unsigned lanesToStore(Builder& b, Value data, unsigned count) {
  for (; count > 1; --count) {
    const Value last = b.extract(data, count - 1);
    if (!b.function.isConst(last, 0) && b.function.op(last) != Op::Undef) break;
  }
  return count;
}

/// Appends scalars as dwords, those of 16 bits in pairs.
void appendDwords(Builder& b, Values scalars, llvm::SmallVectorImpl<Value>& dwords) {
  for (size_t i = 0; i < scalars.size(); ++i) {
    const Type type = b.type(scalars[i]);
    Value dword = scalars[i];
    if (type.width() == 16)
      dword = b.construct(type.withLanes(2), {dword, ++i < scalars.size() ? scalars[i] : b.undef(type)});
    dwords.push_back(b.cast(Op::Bitcast, dword, kI32));
  }
}

/// The low `count` set bits.
uint8_t firstChannels(unsigned channels, unsigned count) {
  while (static_cast<unsigned>(std::popcount(channels)) > count) channels ^= std::bit_floor(channels);
  return channels;
}

Value storedData(Builder& b, Value data, unsigned count) {
  llvm::SmallVector<Value, 4> lanes, dwords;
  for (unsigned lane = 0; lane < count; ++lane) lanes.push_back(b.extract(data, lane));
  appendDwords(b, lanes, dwords);
  return b.construct(kI32.withLanes(dwords.size()), dwords);
}

Value loadedData(Builder& b, Type type, unsigned count, Values operands, ImageAccess access) {
  const unsigned perDword = 32 / type.width(), dwords = (count + perDword - 1) / perDword;
  const Value raw = b.make(Op::AmdImageRead, kI32.withLanes(dwords), operands, 0, access.imm());
  llvm::SmallVector<Value, 4> lanes(type.lanes(), b.undef(type.element()));
  for (unsigned lane = 0; lane < count; ++lane)
    lanes[lane] =
        b.extract(b.cast(Op::Bitcast, b.extract(raw, lane / perDword), type.withLanes(perDword)), lane % perDword);
  return b.construct(type, lanes);
}

} // namespace

// The arguments are: [data,] channels, addresses..., resource, [sampler, unnormalized,] failure control, cache policy.
Value lowerImageCall(const Context& context, Builder& b, Value call) {
  const Function& f = b.function;
  const std::string& name = context.module.functions[f[call].imm].name;
  const auto refuse = [&](const std::string& why) {
    context.refuse(f, call, name + " is not supported" + why);
    return kNoValue;
  };
  std::optional<ImageAccess> access = decodeName(name);
  if (!access) return refuse("");

  const OpcodeInfo& opcode = info(access->opcode);
  const llvm::SmallVector<Value, 16> arguments(f.operands(call).begin(), f.operands(call).end());
  const bool stores = opcode.has(OpcodeInfo::Store), samples = !stores && opcode.sources[1] != OperandType::None;
  const size_t resource = arguments.size() - (samples ? 5 : 3);
  const Values given = std::span(arguments).subspan(stores + 1, resource - stores - 1);
  llvm::SmallVector<Value, 12> addresses(given.begin(), given.end());
  const Type data = f.type(stores ? arguments[0] : call);
  if (!f.isConst(arguments.end()[-2], 0) || data.isCompound()) return refuse(" with texture-fail control");
  if (f.type(arguments[resource]) != kI32.withLanes(8)) return refuse(" with a 128-bit resource");
  if (data.width() != 16 && data.width() != 32) return refuse(" with this type of data");

  dropZeroOperands(f, access->opcode, addresses);
  const auto isShort = [&](Value address) { return f.type(address).width() == 16; };
  if (std::ranges::any_of(addresses, isShort)) {
    const bool packsInGroups = opcode.name.find("_d") != std::string_view::npos ||
                               info(access->opcode).name.find("_b") != std::string_view::npos;
    if (packsInGroups) return refuse(" with 16-bit gradients or bias");
    access->flags |= MachineInst::kA16;
  }
  if (data.width() == 16) access->flags |= MachineInst::kD16;
  if (!samples || !f.isConst(arguments[resource + 2], 0)) access->flags |= MachineInst::kUnnormalized;
  for (unsigned bit = 0; bit < std::size(kCachePolicyFlags); ++bit)
    if (f[arguments.back()].imm >> bit & 1) access->flags |= kCachePolicyFlags[bit];

  const bool gathers = opcode.name.starts_with("image_gather4");
  access->channels = firstChannels(f[arguments[stores]].imm & 15, data.lanes());
  if (stores)
    access->channels = firstChannels(access->channels, lanesToStore(b, arguments[0], std::popcount(access->channels)));
  const unsigned count = gathers ? 4 : std::popcount(access->channels);
  if (count == 0) return stores ? Builder::kErased : b.undef(data);
  if (count > data.lanes()) return refuse(" with fewer than four results");

  llvm::SmallVector<Value, 8> operands{arguments[resource]};
  if (samples) {
    // A constant is set up again for each use. An instruction is numbered, and so set up once.
    const Value sampler = arguments[resource + 1];
    operands.push_back(f.op(sampler) == Op::Composite ? b.unary(Op::Freeze, sampler) : sampler);
  }
  if (stores) operands.push_back(storedData(b, arguments[0], count));
  access->firstAddress = operands.size();
  appendDwords(b, addresses, operands);
  if (!stores) return loadedData(b, data, count, operands, *access);
  b.make(Op::AmdImageWrite, kVoid, operands, 0, access->imm());
  return Builder::kErased;
}

} // namespace burin::amdgpu
