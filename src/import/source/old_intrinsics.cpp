// Intrinsics that earlier releases named differently, or gave other arguments, or that are instructions now.
#include "import/source/intrinsics.h"
#include "ir/spaces.h"

#include <llvm/ADT/STLExtras.h>

namespace burin::source {

struct OldSpelling {
  enum class Change : uint8_t {
    Rename,
    Vanish,        // the call does nothing
    FirstArgument, // the call only gives back its first argument
    DropArgument,  // `place` is which
    DropAlignment, // likewise; it is the alignment of both pointers
    AddFalse,      // until there are `place` arguments
    WidenArgument, // `place` is which; it now has 64 bits
    ShortsToBf16,  // what was i16 is bfloat now
    Splice,        // the sign of its offset now chooses between two intrinsics
    Atomic,        // `today` is the operation of an atomicrmw
  };

  std::string_view name; // after "llvm.", with no suffix
  Change change;
  std::string_view today;  // the same if empty
  unsigned parameters = 0; // how many the old form has; 0 for any number
  unsigned place = 0;
};

namespace {

using enum OldSpelling::Change;

constexpr OldSpelling kOldSpellings[] = {
    {"amdgcn.alignbit", Rename, "fshr"},
    {"amdgcn.ldexp", Rename, "ldexp"},
    {"experimental.stepvector", Rename, "stepvector"},
    {"experimental.vector.deinterleave2", Rename, "vector.deinterleave2"},
    {"experimental.vector.extract", Rename, "vector.extract", 2},
    {"experimental.vector.insert", Rename, "vector.insert"},
    {"experimental.vector.interleave2", Rename, "vector.interleave2"},
    {"experimental.vector.partial.reduce.add", Rename, "vector.partial.reduce.add"},
    {"experimental.vector.reduce.add", Rename, "vector.reduce.add"},
    {"experimental.vector.reduce.and", Rename, "vector.reduce.and"},
    {"experimental.vector.reduce.fmax", Rename, "vector.reduce.fmax"},
    {"experimental.vector.reduce.fmin", Rename, "vector.reduce.fmin"},
    {"experimental.vector.reduce.mul", Rename, "vector.reduce.mul"},
    {"experimental.vector.reduce.or", Rename, "vector.reduce.or"},
    {"experimental.vector.reduce.smax", Rename, "vector.reduce.smax"},
    {"experimental.vector.reduce.smin", Rename, "vector.reduce.smin"},
    {"experimental.vector.reduce.umax", Rename, "vector.reduce.umax"},
    {"experimental.vector.reduce.umin", Rename, "vector.reduce.umin"},
    {"experimental.vector.reduce.v2.fadd", Rename, "vector.reduce.fadd"},
    {"experimental.vector.reduce.v2.fmul", Rename, "vector.reduce.fmul"},
    {"experimental.vector.reduce.xor", Rename, "vector.reduce.xor"},
    {"experimental.vector.reverse", Rename, "vector.reverse"},
    {"flt.rounds", Rename, "get.rounding"},
    {"invariant.group.barrier", Rename, "launder.invariant.group"},
    {"ptr.annotation", FirstArgument, "", 4},

    {"dbg.addr", Vanish},
    {"dbg.declare", Vanish},
    {"dbg.value", Vanish},
    {"stackprotectorcheck", Vanish},
    {"var.annotation", Vanish, "", 4},

    {"lifetime.start", DropArgument, "", 2, 0},
    {"lifetime.end", DropArgument, "", 2, 0},
    {"masked.load", DropArgument, "", 4, 1},
    {"masked.gather", DropArgument, "", 4, 1},
    {"masked.store", DropArgument, "", 4, 2},
    {"masked.scatter", DropArgument, "", 4, 2},
    {"memcpy", DropAlignment, "", 5, 3},
    {"memmove", DropAlignment, "", 5, 3},
    {"memset", DropAlignment, "", 5, 3},

    {"ctlz", AddFalse, "", 1, 2},
    {"cttz", AddFalse, "", 1, 2},
    {"objectsize", AddFalse, "", 2, 4},
    {"objectsize", AddFalse, "", 3, 4},
    {"amdgcn.wmma.i32.16x16x64.iu8", AddFalse, "", 7, 8},
    {"amdgcn.swmmac.i32.16x16x128.iu8", AddFalse, "", 8, 9},

    {"amdgcn.make.buffer.rsrc", WidenArgument, "", 4, 2},
    {"amdgcn.fdot2.bf16.bf16", ShortsToBf16, "", 3},
    {"amdgcn.fdot2.f32.bf16", ShortsToBf16, "", 4},
    {"experimental.vector.splice", Splice, "", 3},
    {"vector.splice", Splice, "", 3},

    {"amdgcn.atomic.cond.sub", Atomic, "usub_cond"},
    {"amdgcn.atomic.csub", Atomic, "usub_sat"},
    {"amdgcn.atomic.dec", Atomic, "udec_wrap"},
    {"amdgcn.atomic.inc", Atomic, "uinc_wrap"},
    {"amdgcn.ds.fadd", Atomic, "fadd"},
    {"amdgcn.ds.fmax", Atomic, "fmax"},
    {"amdgcn.ds.fmin", Atomic, "fmin"},
    {"amdgcn.flat.atomic.fadd", Atomic, "fadd"},
    {"amdgcn.flat.atomic.fmax", Atomic, "fmax"},
    {"amdgcn.flat.atomic.fmin", Atomic, "fmin"},
    {"amdgcn.global.atomic.csub", Atomic, "usub_sat"},
    {"amdgcn.global.atomic.fadd", Atomic, "fadd"},
    {"amdgcn.global.atomic.fmax", Atomic, "fmax"},
    {"amdgcn.global.atomic.fmin", Atomic, "fmin"},
};

/// What some of today's names add to an old one, as vector.splice.left does. They are not old themselves.
constexpr std::string_view kContinuations[] = {".left", ".right", ".num", ".element"};

/// Appends today's instructions for one call.
class Upgrade {
public:
  Upgrade(Body& body, const Instruction& call, const OldSpelling& row)
      : body_(body), module_(body.module), types_(module_.types), call_(call), row_(row), arguments_(call.arguments()) {
  }

