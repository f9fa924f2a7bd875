// AMDGPU rewrites that are C++ and not rules. Random kernels are made of the shapes that they look for, compiled, and
// run on the emulator. What they store must be what the meanings give for the IR.
#include "burin/burin.h"
#include "import/import.h"
#include "interpreter.h"
#include "machine/dispatch.h"
#include "prove/sampler.h"

#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace burin {
namespace {

constexpr unsigned kLanes = 64, kUniformArguments = 3, kSteps = 14, kKernelsPerChip = 70;
/// Each lane has a row of slots in the input and in the output.
constexpr unsigned kSlotBytes = 16, kRowBytes = 512;

/// A kind of value. `uniform` is an i32 that all lanes share, and `lanes` one that differs between them.
struct Pool {
  std::string_view name, type;
  prove::Sort element;
};
constexpr Pool kPools[] = {{"uniform", "i32", {32}},          {"lanes", "i32", {32}},    {"long", "i64", {32}},
                           {"float", "float", {32, 8}},       {"half", "half", {16, 5}}, {"shorts", "<4 x i16>", {16}},
                           {"halves", "<4 x half>", {16, 5}}, {"bytes", "<8 x i8>", {8}}};

/// Lines of LLVM IR that leave `%r`, which joins the pool. `$NAME` is a value from that pool, `{A|B}` is one of A and
/// B, and `#` is a number near the limits of 16 bits. `@row` is the lane's input, and `@own` its words in LDS.
struct Recipe {
  std::string_view pool, text;
};
constexpr Recipe kRecipes[] = {
    // Bytes and halves that are read in place.
    {"lanes",
     "%a = lshr i32 $lanes, {0|8|16|24|4}; %b = and i32 %a, {255|65535|127}; %r = {add|sub|xor|or} i32 %b, $lanes"},
    {"lanes",
     "%a = shl i32 $lanes, {0|8|16|24}; %b = ashr i32 %a, {16|24}; %r = {add|sub|and} i32 {$lanes|$uniform|5}, %b"},
    {"lanes", "%a = {lshr|ashr} i32 $lanes, {16|24}; %b = and i32 $lanes, 255; %r = {mul|sub} i32 %a, %b"},
    {"float", "%a = {lshr|ashr} i32 $lanes, {16|24}; %r = {sitofp|uitofp} i32 %a to float"},
    // Short encodings, and conditions that are used again.
    {"uniform", "%a = xor i32 $uniform, 4660; %b = {add|mul} i32 %a, {#|1000|-77}; %r = or i32 %b, 3"},
    {"uniform", "%a = and i32 $uniform, 131071; %b = sub i32 %a, {0|65536}; "
                "%c = icmp {eq|ne|ult|ugt|slt|sge|ule|sgt} i32 %b, #; %r = select i1 %c, i32 $uniform, i32 #"},
    {"uniform", "%a = {and|lshr|shl|ashr} i32 $uniform, {1|3|31}; %c = icmp {eq|ne} i32 %a, 0; "
                "%b = select i1 %c, i32 $uniform, i32 #; %r = xor i32 %a, %b"},
    {"long", "%r = add i64 {0|1|-1|-16|64|4294967295|4294967296|4607182418800017408}, 0"},
    {"long", "%a = zext i32 $uniform to i64; %b = shl i64 %a, 7; %r = {add|xor} i64 %b, $long"},
    {"float", "%r = call float @llvm.fma(float {$float|2.5}, float $float, float {$float|-7.25})"},
    {"half", "%r = call half @llvm.fma(half {$half|2.5}, half $half, half {$half|-7.25})"},
    // Products that are made from each other, and divisions that may fit 32 bits.
    {"lanes", "%x = freeze i32 $lanes; %y = freeze i32 $lanes; %a = mul i32 %x, %y; %z = add i32 %y, {1|-1|-4|2|3}; "
              "%b = mul i32 %z, %x; %r = xor i32 %a, %b"},
    {"long", "%a = ashr i64 $long, {0|31|32}; %b = lshr i64 $long, {1|32}; %c = or i64 %b, 1; "
             "%r = {udiv|urem|sdiv|srem} i64 %a, %c"},
    // Floats in twos.
    {"float", "%a = {fadd|fmul} float $float, $float; %b = {fadd|fmul} float $float, $float; %r = fsub float %a, %b"},
    {"float",
     "%p = getelementptr i8, ptr addrspace(1) @row, i32 48; %v = load <2 x float>, ptr addrspace(1) %p; "
     "%w = {fmul|fadd|fsub} <2 x float> %v, <float 1.5, float {1.5|-3.0}>; %x = fmul <2 x float> %w, %v; "
     "%a = extractelement <2 x float> %x, i32 0; %b = extractelement <2 x float> %x, i32 1; %r = fsub float %a, %b"},
    // Moves between lanes and halves.
    {"lanes", "%a = call i32 @llvm.amdgcn.mov.dpp(i32 $lanes, i32 {27|177|78|0|229}, i32 15, i32 15, i1 true); "
              "%r = {add|sub|xor|and} i32 {%a, $lanes|$lanes, %a}"},
    {"halves",
     "%a = call float @llvm.fma(float $float, float $float, float $float); %b = fptrunc float %a to half; "
     "%c = {fmul|fadd} float $float, $float; %d = fptrunc float %c to half; "
     "%e = insertelement <4 x half> $halves, half %b, i32 0; %r = insertelement <4 x half> %e, half %d, i32 1"},
    {"float", "%a = extractelement <4 x half> $halves, i32 {0|1|3}; %b = fpext half %a to float; "
              "%r = {fadd|fmul} float %b, $float"},
    {"half",
     "%a = extractelement <4 x half> $halves, i32 {0|1|3}; %b = fneg half %a; %r = {fadd|fmul} half {%a|%b}, $half"},
    {"shorts",
     "%p = getelementptr i8, ptr addrspace(1) @row, i32 {2|22|40}; %a = load i16, ptr addrspace(1) %p; "
     "%q = getelementptr i8, ptr addrspace(1) @row, i32 {90|110}; %b = load i16, ptr addrspace(1) %q; "
     "%c = insertelement <4 x i16> $shorts, i16 %a, i32 {0|0|2}; %r = insertelement <4 x i16> %c, i16 %b, i32 1"},
    {"lanes", "%p = getelementptr i32, ptr addrspace(3) @own, i32 {2|3|7}; store i32 $lanes, ptr addrspace(3) @own; "
              "store i32 $lanes, ptr addrspace(3) %p; "
              "%a = load i32, ptr addrspace(3) %p; %b = load i32, ptr addrspace(3) @own; %r = sub i32 %a, %b"},
    // Narrow vectors.
    {"shorts", "%r = {add|sub|mul|and|xor} <4 x i16> $shorts, {$shorts|<i16 1, i16 -2, i16 300, i16 300>}"},
    {"shorts", "%a = and <4 x i16> $shorts, splat (i16 15); %r = {shl|lshr|ashr} <4 x i16> $shorts, %a"},
    {"shorts", "%r = call <4 x i16> @llvm.{umin|smax}(<4 x i16> $shorts, <4 x i16> $shorts)"},
    {"halves",
     "%a = fneg <4 x half> $halves; %r = {fadd|fsub|fmul} <4 x half> {%a|$halves}, {$halves|splat (half 2.0)}"},
    {"halves", "%a = call <4 x half> @llvm.fabs(<4 x half> $halves); "
               "%r = call <4 x half> @llvm.{minnum|maxnum}(<4 x half> {%a|$halves}, <4 x half> $halves)"},
    {"halves", "%r = call <4 x half> @llvm.fma(<4 x half> $halves, <4 x half> $halves, <4 x half> $halves)"},
    {"bytes", "%a = and i32 {$lanes|$uniform}, 7; %b = trunc i32 $lanes to i8; %r = insertelement <8 x i8> $bytes, i8 "
              "%b, i32 %a"},
    {"lanes", "%a = and i32 $lanes, 7; %b = extractelement <8 x i8> $bytes, i32 %a; %r = {zext|sext} i8 %b to i32"},
    {"half", "%a = and i32 $lanes, 3; %r = extractelement <4 x half> $halves, i32 %a"},
    // Branches: a compare that narrows EXEC, and phis of narrow values.
    {"half",
     "br label %s; s:; %c = icmp {ult|sgt|ne} i32 {$lanes|$uniform}, {$lanes|0}; br i1 %c, label %t, label %j; t:; "
     "%v = load <2 x half>, ptr addrspace(1) @row; %a = extractelement <2 x half> %v, i32 0; "
     "%b = extractelement <2 x half> %v, i32 1; br label %j; j:; %x = phi half [%a, %t], [{0.0|1.0}, %s]; "
     "%y = phi half [{0.0|0.0|-0.0}, %s], [%b, %t]; %r = fsub half %x, %y"},
    {"shorts", "br label %s; s:; %c = fcmp {olt|uge|oeq|une} float $float, $float; br i1 %c, {label %t, label %j|label "
               "%j, label %t}; "
               "t:; %v = load volatile <4 x i16>, ptr addrspace(1) @row; br label %j; j:; "
               "%r = phi <4 x i16> [%v, %t], [$shorts, %s]"},
};

class KernelWriter {
public:
  explicit KernelWriter(std::mt19937_64& random) : random_(random) {}

