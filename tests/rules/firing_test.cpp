// Every rule fires. Kernels are made from its pattern, with seeded choices for all that it leaves open, and go through
// the whole pipeline. So a rule fails here if its guard cannot hold, or if other rules always get there first.
#include "driver/pipeline.h"
#include "ir/fold.h"
#include "ir/print.h"
#include "prove/prover.h"
#include "prove/sampler.h"
#include "rule_files.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace burin {
namespace {

using rulec::Node;
using rulec::Rule;

constexpr unsigned kAttempts = 3000;
constexpr unsigned kGlobalSpace = 1;

class KernelMaker {
public:
  KernelMaker(const Rule& rule, std::mt19937_64& random) : rule_(rule), random_(random), values_(rule.nodes.size()) {}

  Module make(const prove::Typing& typing) {
    const bool isAmdgpu = rule_.target == rulec::Target::Amdgpu || rule_.target == rulec::Target::Raw ||
                          rule_.target == rulec::Target::Packed || (rule_.target == rulec::Target::Any && chance(2));
    Module module;
    module.target = isAmdgpu ? kAmdgpuTarget : kSpirv64Target;
    module.triple = isAmdgpu ? "amdgcn-amd-amdhsa" : "spirv64-unknown-unknown";
    f_ = &module.functions.emplace_back();
    f_->name = "k";
    f_->attributes.isKernel = true;
    f_->attributes.flushDenormals32 = chance(2);
    f_->attributes.isOptimised = rule_.target != rulec::Target::Raw && chance(2);
    if (chance(4)) f_->attributes.others.emplace_back("amdgpu-ieee", "false");
    f_->params.push_back({Type::pointer(kGlobalSpace)});
    f_->addBlock();
    address_ = f_->param(0);
    if (rule_.target == rulec::Target::Vulkan) makeShader(module);
    isUniform_ = isAmdgpu && chance(3);
    lanes_ = !isAmdgpu && chance(2) ? 2 + random_() % 3 : 1;
    if (isAmdgpu && !isUniform_)
      address_ = add(Op::Gep, f_->type(address_), {address_, add(Op::AmdItemIdX, kI32, {})}, 0, kI64.raw());
    for (size_t id = 0; id < typing.size(); ++id) {
      const rulec::TypeRef& type = rule_.nodes[id].type;
      types_.push_back(typing[id].withLanes(type.lanesOf == rulec::kNoNode ? type.lanes : lanes_));
    }
    add(Op::Store, kVoid, {address_, chance(2) ? build(0) : add(Op::Freeze, types_[0], {build(0)})}, 0,
        kVolatile.imm());
    add(Op::Ret, kVoid, {});
    return module;
  }

private:
  static constexpr Access kVolatile{.alignLog2 = 3, .isVolatile = true};

  /// An entry point has no parameters, so its memory is a shared variable.
  void makeShader(Module& module) {
    constexpr unsigned kSharedSpace = 3;
    module.target = kVulkanTarget;
    module.triple = "spirv-unknown-vulkan1.3-compute";
    module.globals.push_back({{}, kI64.withLanes(4), kSharedSpace});
    f_->params.clear();
    f_->attributes.requiredGroupSize = {1, 1, 1};
    address_ = f_->leaf(Op::GlobalAddress, Type::pointer(kSharedSpace));
  }

  bool chance(unsigned oneIn) { return random_() % oneIn == 0; }

  Value add(Op op, Type type, Values operands, Flags flags = 0, uint64_t imm = 0) {
    return f_->blocks[0].insts.emplace_back(f_->add(op, type, operands, flags, imm));
  }

  /// Perhaps with something that an analysis can know. A freeze hides it from other rules.
  Value unknown(Type type) {
    if (chance(4)) return add(Op::Freeze, type, {unknown(type)});
    if (type == kI1) return add(Op::Ult, kI1, {unknown(kI32), unknown(kI32)});
    if (type.isInt() && chance(12)) return add(Op::Shl, type, {f_->constant(type, 1), unknown(type)});
    if (type.isFloat() && !type.isVector() && chance(2)) {
      if (type == kF32 && chance(2)) return add(Op::FpExt, type, {unknown(kF16)});
      if (type == kF64 && chance(2)) return add(Op::FpExt, type, {unknown(kF32)});
      return chance(2) ? constant(type) : add(Op::UiToFp, type, {unknown(kI8)});
    }
    Value value = kNoValue;
    if (isUniform_) {
      f_->params.push_back({type});
      value = f_->param(f_->params.size() - 1);
    } else {
      value = add(Op::Load, type, {address_}, 0, kVolatile.imm());
    }
    if (chance(2)) return value;
    if (type.isFloat()) return add(Op::FAdd, type, {value, unknown(type)}, chance(2) ? flag::NoNaN : 0);
    const Op shift = chance(6) ? Op::Shl : chance(3) ? Op::AShr : Op::LShr;
    return add(shift, type, {value, f_->constant(type, random_() % type.width())});
  }

