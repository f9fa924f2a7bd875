// Rewrites of IR that are C++ and not rules. Each function is run by the meanings before and after, on random values
// near the edges. peepholes_test.cpp does the same for what ends in AMDGPU code.
#include "amdgpu/lower/indices.h"
#include "interpreter.h"
#include "ir/print.h"
#include "prove/sampler.h"
#include "rule_files.h"
#include "spirv/emit.h"
#include "spirv/shader/passes.h"

#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>

namespace burin {
namespace {

class Lowering : public testing::Test {
protected:
  /// Starts a function of one block.
  Function& start(const std::vector<Type>& parameters) {
    module.functions.clear();
    Function& function = module.functions.emplace_back();
    for (const Type type : parameters) function.params.push_back({type});
    function.addBlock();
    return function;
  }

  Value add(Op op, Type type, Values operands, Flags flags = 0, uint64_t imm = 0) {
    Function& f = module.functions[0];
    return f.blocks[0].insts.emplace_back(f.add(op, type, operands, flags, imm));
  }

  void finish(Value result) {
    module.functions[0].result = module.functions[0].type(result);
    add(Op::Ret, kVoid, {result});
  }

  uint64_t sample(Type type) {
    prove::Terms terms;
    return prove::sampleEdge(prove::World(terms, projectMeanings()).sortOf(type), random).getZExtValue();
  }

  Elements resultOf(const Function& function, const std::vector<Elements>& arguments, bool choosesOnes) const {
    burin::Run run{.arguments = arguments, .choosesOnes = choosesOnes};
    interpret(module, function, run);
    return run.result;
  }

  /// Gives on how many of the samples the result mattered.
  unsigned expectRefines(const Function& before, unsigned samples) {
    const Function& after = module.functions[0];
    unsigned relevant = 0;
    for (unsigned round = 0; round < samples; ++round) {
      std::vector<Elements> arguments;
      std::string shown;
      for (const Parameter& parameter : before.params) {
        const uint64_t bits = sample(parameter.type);
        arguments.push_back({bits});
        shown += " " + llvm::utohexstr(bits);
      }
      const auto wanted = resultOf(before, arguments, false)[0], other = resultOf(before, arguments, true)[0];
      if (!wanted || !other || !areAlike(before.result, *wanted, *other)) continue;
      ++relevant;
      const auto given = resultOf(after, arguments, round % 2)[0];
      if (given && areAlike(before.result, *wanted, *given)) continue;
      ADD_FAILURE() << print(module, before) << "gives " << llvm::utohexstr(*wanted) << " for" << shown << ", but\n"
                    << print(module, after) << "gives " << (given ? llvm::utohexstr(*given) : "poison");
      break;
    }
    return relevant;
  }

  /// The pass must rewrite the one operation, and keep its meaning.
  void expectLowered(void (*pass)(Context&, Function&), Op op, Type result, const std::vector<Type>& operands,
                     uint64_t imm = 0) {
    constexpr unsigned kSamples = 400;
    Function& f = start(operands);
    std::vector<Value> parameters(operands.size());
    for (unsigned index = 0; index < operands.size(); ++index) parameters[index] = f.param(index);
    finish(add(op, result, parameters, 0, imm));
    const Function before = f;
    Context context{module, settings, diagnostics};
    pass(context, f);
    EXPECT_GT(f.blocks[0].insts.size(), before.blocks[0].insts.size()) << print(module, f);
    EXPECT_GT(expectRefines(before, kSamples), kSamples / 10) << print(module, before);
  }

  /// Sums and products with constants, as front ends make for subscripts.
  Value randomIndex(Type type, unsigned depth) {
    constexpr Op kOps[] = {Op::Add, Op::Add, Op::Add, Op::Or, Op::Xor, Op::Shl, Op::Mul, Op::And, Op::LShr};
    Function& f = module.functions[0];
    if (depth == 0) return f.param(random() % f.params.size());
    const Op op = kOps[random() % std::size(kOps)];
    const Value left = randomIndex(type, depth - 1);
    const bool shifts = op == Op::Shl || op == Op::LShr;
    const Value right = op == Op::Add && random() % 2 ? randomIndex(type, random() % depth)
                                                      : f.constant(type, shifts ? random() % 6 : sample(type));
    const Flags possible = op == Op::Or                                      ? flag::Disjoint
                           : op == Op::Add || op == Op::Shl || op == Op::Mul ? flag::NoSignedWrap | flag::NoUnsignedWrap
                                                                             : 0;
    return add(op, type, {left, right}, random() & possible);
  }

