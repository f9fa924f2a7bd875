// The prover can fail. Each wrong rule here stands beside a right twin, so that it fails for the intended reason.
#include "prove/prover.h"
#include "prove/sampler.h"
#include "prove/solver.h"
#include "rule_files.h"

#include <gtest/gtest.h>

namespace burin::prove {
namespace {

Verdict verdictOf(const std::string& text) {
  rulec::RuleBook book;
  rulec::Errors errors;
  readRules("t.rules", text, book, errors);
  if (!errors.empty()) return {Grade::Failed, "", errors.messages()[0]};
  return prove(book.rules, projectMeanings());
}

/// `text` has a `%`, which is filled in each way.
void expectOnlyFirstHolds(const std::string& text, const char* right, const char* wrong,
                          const char* failure = "is wrong:") {
  const auto fill = [&](const char* part) { return verdictOf(std::string(text).replace(text.find('%'), 1, part)); };
  EXPECT_EQ(fill(right).failure, "") << text;
  const Verdict verdict = fill(wrong);
  EXPECT_EQ(verdict.grade, Grade::Failed) << text;
  EXPECT_TRUE(verdict.failure.starts_with("t.rules:") && verdict.failure.find(failure) != std::string::npos)
      << verdict.failure;
}

TEST(Prover, RefutesTheSignedTwinOfSad) {
  expectOnlyFirstHolds("select sad\n add(select(%(a, b), sub(a, b), sub(b, a)), c) : i32 => v_sad_u32(a, b, c)", "ugt",
                       "sgt");
}

TEST(Prover, RefutesSwappedOperands) {
  expectOnlyFirstHolds("select sub\n sub(a, b) : i32 => v_sub_nc_u32(%)", "a, b", "b, a");
}

TEST(Prover, RefutesAddingPositiveZero) {
  expectOnlyFirstHolds("rule zero\n fadd(x, %) : f16 => x", "-0.0", "0.0");
  expectOnlyFirstHolds("rule zero\n fadd%(x, 0.0) : f16 => x", "[nsz]", "[nnan]");
  const std::string failure = verdictOf("\nrule zero\n fadd(x, 0.0) : f32 => x").failure;
  EXPECT_TRUE(failure.starts_with("t.rules:2: 'zero' is wrong:\n")) << failure;
  // It is wrong in both denormal modes, and the solver may name either.
  EXPECT_NE(failure.find("    x = -0 (0x80000000)\n    the pattern gives 0 "), std::string::npos) << failure;
}

TEST(Prover, RefutesADroppedGuard) {
  expectOnlyFirstHolds("rule extend\n sext(x : i32) : i64 % => zext(x)", "if active_bits(x) < 32", "");
}

TEST(Prover, NeverAssumesAWhen) {
  expectOnlyFirstHolds("rule extend\n sext(x : i32) : i64 % active_bits(x) < 32 => zext(x)", "if", "when");
}

TEST(Prover, FindsOneInputAmongBillions) {
  expectOnlyFirstHolds("rule needle\n eq(xor(mul(x : i32, 6), 0x12345678), %) => false", "0x0fedcba9", "0x0fedcba8");
}

TEST(Prover, TracksPoisonAndUndefinedBehaviour) {
  expectOnlyFirstHolds("rule both\n select(a, b, false) : i1 => and(a, %)", "freeze(b)", "b");
  expectOnlyFirstHolds("rule negate\n sub(x, const c) : i8 => add%(x, {-c})", "", "[same]");
  expectOnlyFirstHolds("rule divide\n sub(0, x) : i8 => %(x, -1)", "mul", "sdiv");
}

TEST(Prover, KnowsWhatIsLeftOpen) {
  expectOnlyFirstHolds("rule extend\n %(x : i8) : i32 => sext(x)", "anyext", "zext");
  expectOnlyFirstHolds("rule extend\n zext(x : i8) : i32 => %", "and(anyext(x), 255)", "anyext(x)");
  expectOnlyFirstHolds("select extend\n zext(x : i8) : i32 => %", "v_and_b32(x, 255)", "x");
  expectOnlyFirstHolds("rule negate\n fneg(x) : f16 => %", "bitcast(xor(bitcast(x) : i16, 0x8000))", "fsub(-0.0, x)");
}

TEST(Prover, TriesBothDenormalModes) {
  expectOnlyFirstHolds("rule quiet\n canonicalize(x) : f32 if quiet(x) % => x", "and not flushes(f32)", "");
}

TEST(Prover, TriesEachWidth) {
  expectOnlyFirstHolds("rule twice for T in int\n add(x, x) : T % => shl(x, 1)", "if width(T) > 1", "");
}

TEST(Prover, RefutesUnderEachMethod) {
  expectOnlyFirstHolds("rule a\n urem(x, const c) : i16 if power_of_two(c) => and(x, {%}) by cases", "c - 1", "c");
  expectOnlyFirstHolds("rule a\n urem(a, b) : i32 => sub(a, mul(udiv(a, b), %)) by narrowing", "b", "a");
  expectOnlyFirstHolds("rule a\n fdiv[arcp](a, b) : f32 => fmul(a, fdiv(%)) by reals", "1.0, b", "b, 1.0",
                       "over the reals");
  expectOnlyFirstHolds("rule a\n fdiv%(a, b) : f32 => fmul(a, fdiv(1.0, b)) by reals", "[arcp]", "",
                       "asks for no flag");
  expectOnlyFirstHolds("rule a\n fsub[reassoc%](x, x) : f32 => 0.0 by reals", ", nnan", "");
  const std::string third = "(x, 3.0) : f32 => fmul(x, 0.333333333) by narrowing with f32 as e5m4 ";
  expectOnlyFirstHolds("rule a\n fdiv[ulp2]" + third + "%", "within 1 ulp", "");
  expectOnlyFirstHolds("rule a\n fdiv%" + third + "within 1 ulp", "[ulp2]", "", "asks for no flag");
  expectOnlyFirstHolds("rule a\n exp2(x) : f16 => amd.%(x) by axiom \"a source\" within 1 ulp", "exp2", "log2");
}

TEST(Prover, TriesEveryInputOfAScaleModel) {
  expectOnlyFirstHolds(
      "rule a\n fmul(x, 2.0) : f32 => fadd(x, select(and(foeq(x, 1.75), {fraction_bits(f32) == %}), 0.0, x))"
      " by narrowing with f32 as e5m6",
      "5", "6", "in its scale model");
}

TEST(Prover, LetsAScaleModelSwapNoNumber) {
  expectOnlyFirstHolds("rule a\n fmul(x, 2.0) : f32 => fadd(x, x) by narrowing with f32 as e5m6%", "", ", 2.0 as 4.0",
                       "must follow from the types");
}

TEST(Prover, TriesEveryAxiom) {
  expectOnlyFirstHolds("rule a\n spv.length(%(a, b)) => spv.distance(a, b) by axiom \"a source\"", "fsub", "fadd");
  expectOnlyFirstHolds("rule a\n reduce_fadd(%, fmul(a, b)) => spv.dot(a, b) by axiom \"a source\"", "-0.0", "0.0");
}

TEST(Prover, TriesBothSizesOfWave) {
  expectOnlyFirstHolds("select a\n amd.mbcnt_hi(a, b) => %", "v_mbcnt_hi_u32_b32(a, b)", "b",
                       "in a wave of 64 is wrong");
  // The selector widens only the instructions of mask_forms.def.
  expectOnlyFirstHolds("select a\n xor(a, true) : i1 => %", "s_xor_b32(a, -1)", "s_not_b32(a)", "needs 32 bits");
}

TEST(Prover, LetsEachFlagDoOnlyItsOwn) {
  const auto expectOnly = [](const std::string& rule, const char* right, const char* wrong) {
    const auto with = [&](const char* flag) { return verdictOf("rule a for F in " + std::string(flag) + "\n" + rule); };
    EXPECT_EQ(with(right).failure, "") << rule;
    EXPECT_NE(with(wrong).failure.find("than its flags allow"), std::string::npos) << rule << with(wrong).failure;
  };
  const std::string reassociates = "fadd[F](fadd[F](a, b), c) : f32 => fadd(a, fadd(b, c)) by reals";
  for (const char* other : {"contract", "arcp", "afn", "ulp2"}) expectOnly(reassociates, "reassoc", other);
  expectOnly("fmul[F](fmul[F](a, b), c) : f32 => fmul(a, fmul(b, c)) by reals", "reassoc", "contract");
  expectOnly("fadd[F](fmul[F](a, b), c) : f32 => fma(a, b, c) by reals", "contract", "afn");
  expectOnly("fadd[contract](fmul[F](a, b), c) : f32 => fma(a, b, c) by reals", "contract", "arcp");
  expectOnly("fadd[F](fmul[contract](a, b), c) : f32 => fma(a, b, c) by reals", "contract", "arcp");
  expectOnly("fdiv[F](a, b) : f32 => fmul(a, fdiv(1.0, b)) by reals", "arcp", "contract");
  expectOnly("fdiv[F](a, b) : f32 => fmul(a, amd.rcp(b)) by reals", "afn", "arcp");

  const std::string third = "(x, 3.0) : f32 => fmul(x, 0.333333333) by narrowing with f32 as e5m4 within 2 ulp";
  for (const char* other : {"[contract]", "[ulp1]"})
    expectOnlyFirstHolds("rule a\n fdiv%" + third, "[ulp2]", other, "asks for no flag");
}

TEST(Prover, TakesNothingOnTrust) {
  expectOnlyFirstHolds("rule a\n add(x, const c) : i8 if c % 0 => x", "==", "<", "few inputs reach");
  expectOnlyFirstHolds("rule a\n sqrt(x) : f16 => sqrt[%](x)", "same", "afn", "a licence");
  expectOnlyFirstHolds("select a\n add(a, b) : i32 => %(a, b)", "s_add_i32", "s_new_i32", "has no `def s_new_i32`");
  expectOnlyFirstHolds("select a\n trunc(x : i64) : i32 => %", "lo(x)", "x", "needs 32 bits");
  expectOnlyFirstHolds("rule a\n abs(abs(x)) => abs(x) by axiom %", "\"a source\"", "", "a citation");
}

/// The solver and the evaluator each implement the primitives, and a proof is only as good as their agreement.
TEST(Prover, SolvesAsItEvaluates) {
  std::mt19937_64 random(projectMeanings().size());
  const std::pair<const char*, std::vector<Type>> cases[] = {
      {"udiv", {kI8, kI8}},    {"urem", {kI8, kI8}},   {"sdiv", {kI8, kI8}},        {"srem", {kI8, kI8}},
      {"ashr", {kI8, kI8}},    {"smulhi", {kI8, kI8}}, {"fadd", {kF16, kF16}},      {"fmul", {kBF16, kBF16}},
      {"fdiv", {kF16, kF16}},  {"sqrt", {kF16}},       {"fma", {kF16, kF16, kF16}}, {"ldexp", {kF16, kI8}},
      {"ldexp", {kF64, kI32}}, {"fptrunc", {kF64}},    {"sitofp", {kI32}},          {"amd.cvt_pkrtz", {kF32, kF32}}};
  Solver solver;
  for (const auto& [name, types] : cases) {
    for (int round = 0; round < 20; ++round) {
      Terms terms;
      World world(terms, projectMeanings());
      std::vector<Bits> args;
      for (const Type type : types)
        args.push_back({terms.variable("", world.sortOf(type), Variable::Role::Constant), world.sortOf(type)});
      const Term result = world.apply(name, args, world.sortOf(kF16)).value.term;

      Assignment values(terms.size());
      for (const Variable& variable : terms.variables())
        values[variable.term] = sampleEdge(terms[variable.term].sort, random);
      evaluate(terms, terms.cone({result}), values);
      Term inputs = terms.truth(true);
      for (const Variable& variable : terms.variables())
        inputs = terms.both(inputs, terms.equal(variable.term, terms.constant(values[variable.term])));
      const Term differs = terms.both(inputs, terms.invert(terms.equal(result, terms.constant(values[result]))));
      EXPECT_EQ(solver.findByCases(terms, inputs, differs, values), Answer::Never) << name << ", round " << round;
    }
  }
}

} // namespace
} // namespace burin::prove
