// The scalar unit's float instructions, from gfx1150 on. Each computes what its vector twin does.
#include "isa/table.h"

namespace burin::emulator {
namespace {

Opcode vectorTwin(const Table& t, const std::string& name) {
  const Opcode* twin = t.find("v_" + name);
  if (!twin) fault("the table lacks v_" + name);
  return *twin;
}

void addTwin(Table& t, const std::string& name) {
  Opcode opcode = vectorTwin(t, name);
  opcode.unit = Unit::Salu;
  if (opcode.signature.flagResult) opcode.flags |= WritesScc, opcode.destinations = 0;
  t.add("s_" + name, opcode);
}

} // namespace

void addScalarFloat(Table& t) {
  for (std::string type : {"_f16", "_f32"}) {
    for (const char* name :
         {"add", "sub", "mul", "min", "max", "minimum", "maximum", "fmac", "ceil", "floor", "trunc", "rndne"})
      addTwin(t, name + type);
    for (std::string test : {"lt", "eq", "le", "gt", "lg", "ge", "o", "u", "nge", "nlg", "ngt", "nle", "neq", "nlt"})
      addTwin(t, test.insert(0, "cmp_") + type);
    for (const char* name : {"exp", "log", "rcp", "rsq", "sqrt"}) {
      Opcode opcode = vectorTwin(t, name + type);
      opcode.flags |= OneLane;
      t.add("v_s_" + (name + type), opcode);
    }
  }
  for (const char* name : {"fmaak_f32", "fmamk_f32", "cvt_f32_i32", "cvt_f32_u32", "cvt_i32_f32", "cvt_u32_f32",
                           "cvt_f16_f32", "cvt_f32_f16", "cvt_pk_rtz_f16_f32"})
    addTwin(t, name);
  t.pure("s_cvt_hi_f32_f16", [](Half2 a) { return float(a.high()); });
}

} // namespace burin::emulator
