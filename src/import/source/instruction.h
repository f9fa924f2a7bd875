// One of LLVM's instructions or constant expressions, as either reader gives it.
#pragma once

#include "import/source/metadata.h"
#include "import/source/type.h"
#include "ir/access.h"
#include "ir/op.h"

namespace burin::source {

/// An operand: a kind and an index, in one word.
class Ref {
public:
  enum class Kind : uint8_t { Local, Constant, Block, Metadata };

  constexpr Ref() = default;
  constexpr Ref(Kind kind, uint32_t index) : raw_(index << kKindBits | static_cast<unsigned>(kind)) {}

  Kind kind() const { return static_cast<Kind>(raw_ & kKindMask); }
  /// Into Body::locals, Module's constants, Body::blocks or Module::nodes. Local 0 is no operand.
  uint32_t index() const { return raw_ >> kKindBits; }
  bool isLocal() const { return kind() == Kind::Local; }
  bool isConstant() const { return kind() == Kind::Constant; }
  bool isBlock() const { return kind() == Kind::Block; }

  explicit operator bool() const { return raw_ != 0; }
  auto operator<=>(const Ref&) const = default;

private:
  static constexpr uint32_t kKindBits = 2, kKindMask = (1 << kKindBits) - 1;

  uint32_t raw_ = 0;
};

using Refs = llvm::ArrayRef<Ref>;

enum class Opcode : uint8_t {
#define OPCODE(name, ...) name,
#include "import/source/opcodes.def"
#undef OPCODE
};

struct OpcodeInfo {
  enum class Form : uint8_t { IntegerBinary, FloatBinary, Cast, Other, Terminator, Refused };

  std::string_view text;
  Form form;
  Flags flags; // that it may carry
  Op direct;   // burin's operation that is the same on the same operands; None if there is none
};

inline constexpr Flags kWraps = flag::NoSignedWrap | flag::NoUnsignedWrap;

inline constexpr OpcodeInfo kOpcodes[] = {
#define OPCODE(name, text, form, flags, direct) {text, OpcodeInfo::Form::form, flags, Op::direct},
#include "import/source/opcodes.def"
#undef OPCODE
};

constexpr const OpcodeInfo& info(Opcode opcode) { return kOpcodes[static_cast<unsigned>(opcode)]; }

[[noreturn]] inline void refuseOpcode(Opcode opcode, uint32_t position = kNowhere) {
  fail(Failure::Kind::Unsupported, "the instruction '" + llvm::Twine(info(opcode).text) + "' is not supported",
       position);
}

struct Predicate {
  std::string_view text;
  Op op;              // None for "false" and "true"
  bool swaps = false; // its operands, since burin has no "greater"
};

// These three tables are in the order of bitcode's numbers. Those of icmp start at kFirstIntegerPredicate.
inline constexpr Predicate kFloatPredicates[] = {
    {"false", Op::None}, {"oeq", Op::FOeq}, {"ogt", Op::FOlt, true}, {"oge", Op::FOle, true},
    {"olt", Op::FOlt},   {"ole", Op::FOle}, {"one", Op::FOne},       {"ord", Op::FOrd},
    {"uno", Op::FUno},   {"ueq", Op::FUeq}, {"ugt", Op::FUlt, true}, {"uge", Op::FUle, true},
    {"ult", Op::FUlt},   {"ule", Op::FUle}, {"une", Op::FUne},       {"true", Op::None}};
inline constexpr Predicate kIntegerPredicates[] = {
    {"eq", Op::Eq},   {"ne", Op::Ne},         {"ugt", Op::Ult, true}, {"uge", Op::Ule, true}, {"ult", Op::Ult},
    {"ule", Op::Ule}, {"sgt", Op::Slt, true}, {"sge", Op::Sle, true}, {"slt", Op::Slt},       {"sle", Op::Sle}};
/// The operations of atomicrmw.
inline constexpr std::string_view kUpdates[] = {
    "xchg",      "add",       "sub",      "and",      "nand",     "or",          "xor",        "max",
    "min",       "umax",      "umin",     "fadd",     "fsub",     "fmax",        "fmin",       "uinc_wrap",
    "udec_wrap", "usub_cond", "usub_sat", "fmaximum", "fminimum", "fmaximumnum", "fminimumnum"};
inline constexpr unsigned kFirstIntegerPredicate = 32;

inline bool updatesFloats(unsigned update) { return kUpdates[update].starts_with('f'); }

/// Numbered as in bitcode.
enum class AtomicOrder : uint8_t { None, Unordered, Monotonic, Acquire, Release, AcquireRelease, Sequential };
inline constexpr std::string_view kOrders[] = {"",        "unordered", "monotonic", "acquire",
                                               "release", "acq_rel",   "seq_cst"};

/// Sets the scope that a `syncscope` names.
void setScope(Access& access, std::string_view name);

struct Instruction {
  Opcode op = Opcode::Unreachable;
  uint8_t variant = 0; // a row of kFloatPredicates, kIntegerPredicates or kUpdates
  Flags flags = 0;
  AtomicOrder order = AtomicOrder::None, failureOrder = AtomicOrder::None;
  bool hasAlignment : 1 = false;
  bool isConvergent : 1 = false; // by an attribute of the call itself
  bool hasToken : 1 = false;     // the first operand after a call's arguments is its convergence token
  /// The reader gives it for a cast, phi, load, alloca or va_arg. It is worked out for the others.
  const Type* type = nullptr;
  /// What a getelementptr indexes, an alloca holds, or a call takes its callee for.
  const Type* stated = nullptr;
  Refs operands{};
  /// Its alignments, its scope, and whether it is volatile. A call has the alignments of its first two arguments.
  Access access;

  // Constant expressions have none of these.
  uint32_t argumentCount = 0;
  uint32_t result = 0; // a local, unless there is none
  uint32_t block = 0;
  uint32_t position = kNowhere; // in a text
  float maxError = 0;           // that a call's attribute asks for, in units of the last place; 0 if none does
  Location location;
  Attachments attachments;

  Refs arguments() const { return operands.take_front(argumentCount); }
  Ref callee() const { return operands.back(); }
  /// Of a call that `hasToken`.
  Ref token() const { return operands[argumentCount]; }
  bool isTerminator() const { return info(op).form == OpcodeInfo::Form::Terminator; }
  void setAlignment(uint64_t bytes) {
    hasAlignment = true;
    access.alignLog2 = std::countr_zero(bytes);
  }
  /// Whether fast-math flags mean anything on it.
  bool isFloatOperation() const;
};

} // namespace burin::source