  Module module;
  Settings settings;
  Diagnostics diagnostics;
  std::mt19937_64 random{1}; // NOLINT(bugprone-random-generator-seed)
};

// Narrow indices wrap often, so the samples find a wrong guard there.
TEST_F(Lowering, ConstantsLeaveIndicesExactly) {
  unsigned peeled = 0;
  for (unsigned round = 0; round < 12000 && !HasFailure(); ++round) {
    const Type type = std::array{kI8, kI8, kI16, kI32, kI64}[round % 5];
    Function& f = start({type, type});
    const Value narrow = randomIndex(type, 1 + random() % 4);
    const Value wide = type == kI64 ? narrow : add(random() % 2 ? Op::SExt : Op::ZExt, kI64, {narrow});
    const Value use = add(Op::Sub, kI64, {wide, f.constant(kI64, 0)});
    finish(use);
    const Function before = f;
    int64_t constant = 0;
    rewrite(module, f, nullptr, [&](Builder& b, Value old, const Inst& inst) {
      if (old != use) return kNoValue;
      Value index = inst.in[0];
      constant = amdgpu::peelConstant(b, index, kI64);
      return b.withConstant(Op::Add, index, constant);
    });
    if (constant) peeled += expectRefines(before, 40) > 0;
  }
  EXPECT_GT(peeled, 1000U);
}

TEST_F(Lowering, BfloatsAreComputedAsFloats) {
  const auto pass = spirv::lowerOperations;
  for (const Op op : {Op::Sqrt, Op::Floor, Op::RoundEven, Op::RoundAway, Op::FNeg, Op::FAbs, Op::Canonicalize})
    expectLowered(pass, op, kBF16, {kBF16});
  for (const Op op : {Op::FAdd, Op::FSub, Op::FMul, Op::FDiv, Op::MinNum, Op::Maximum, Op::CopySign})
    expectLowered(pass, op, kBF16, {kBF16, kBF16});
  for (const Op op : {Op::FOlt, Op::FUeq}) expectLowered(pass, op, kI1, {kBF16, kBF16});
  for (unsigned round = 0; round < 10; ++round) expectLowered(pass, Op::Fma, kBF16, {kBF16, kBF16, kBF16});
  for (const Op op : {Op::FpToSi, Op::FpToUiSat}) expectLowered(pass, op, kI32, {kBF16});
  expectLowered(pass, Op::FpExt, kF64, {kBF16});
}

TEST_F(Lowering, BfloatsAreRoundedOnce) {
  const std::pair<Op, Type> sources[] = {
      {Op::FpTrunc, kF32}, {Op::FpTrunc, kF64}, {Op::SiToFp, kI32}, {Op::UiToFp, kI64}};
  for (const auto& [op, from] : sources) {
    expectLowered(spirv::lowerOperations, op, kBF16, {from});
    for (const auto rounding : {Conversion::kNearest, Conversion::kZero, Conversion::kUp, Conversion::kDown})
      expectLowered(spirv::lowerOperations, Op::SpvConvert, kBF16, {from}, Conversion{op, rounding}.imm());
  }
}

TEST_F(Lowering, ShadersGetWhatGlslLacks) {
  module.target = kVulkanTarget;
  const auto pass = spirv::shader::lowerOperations;
  for (const Type type : {kI16, kI64})
    for (const Op op : {Op::CtPop, Op::Ctlz, Op::Cttz}) expectLowered(pass, op, type, {type});
  for (const Type type : {kF16, kF32, kF64}) {
    for (const Op op : {Op::FpToSiSat, Op::FpToUiSat})
      for (const Type integer : {kI16, kI32, kI64}) expectLowered(pass, op, integer, {type});
    for (const Op op : {Op::FUno, Op::FOrd}) expectLowered(pass, op, kI1, {type, type});
    for (unsigned round = 0; round < 10; ++round) expectLowered(pass, Op::Ldexp, type, {type, kI32});
    for (unsigned round = 0; round < 20 && type != kF64; ++round) expectLowered(pass, Op::Pow, type, {type, type});
    expectLowered(pass, Op::FrexpFraction, type, {type});
    expectLowered(pass, Op::FrexpExponent, kI32, {type});
  }
}

} // namespace
} // namespace burin
