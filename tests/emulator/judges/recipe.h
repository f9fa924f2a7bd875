// What the user knows of a kernel's launch and its metadata does not say. docs/emulator.md has the syntax.
#pragma once

#include "machine/basics.h"

#include <array>
#include <map>
#include <optional>
#include <vector>

namespace burin::emulator {

/// The element type of an argument, or of what it points to.
struct Element {
  enum class Kind : u8 { Integer, Float, Bfloat, Unknown };
  Kind kind;
  unsigned bytes;
  bool operator==(const Element&) const = default;
};

/// By its name in OpenCL C, or "bfloat".
std::optional<Element> findElement(std::string_view name);

/// A number, or a pointer to a buffer in which `pointee` repeats.
struct Field {
  Element element;
  std::optional<std::array<double, 2>> range; ///< By default the trial's.
  std::vector<Field> pointee;
};

struct Recipe {
  std::array<u32, 3> group{}, groups{}; ///< Zeros leave them to the trial.
  u32 sample = 0;                       ///< If not zero, only so many of the groups run, picked at random.
  u32 trials = 0;                       ///< Zero for all.
  std::optional<u32> ldsBytes;
  std::vector<Field> fields; ///< The explicit arguments as one C struct. If empty, the metadata's types decide.
};

/// By kernel name. Faults, with the line's number, on text that it does not understand.
std::map<std::string, Recipe> parseRecipes(const std::string& text);

} // namespace burin::emulator
