// What each instruction does to memory, and whether two places may be the same, while addresses are still pointers.
// passes/aliases.h compares their offsets.
#pragma once

#include "ir/module.h"
#include "passes/aliases.h"

namespace burin {

/// For each pointer, the one that it is an offset from on every path: a parameter, a variable, or a pointer that was
/// loaded or made from a number. kNoValue if there may be several.
std::vector<Value> findObjects(const Module& module, const Function& function);

/// Sets `noCapture` on each pointer parameter that the function never hands on. Gives for each parameter whether
/// nothing is written through it.
std::vector<bool> inferParameterUses(Function& function, std::span<const Value> objects);

struct Place {
  Footprint footprint;     // its `base` is no value, but is equal for addresses that differ only by a constant
  Value object = kNoValue; // as findObjects has it
  BlockId settled = 0;     // the last block that makes a part of `base`
  uint8_t space = 0, aliasType = 0;
  AliasScopes::Row scopes;

  /// Equal for two places that start at the same byte. With `further`, of the place so many bytes on.
  uint64_t key(int32_t further = 0) const {
    return uint64_t{footprint.base} << 32 | uint32_t(footprint.offset + further);
  }
  bool covers(const Place& other) const;
};

/// One use of memory. A copy is two.
struct Touch {
  Value value; // the instruction
  Place place;
  bool isPlain = false; // a load or a store that may be moved or dropped
  bool reads = false, writes = false;
  /// After the first, what other work-items have written may be seen. After the second, they may see what this one has.
  bool acquires = false, releases = false;
};

class MemoryUses {
public:
  /// `objects` is what findObjects gives.
  MemoryUses(const Module& module, const Function& function, std::span<const Value> objects);

  /// In order. A pass may empty a touch that it has dropped.
  std::span<Touch> of(BlockId block) {
    return std::span(touches_).subspan(starts_[block], starts_[block + 1] - starts_[block]);
  }

  /// For two places whose parts have the same values in both, as they do if one is the same in all rounds of a loop.
  bool mayOverlap(const Place& a, const Place& b) const;
  /// Whether a load from the place may give another value after the touch than before it.
  bool mayChange(const Touch& touch, const Place& place) const;
  /// Whether the touch, or another work-item because of it, may see what was stored to the place.
  bool mayObserve(const Touch& touch, const Place& place) const;

private:
  class AddressReader;

  void addTouches(Value value, const AddressReader& addresses);
  bool areDistinctObjects(Value a, Value b) const;
  bool areDistinctTypes(uint8_t a, uint8_t b) const;

  const Module& module_;
  const Function& f_;
  const MemorySpaces spaces_;
  std::vector<Touch> touches_;
  std::vector<uint32_t> starts_; // of each block's touches
};

/// Whether the instruction is a load that cannot fault and always gives the same, so that it may be made anywhere.
bool isHarmlessLoad(const Module& module, const Function& function, const Inst& inst);

} // namespace burin
