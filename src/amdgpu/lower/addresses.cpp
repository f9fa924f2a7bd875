// Lays out LDS and the stack frame, and lowers the calls that are left. From here on an address is an integer, so that
// the integer rules work on it, and each access says in its immediate which space it means.
#include "amdgpu/abi.h"
#include "amdgpu/convention.h"
#include "amdgpu/lower/builtins.h"
#include "amdgpu/lower/images.h"
#include "amdgpu/lower/indices.h"
#include "amdgpu/memory_ops.h"
#include "amdgpu/passes.h"
#include "amdgpu/resources.h"
#include "amdgpu/spaces.h"
#include "passes/gep_offset.h"
#include "passes/rule_sets.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <map>

namespace burin::amdgpu {
namespace {

/// Once its types are integers, a SpaceCast keeps its spaces in its immediate.
struct CastSpaces {
  uint32_t from, to;

  uint64_t imm() const { return std::bit_cast<uint64_t>(*this); }
  static CastSpaces of(const Inst& cast) { return std::bit_cast<CastSpaces>(cast.imm); }
};

class AddressLowering {
public:
  AddressLowering(Context& context, Function& function, MachineFunction& machine)
      : context_(context), module_(context.module), f_(function), machine_(machine) {}

  void run() {
    layOutLds();
    retype();
    if (context_.diagnostics.failed()) return;
    if (needsDemand_) demand_ = Demand(f_);
    rewrite(module_, f_, simplifyAmdgpuRules,
            [this](Builder& b, Value old, const Inst& inst) { return visit(b, old, inst); });
    machine_.resources.scratchBytes = std::min(llvm::alignToPowerOf2(frameBytes_, 4), kMostCountedBytes);
  }

private:
  template <class Visit>
  void forEachLeaf(Value value, Visit visit) {
    if (f_.op(value) != Op::Composite) return visit(value);
    for (const Value member : f_.operands(value)) visit(member);
  }

  /// An earlier compiler may have laid out a part, which comes first. Then the most aligned, so that little is padding.
  /// Arrays of unknown size all start where the others end.
  void layOutLds() {
    for (const Block& block : f_.blocks)
      for (const Value value : block.insts)
        for (const Value operand : f_.operands(value))
          forEachLeaf(operand, [&](Value leaf) {
            if (f_.op(leaf) == Op::GlobalAddress && f_.type(leaf).space() == space::kLocal)
              ldsAddresses_[f_[leaf].imm] = 0;
          });

    const auto size = [&](GlobalId id) { return module_.types.allocSize(module_.globals[id].type); };
    // LDS is slow where a wide access is not aligned to its size.
    const auto alignment = [&](GlobalId id) {
      const Global& global = module_.globals[id];
      const uint64_t widestAccess = std::min<uint64_t>(std::bit_ceil(size(id)), kWidestTransfer);
      return std::max({global.alignment, module_.types.alignment(global.type), widestAccess});
    };
    const auto isFixed = [&](GlobalId id) { return module_.globals[id].address != Global::kAnyAddress; };
    std::vector<GlobalId> order;
    order.reserve(ldsAddresses_.size());
    for (const auto& [id, address] : ldsAddresses_) order.push_back(id);
    std::ranges::stable_sort(order, std::greater(),
                             [&](GlobalId id) { return std::tuple(size(id) != 0, isFixed(id), alignment(id)); });
    uint64_t end = f_.attributes.numberOf("amdgpu-lds-size");
    for (const GlobalId id : order) {
      const Global& global = module_.globals[id];
      if (!f_.attributes.isKernel) // the `calls` pass has made arguments of its other addresses in LDS
        context_.refuse(f_, kNoValue,
                        "a function that is no kernel has the address of " + global.name + " in a constant vector");
      if (global.initializer && module_.initializers.op(global.initializer) != Op::Undef)
        context_.refuse(f_, kNoValue, "the LDS variable " + global.name + " has an initialiser",
                        "store to it in the kernel");
      if (isFixed(id) && size(id) == 0 && global.address < end)
        context_.refuse(f_, kNoValue,
                        "!absolute_symbol puts the dynamic LDS variable " + global.name + " among those of fixed size");
      ldsAddresses_[id] = isFixed(id) ? global.address : llvm::alignToPowerOf2(end, alignment(id));
      end = std::clamp(ldsAddresses_[id] + size(id), end, TypeTable::kHugeSize);
      machine_.resources.usesDynamicLds |= size(id) == 0;
    }
    machine_.resources.ldsBytes = std::min(end, kMostCountedBytes);
  }

  Type integerFor(Type type) const {
    return type.isPointer() ? type.withElement(Type::integer(module_.types.pointerWidth(type.space()))) : type;
  }

