// What some intrinsics demand of a call beyond their signatures.
#include "import/source/intrinsics.h"

#include <llvm/ADT/STLExtras.h>

namespace burin::source {
namespace {

constexpr unsigned kAllFloatClasses = 0x3ff;
/// The dwords of a matrix operand, by its format.
constexpr unsigned kScaledOperandDwords[] = {8, 8, 6, 6, 4};

class CallChecker {
public:
  CallChecker(const Body& body, const Instruction& call) : body_(body), call_(call), result_(call.type) {}

  /// Gives what the call lacks; null if nothing.
  const char* run(Intrinsic id) const {
    using enum Intrinsic;
    switch (id) {
    case bswap: return unless(result_->scalar->number % 16 == 0, "an even number of bytes");
    case is_fpclass: return unless(number(1) <= kAllFloatClasses, "a mask of ten bits");
    case prefetch: {
      const uint64_t writes = number(1), locality = number(2), isForData = number(3);
      return unless(writes <= 1 && locality <= 3 && isForData <= 1, "arguments in their ranges");
    }
    case scmp:
    case ucmp:
      return unless(result_->scalar->number > 1 && result_->hasShapeOf(in(0)),
                    "a result of 2 bits or more for each lane");
    case lrint:
    case llrint:
    case lround:
    case llround: return unless(result_->hasShapeOf(in(0)), "a result for each lane");
    case ptrmask:
      return unless(in(0)->scalar->isPointer() && in(0)->hasShapeOf(in(1)), "a pointer and a mask for each lane");
    case smul_fix:
    case smul_fix_sat:
    case sdiv_fix:
    case sdiv_fix_sat: return unless(number(2) < result_->scalar->number, "a scale below its width");
    case umul_fix:
    case umul_fix_sat:
    case udiv_fix:
    case udiv_fix_sat: return unless(number(2) <= result_->scalar->number, "a scale within its width");
    case stepvector:
      return unless(result_->scalar->isInteger() && result_->scalar->number >= 8, "integers of 8 bits or more");
    case get_active_lane_mask:
      return unless(result_->scalar->isInteger(1) && !in(0)->isVector(), "scalars, and a result of i1");
    case vector_splice_left: return unless(isScalable() || number(2) < result_->number, "an offset within its vectors");
    case vector_splice_right:
      return unless(isScalable() || number(2) <= result_->number, "an offset within its vectors");
    case vector_insert:
      return unless(isPartOf(in(1), in(0), number(2)), "a part that fits at a multiple of its length");
    case vector_extract:
      return unless(isPartOf(result_, in(0), number(1)), "a part that fits at a multiple of its length");
    case vector_partial_reduce_add:
    case vector_partial_reduce_fadd:
      return unless(in(0)->isVector() && in(1)->lanes() % in(0)->lanes() == 0, "a multiple of its result's lanes");
    case vector_reduce_add:
    case vector_reduce_mul:
    case vector_reduce_and:
    case vector_reduce_or:
    case vector_reduce_xor:
    case vector_reduce_smax:
    case vector_reduce_smin:
    case vector_reduce_umax:
    case vector_reduce_umin: return unless(result_->isInteger(), "integers");
    case vector_reduce_fadd:
    case vector_reduce_fmul:
    case vector_reduce_fmax:
    case vector_reduce_fmin: return unless(result_->isFloat(), "floats");
    case amdgcn_mfma_scale_f32_16x16x128_f8f6f4:
    case amdgcn_mfma_scale_f32_32x32x64_f8f6f4:
      return unless(holdsFormat(in(0), number(3)) && holdsFormat(in(1), number(4)),
                    "vectors of i32 that hold its formats");
    case experimental_convergence_loop: return unless(call_.hasToken, "a token");
    case experimental_convergence_entry:
    case experimental_convergence_anchor: return unless(!call_.hasToken, "to be without a token");
    default: return nullptr;
    }
  }

private:
  static const char* unless(bool holds, const char* wanted) { return holds ? nullptr : wanted; }
  // The type and the value of an argument
  const Type* in(unsigned index) const { return body_.typeOf(call_.operands[index]); }
  uint64_t number(unsigned index) const { return body_.module[call_.operands[index]].limited(); }
  bool isScalable() const { return !result_->is(Type::Kind::Vector); }

  static bool isPartOf(const Type* part, const Type* whole, uint64_t first) {
    if (part->scalar != whole->scalar || first % part->number != 0) return false;
    const bool onlyOneIsScalable = part->kind != whole->kind; // then their lengths cannot be compared
    return onlyOneIsScalable || (first < whole->number && first + part->number <= whole->number);
  }

  static bool holdsFormat(const Type* operand, uint64_t format) {
    return format < std::size(kScaledOperandDwords) && operand->scalar->isInteger(32) &&
           llvm::is_contained(kScaledOperandDwords, operand->lanes()) &&
           operand->lanes() >= kScaledOperandDwords[format];
  }

  const Body& body_;
  const Instruction& call_;
  const Type* result_;
};

} // namespace

void checkIntrinsicCall(const Body& body, const Instruction& call) {
  const Symbol& callee = *body.calleeOf(call);
  if (!callee.intrinsic) return;
  for (size_t index = 0; index < callee.parameters.size(); ++index) {
    const Ref argument = call.operands[index];
    if (callee.parameters[index].attributes.has(Attribute::ImmArg) &&
        (!argument.isConstant() || !body.module[argument].isNumber()))
      reject(llvm::Twine(callee.intrinsic->name) + " needs a number as argument " + llvm::Twine(index + 1));
    if (const uint32_t limit = callee.parameters[index].limit; limit && body.module[argument].limited() >= limit)
      reject(llvm::Twine(callee.intrinsic->name) + " needs a number below " + llvm::Twine(limit) + " as argument " +
             llvm::Twine(index + 1));
  }
  if (const char* wanted = CallChecker(body, call).run(callee.intrinsic->id))
    reject(llvm::Twine(callee.intrinsic->name) + " needs " + wanted);
}

bool givesConvergenceToken(const Body& body, const Instruction* call) {
  const IntrinsicInfo* intrinsic = call ? body.intrinsicOf(*call) : nullptr;
  return intrinsic && intrinsic->name.starts_with("llvm.experimental.convergence.");
}

} // namespace burin::source