  uint32_t run() {
    const std::string_view name = row_.today.empty() ? row_.name : row_.today;
    switch (row_.change) {
    case Rename: break;
    case FirstArgument: arguments_.truncate(1); return call("ssa.copy", call_.type);
    case Vanish: arguments_.clear(); return call("donothing", call_.type);
    case DropAlignment:
      call_.access.alignLog2 = call_.access.sourceAlignLog2 =
          std::countr_zero(checkedAlignment(std::max<uint64_t>(number(row_.place), 1)));
      [[fallthrough]];
    case DropArgument: arguments_.erase(arguments_.begin() + row_.place); break;
    case AddFalse: arguments_.resize(row_.place, module_.number(types_.integer(1), 0)); break;
    case WidenArgument: cast(Opcode::ZExt, arguments_[row_.place], types_.integer(64)); break;
    case ShortsToBf16:
      for (Ref& argument : arguments_) cast(Opcode::Bitcast, argument, withBf16(body_.typeOf(argument)));
      return asGiven(call(name, withBf16(call_.type)));
    case Splice: {
      const int64_t offset = static_cast<int32_t>(number(2));
      arguments_[2] = module_.number(types_.integer(32), std::abs(offset));
      return call(offset < 0 ? "vector.splice.right" : "vector.splice.left", call_.type);
    }
    case Atomic: return atomic();
    }
    return call(name, call_.type);
  }

private:
  uint64_t number(unsigned index) {
    const Constant* known = module_.integerIn(arguments_[index]);
    if (!known) reject("llvm." + llvm::Twine(row_.name) + " needs a number as argument " + llvm::Twine(index + 1));
    return known->limited();
  }

  const Type* withBf16(const Type* type) {
    return type->scalar->isInteger(16) ? types_.shapedLike(type, types_.simple(Type::Kind::BFloat)) : type;
  }

  void cast(Opcode op, Ref& value, const Type* type) {
    if (body_.typeOf(value) != type) value = body_.appendCast(op, value, type, call_.position);
  }

  /// Casts a result back to the type that the call has.
  uint32_t asGiven(uint32_t made) {
    if (body_.instructions[made].type == call_.type) return made;
    const Ref result = body_.define(made);
    return body_.append(
        Instruction{.op = Opcode::Bitcast, .type = call_.type, .operands = result, .position = call_.position});
  }

