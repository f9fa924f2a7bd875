#include "amdgpu/select/inline_assembly.h"

#include "amdgpu/constraints.h"
#include "amdgpu/convention.h"
#include "amdgpu/late/passes.h"
#include "amdgpu/late/support.h"
#include "amdgpu/parse_instruction.h"
#include "amdgpu/select/selector.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace burin::amdgpu {
namespace {

using Kind = Constraint::Kind;
using convention::kStackRegisters;

class AssemblySelector {
public:
  AssemblySelector(Selector& selector, const InlineAssembly& assembly, const Inst& inst)
      : s_(selector), text_(assembly.text), constraints_(parseConstraints(assembly.constraints)),
        operands_(selector.function.operands(inst)), named_(constraints_.clobbers) {}

  void run() {
    updated_ = inputToUpdate();
    bindOutputs();
    bindInputs();
    if (updated_) {
      sources_.push_back(s_.machine.addTemp(true, inputSize(*updated_)));
      s_.copy(sources_.back(), s_.use(operands_[*updated_]));
    }
    if (!parse()) return;
    keepStackRegisters();
    if (results_.size() + sources_.size() > MachineInst::kMaxOperands)
      return s_.refuse("inline assembly with more than " + std::to_string(MachineInst::kMaxOperands) +
                           " register operands is not supported",
                       "split it");
    if (holdNamedRegisters()) append();
  }

private:
  /// Stands for operand `number` of the p_assembly.
  static Operand placeholder(Operand operand, unsigned number) {
    return {number, operand.isVector() ? Operand::Kind::VectorTemp : Operand::Kind::ScalarTemp, operand.size};
  }
  Operand addResult(bool isVector, unsigned size) {
    results_.push_back(s_.machine.addTemp(isVector, size));
    return placeholder(results_.back(), results_.size() - 1);
  }
  Operand addSource(Source value, bool isVector, unsigned size) {
    sources_.push_back(isVector ? s_.inVector(value, size) : s_.inScalar(value, size));
    return placeholder(sources_.back(), kFirstSource + sources_.size() - 1);
  }

  /// A MachineInst can update one result in place: of the inputs that are tied to vector outputs, this is the widest.
  std::optional<unsigned> inputToUpdate() const {
    std::optional<unsigned> widest;
    for (unsigned i = 0; i < constraints_.inputs.size(); ++i) {
      const Constraint& input = constraints_.inputs[i];
      if (input.kind != Kind::Tied || constraints_.outputs[input.output].kind != Kind::Vector) continue;
      if (inputSize(i) == outputSize(input.output) && (!widest || inputSize(i) > inputSize(*widest))) widest = i;
    }
    return widest;
  }
  unsigned inputSize(unsigned index) const { return s_.dwordsOf(s_.function.type(operands_[index])); }
  /// Lowering has put these after the inputs.
  unsigned outputSize(unsigned index) const { return s_.function[operands_[constraints_.inputs.size() + index]].imm; }

  void bindOutputs() {
    const Operand updated = updated_ ? addResult(true, inputSize(*updated_)) : Operand(); // must be the first
    for (unsigned i = 0; i < constraints_.outputs.size(); ++i) {
      const Constraint& output = constraints_.outputs[i];
      if (output.kind == Kind::Register) named_.push_back(output.fixed);
      if (updated_ && constraints_.inputs[*updated_].output == i)
        bound_.push_back(updated);
      else
        bound_.push_back(output.kind == Kind::Register ? output.fixed
                                                       : addResult(output.kind == Kind::Vector, outputSize(i)));
      texts_.push_back('%' + std::to_string(i));
    }
  }

  void bindInputs() {
    for (unsigned i = 0; i < constraints_.inputs.size(); ++i) {
      const Constraint& input = constraints_.inputs[i];
      const Source value = s_.use(operands_[i]);
      const unsigned size = inputSize(i);
      texts_.push_back(input.kind == Kind::Immediate ? std::to_string(static_cast<int64_t>(value.bits))
                                                     : '%' + std::to_string(bound_.size()));
      const Operand place = input.kind == Kind::Tied ? bound_[input.output] : input.fixed;
      if (place.isRegister()) {
        named_.push_back(place);
        loads_.emplace_back(place.part(0, std::min<unsigned>(size, place.size)), s_.plain(value));
      } else if (input.kind == Kind::Tied && i != updated_) {
        const Operand from = addSource(value, place.isVector(), size);
        for (unsigned dword = 0; dword < std::min<unsigned>(size, place.size); ++dword)
          body_.push_back(
              {place.isVector() ? Opcode::v_mov_b32 : Opcode::s_mov_b32, {place.part(dword)}, {from.part(dword)}});
      }
      const bool isFree = input.kind == Kind::Vector || input.kind == Kind::Scalar;
      bound_.push_back(isFree ? addSource(value, input.kind == Kind::Vector, size) : place);
    }
  }

  /// Replaces $1, ${1}, and the $| that clang writes for a bar. Any other escape stays, for the parser to refuse.
  std::string substitute(llvm::StringRef line) const {
    std::string out;
    while (!line.empty()) {
      if (line.starts_with("$|")) line = line.drop_front();
      llvm::StringRef rest = line;
      size_t number = 0;
      const bool isBraced = rest.consume_front("${");
      if ((isBraced || rest.consume_front("$")) && !rest.consumeInteger(10, number) && number < texts_.size() &&
          (!isBraced || rest.consume_front("}"))) {
        out += texts_[number];
        line = rest;
      } else {
        out += line.front();
        line = line.drop_front();
      }
    }
    return out;
  }