  Value constant(Type type) {
    if (type.isInt() && chance(4)) return f_->constant(type, uint64_t{0xff} << random_() % 4 * 8);
    if (type.isInt() && chance(2))
      return f_->constant(type, chance(2) ? random_() % type.width() : lowMask(random_() % 32));
    prove::Terms terms;
    const prove::Sort sort = prove::World(terms, projectMeanings()).sortOf(type.element());
    uint64_t bits = prove::sampleEdge(sort, random_).getZExtValue();
    if (!constants_.empty() && chance(3)) bits = (chance(2) ? -1 : 1) * constants_[random_() % constants_.size()];
    return f_->constant(type, constants_.emplace_back(bits));
  }

  Value buildNode(const Node& node, Type type) {
    switch (node.kind) {
    case Node::Kind::Any: return unknown(type);
    case Node::Kind::Const: return constant(type);
    case Node::Kind::Undef: return f_->undef(type);
    case Node::Kind::Literal:
      return f_->constant(type, node.literal.isFloat ? floatBits(type, node.literal.real) : node.literal.bits);
    default: {
      std::vector<Value> operands;
      operands.reserve(node.operands.size());
      for (const rulec::NodeId operand : node.operands) operands.push_back(build(operand));
      if (node.op == Op::IsFpClass && !f_->isConst(operands[1])) operands[1] = constant(kI32);
      if (node.op == Op::Splat)
        return type.isVector() ? add(Op::Construct, type, std::vector(type.lanes(), operands[0])) : operands[0];
      return add(node.op, type, operands, node.flags);
    }
    }
  }

  Value build(rulec::NodeId id) {
    if (rule_.nodes[id].sameAs != rulec::kNoNode) id = rule_.nodes[id].sameAs;
    if (!values_[id]) values_[id] = buildNode(rule_.nodes[id], types_[id]);
    return values_[id];
  }

  const Rule& rule_;
  std::mt19937_64& random_;
  Function* f_ = nullptr;
  Value address_ = kNoValue;
  bool isUniform_ = false;
  unsigned lanes_ = 1; // where the pattern leaves them open
  std::vector<Type> types_;
  std::vector<Value> values_;
  std::vector<uint64_t> constants_;
};

bool fires(const Rule& rule, Module module, const char* chip) {
  Options options;
  options.explain = options.verifyEach = true;
  options.settings.cpu = module.target.pipeline == Target::Pipeline::Amdgpu ? chip : "";
  const std::string input = print(module);
  Diagnostics diagnostics;
  Context context{module, options.settings, diagnostics};
  std::string report;
  runPipeline(context, options, [&](std::string_view text) { report += text; }, {});
  for (const Diagnostic& diagnostic : diagnostics.all())
    EXPECT_NE(diagnostic.severity, Severity::Internal) << diagnostic.cause << "\n" << input;
  return !diagnostics.failed() && report.find("  " + rule.title() + " fired") != std::string::npos;
}

bool everFires(std::span<const Rule> instances, const char* chip) {
  std::mt19937_64 random(instances.size());
  std::vector<std::vector<prove::Typing>> allTypings;
  for (const Rule& rule : instances) allTypings.push_back(prove::typingsOf(rule));
  for (unsigned attempt = 0; attempt < kAttempts; ++attempt) {
    const Rule& rule = instances[random() % instances.size()];
    const std::vector<prove::Typing>& typings = allTypings[rule.instance];
    if (!typings.empty() && fires(rule, KernelMaker(rule, random).make(typings[random() % typings.size()]), chip))
      return true;
  }
  return false;
}

TEST(Rules, EachFires) {
  for (const std::span<const Rule> instances : prove::writtenRules(projectRules()))
    EXPECT_TRUE(everFires(instances, "gfx1100") || everFires(instances, "gfx1201") || everFires(instances, "gfx950"))
        << instances[0].place() << ": '" << instances[0].name << "' never fires";
}

} // namespace
} // namespace burin
