// The text form, and the verifier, which is easiest to reach through it.
#include "ir/parse.h"
#include "ir/print.h"
#include "ir/verify.h"

#include <gtest/gtest.h>

#include <random>

namespace burin {
namespace {

constexpr std::string_view kEverything =
    R"(target "amdgcn-amd-amdhsa" opencl_version(2, 0) code_object_version(5) printf_formats("1:%d\0A") files("a b.cl")
type $"pair of" = packed{i8, [2 x f32x3]}
global @table: [2 x i16] linkage(internal) used space(4) align(8) constant section("x") = [2 x i16] data"0100ff7f"
global @inside: p4 space(1) = (gep inbounds p4 (p4 @table, i64 2) of(i8))
global @both: {p0, f64} visibility(hidden) = {p0, f64} {p0 @"odd\22name", f64 -0.0}

declare @"odd\22name"(opaque"spirv.Image"{void}[1, 0]) -> i128 variadic no_writes

define @k(p4 name("p") passing(byref) pointee($"pair of") align(4), i32 zeroext) -> void kernel required_group_size(8, 1, 1) cpu("gfx1100") others("a" = "b", "c" = "") {
b0:
  %1 = alloca p5 of([4 x i32]) align(16) name("array")
  %2 = atomicrmw i32 (%1, i32 -5) rmw(umax) align(4) order(acq_rel) scope(device) one_space volatile line(3) column(7)
  %3 = call i128 @"odd\22name"(opaque"spirv.Image"{void}[1, 0] undef, f16 0x3c00)
  switch (%arg1, i32 4, i32 1) -> b1, b2
b1:
  %5 = phi f32x2 (b1: %6, b0: f32x2 {f32 1e+20, f32 0x7fc00000})
  %6 = fadd nnan ulp1 f32x2 (%5, f32x2 0.1)
  %7 = extract f32 (%6) #0
  %8 = asm i1 (%7) text("v_nop") constraints("=s,v") side_effects
  condbr (%8) -> b1, b2
b2:
  ret
}
)";

std::string faultOf(const std::string& body) {
  Module module;
  Diagnostics diagnostics;
  parseModule("target \"spirv64\"\ndefine @f(i32, i1) -> i32 {\nb0:\n" + body + "\n}", module, diagnostics);
  if (diagnostics.failed()) return diagnostics.all()[0].cause;
  return findFault(module, module.functions[0]).value_or(Fault{}).cause;
}

TEST(IrText, PrintsWhatWasParsed) {
  Module module;
  Diagnostics diagnostics;
  parseModule(kEverything, module, diagnostics);
  ASSERT_FALSE(diagnostics.failed()) << diagnostics.all()[0].line << ": " << diagnostics.all()[0].cause;
  EXPECT_EQ(print(module), kEverything);
  EXPECT_FALSE(findFault(module, module.functions[1]));
}

TEST(IrText, SurvivesDamage) {
  unsigned refused = 0;
  for (unsigned seed = 0; seed < 3000; ++seed) {
    std::mt19937 random(seed);
    std::string text(kEverything);
    const size_t at = random() % text.size();
    text.replace(at, random() % 4, kEverything.substr(random() % text.size(), random() % 4));
    Module module;
    Diagnostics diagnostics;
    parseModule(text, module, diagnostics);
    refused += diagnostics.failed();
    for (const Function& function : module.functions)
      if (!diagnostics.failed() && !function.isDeclaration() && !findFault(module, function)) print(module);
  }
  EXPECT_GT(refused, 1500U);
}

TEST(Verifier, NamesEachFault) {
  const std::pair<const char*, const char*> cases[] = {
      {"%a = add i32 (%arg0, i64 1)\nret (%a)", "signature"},
      {"%a = fadd i32 (%arg0, %arg0)\nret (%a)", "signature"},
      {"%a = zext i32 (%arg0)\nret (%a)", "do not suit"},
      {"ret (%arg1)", "do not suit"},
      {"%a = add i32 (%a, %arg0)\nret (%a)", "does not dominate"},
      {"%a = add i32 (%arg0, %arg0)", "terminator"},
      {"condbr (%arg1) -> b1, b1\nb1:\nret (%arg0)", "listed twice"},
      {"ret (%arg0)\nb1:\nret (%arg0)", "unreachable"},
      {"br -> b0", "entry"},
      {"condbr (%arg1) -> b1, b2\nb1:\n%a = add i32 (%arg0, %arg0)\nbr -> b2\nb2:\nret (%a)", "does not dominate"},
      {"br -> b1\nb1:\n%a = abs i32 (%arg0)\n%b = phi i32 (b0: %arg0)\nret (%b)", "phi"},
  };
  for (const auto& [body, fault] : cases)
    EXPECT_NE(faultOf(body).find(fault), std::string::npos) << body << "\n" << faultOf(body);
  EXPECT_EQ(faultOf("%a = add i32 (%arg0, i32 1)\nret (%a)"), "");
}

} // namespace
} // namespace burin
