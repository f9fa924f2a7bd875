#include "prove/machine.h"

namespace burin::prove {
namespace {

using rulec::Expr;

struct Source {
  Bits bits;             // whole registers; one bit for SCC
  Sort value;            // of what they hold, which places the sign for `neg` and `abs`
  bool isNumber = false; // and so fits an operand of any size
};

std::string formForWave64(const std::string& instruction) {
#define MASK_FORM(name)                                                                                                \
  if (instruction == #name "_b32") return #name "_b64";
#include "amdgpu/select/mask_forms.def"
#undef MASK_FORM
  return instruction;
}

class Machine {
public:
  Machine(World& world, const MachineInputs& inputs)
      : world_(world), inputs_(inputs), word_(world.sortOf(kI32)),
        flushes_(inputs.floatLiterals == world.sortOf(kF32) ? world.flushes32 : world.flushes64),
        usualFlushing_(flushes_) {}

  Bits run(const rulec::Arm& arm, Sort result) {
    widensLogic_ = result == kTruth && world_.waveSort() != word_;
    for (const rulec::Let& let : arm.lets) {
      locals_.push_back(evaluate(let.value));
      if (let.names.size() == 1) continue;
      if (!second_) throw Unprovable{"'" + let.value.text + "' has no second result"};
      locals_.push_back(hold(*second_));
    }
    const Source source = evaluate(arm.result);
    if (result != kTruth) return read(source, result, "the result");
    return world_.call("own_bit", {read(source, world_.waveSort(), "the result")});
  }

private:
  Source hold(const Bits& value) {
    const unsigned width = value.sort.width;
    if (width == 1 || width >= word_.width) return {value, value.sort};
    return {{world_.terms.concat(world_.choose({word_.width - width}), value.term), word_}, value.sort};
  }

  Bits read(const Source& source, Sort sort, const std::string& user) {
    const unsigned size = sort.width == 1 ? 1 : std::max(sort.width, word_.width);
    if (!source.isNumber && source.bits.sort.width != size)
      throw Unprovable{user + " needs " + std::to_string(size) + " bits, and is given " +
                       std::to_string(source.bits.sort.width)};
    return world_.as(source.bits, sort);
  }

  Source changeSign(const Expr& expr) {
    Source source = evaluate(expr.args[0]);
    if (!source.value.isFloat()) throw Unprovable{"'" + expr.text + "' needs a float"};
    return hold(world_.call(expr.text == "neg" ? "fneg" : "fabs", {world_.as(source.bits, source.value)}));
  }

  Source changeMode(const Expr& expr) {
    const Source source = evaluate(expr.args[0]);
    flushes_ = expr.text == "usual_denormals" ? usualFlushing_ : world_.terms.truth(false);
    return source;
  }

  Source execute(const std::string& name, const std::vector<Expr>& operands) {
    const Meaning& meaning = world_.meaningOf(name);
    if (operands.size() != meaning.parameters.size())
      throw Unprovable{"'" + name + "' takes " + std::to_string(meaning.parameters.size()) + " operands"};
    std::vector<Bits> args;
    for (size_t i = 0; i < operands.size(); ++i) {
      const Source source = evaluate(operands[i]);
      const std::optional<Sort> sort = world_.sortNamed(meaning.parameters[i].type);
      if (!sort && name.starts_with("form.")) return source; // it changes only where the value is kept
      if (!sort) throw Unprovable{"each parameter of `def " + name + "` needs a type"};
      args.push_back(read(source, *sort, "an operand of '" + name + "'"));
    }
    const Outcome outcome = world_.apply(name, args);
    if (!name.starts_with("form.")) second_ = outcome.second;
    return hold(outcome.value);
  }

  Source clamp(const Expr& instruction) {
    if (world_.has("clamp." + instruction.text)) return execute("clamp." + instruction.text, instruction.args);
    const Source source = evaluate(instruction);
    if (instruction.kind != Expr::Kind::Instruction || !source.value.isFloat())
      throw Unprovable{"rules/meanings has no `def clamp." + instruction.text + "`"};
    return hold(world_.call("clamp.float", {world_.as(source.bits, source.value)}));
  }

  Source evaluate(const Expr& expr) {
    switch (expr.kind) {
    case Expr::Kind::Local: return locals_[expr.index];
    case Expr::Kind::Braces: return {{inputs_.number(expr.args[0]), kNumber}, kNumber, true};
    case Expr::Kind::Instruction: return execute(widensLogic_ ? formForWave64(expr.text) : expr.text, expr.args);
    case Expr::Kind::Matched: {
      const Bits value = inputs_.matched(expr.index);
      return hold(value.sort == kTruth ? world_.call("lane_mask", {value}) : value);
    }
    case Expr::Kind::Form:
      if (expr.text == "neg" || expr.text == "abs") return changeSign(expr);
      if (expr.text == "keeping_denormals" || expr.text == "usual_denormals") return changeMode(expr);
      return expr.text == "clamp" ? clamp(expr.args[0]) : execute("form." + expr.text, expr.args);
    default: {
      const Sort sort = expr.literal.isFloat ? inputs_.floatLiterals : kNumber;
      return {world_.as({0, {}, world_.scaled(expr.literal)}, sort), sort, true};
    }
    }
  }

  World& world_;
  const MachineInputs& inputs_;
  const Sort word_;
  Term& flushes_; // the mode of the root's type
  const Term usualFlushing_;
  bool widensLogic_ = false; // as the selector does where the result is a lane mask
  std::vector<Source> locals_;
  std::optional<Bits> second_; // of the latest instruction
};

} // namespace

Bits runMachineCode(World& world, const rulec::Arm& arm, const MachineInputs& inputs, Sort result) {
  return Machine(world, inputs).run(arm, result);
}

} // namespace burin::prove
