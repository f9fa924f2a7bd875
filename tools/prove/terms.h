// Formulas over bit vectors. One formula serves the solver and concrete evaluation, so a meaning is stated only once.
#pragma once

#include <llvm/ADT/APInt.h>

#include <array>
#include <bit>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace burin::prove {

using llvm::APInt;

/// An integer, or a float as its bits. A truth value is an integer of one bit.
struct Sort {
  unsigned width = 0;
  unsigned exponentBits = 0;

  bool isFloat() const { return exponentBits != 0; }
  unsigned fractionBits() const { return width - exponentBits - 1; }
  auto operator<=>(const Sort&) const = default;
};
inline constexpr Sort kTruth{1}, kNumber{64}, kDouble{64, 11};

enum class Prim : uint8_t {
  Constant,
  Variable,
  // As in SMT-LIB.
  Add,
  Sub,
  Mul,
  UDiv,
  URem,
  SDiv,
  SRem,
  And,
  Or,
  Xor,
  Shl,
  LShr,
  AShr,
  Eq,
  Ult,
  Slt,
  Ite,
  Extract, // imm: the lowest bit
  Concat,
  SignExtend,
  // On the bits of floats.
  FNeg,
  ToZero,  // of a denormal, keeping its sign
  Payload, // a NaN first operand takes the sign and the payload of the second, made quiet
  // IEEE 754, rounding to nearest. Every NaN that they give is the same.
  FAdd,
  FMul,
  FDiv,
  Fma,
  FSqrt,
  Ldexp,
  Convert, // imm: a Rounding
  FromSigned,
  // Evaluated, but unknown to the solver.
  Function,  // imm: a row of kFunctions, correctly rounded
  Rough,     // the same as the hardware gives it; the last operand picks the error
  Coarse,    // the same, good to only 23 bits in 53
  ScaledFma, // imm: the power of 2 that scales the sum before it is rounded
  Magic,     // imm: a MagicPart; the divisor and the width
};

enum class Rounding : uint8_t { Even, Zero };
enum class MagicPart : uint8_t { UMultiplier, UShift, UAdds, SMultiplier, SShift };

struct RealFunction {
  std::string_view name;
  double (*evaluate)(double, double);
};
extern const std::vector<RealFunction> kFunctions;

using Term = uint32_t;

struct TermNode {
  Prim prim = Prim::Constant;
  Sort sort;   // says "float" only for variables and for what float primitives give
  Sort source; // of a float primitive's first operand
  std::vector<Term> args;
  uint64_t imm = 0; // for a Constant or a Variable, its row

  auto operator<=>(const TermNode&) const = default;
};

struct Variable {
  enum class Role : uint8_t {
    Value,
    Constant, // a `const` of the pattern
    Poison,   // rarely set in samples
    Choice,   // whatever is left open: flags, modes, unspecified bits
  };
  std::string name;
  Role role;
  Term term;
};

/// Equal terms are one term, and each stands after its operands.
class Terms {
public:
  const TermNode& operator[](Term term) const { return nodes_[term]; }
  size_t size() const { return nodes_.size(); }
  unsigned width(Term term) const { return nodes_[term].sort.width; }
  const APInt* asConstant(Term term) const;
  const std::vector<Variable>& variables() const { return variables_; }

  Term constant(const APInt& bits);
  Term constant(unsigned width, uint64_t bits) { return constant(APInt(64, bits).zextOrTrunc(width)); }
  Term truth(bool value) { return constant(1, value); }
  Term variable(std::string name, Sort sort, Variable::Role role = Variable::Role::Choice);
  Term make(TermNode node);

  Term binary(Prim prim, Term a, Term b);
  Term both(Term a, Term b) { return binary(Prim::And, a, b); }
  Term either(Term a, Term b) { return binary(Prim::Or, a, b); }
  Term invert(Term a) { return binary(Prim::Xor, a, constant(APInt::getAllOnes(width(a)))); }
  Term equal(Term a, Term b) { return binary(Prim::Eq, a, b); }
  Term nonZero(Term a) { return width(a) == 1 ? a : invert(equal(a, constant(width(a), 0))); }
  Term ite(Term test, Term a, Term b) { return make({Prim::Ite, {width(a)}, {}, {test, a, b}}); }
  Term extract(Term a, unsigned lowest, unsigned count) { return make({Prim::Extract, {count}, {}, {a}, lowest}); }
  Term concat(Term high, Term low) { return make({Prim::Concat, {width(high) + width(low)}, {}, {high, low}}); }
  /// Truncates or extends.
  Term resize(Term a, unsigned to, bool isSigned = false);

  /// All that `roots` depend on, in order.
  std::vector<Term> cone(const std::vector<Term>& roots) const;

private:
  std::optional<Term> simplify(const TermNode& node);

  std::vector<TermNode> nodes_;
  std::vector<APInt> constants_;
  std::vector<Variable> variables_;
  std::map<TermNode, Term> known_;
  std::map<std::string, Term> knownConstants_;
};

/// A value for each term, by id.
using Assignment = std::vector<APInt>;

APInt evaluate(const TermNode& node, const std::array<const APInt*, 3>& args);
/// Fills in `values` along `cone`, whose variables must be set.
void evaluate(const Terms& terms, const std::vector<Term>& cone, Assignment& values);

APInt floatBits(Sort sort, double number);
double floatValue(Sort sort, const APInt& bits);
APInt infinityBits(Sort sort);
APInt quietNaNBits(Sort sort);

} // namespace burin::prove