  bool parse() {
    unsigned number = 0;
    for (const llvm::StringRef whole : llvm::split(text_, '\n')) {
      ++number;
      const llvm::StringRef line = whole.split(';').first.split("//").first.trim();
      if (line.empty()) continue;
      const ParsedInstruction parsed = parseInstruction(substitute(line), bound_, *s_.machine.target);
      if (!parsed.fault.empty()) {
        std::string cause = "line " + std::to_string(number) + " of the inline assembly, '";
        llvm::raw_string_ostream out(cause);
        out.write_escaped(line) << "': ";
        out.write_escaped(parsed.fault);
        s_.refuse(cause);
        return false;
      }
      // Hints count instructions, and are made afresh once waits are in.
      if (parsed.inst.opcode == Opcode::s_clause || parsed.inst.opcode == Opcode::s_delay_alu) continue;
      for (const Operand operand : parsed.inst.all())
        if (operand.isRegister()) named_.push_back(operand);
      body_.push_back(parsed.inst);
    }
    return true;
  }

  /// If it names s32 or s33, saves them before it and puts them back afterwards.
  void keepStackRegisters() {
    if (std::ranges::none_of(named_, [](Operand named) { return overlap(named, kStackRegisters); })) return;
    const Operand saved = addResult(false, kStackRegisters.size);
    body_.insert(body_.begin(), {Opcode::s_mov_b64, {saved}, {kStackRegisters}});
    body_.push_back({Opcode::s_mov_b64, {kStackRegisters}, {saved}});
  }

  /// Every register that it names is taken to be clobbered.
  bool holdNamedRegisters() {
    MachineFunction& machine = s_.machine;
    for (const Operand named : named_) {
      if (named.isVector()) machine.namedVgprs = std::max(machine.namedVgprs, named.id - reg::kVgpr0 + named.size);
      // A copy of nothing tells the allocator. It never hands out M0, EXEC and the others from null on.
      if (named.isVector() || named.id < reg::kNull)
        s_.append({Opcode::p_copy, {Operand::ofRegister(named.id, named.size)}, {Operand()}});
    }
    const unsigned limit = vgprLimit(*machine.target, s_.function);
    if (machine.namedVgprs > limit)
      s_.refuse("the inline assembly names v" + std::to_string(machine.namedVgprs - 1) + ", and the kernel may use " +
                    std::to_string(limit) + " vector registers",
                "allow smaller work-groups only, with amdgpu-flat-work-group-size");
    return machine.namedVgprs <= limit;
  }

  void append() {
    bool writes = false;
    for (MachineInst& inst : body_) {
      writes |= info(inst.opcode).has(OpcodeInfo::Store | OpcodeInfo::Atomic);
      for (Operand& operand : inst.all())
        if (operand.isTemp() && operand.id >= kFirstSource) operand.id = results_.size() + (operand.id - kFirstSource);
    }
    if (writes) s_.awaitScalarLoads();
    for (const auto& [place, value] : loads_) s_.copy(place, value);

    MachineInst whole(Opcode::p_assembly, {}, {}, static_cast<int32_t>(s_.machine.assemblies.size()));
    whole.flags = MachineInst::kOrdered | (updated_ ? MachineInst::kInPlace : 0);
    whole.resultCount = results_.size();
    whole.sourceCount = sources_.size();
    std::ranges::copy(sources_, std::ranges::copy(results_, whole.operands).out);
    s_.append(whole);
    s_.machine.assemblies.push_back(std::move(body_));
    s_.forgetRegisters();

    llvm::SmallVector<Source, 8> dwords;
    for (const Operand output : std::span(bound_).first(constraints_.outputs.size())) {
      const Operand temp = output.isTemp() ? results_[output.id] : s_.machine.addTemp(output.isVector(), output.size);
      if (output.isRegister()) s_.copy(temp, output);
      for (unsigned i = 0; i < temp.size; ++i) dwords.push_back(temp.part(i));
    }
    if (!dwords.empty()) s_.define(s_.tuple(dwords));
  }

  /// Placeholders of sources count from here until the number of results is known.
  static constexpr unsigned kFirstSource = 2 * Constraints::kMaxDwords;

  Selector& s_;
  llvm::StringRef text_;
  const Constraints constraints_;
  std::span<const Value> operands_;
  llvm::SmallVector<Operand, 4> named_;
  llvm::SmallVector<Operand, 8> results_, sources_;        // of the p_assembly
  llvm::SmallVector<Operand, 8> bound_;                    // for each $n, a register or a placeholder
  llvm::SmallVector<std::string, 8> texts_;                // and how the parser is told
  llvm::SmallVector<std::pair<Operand, Source>, 2> loads_; // inputs in registers of the assembly's choice
  std::vector<MachineInst> body_;
  std::optional<unsigned> updated_; // the input that is the last source, and the first result too
};

} // namespace

void selectAssembly(Selector& selector, const InlineAssembly& assembly, const Inst& inst) {
  AssemblySelector(selector, assembly, inst).run();
}

void expandAssembly(Context&, Function&, MachineFunction& code) {
  if (code.assemblies.empty()) return;
  const MachineInst barrier(Opcode::p_barrier, {}, {});
  for (MachineBlock& block : code.blocks) {
    for (const MachineInst& whole : std::exchange(block.insts, {})) {
      if (whole.opcode != Opcode::p_assembly) {
        block.insts.push_back(whole);
        continue;
      }
      block.insts.push_back(barrier);
      for (MachineInst inst : code.assemblies[whole.imm]) {
        for (Operand& operand : inst.all()) {
          if (!operand.isTemp()) continue;
          operand = operand.inRegisters(whole.operands[operand.id].id + operand.offset);
        }
        inst.location = whole.location;
        block.insts.push_back(inst);
      }
      block.insts.push_back(barrier);
    }
  }
}

} // namespace burin::amdgpu