  /// Appends to `insts` what it takes to work the address out.
  Value integerLeaf(Value user, Value leaf, std::vector<Value>& insts) {
    const Inst inst = f_[leaf];
    const Type type = integerFor(inst.type);
    if (inst.op == Op::Composite) {
      llvm::SmallVector<Value, 4> lanes;
      for (unsigned i = 0; i < inst.count; ++i) lanes.push_back(integerLeaf(user, f_.operand(leaf, i), insts));
      return insts.emplace_back(f_.add(Op::Construct, type, lanes));
    }
    if (inst.op == Op::FunctionAddress) return insts.emplace_back(f_.add(Op::AmdFunction, type, {}, 0, inst.imm));
    if (inst.op == Op::GlobalAddress && inst.type.space() == space::kLocal) {
      return f_.constant(type, ldsAddresses_[inst.imm]);
    }
    if (inst.op == Op::GlobalAddress) {
      if (!space::isGlobal(inst.type.space()) && inst.type.space() != space::kFlat)
        context_.refuse(f_, user,
                        "the global " + module_.globals[inst.imm].name + " is in address space " +
                            std::to_string(inst.type.space()),
                        "put it in address space 0, 1, 3 or 4");
      return insts.emplace_back(f_.add(Op::AmdSymbol, type, {}, 0, inst.imm));
    }
    return f_.leaf(inst.op, type, inst.imm);
  }

  /// Notes in each instruction the spaces that it needs, and only then forgets the pointer types.
  void retype() {
    for (Block& block : f_.blocks) {
      for (const Value value : block.insts) {
        Inst& inst = f_[value];
        if (inst.type.isPointer()) checkSpace(value, inst.type.space());
        if (inst.op == Op::Call && !needsDemand_) needsDemand_ = mayReadUnusedLanes(inst);
        if (inst.op == Op::SpaceCast) inst.imm = CastSpaces{f_.type(inst.in[0]).space(), inst.type.space()}.imm();
        if (inst.op == Op::Alloca && inst.type.space() != space::kPrivate)
          context_.refuse(f_, value, "an alloca outside address space 5 could not be kept in registers");
        if (!is(inst.op, trait::Accesses) || inst.count == 0) continue;
        Access access = inst.access();
        checkSpace(value, f_.type(inst.in[0]).space());
        access.space = f_.type(inst.in[0]).space();
        inst.imm = access.imm();
      }
    }
    std::vector<Value> insts;
    for (Block& block : f_.blocks) {
      insts.clear();
      for (const Value value : block.insts) {
        f_[value].type = integerFor(f_.type(value));
        for (unsigned i = 0; i < f_[value].count; ++i) {
          const Value operand = f_.operand(value, i);
          if (!f_.type(operand).isPointer() || !is(f_.op(operand), trait::Leaf)) continue;
          const Value integer = integerLeaf(value, operand, f_.op(value) == Op::Phi ? prologue_ : insts);
          f_.operands(value)[i] = integer;
        }
        insts.push_back(value);
      }
      if (insts.size() != block.insts.size()) block.insts = insts;
    }
    f_.blocks[0].insts.insert(f_.blocks[0].insts.begin(), prologue_.begin(), prologue_.end());
  }

  /// Whether a call may give more of an image or a buffer than is used.
  bool mayReadUnusedLanes(const Inst& call) const {
    const Function& callee = module_.functions[call.imm];
    return isImageIntrinsic(callee) ||
           (call.type.isVector() && llvm::StringRef(amdIntrinsic(callee)).contains("buffer.load"));
  }

  void checkSpace(Value value, unsigned number) {
    if (!space::isSupported(number))
      context_.refuse(f_, value, "address space " + std::to_string(number) + " is not supported");
  }

  Value visit(Builder& b, Value old, const Inst& inst) {
    switch (inst.op) {
    case Op::Alloca: return allocate(b, inst);
    case Op::Load:
    case Op::Store: raiseAlignment(b, f_[old]); return kNoValue;
    case Op::Gep: return elementAddress(b, old, inst);
    case Op::PtrToInt:
    case Op::IntToPtr: return b.resize(inst.in[0], inst.type);
    case Op::SpaceCast: return castSpace(b, old, inst.in[0], CastSpaces::of(inst));
    case Op::CmpXchg: return inst.access().space == space::kPrivate ? exchangeUnshared(b, inst) : kNoValue;
    case Op::AmdIsShared: return isInAperture(b, inst.in[0], space::kLocal);
    case Op::AmdIsPrivate: return isInAperture(b, inst.in[0], space::kPrivate);
    case Op::AmdStaticLds:
      if (!f_.attributes.isKernel) context_.refuse(f_, old, "llvm.amdgcn.groupstaticsize is known only in a kernel");
      return b.constant(kI32, machine_.resources.ldsBytes);
    case Op::AmdHiddenArgsPtr:
      machine_.resources.usesHiddenArguments = true;
      return b.offsetBy(b.make(Op::AmdKernargPtr, kI64), layoutArguments(module_, f_).hiddenOffset);
    default: return lowerBuiltin(context_, b, old, inst, *machine_.target, demand_);
    }
  }

  /// Front ends state the alignment of an element, but the place of a variable in LDS is known by now.
  static void raiseAlignment(const Builder& b, Inst& inst) {
    constexpr unsigned kMostUseful = std::countr_zero(kWidestTransfer);
    Access access = inst.access();
    if (access.space != space::kLocal || !access.isPlain()) return;
    access.alignLog2 = std::max<unsigned>(access.alignLog2, std::min(b.known(inst.in[0]).trailingZeros(), kMostUseful));
    inst.imm = access.imm();
  }

