// Chips come in families, and what differs between families stands in tables that have a column for each. Code asks a
// table for a limit, a feature or an erratum, and never which family a chip is of.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace burin::amdgpu {

/// A column of the tables. It has no names for its values here, so that only the list of chips can tell them apart.
enum class Family : uint8_t;
/// RDNA 2, RDNA 3, RDNA 4, CDNA 2, CDNA 3 and CDNA 4, in this order.
inline constexpr size_t kFamilyCount = 6;

/// A family's entry in one row of a table.
template <class Entry, size_t kCount>
constexpr const Entry& entryOf(Family family, const Entry (&row)[kCount]) {
  static_assert(kCount == kFamilyCount, "each row needs an entry for every family");
  return row[static_cast<size_t>(family)];
}

/// A family's column of a table, which `kGather` puts together as burin is built.
template <auto kGather>
const auto& columnOf(Family family) {
  static constexpr auto kColumns = [] {
    std::array<decltype(kGather(Family{})), kFamilyCount> columns{};
    for (size_t each = 0; each < kFamilyCount; ++each) columns[each] = kGather(static_cast<Family>(each));
    return columns;
  }();
  return kColumns[static_cast<size_t>(family)];
}

} // namespace burin::amdgpu
