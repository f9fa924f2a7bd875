// SPIR-V has no memset. One that fills a variable on the stack becomes a copy from a constant, as llvm-spirv writes it.
// Drivers know that form, while Intel's CPU runtime miscompiles arrays that are stored to as another type than they
// have.
#include "spirv/builtins.h"
#include "spirv/emit.h"

#include <map>

namespace burin::spirv {
namespace {

/// A device may have only 64 KiB for constants. Past either limit, a fill becomes stores.
constexpr uint64_t kMaxFillBytes = 4096, kMaxConstantBytes = 16384;
constexpr uint8_t kConstantAlignLog2 = 4;

class Fills {
public:
  explicit Fills(Module& module) : module_(module) {}

  void visit(Function& function, Value value) {
    const Inst fill = function[value];
    if (fill.op != Op::MemSet) return;
    const Value target = fill.in[0], byte = fill.in[1], size = fill.in[2];
    if (!function.isConst(byte) || !function.isConst(size)) return;
    const unsigned space = function.type(target).space();
    if (space != module_.target.spaces.stack && space != module_.target.spaces.generic) return;
    const std::optional<GlobalId> source = constantOf(function[byte].imm, function[size].imm);
    if (!source) return;
    Access access = fill.access();
    access.sourceAlignLog2 = std::min(access.alignLog2, kConstantAlignLog2);
    access.alignLog2 = access.sourceAlignLog2; // before SPIR-V 1.4, a copy states one alignment for both
    const Value address = function.leaf(Op::GlobalAddress, Type::pointer(kConstantSpace), *source);
    function[value].op = Op::MemCpy;
    function[value].in[1] = address;
    function[value].imm = access.imm();
  }

private:
  std::optional<GlobalId> constantOf(uint8_t byte, uint64_t size) {
    if (const auto found = constants_.find({byte, size}); found != constants_.end()) return found->second;
    if (size == 0 || size > kMaxFillBytes || totalBytes_ + size > kMaxConstantBytes) return std::nullopt;
    totalBytes_ += size;
    Global& global = module_.globals.emplace_back();
    global.linkage = Linkage::Internal;
    global.type = module_.types.arrayOf(kI8, size);
    global.space = kConstantSpace;
    global.alignment = 1U << kConstantAlignLog2;
    global.isConstant = global.isFixed = true;
    if (byte) module_.blobs.emplace_back(size, static_cast<char>(byte));
    global.initializer = byte ? module_.initializers.leaf(Op::Data, global.type, module_.blobs.size() - 1)
                              : module_.initializers.constant(global.type, 0);
    return constants_[{byte, size}] = module_.globals.size() - 1;
  }

  Module& module_;
  std::map<std::pair<uint8_t, uint64_t>, GlobalId> constants_; // by byte and size
  uint64_t totalBytes_ = 0;
};

} // namespace

void fillByCopying(Context& context) {
  Fills fills(context.module);
  for (Function& function : context.module.functions) {
    if (!function.has(Op::MemSet)) continue;
    for (const Block& block : function.blocks)
      for (const Value value : block.insts) fills.visit(function, value);
  }
}

} // namespace burin::spirv
