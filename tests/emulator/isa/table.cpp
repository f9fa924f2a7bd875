#include "isa/table.h"

namespace burin::emulator {

void Table::add(const std::string& name, Opcode opcode) {
  if (!opcodes_.emplace(name, std::move(opcode)).second) fault(name + " is in the table twice");
}

void Table::add(const std::string& name, Unit unit, unsigned destinations, Execute execute, u32 flags, Flow flow) {
  add(name, {unit, destinations, execute, flags, flow});
}

void Table::addPure(const std::string& name, Signature signature, u32 flags, std::function<void(Lanes&)> evaluate) {
  bool scalar = name[0] == 's';
  if (scalar && signature.flagResult) flags |= WritesScc;
  if (scalar && signature.sources[signature.arity - 1] == Type::Flag) flags |= ReadsScc;
  bool namesMask = signature.flagResult && !(flags & (WritesScc | WritesExec));
  unsigned destinations = (signature.result != Type::None) + namesMask;
  add(name,
      {scalar ? Unit::Salu : Unit::Valu, destinations, executePure, flags, Flow::Next, signature, std::move(evaluate)});
}

const Opcode* Table::find(const std::string& name) const {
  auto found = opcodes_.find(name);
  return found == opcodes_.end() ? nullptr : &found->second;
}

const Opcode* findOpcode(const std::string& name) {
  static const Table table = [] {
    Table all;
    for (auto addTopic : {addScalar, addControl, addInteger, addFloat, addConversions, addComparisons, addCrossLane,
                          addWmma, addMfma, addDotProducts, addElements, addScalarFloat, addMemory, addAtomics,
                          addImages, addSampling, addScaledConversions})
      addTopic(all);
    all.add("v_dual", Unit::Valu, 0, executeDual);
    return all;
  }();
  return table.find(name);
}

} // namespace burin::emulator