  /// Stack addresses are multiples of kStackAlignment. An object that needs more gets room to move up in.
  Value allocate(Builder& b, const Inst& inst) {
    const uint64_t alignment = uint64_t{1} << inst.slot().alignLog2;
    const bool isStatic = b.block() == 0 && (!inst.count || f_.isConst(inst.in[0]));
    const bool isAbsolute = isStatic && f_.attributes.isKernel; // its frame starts at 0
    const uint64_t room = isAbsolute ? 0 : alignment - std::min<uint64_t>(alignment, convention::kStackAlignment);
    const auto aligned = [&](Value address) {
      return room ? b.withConstant(Op::And, b.withConstant(Op::Add, address, room), -alignment) : address;
    };
    uint64_t bytes = module_.types.allocSize(inst.slot().type);
    if (!isStatic) {
      const Value size = b.withConstant(Op::Mul, inst.count ? b.resize(inst.in[0], kI32) : b.constant(kI32, 1), bytes);
      const Value padded = b.withConstant(Op::Add, size, room + convention::kStackAlignment - 1);
      return aligned(
          b.make(Op::AmdGrowStack, kI32, {b.withConstant(Op::And, padded, -uint64_t{convention::kStackAlignment})}));
    }
    if (inst.count && __builtin_mul_overflow(bytes, f_[inst.in[0]].imm, &bytes)) bytes = TypeTable::kHugeSize;
    const uint64_t offset = llvm::alignToPowerOf2(frameBytes_, alignment - room);
    frameBytes_ = std::min(offset + room + std::min(bytes, TypeTable::kHugeSize), TypeTable::kHugeSize);
    return isAbsolute ? b.constant(kI32, offset) : aligned(b.offsetBy(b.make(Op::AmdFrameBase, kI32), offset));
  }

  /// The constant part of an address is added last, where an instruction's offset field can take it.
  Value elementAddress(Builder& b, Value gep, const Inst& inst) {
    const auto [base, baseOffset] = splitAddress(f_, f_.operand(gep, 0));
    Value address = base ? base : b.constant(inst.type, 0);
    uint64_t offset = baseOffset;
    const uint64_t ofConstantIndices = walkIndices(module_.types, f_, inst, [&](Value index, uint64_t stride) {
      offset += peelConstant(b, index, inst.type) * stride;
      address = b.binary(Op::Add, address, b.withConstant(Op::Mul, b.resize(index, inst.type, Op::SExt), stride));
    });
    return b.withConstant(Op::Add, address, offset + ofConstantIndices);
  }

  /// No other lane can see private memory, so nothing there needs to be atomic.
  static Value exchangeUnshared(Builder& b, const Inst& inst) {
    const Access access{.alignLog2 = inst.access().alignLog2, .space = space::kPrivate};
    const Value old = b.load(inst.type, inst.in[0], access);
    b.store(inst.in[0], b.select(b.binary(Op::Eq, old, inst.in[1]), inst.in[2], old), access);
    return old;
  }

  static Value aperture(Builder& b, unsigned of) {
    return b.make(of == space::kLocal ? Op::AmdSharedAperture : Op::AmdPrivateAperture, kI32);
  }

  static Value isInAperture(Builder& b, Value flat, unsigned of) {
    if (b.function.isConst(flat, 0) || b.function.op(flat) == Op::Undef) return b.constant(kI1, 0);
    return b.binary(Op::Eq, b.make(Op::AmdHigh, kI32, {flat}), aperture(b, of));
  }

  /// In LDS and private memory 0 is an address like any other, and -1 stands for the flat null.
  Value castSpace(Builder& b, Value cast, Value address, CastSpaces spaces) {
    constexpr uint64_t kNarrowNull = ~uint64_t{0};
    const auto [from, to] = spaces;
    if (from == to || (!space::hasAperture(from) && !space::hasAperture(to))) return address;
    if (to == space::kFlat) {
      const Value isValid = b.withConstant(Op::Ne, address, kNarrowNull);
      return b.select(isValid, b.make(Op::AmdPack, kI64, {address, aperture(b, from)}), b.constant(kI64, 0));
    }
    if (from == space::kFlat)
      return b.select(b.withConstant(Op::Ne, address, 0), b.resize(address, kI32), b.constant(kI32, kNarrowNull));
    context_.refuse(f_, cast, "address space " + std::to_string(from) + " cannot be cast to " + std::to_string(to));
    return kNoValue;
  }

  Context& context_;
  const Module& module_;
  Function& f_;
  MachineFunction& machine_;
  std::map<GlobalId, uint64_t> ldsAddresses_;
  std::vector<Value> prologue_; // what the operands of phis need
  uint64_t frameBytes_ = 0;
  bool needsDemand_ = false;
  Demand demand_;
};

} // namespace

void lowerAddresses(Context& context, Function& function, MachineFunction& machine) {
  AddressLowering(context, function, machine).run();
}

} // namespace burin::amdgpu
