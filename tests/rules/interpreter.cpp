#include "interpreter.h"

#include "ir/float_classes.h"
#include "ir/float_format.h"
#include "rule_files.h"
#include "spirv/shader/target.h"

#include <gtest/gtest.h>
#include <llvm/ADT/APFloat.h>

#include <cmath>

namespace burin {
namespace {

using llvm::APFloat;
using llvm::APInt;
using Element = Elements::value_type;

/// An operation on scalars, as its meaning gives it.
class ScalarMeaning {
public:
  /// The result's type comes first.
  ScalarMeaning(Op op, Flags flags, const std::vector<Type>& types) {
    prove::World world(terms_, projectMeanings());
    world.flushes32 = world.flushes64 = terms_.truth(false);
    for (const Type type : std::span(types).subspan(1))
      args_.push_back({terms_.variable("", world.sortOf(type), prove::Variable::Role::Value), world.sortOf(type)});
    const prove::Sort sort = world.sortOf(types[0]);
    const prove::Outcome outcome =
        world.apply(std::string(info(op).text), args_, sort, [&](Flags flag) { return terms_.truth(flags & flag); });
    value_ = world.as(outcome.value, sort).term;
    isVoid_ = terms_.either(outcome.poison, outcome.undefined);
    cone_ = terms_.cone({value_, isVoid_});
    values_.resize(terms_.size());
  }

  Element operator()(const std::vector<uint64_t>& operands, bool choosesOnes) {
    for (const prove::Variable& variable : terms_.variables())
      values_[variable.term] = APInt(1, choosesOnes).sext(terms_.width(variable.term));
    for (const auto& [arg, bits] : llvm::zip(args_, operands)) values_[arg.term] = APInt(arg.sort.width, bits);
    evaluate(terms_, cone_, values_);
    return values_[isVoid_].isOne() ? Element() : values_[value_].getZExtValue();
  }

private:
  prove::Terms terms_;
  std::vector<prove::Bits> args_;
  prove::Term value_, isVoid_;
  std::vector<prove::Term> cone_;
  prove::Assignment values_;
};

/// Op::SpvConvert to a float.
uint64_t convertDirected(Conversion how, Type from, Type to, uint64_t bits) {
  constexpr llvm::RoundingMode kModes[] = {APFloat::rmNearestTiesToEven, APFloat::rmTowardZero,
                                           APFloat::rmTowardPositive, APFloat::rmTowardNegative,
                                           APFloat::rmNearestTiesToEven};
  const APInt given(from.width(), bits);
  APFloat number = from.isInt() ? APFloat(semanticsOf(to)) : APFloat(semanticsOf(from), given);
  bool isInexact = false;
  if (from.isInt())
    number.convertFromAPInt(given, how.plain == Op::SiToFp, kModes[how.rounding]);
  else
    number.convert(semanticsOf(to), kModes[how.rounding], &isInexact);
  return number.bitcastToAPInt().getZExtValue();
}

/// The few instructions of SPIR-V's own that the lowering of shaders makes.
uint64_t runSpirvInstruction(uint64_t imm, Type type, const std::vector<uint64_t>& operands) {
  using namespace spirv;
  const uint64_t bits = operands[0];
  if (imm == instructionImm(Opcode::ExtInst, spv::Glsl::Pow)) { // NaN stands for where it is undefined
    const double x = floatValue(type, bits), y = floatValue(type, operands[1]);
    const bool isDefined = (x > 0 || (x == 0 && y > 0)) && !std::isnan(y * std::log2(x));
    return floatBits(type, isDefined ? std::pow(x, y) : NAN);
  }
  if (imm == Opcode::IsNan) return (classOf(type, bits) & fcNan) != 0;
  if (imm == instructionImm(Opcode::ExtInst, spv::Glsl::FindILsb)) return bits ? std::countr_zero(bits) : UINT32_MAX;
  EXPECT_EQ(imm, instructionImm(Opcode::ExtInst, spv::Glsl::FindUMsb));
  return static_cast<uint32_t>(std::bit_width(bits) - 1);
}

/// The same bits, cut into pieces of another width.
Elements recut(const Elements& from, unsigned fromWidth, unsigned toWidth) {
  Elements to(from.size() * fromWidth / toWidth, 0);
  for (size_t bit = 0; bit < from.size() * fromWidth; ++bit) {
    const Element& source = from[bit / fromWidth];
    Element& target = to[bit / toWidth];
    target = source && target ? Element(*target | (*source >> bit % fromWidth & 1) << bit % toWidth) : Element();
  }
  return to;
}

class Interpreter {
public:
  Interpreter(const Module& module, const Function& function, Run& run)
      : module_(module), f_(function), run_(run), lanes_(run.lanes, Lane{std::vector<Elements>(function.size())}) {}

  void interpret() {
    for (BlockId block = 0; block < f_.blocks.size(); ++block)
      for (const Value value : f_.blocks[block].insts)
        for (lane_ = 0; lane_ < lanes_.size(); ++lane_)
          if (lanes_[lane_].at == block) lanes_[lane_].values[value] = execute(f_[value]);
  }

private:
  struct Lane {
    std::vector<Elements> values;
    BlockId at = 0, cameFrom = kNoBlock;
  };

