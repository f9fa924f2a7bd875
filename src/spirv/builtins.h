// Builtin functions. Each declaration is resolved once, from its name, to a form that turns its calls into operations.
#pragma once

#include "ir/builder.h"
#include "spirv/mangling.h"
#include "spirv/target.h"

namespace burin::spirv {

struct Call;
/// Gives the result, in any integer or boolean type that holds it, or kNoValue where there is none.
using Form = Value(Call&);

/// What an operand of an instruction is made from. Those that name a type may describe its result too.
enum Role : uint8_t {
  // The call's next argument.
  kAsIs,
  kTruth,        // from any integer
  kRestAsVector, // all the arguments that are left
  // The same, as a pointer that must point to this.
  kBytePointer,
  kEventPointer,
  kDeviceEventPointer,
  // The same, as this opaque type. Older IR has a pointer in its place.
  kDeviceEvent,
  kQueue,
  kReserveId,
  kReadPipe,
  kWritePipe,
  // A constant, for which the call has no argument: a scope, or a GroupOperation.
  kDeviceScope,
  kWorkgroupScope,
  kSubgroupScope,
  kReduce,
  kInclusiveScan,
  kExclusiveScan,
  kClusteredReduce,
};
constexpr bool takesArgument(Role role) { return role < kDeviceScope; }
constexpr bool isPointerRole(Role role) { return role >= kBytePointer && role <= kDeviceEventPointer; }

/// The roles of an instruction's operands, and of its result.
class Roles {
public:
  constexpr Roles() = default;
  constexpr Roles(std::initializer_list<Role> operands, Role result) : result(result) {
    for (const Role role : operands) add(role);
  }
  constexpr void add(Role role) { operands_[count_++] = role; }
  std::span<const Role> operands() const { return {operands_.data(), count_}; }

  Role result = kAsIs;

private:
  static constexpr size_t kMaxOperands = 10;
  std::array<Role, kMaxOperands> operands_{};
  uint8_t count_ = 0;
};

struct Builtin {
  Form* form = nullptr;  // null for an ordinary function
  Word code = 0;         // an opcode, an OpenCL.std instruction, a BuiltIn or an Op, as the form wants
  Word detail = 0;       // likewise: see the rows in builtin_names.cpp
  Roles roles;           // for form::direct
  uint8_t arguments = 0; // that a call must have at least
  Conversion::Rounding rounding = Conversion::kDefault;
  bool saturates = false, takesSampler = false;
  MangledType first; // of the parameters
  Type pointee;      // of a `__spirv_` call's first pointer; void unless the name tells
};

Builtin resolveBuiltin(const Function& declaration, const Settings& settings);
/// For what follows `__builtin_spirv_`, such as ConvertFP16ToE4M3EXT.
void resolveSmallConversion(llvm::StringRef name, Builtin& builtin);
/// Null unless the global is how SPIR-V friendly IR reads a builtin variable.
const Entry* builtInVariable(const Global& global);

/// A call that is being rewritten, and what the forms share to do that.
struct Call {
  Context& context;
  Builder& b;
  const Builtin& builtin;
  Value old; // the call itself
  Type result;
  Flags flags;
  llvm::SmallVector<Value, 8> in; // its arguments