  std::string write() {
    // An optimiser would have set the last attribute. Without it, burin's own goes over the kernel.
    text_ =
        "target triple = \"amdgcn-amd-amdhsa\"\n@lds = internal addrspace(3) global [512 x i32] undef\n"
        "define amdgpu_kernel void @k(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out, i32 %u0, i32 %u1, "
        "i32 %u2) " +
        std::string(random_() % 4 ? "local_unnamed_addr" : "") +
        " {\n"
        "%id = call i32 @llvm.amdgcn.workitem.id.x()\n"
        "%own = getelementptr [8 x i32], ptr addrspace(3) @lds, i32 %id\n";
    for (const std::string buffer : {"in", "out"})
      line({"%", buffer, ".row = getelementptr [", std::to_string(kRowBytes), " x i8], ptr addrspace(1) %", buffer,
            ", i32 %id"});
    values_["uniform"] = {"%u0", "%u1", "%u2"};
    for (unsigned slot = 0; slot < 2 * std::size(kPools); ++slot) {
      const Pool& pool = kPools[slot % std::size(kPools)];
      if (pool.name == "uniform") continue;
      const std::string name = "%given" + std::to_string(slot), address = slotOf("in", slot);
      line({name, " = load ", pool.type, ", ptr addrspace(1) ", address});
      values_[pool.name].push_back(name);
    }
    for (step_ = 0; step_ < kSteps; ++step_) addStep(kRecipes[random_() % std::size(kRecipes)]);
    return text_ + stores_ + "ret void\n}\n";
  }

private:
  void line(std::initializer_list<llvm::StringRef> parts) { text_ += llvm::join(parts, "") + '\n'; }

