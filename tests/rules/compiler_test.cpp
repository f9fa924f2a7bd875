// The rule compiler's errors, and the order that it gives rules.
#include "rule_files.h"
#include "rulec/generate.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace burin::rulec {
namespace {

constexpr RuleKind kKinds[] = {RuleKind::Simplify, RuleKind::Lower, RuleKind::Select};

std::string errorsOf(const std::string& text) {
  RuleBook book;
  Errors errors;
  readRules("t.rules", text, book, errors);
  for (const RuleKind kind : kKinds) generateMatchers(book, kind, errors);
  return join(errors.messages(), "\n");
}

/// The names of the rules for one root, as they are tried on AMDGPU.
std::string orderOf(const std::string& text, Op root) {
  RuleBook book;
  Errors errors;
  readRules("t.rules", text, book, errors);
  const MatchOrder order = orderRules(book, RuleKind::Simplify, Target::Amdgpu, errors);
  std::vector<std::string> names = errors.messages();
  if (names.empty())
    for (const Variant& variant : order.at(root)) names.push_back(variant.rule->name);
  return join(names, " ");
}

void expectErrors(std::initializer_list<std::pair<const char*, const char*>> cases) {
  for (const auto& [text, message] : cases) EXPECT_EQ(errorsOf(text), std::string("t.rules:") + message) << text;
}

TEST(RuleCompiler, RejectsBadSyntax) {
  expectErrors({
      {"add(x, 0) => x", "1: expected `rule`, `lower`, `select` or `def`, and a name"},
      {"rule a\n add(x, 0\n => x", "3: expected ')', found '=>'"},
      {"rule a\n add(x, 0)", "2: expected '=>', found the end"},
      {"rule a", "1: the rule has no pattern"},
      {"rule a on x86\n add(x, 0) => x", "1: expected 'amdgpu' or 'spirv', found 'x86'"},
      {"select a on spirv\n add(x, 0) => x", "1: only AMDGPU has `select` rules"},
      {"rule a\n add[fast](x, 0) => x", "2: expected a flag, found 'fast'"},
      {"rule a\n add(x, 0x10000000000000000) => x", "2: '0x10000000000000000' is no number of 64 bits"},
      {"select a for T in i32\n add(x, y) => v_add_$U(x, y)", "2: no `for` binds 'U' in 'v_add_$U'"},
      {"rule a for (A, B) in (add, sub), (or)\n A(x, 0) => x", "1: expected ',', found ')'"},
  });
}

TEST(RuleCompiler, RejectsBadNames) {
  expectErrors({
      {"rule a\n plus(x, 0) => x", "2: there is no operation 'plus'"},
      {"rule a\n add(x) => x", "2: 'add' takes 2 operands, not 1"},
      {"rule a\n load(x) => x", "2: rules cannot use 'load'"},
      {"rule a\n fneg(splat(x)) => splat(fneg(x))", "2: only a pattern can use 'splat'"},
      {"rule a\n x => x", "2: a pattern must start with an operation"},
      {"rule a\n add(x, 0)\n => y", "3: the pattern does not bind 'y'"},
      {"rule a\n add(x, 0) => result", "2: 'result' is what the rule replaces; only its type can be used"},
      {"rule a\n add(x, y) if y == 0 => x", "2: 'y' is used as a number, so the pattern must say `const y`"},
      {"rule a\n add(x, y) if nice(y) => x", "2: 'nice' is neither a variable of the pattern nor a query"},
      {"rule a\n add(x, y) if single_use(y) => x", "2: 'single_use' is only a hint, so it needs `when` and not `if`"},
      {"rule a\n add(x, 0) : T => x", "2: 'T' is no type, and no `for` binds it"},
      {"rule a\n add(x, 0) let p, q = x => p", "2: the `let` has more names than results"},
      {"select a\n add(x, y) => add(x, y)", "2: 'add' is neither a machine instruction nor a form"},
      {"rule a\n add(x, 0) => x\nrule a\n sub(x, 0) => x", "3: the name 'a' is taken by the rule at t.rules:1"},
  });
}

TEST(RuleCompiler, RejectsIllTypedRules) {
  expectErrors({
      {"rule a\n add(fneg(x), 0) => x", "2: ill-typed: the result of 'fneg' is a float where an integer is needed"},
      {"rule a\n add(x, y)\n => fadd(x, y)",
       "3: ill-typed: an operand of 'fadd' is an integer where a float is needed"},
      {"rule a\n add(x, y) : i32 => eq(x, y)", "2: ill-typed: the replacement is i1 where i32 is needed"},
      {"rule a\n add(x : i8, y : i16) => x", "2: ill-typed: what is marked 'i16' is i8 where i16 is needed"},
      {"rule a\n add(x, 1.5) => x", "2: ill-typed: the number is a float where an integer is needed"},
      {"rule a\n add(x, 256) : i8 => x", "2: ill-typed: the number does not fit i8"},
      {"rule a\n zext(x : i32) : i64 => trunc(x)", "2: 'trunc' cannot make i64 of i32"},
      {"rule a\n abs(x) => trunc(zext(x))", "2: nothing settles the type of 'zext'; write `: TYPE` after it"},
  });
}

TEST(RuleCompiler, RejectsShadowedAndAmbiguousRules) {
  expectErrors({
      {"rule a\n add(x, mul(y, z)) => x\nrule b\n add(mul(p, q), r) if active_bits(p) == 0 => r",
       "3: 'b' is shadowed by 'a' at t.rules:1: it has the same pattern and no guard"},
      {"rule a\n add(x, y)\n | => x\n | constant(y) => y",
       "4: this arm is shadowed: the one before it has no condition"},
      {"rule a\n fdiv[afn](x, y) => x\nrule b\n fdiv[arcp](x, y) => y",
       "3: 'b' is ambiguous with 'a' at t.rules:1: both can match and neither is more specific; give one a priority"},
      {"rule a\n mul(x, const c) if c == 1 => x\nrule b\n mul(x, const c) if c == 0 => c",
       "3: 'b' is ambiguous with 'a' at t.rules:1: the patterns are the same; make them arms of one rule, or give a "
       "priority"},
  });
  EXPECT_EQ(errorsOf("rule a on amdgpu\n abs(x) => x\nrule b on spirv\n abs(x) => x\nlower c\n abs(x) => x"), "");
}

TEST(RuleCompiler, GivesAllErrorsAtOnceAndEachOnce) {
  EXPECT_EQ(errorsOf("rule a for T in i8, i16\n plus(x) : T => x\nrule b\n abs(x) => y"),
            "t.rules:2: there is no operation 'plus'\nt.rules:4: the pattern does not bind 'y'");
}

TEST(RuleCompiler, ReadsFilesAsEditorsSaveThem) {
  EXPECT_EQ(errorsOf("\xEF\xBB\xBF# note\r\nrule a\r\n\tadd(x, 0) => x # no last newline"), "");
}

TEST(RuleCompiler, TriesTheMostSpecificFirst) {
  EXPECT_EQ(orderOf("rule a\n sub(x, y) => x\nrule b\n sub(x, const c) => x\nrule c\n sub(x, 1) => x\n"
                    "rule d\n sub[nsw](x, 1) => x\nrule e\n sub[nsw](x, 1) : i8 => x\n"
                    "rule f on amdgpu\n sub[nsw](x, 1) : i8 => x",
                    Op::Sub),
            "f e d c b a");
}

TEST(RuleCompiler, PrioritySettlesOverlapsButNeverBeatsSpecificity) {
  EXPECT_EQ(orderOf("rule a\n fdiv[afn](x, y) => x\nrule b priority 1\n fdiv[arcp](x, y) => y\n"
                    "rule c\n fdiv[afn, arcp](1.0, y) => y",
                    Op::FDiv),
            "c b a");
}

TEST(RuleCompiler, TriesOtherOrdersOfOperandsOnlyWhereTheyCanHelp) {
  EXPECT_EQ(orderOf("rule a\n add(x, y) => x", Op::Add), "a");
  EXPECT_EQ(orderOf("rule a\n add(const c, y) if c == 0 => y", Op::Add), "a");
  EXPECT_EQ(orderOf("rule a\n add(x, y) if active_bits(y) == 0 => x", Op::Add), "a a");
  EXPECT_EQ(orderOf("rule a\n add(sub(x, y), y) => x", Op::Add), "a a");
}

TEST(RuleCompiler, ShufflingTheRulesChangesNoOutput) {
  RuleBook shuffled = projectRules();
  std::shuffle(shuffled.rules.begin(), shuffled.rules.end(), std::mt19937(shuffled.rules.size()));
  for (const RuleKind kind : kKinds) {
    Errors errors;
    const std::string matchers = generateMatchers(projectRules(), kind, errors);
    EXPECT_NE(matchers.find("case Op::"), std::string::npos);
    EXPECT_TRUE(matchers == generateMatchers(shuffled, kind, errors));
    EXPECT_TRUE(errors.empty());
  }
}

} // namespace
} // namespace burin::rulec