  const Function& callee() const { return b.module.functions[b.function[old].imm]; }
  Value word(Word value) const { return b.constant(kI32, value); }
  Value pure(Word opcode, Type type, Values operands) const { return b.make(Op::SpvPure, type, operands, 0, opcode); }
  Value effect(Word opcode, Type type, Values operands) const {
    return b.make(Op::SpvEffect, type, operands, 0, opcode);
  }
  /// The same pointer, made to point to `pointee`.
  Value typed(Value pointer, Type pointee) const {
    return b.make(Op::SpvTyped, b.type(pointer), {pointer}, 0, pointee.raw());
  }
  /// For the result of an `effect`.
  void decorate(Value value, Words words) const {
    b.function.annotations.push_back({Annotation::Kind::Decoration, value, {words.begin(), words.end()}});
  }
  bool allows(std::string_view extension) const { return spirv::allows(context.settings, extension); }
  Value truth(Value value) const { return b.type(value).isBool() ? value : b.withConstant(Op::Ne, value, 0); }
  Type opaque(std::string name, std::vector<Type> members = {}, std::vector<uint32_t> numbers = {}) const;
  /// Older IR has pointers where newer has opaque types.
  Value handle(Value value, Type type) const {
    return b.type(value).isPointer() ? b.make(Op::SpvHandle, type, {value}) : value;
  }
  /// The type that a role names; for a pointer's, what it points to.
  Type typeFor(Role role) const;
  Value inRole(Role role, Value argument) const;
  /// A truth in the call's type: 1 in a scalar, and all ones in a vector.
  Value relational(Value truth) const { return b.resize(truth, result, result.isVector() ? Op::SExt : Op::ZExt); }
  /// Between a scalar and the opaque type that stands for its exact form (see types.h), in either direction.
  Value recode(Value scalar, Type to) const;
  /// SPIR-V cannot compute with bfloats. Makes floats of those among the arguments, and gives the result's type with
  /// floats in place of bfloats.
  Type widenBfloats();
  Value refuse(std::string cause, std::string mend = {}) const;
};

/// Converts the first argument to the result's type, with the builtin's rounding and saturation.
Value convertAs(const Call& call, bool fromUnsigned, bool toUnsigned);

namespace form {

// builtins.cpp
Form workItem, variable, library, comparison, test, signs, dot, convert, direct, specConstant, stackMark,
    arithmeticFence, accurate, unknown;
// builtins_friendly.cpp
Form friendly;
// builtins_memory.cpp
Form vectorAccess, blockAccess, barrier, splitBarrier, fence, oldAtomic, atomic, asyncCopy, prefetch, printf,
    pointerSpace;
// builtins_images.cpp
Form sampler, readImage, writeImage, imageSize, imageProperty, imageInstruction;
// builtins_matrices.cpp
Form matrixInstruction, matrixElement;
// builtins_small_floats.cpp
Form smallConversion, bfloatBits;
// builtins_enqueue.cpp
Form range, enqueue, kernelQuery;

/// `code` of the atomic forms, past the RmwOps.
enum AtomicCode : Word { kLoad = 64, kStore, kInit, kCompareExchange, kIncrement, kDecrement, kTestAndSet, kClear };
/// `code` of imageSize. The first three are lanes of an image's size.
enum SizeCode : Word { kWidthOfImage, kHeightOfImage, kDepthOfImage, kAllDimensions, kLayers };
/// `detail` of comparison.
enum ComparisonDetail : Word { kSwapped = 1 };
/// `detail` of dot.
enum DotDetail : Word { kFirstUnsigned = 1, kSecondUnsigned = 2, kBothUnsigned = 3 };
/// `detail` of enqueue.
enum EnqueueDetail : Word { kWithEvents = 1, kWithSizes = 2 };

} // namespace form

/// The type of the matrix that the first argument points to, alone or at the start of an aggregate; void if none.
Type matrixAt(const Call& call);

/// In older IR an image or a sampler is a pointer. Sets each such parameter's `pointee` to the opaque type that the
/// kernel's metadata names.
void findHandleArguments(Module& module, Function& kernel);
/// In the oldest IR a sampler is an integer. Gives the parameters that are such the opaque type. False if there are
/// none.
bool retypeIntegerSamplers(Module& module, std::span<const Builtin> builtins);
/// From a pointer or an integer that stands for one.
Value asSampler(const Call& call, Value given);
/// The first argument, from a pointer if that stands for it.
Value asImage(const Call& call);

/// Clang gives each block literal its function's address, which nothing reads. Kernels cannot hold one.
void dropBlockAddresses(Module& module);

} // namespace burin::spirv