  uint32_t call(std::string_view name, const Type* result) {
    llvm::SmallVector<const Type*, 8> signature{result};
    for (const Ref argument : arguments_) signature.push_back(body_.typeOf(argument));
    call_.stated = types_.function(signature);
    const Refs bundles = call_.operands.drop_front(call_.argumentCount).drop_back();
    call_.argumentCount = arguments_.size();
    arguments_.append(bundles.begin(), bundles.end());
    arguments_.push_back(
        declareIntrinsic(module_, *body_.function->file, "llvm." + std::string(name), call_.stated).address);
    call_.operands = arguments_;
    return body_.append(call_);
  }

  /// The argument has the numbers of llvm::AtomicOrdering, which are not bitcode's. Any other gets the strongest order.
  static AtomicOrder orderNumbered(uint64_t number) {
    switch (number) {
    case 2: return AtomicOrder::Monotonic;
    case 4: return AtomicOrder::Acquire;
    case 5: return AtomicOrder::Release;
    case 6: return AtomicOrder::AcquireRelease;
    default: return AtomicOrder::Sequential;
    }
  }

  uint32_t atomic() {
    enum : size_t { kAddress, kValue, kOrder, kIgnoredScope, kIsVolatile }; // some have only the first two
    require(arguments_.size() > kValue && body_.typeOf(arguments_[kValue]) == call_.type,
            "an atomic intrinsic needs an address and a value of its result's type");
    Instruction update{.op = Opcode::AtomicRmw, .order = AtomicOrder::Sequential, .position = call_.position};
    update.variant = std::ranges::find(kUpdates, row_.today) - kUpdates;
    if (const Constant* order = arguments_.size() > kOrder ? module_.integerIn(arguments_[kOrder]) : nullptr)
      update.order = orderNumbered(order->limited());
    if (arguments_.size() > kIsVolatile) {
      const Constant* isVolatile = module_.integerIn(arguments_[kIsVolatile]);
      update.access.isVolatile = !isVolatile || !isVolatile->isZero();
    }
    update.access.scope = Scope::Device;
    // The intrinsic was always one machine instruction. These promises keep the atomicrmw from becoming a loop.
    const uint64_t space = body_.typeOf(arguments_[kAddress])->number;
    update.access.noFineGrained = space != kAmdgpuSpaces.group;
    update.access.ignoreDenormal =
        space != kAmdgpuSpaces.group && row_.today == "fadd" && call_.type->is(Type::Kind::Float);
    update.access.notPrivate = space == kAmdgpuSpaces.generic;
    if (call_.type->isVector()) cast(Opcode::Bitcast, arguments_[kValue], withBf16(call_.type));
    update.operands = Refs(arguments_).take_front(2);
    return asGiven(body_.append(update));
  }

  Body& body_;
  Module& module_;
  Types& types_;
  Instruction call_;
  const OldSpelling& row_;
  llvm::SmallVector<Ref, 8> arguments_;
};

/// Some kept their name and their count of parameters, so that only the types tell the old form from today's.
bool hasOldTypes(const OldSpelling& row, TypeList parameters) {
  if (row.change == WidenArgument) return parameters[row.place]->isInteger(32);
  return row.change != ShortsToBf16 || parameters[0]->scalar->isInteger(16);
}

} // namespace

const OldSpelling* findOldSpelling(const Symbol& declaration) {
  const std::string_view name = declaration.name.substr(std::string_view("llvm.").size());
  const TypeList parameters = declaration.type->parameters();
  for (const OldSpelling& row : kOldSpellings) {
    if (!name.starts_with(row.name) || (row.parameters && row.parameters != parameters.size())) continue;
    const std::string_view rest = name.substr(row.name.size());
    const auto continues = [&](std::string_view word) { return rest.starts_with(word); };
    const bool isSuffix = (rest.empty() || rest[0] == '.') && llvm::none_of(kContinuations, continues);
    if (isSuffix && hasOldTypes(row, parameters)) return &row;
  }
  return nullptr;
}

uint32_t appendUpgraded(Body& body, const Instruction& call, const OldSpelling& spelling) {
  return Upgrade(body, call, spelling).run();
}

} // namespace burin::source