  Elements get(Value value) const {
    const Inst& inst = f_[value];
    switch (inst.op) {
    case Op::Param: return run_.arguments[inst.imm];
    case Op::Const: return Elements(inst.type.lanes(), inst.imm);
    case Op::Undef: return Elements(inst.type.lanes());
    case Op::GlobalAddress: return {(inst.imm + 1) * kVariableSpacing};
    case Op::Composite: return gather(inst);
    default: return lanes_[lane_].values[value];
    }
  }

  /// Of a scalar that must be defined.
  uint64_t number(Value value) const { return get(value).at(0).value(); }

  Elements gather(const Inst& inst) const {
    Elements elements;
    for (const Value member : f_.operands(inst)) elements.push_back(get(member).at(0));
    return elements;
  }

  Element onScalars(const Inst& inst, const std::vector<Type>& types, const std::vector<uint64_t>& operands) const {
    if (inst.op == Op::SpvConvert)
      return convertDirected(std::bit_cast<Conversion>(inst.imm), types[1], types[0], operands[0]);
    if (inst.op == Op::SpvPure) return runSpirvInstruction(inst.imm, types[1], operands);
    static std::map<std::tuple<Op, Flags, std::vector<Type>>, ScalarMeaning> meanings;
    return meanings.try_emplace({inst.op, inst.flags, types}, inst.op, inst.flags, types)
        .first->second(operands, run_.choosesOnes);
  }

  Elements onEachElement(const Inst& inst) const {
    std::vector<Type> types{inst.type.element()};
    std::vector<Elements> operands;
    for (const Value operand : f_.operands(inst)) {
      types.push_back(f_.type(operand).element());
      operands.push_back(get(operand));
    }
    Elements result(inst.type.lanes());
    for (size_t index = 0; index < result.size(); ++index) {
      const auto at = [&](const Elements& operand) { return operand[index % operand.size()]; };
      std::vector<uint64_t> bits;
      for (const Elements& operand : operands)
        if (const Element element = at(operand)) bits.push_back(*element);
      if (inst.op == Op::Select && at(operands[0]))
        result[index] = at(operands[bits[0] ? 1 : 2]);
      else if (bits.size() == operands.size())
        result[index] = onScalars(inst, types, bits);
    }
    return result;
  }

  Elements load(const Inst& inst) const {
    Elements bytes;
    for (uint64_t at = 0; at < module_.types.storeSize(inst.type); ++at)
      bytes.emplace_back(run_.memory[number(inst.in[0]) + at]);
    return recut(bytes, 8, inst.type.width());
  }

  void store(const Inst& inst) const {
    const Stored& stored = run_.stores.emplace_back(Stored{number(inst.in[0]), f_.type(inst.in[1]), get(inst.in[1])});
    uint64_t address = stored.address;
    for (const Element byte : recut(stored.elements, stored.type.width(), 8)) run_.memory[address++] = byte;
  }

  /// llvm.amdgcn.mov.dpp, with a control that has two bits for each lane of a quad.
  Elements permuteQuad(const Inst& call) const {
    EXPECT_EQ(module_.functions[call.imm].attributes.intrinsic, "llvm.amdgcn.mov.dpp");
    const Values operands = f_.operands(call);
    return lanes_[lane_ / 4 * 4 + (number(operands[1]) >> lane_ % 4 * 2 & 3)].values[operands[0]];
  }

  void branch(unsigned way) {
    Lane& lane = lanes_[lane_];
    lane.cameFrom = std::exchange(lane.at, f_.blocks[lane.at].succs[way]);
  }

  Elements execute(const Inst& inst) {
    const Lane& lane = lanes_[lane_];
    switch (inst.op) {
    case Op::Phi: return get(f_.operands(inst)[f_.blocks[lane.at].predIndex(lane.cameFrom)]);
    case Op::Br: branch(0); break;
    case Op::CondBr: branch(!number(inst.in[0])); break;
    case Op::Ret: run_.result = inst.count ? get(inst.in[0]) : Elements(); break;
    case Op::Store: store(inst); break;
    case Op::Load: return load(inst);
    case Op::Gep: return {number(inst.in[0]) + number(inst.in[1]) * module_.types.allocSize(Type::fromRaw(inst.imm))};
    case Op::AmdItemIdX: return {lane_};
    case Op::Call: return permuteQuad(inst);
    case Op::Construct: return gather(inst);
    case Op::Freeze: return get(inst.in[0]); // what was poison stays unknown
    case Op::Bitcast: return recut(get(inst.in[0]), f_.type(inst.in[0]).width(), inst.type.width());
    case Op::Extract:
    case Op::ExtractAt: return {get(inst.in[0]).at(inst.op == Op::Extract ? inst.imm : number(inst.in[1]))};
    case Op::Insert:
    case Op::InsertAt: {
      Elements elements = get(inst.in[0]);
      elements.at(inst.op == Op::Insert ? inst.imm : number(inst.in[2])) = get(inst.in[1])[0];
      return elements;
    }
    default: return onEachElement(inst);
    }
    return {};
  }

  const Module& module_;
  const Function& f_;
  Run& run_;
  std::vector<Lane> lanes_;
  size_t lane_ = 0;
};

} // namespace

void interpret(const Module& module, const Function& function, Run& run) {
  Interpreter(module, function, run).interpret();
}

bool areAlike(Type type, uint64_t a, uint64_t b) {
  return a == b || (type.isFloat() && classOf(type, a) & fcNan && classOf(type, b) & fcNan);
}

} // namespace burin
