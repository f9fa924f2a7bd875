// What memory instructions keep in their immediate.
#pragma once

#include "ir/type.h"

#include <bit>
#include <cstdint>

namespace burin {

/// As in LLVM, where Relaxed is `monotonic`; None is not atomic. The two functions below depend on the order.
enum class Ordering : uint8_t { None, Relaxed, Acquire, Release, AcquireRelease, Sequential };
enum class Scope : uint8_t { System, Device, Workgroup, Subgroup, Thread };

constexpr bool acquires(Ordering o) { return o == Ordering::Acquire || o >= Ordering::AcquireRelease; }
constexpr bool releases(Ordering o) { return o >= Ordering::Release; }

// clang-format off
/// RMW(Name, text), with LLVM's names.
#define BURIN_RMW_OPS(RMW) \
  RMW(Xchg, "xchg") \
  RMW(Add, "add") RMW(Sub, "sub") \
  RMW(And, "and") RMW(Nand, "nand") RMW(Or, "or") RMW(Xor, "xor") \
  RMW(Max, "max") RMW(Min, "min") RMW(UMax, "umax") RMW(UMin, "umin") \
  RMW(FAdd, "fadd") RMW(FSub, "fsub") RMW(FMax, "fmax") RMW(FMin, "fmin") \
  RMW(FMaximum, "fmaximum") RMW(FMinimum, "fminimum") \
  RMW(UIncWrap, "uinc_wrap") RMW(UDecWrap, "udec_wrap") RMW(USubCond, "usub_cond") RMW(USubSat, "usub_sat")
// clang-format on

enum class RmwOp : uint8_t {
#define RMW(name, text) name,
  BURIN_RMW_OPS(RMW)
#undef RMW
};

/// Fills the 64 bits of an immediate exactly.
struct Access {
  uint8_t alignLog2 = 0;
  uint8_t sourceAlignLog2 : 6 = 0; // of memcpy and memmove
  uint8_t narrowBytes : 2 = 0;     // AMDGPU: an i32 load that reads only 1 or 2 bytes, and extends them
  bool signExtends : 1 = false;    // how such a load extends them
  /// The address space, once the target has turned addresses into integers. Of a fence: the only one that it covers.
  uint8_t space : 4 = 0;
  Ordering ordering : 3 = Ordering::None;
  Ordering failureOrdering : 3 = Ordering::None; // of a CmpXchg that finds another value
  RmwOp rmw : 5 = RmwOp::Xchg;
  Scope scope : 3 = Scope::System;
  uint8_t object : 5 = 0;    // accesses to different objects never overlap; 0 may be any
  bool oneSpace : 1 = false; // orders only accesses to its own address space
  bool isVolatile : 1 = false;
  bool nontemporal : 1 = false;
  bool invariant : 1 = false;      // nothing writes the location while the kernel runs, or before this load
  bool noFineGrained : 1 = false;  // !amdgpu.no.fine.grained.memory
  bool noRemote : 1 = false;       // !amdgpu.no.remote.memory
  bool ignoreDenormal : 1 = false; // !amdgpu.ignore.denormal.mode
  bool notPrivate : 1 = false;     // !noalias.addrspace rules the private space out
  uint8_t aliasType = 0;           // a row of Module::aliasTypes; 0 may be any
  uint8_t aliasScopes = 0;         // a row of Function::aliasScopes

  static constexpr unsigned kMaxObject = 31;

  uint64_t alignment() const { return uint64_t{1} << alignLog2; }
  /// Neither volatile nor atomic: it may be split, merged, moved or dropped.
  bool isPlain() const { return !isVolatile && ordering == Ordering::None; }
  /// The same access, `offset` bytes further on.
  Access at(uint64_t offset) const {
    Access part = *this;
    part.alignLog2 = std::countr_zero(offset | alignment());
    return part;
  }
  /// The same access, saying nothing of its type or scopes.
  Access withoutAliasHints() const {
    Access bare = *this;
    bare.aliasType = bare.aliasScopes = 0;
    return bare;
  }
  uint64_t imm() const { return std::bit_cast<uint64_t>(*this); }
};

/// The immediate of an Alloca.
struct StackSlot {
  static constexpr unsigned kOriginBits = 24;

  Type type;
  uint32_t alignLog2 : 8 = 0;
  uint32_t origin : kOriginBits = 0; // while calls are inlined: the same for all copies of one large variable

  uint64_t imm() const { return std::bit_cast<uint64_t>(*this); }
};

} // namespace burin