  std::string slotOf(const std::string& buffer, unsigned slot) {
    const std::string name = "%" + buffer + "." + std::to_string(slot);
    line({name, " = getelementptr i8, ptr addrspace(1) %", buffer, ".row, i32 ", std::to_string(slot * kSlotBytes)});
    return name;
  }

  void addStep(const Recipe& recipe) {
    text_ += expand(recipe.text) + '\n';
    const std::string result = "%r" + std::to_string(step_);
    const std::string_view type = std::ranges::find(kPools, recipe.pool, &Pool::name)->type;
    stores_ += llvm::join_items("", "store ", type, " ", result, ", ptr addrspace(1) ", slotOf("out", step_), "\n");
    values_[recipe.pool].push_back(result);
  }

  std::string expand(llvm::StringRef rest) {
    std::string text;
    const auto takeWord = [&] {
      const llvm::StringRef word = rest.take_while(llvm::isAlpha);
      rest = rest.drop_front(word.size());
      return word;
    };
    while (!rest.empty()) {
      if (rest.consume_front("{")) {
        llvm::SmallVector<llvm::StringRef> choices;
        rest.split('}').first.split(choices, '|');
        text += expand(choices[random_() % choices.size()]);
        rest = rest.split('}').second;
      } else if (rest.consume_front("$")) {
        const std::vector<std::string>& values = values_.at(takeWord());
        text += values[random_() % values.size()];
      } else if (rest.consume_front("#")) {
        const int64_t limit = std::array{0, 100, 32768, -32768, 65536, -65536}[random_() % 6];
        text += std::to_string(limit + static_cast<int64_t>(random_() % 3) - 1);
      } else if (rest.consume_front("%")) {
        text += "%" + takeWord().str() + std::to_string(step_);
      } else if (rest.consume_front(":")) {
        text += std::to_string(step_) + ':';
      } else if (rest.consume_front("@row")) {
        text += "%in.row";
      } else if (rest.consume_front("@own")) {
        text += "%own";
      } else {
        text += rest[0] == ';' ? '\n' : rest[0];
        rest = rest.drop_front();
      }
    }
    return text;
  }

