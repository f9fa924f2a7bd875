// What operations, machine instructions, forms and queries mean: the `def` items of rules/meanings, turned into terms.
#pragma once

#include "prove/terms.h"
#include "rulec/syntax.h"

#include <functional>

namespace burin::prove {

struct Meaning {
  struct Parameter {
    std::string name, type; // the type may be empty
  };
  std::string file;
  std::vector<Parameter> parameters;
  std::vector<std::pair<std::string, rulec::Expr>> lets;
  rulec::Expr value;
  std::optional<rulec::Expr> poison, undefined, second;
};

using Meanings = std::map<std::string, Meaning>;
Meanings readMeanings(const rulec::RuleBook& book, rulec::Errors& errors);

/// Why a rule cannot even be put to the test.
struct Unprovable {
  std::string message;
};

/// A term and its sort; or a literal, which takes the sort of whatever it meets.
struct Bits {
  Term term = 0;
  Sort sort;
  rulec::Literal literal;
  Sort element; // of a vector that is given whole to an operation across its lanes

  bool isLiteral() const { return sort.width == 0; }
};

struct Outcome {
  Bits value;
  std::optional<Bits> second;
  Term poison, undefined;
};

/// What a proof takes types and the wave to be. By default, types are themselves and a wave has 32 lanes.
struct Model {
  unsigned scale = 1; // types and bit counts are divided by it
  std::map<Type, Sort> floats;
  bool isWave64 = false;

  /// The solver knows nothing of the functions in such rules, so every input is tried.
  bool isEnumerated() const { return !floats.empty(); }
};

/// The circumstances in which operations run.
class World {
public:
  World(Terms& terms, const Meanings& meanings, Model model = {});

  using Scope = std::map<std::string, Bits>;
  using FlagTest = std::function<Term(Flags)>;

  /// `result` gives the sort that the meaning calls so.
  Outcome apply(const std::string& name, const std::vector<Bits>& args, Sort result = {}, const FlagTest& hasFlag = {});
  Bits call(const std::string& name, const std::vector<Bits>& args);
  Term test(const std::string& name, const std::vector<Bits>& args) { return call(name, args).term; }
  /// A query works on numbers of 64 bits at any scale.
  Term query(const std::string& name, const std::vector<Bits>& args);
  Bits evaluate(const rulec::Expr& expr, const Scope& scope);
  Bits evaluateBinary(const std::string& op, Bits a, Bits b);
  const Meaning& meaningOf(const std::string& name) const;
  bool has(const std::string& name) const { return meanings_.contains(name); }

  Sort sortOf(Type type) const;
  /// Of a lane mask.
  Sort waveSort() const { return sortOf(model_.isWave64 ? kI64 : kI32); }
  /// Of a type's name, or of `wave`.
  std::optional<Sort> sortNamed(const std::string& name) const;
  /// Whether anything so far has depended on the lane's number, and so on the size of the wave.
  bool usesLane() const { return usesLane_; }
  rulec::Literal scaled(rulec::Literal literal) const;
  /// Gives a literal its sort; truncates or zero-extends anything else.
  Bits as(const Bits& bits, Sort sort, bool isSigned = false);

  Terms& terms;
  Term flushes32, flushes64;        // the second covers f16 too
  std::function<Term(Sort)> choose; // what `any` gives; by default a new variable

private:
  Scope bind(const std::string& name, const std::vector<Bits>& args, Scope scope);
  Bits evaluateName(const rulec::Expr& expr, const Scope& scope);
  Bits evaluateChoice(const rulec::Expr& expr, const Scope& scope);
  Bits evaluateOverLanes(const rulec::Expr& expr, const Scope& scope);
  Term truthOf(const Bits& bits);
  void agree(Bits& a, Bits& b);

  // In builtins.cpp.
  std::optional<Bits> callBuiltin(const std::string& name, std::vector<Bits> args);
  std::optional<Bits> callFloatBuiltin(const std::string& name, std::vector<Bits> args);
  Bits countBits(const std::string& name, const Bits& bits);
  Bits arithmetic(TermNode node);
  Term shared(const std::string& name, Sort sort);

  const Meanings& meanings_;
  Model model_;
  bool usesLane_ = false;
  std::map<std::pair<std::string, Sort>, Term> shared_;
};

Bits numberLiteral(int64_t number);

} // namespace burin::prove
