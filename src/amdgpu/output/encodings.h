// The layouts of instructions, for the encoder, the printer and the parser.
#pragma once

#include "amdgpu/chip.h"

namespace burin::amdgpu {

/// A family's column of encodings.def.
struct Encodings {
  using Place = uint8_t;
  static constexpr uint8_t kNone = 0xff;

#define NUMBER(name, ...) uint16_t name;
#define PLACE(name, ...) Place name;
#define NAME(name, ...) std::string_view name;
#include "amdgpu/output/encodings.def"

  static constexpr Encodings gather(Family family) {
    constexpr uint8_t no = kNone;
    return {
#define NUMBER(name, ...) entryOf<uint16_t>(family, {__VA_ARGS__}),
#define PLACE(name, ...) entryOf<Place>(family, {__VA_ARGS__}),
#define NAME(name, ...) entryOf<std::string_view>(family, {__VA_ARGS__}),
#include "amdgpu/output/encodings.def"
    };
  }

  /// Whether the three cache bits are one number, as on RDNA 4.
  bool hasTemporalHints() const { return glcName.empty(); }
  /// What assembly calls the three cache bits of an instruction; empty for one that it lacks.
  std::array<std::string_view, 3> cacheBitNames(Format format) const {
    if (format == Format::Smem) return {"glc", "", scalarDlc == kNone ? "" : "dlc"};
    return {glcName, slcName, dlcName};
  }
};

inline const Encodings& encodingsOf(const Chip& chip) { return columnOf<Encodings::gather>(chip.family); }

} // namespace burin::amdgpu