  std::mt19937_64& random_;
  std::string text_, stores_;
  std::map<std::string_view, std::vector<std::string>> values_; // by pool
  unsigned step_ = 0;
};

std::string compile(const std::string& ir, std::vector<const char*> flags, const char* more) {
  flags.push_back(more);
  burin_job* job = burin_compile(ir.data(), ir.size(), flags.size(), flags.data());
  EXPECT_EQ(burin_job_status(job), BURIN_OK) << burin_messages(job) << ir;
  std::string output(static_cast<const char*>(burin_output(job)), burin_output_size(job));
  burin_destroy(job);
  return output;
}

/// Each slot holds elements near the edges of its pool's type.
void fillInput(std::span<uint8_t> bytes, std::mt19937_64& random) {
  for (size_t at = 0; at < bytes.size();) {
    const prove::Sort sort = kPools[at % kRowBytes / kSlotBytes % std::size(kPools)].element;
    const uint64_t bits = prove::sampleEdge(sort, random).getZExtValue();
    for (unsigned shift = 0; shift < sort.width; shift += 8) bytes[at++] = bits >> shift;
  }
}

/// Gives how many elements were compared.
unsigned expectAgreement(const std::string& ir, const std::string& object, std::mt19937_64& random) {
  emulator::Memory memory;
  const std::vector<uint8_t> file(object.begin(), object.end());
  emulator::Program program(emulator::CodeObject(file), memory);
  const auto in = memory.allocate("in", size_t{kLanes} * kRowBytes),
             out = memory.allocate("out", size_t{kLanes} * kRowBytes);
  fillInput(in->bytes(), random);
  using emulator::ArgumentValue;
  emulator::Launch launch{.arguments = {ArgumentValue::of(in->address()), ArgumentValue::of(out->address())},
                          .grid = {kLanes, 1, 1},
                          .group = {kLanes, 1, 1}};
  burin::Run run{.arguments = {{in->address()}, {out->address()}}, .lanes = kLanes};
  for (unsigned index = 0; index < kUniformArguments; ++index) {
    const uint32_t bits =
        random() % 2 ? prove::sampleEdge({32}, random).getZExtValue() : random() % 4 * 32768 + random() % 3 - 1;
    launch.arguments.push_back(ArgumentValue::of(bits));
    run.arguments.push_back({bits});
  }
  for (size_t at = 0; at < in->bytes().size(); ++at) run.memory[in->address() + at] = in->bytes()[at];
  dispatch(program, program.object.kernels().at(0), launch);

  Module module;
  Diagnostics diagnostics;
  importModule({"kernel", ir}, {}, module, diagnostics);
  burin::Run other = run;
  other.choosesOnes = true;
  for (burin::Run* each : {&run, &other}) interpret(module, module.functions.at(0), *each);
  unsigned compared = 0;
  for (const auto& [stored, otherwise] : llvm::zip(run.stores, other.stores)) {
    const uint64_t offset = stored.address - out->address(), size = stored.type.width() / 8;
    for (size_t index = 0; offset < out->bytes().size() && index < stored.elements.size(); ++index) {
      const auto wanted = stored.elements[index], alternative = otherwise.elements[index];
      if (!wanted || !alternative || !areAlike(stored.type, *wanted, *alternative)) continue;
      uint64_t given = 0;
      std::memcpy(&given, &out->bytes()[offset + index * size], size);
      ++compared;
      if (areAlike(stored.type, *wanted, given)) continue;
      ADD_FAILURE() << "%r" << offset % kRowBytes / kSlotBytes << "[" << index << "] in lane " << offset / kRowBytes
                    << " is " << llvm::utohexstr(given) << ", and not " << llvm::utohexstr(*wanted) << ":\n"
                    << ir;
      return compared;
    }
  }
  return compared;
}

TEST(Peepholes, KeepTheMeanings) {
  const std::vector<const char*> targets[] = {{"-mcpu=gfx1100"},
                                              {"-mcpu=gfx1100", "-mattr=+wavefrontsize64"},
                                              {"-mcpu=gfx1201"},
                                              {"-mcpu=gfx1030"},
                                              {"-mcpu=gfx942"}};
  // The test means something only if the rewrites happen: each pass must matter, and each instruction appear.
  std::map<const char*, unsigned> passes, instructions;
  for (const char* flag : {"--disable=pack", "--disable=widen-phis", "--disable=fuse", "--disable=sub-dwords",
                           "--disable=pair-floats", "--disable=conditions", "--disable=shrink"})
    passes[flag] = 0;
  for (const char* pattern : {"_sdwa", "v_(add|sub|xor)[a-z_0-9]*_dpp", "v_fma_mixhi_f16", "d16", "2addr",
                              "v_pk_fma_f16", "v_pk_(add|mul)_f32", "v_cmpx", "s_addk", "s_mulk", "s_cmpk", "s_movk",
                              "v_mov_b64", "fmaak_f32", "fmamk_f32", "fmac_f32", "fmaak_f16", "fmac_f16"})
    instructions[pattern] = 0;

  std::mt19937_64 random(3); // NOLINT(bugprone-random-generator-seed)
  for (const std::vector<const char*>& flags : targets) {
    SCOPED_TRACE(llvm::join(std::vector<std::string>(flags.begin(), flags.end()), " "));
    for (unsigned round = 0; round < kKernelsPerChip && !HasFailure(); ++round) {
      const std::string ir = KernelWriter(random).write(), listing = compile(ir, flags, "--verify-each");
      if (HasFailure()) return;
      EXPECT_GT(expectAgreement(ir, compile(ir, flags, "-filetype=hsaco"), random), kLanes * kSteps / 2);
      for (auto& [flag, count] : passes) count += compile(ir, flags, flag) != listing;
      for (auto& [pattern, count] : instructions) count += llvm::Regex(pattern).match(listing);
    }
  }
  if (HasFailure()) return;
  for (const auto& [flag, count] : passes) EXPECT_GE(count, 10U) << flag;
  for (const auto& [pattern, count] : instructions) EXPECT_GE(count, 3U) << pattern;
}

} // namespace
} // namespace burin
