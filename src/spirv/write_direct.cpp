// The instructions that builtins name, with their operands as the grammar has them. See function_writer.h.
#include "spirv/function_writer.h"
#include "spirv/instructions.h"

namespace burin::spirv {

/// Gives the mask without what the module may not have. `last` is the last operand: the level, if the mask has Lod.
Word FunctionWriter::imageOperands(Word opcode, Word mask, Value last) {
  using spv::ImageOperands;
  if (mask & ImageOperands::Lod && !function_.isConst(last, 0)) binary_.requireCapability(Capability::ImageMipmap);
  // OpenCL allows a level on a plain read or write, but the validator does so only in shaders.
  if (mask & ImageOperands::Lod && opcode != Opcode::ImageSampleExplicitLod)
    binary_.refuse("valid SPIR-V for a kernel has no write to a mipmap level, nor a read of one without a sampler");
  // Drivers take texels to be signed unless they are told otherwise, so only that is worth a later version.
  if (binary_.version < since::kTexelExtension) mask &= ~ImageOperands::SignExtend;
  if (binary_.newest >= since::kTexelExtension || !(mask & ImageOperands::ZeroExtend)) return mask;
  binary_.warnOfLoss(*findEntry(Kind::ImageOperands, ImageOperands::ZeroExtend));
  return mask & ~ImageOperands::ZeroExtend;
}

/// `cursor` is at the first operand after the result. None if they were refused.
std::optional<WordList> FunctionWriter::directOperands(const Entry& entry, OperandCursor& cursor, Word opcode,
                                                       Values in) {
  WordList operands;
  for (const Value& value : in) {
    const Inst& operand = function_[value];
    const std::optional<Kind> kind = cursor.next();
    if (!kind || (categoryOf(*kind) != Category::Id && operand.op != Op::Const)) {
      binary_.refuse(std::string(entry.name) + (kind ? " needs a constant here" : " has too many arguments"));
      return std::nullopt;
    }
    if (categoryOf(*kind) == Category::Id) {
      if (opcode == Opcode::CooperativeMatrixLengthKHR) // which asks about a type
        operands.push_back(types_.of(operand.type));
      else if (operand.op == Op::FunctionAddress) // such as the kernel to enqueue
        operands.push_back(parent_.functionId(operand.imm, /*isCalled=*/false));
      else
        operands.push_back(use(value));
      continue;
    }
    const Word literal = *kind == Kind::ImageOperands ? imageOperands(opcode, operand.imm, in.back()) : operand.imm;
    const bool isLast = &value == &in.back();
    if (*kind == Kind::ImageOperands && !literal && isLast) break; // an empty mask is left out
    operands.push_back(literal);
    binary_.require(*kind, literal);
    cursor.choose(*kind, literal);
  }
  if (cursor.isComplete()) return operands;
  binary_.refuse(std::string(entry.name) + " has too few arguments");
  return std::nullopt;
}

/// Declares what an instruction needs because of the types that it is given.
void FunctionWriter::admitTypes(const Entry& entry, const Inst& inst) {
  const Word opcode = opcodeOf(inst);
  const Values in = function_.operands(inst);
  if (in.empty()) return;
  const Type first = function_.type(in[0]);
  // Only a kernel's metadata, or a mangled name, tells which image or pipe a pointer stands for.
  const llvm::StringRef name = entry.name;
  const bool takesHandle = name.contains("Image") || name.contains("PipePackets") || name.contains("PipeBlocking");
  if (takesHandle && (inst.type.isPointer() || types_.pointee(written_[in[0]].type)))
    binary_.refuse("Op" + name.str() + " is given a pointer for an image or a pipe", "use the spirv.* target types");
  if (inst.imm == instructionImm(Opcode::ExtInst, Library::Printf) && first.space() != kConstantSpace)
    binary_.requireExtension("SPV_EXT_relaxed_printf_string_address_space", "a printf format outside constant memory");
  if (name.starts_with("Atomic"))
    requireAtomic(binary_, opcode, inst.type.isVoid() ? function_.type(in.back()) : inst.type);
  if (isBetween(opcode, Opcode::SDot, Opcode::SUDotAccSat))
    binary_.requireCapability(!first.isVector()           ? Capability::DotProductInput4x8BitPacked
                              : first == kI8.withLanes(4) ? Capability::DotProductInput4x8Bit
                                                          : Capability::DotProductInputAll);
}

/// Declares what a rounding mode on the instruction needs, or refuses it.
void FunctionWriter::admitRounding(const Inst& inst) {
  const bool isDirect = inst.op == Op::SpvEffect || inst.op == Op::SpvPure;
  const Word opcode = isDirect ? opcodeOf(inst) : instructionFor(inst.op).opcode;
  if (opcode == Opcode::FDiv || inst.op == Op::Sqrt ||
      (isDirect && inst.imm == instructionImm(Opcode::ExtInst, Library::Sqrt)))
    return binary_.requireCapability(Capability::RoundedDivideSqrtINTEL);
  if (inst.op != Op::SpvConvert && !isBetween(opcode, Opcode::ConvertFToU, Opcode::FConvert))
    binary_.refuse("only a conversion, a division or a square root can have a rounding mode");
}

/// The type of the pointer that an instruction makes from the one that is its first operand.
Id FunctionWriter::derivedPointer(const Inst& inst) {
  const Value first = function_.operands(inst)[0];
  const Inst& base = function_[first];
  const bool entersMatrix = opcodeOf(inst) == Opcode::AccessChain && base.op == Op::SpvTyped;
  return types_.pointer(inst.type.space(), entersMatrix ? types_.componentOf(Type::fromRaw(base.imm))
                                                        : types_.pointee(written_[first].type));
}

Id FunctionWriter::direct(const Inst& inst, Id type) {
  const Word opcode = opcodeOf(inst), number = libraryNumberOf(inst);
  const Values in = function_.operands(inst);
  if (opcode == Opcode::SpecConstant)
    return parent_.specConstant(function_[in[0]].imm, inst.type, function_[in[1]].imm);
  const bool isLibrary = opcode == Opcode::ExtInst;
  const Entry& entry = *findEntry(isLibrary ? Kind::Library : Kind::Opcode, isLibrary ? number : opcode);
  OperandCursor cursor(entry);
  const bool hasResult = isLibrary || entry.givesValue();
  if (hasResult && !isLibrary) cursor.skipTypeAndResult();
  const std::optional<WordList> operands = directOperands(entry, cursor, opcode, in);
  if (!operands) return 0;
  admitTypes(entry, inst);
  if (!hasResult) {
    effect(opcode, *operands);
    return 0;
  }
  if (!type) type = types_.of(kVoid);
  if (opcode == Opcode::ConstantSampler) return binary_.declare(opcode, type, *operands);
  if (inst.type.isPointer() && !in.empty() && function_.type(in[0]).isPointer()) {
    const Id derived = derivedPointer(inst);
    return convert({write(opcode, derived, *operands), derived}, type);
  }
  if (!isLibrary) return write(opcode, type, *operands);
  const Id id = library(number, type, *operands);
  if (inst.flags) decorateFlags(id, inst);
  return id;
}

} // namespace burin::spirv
