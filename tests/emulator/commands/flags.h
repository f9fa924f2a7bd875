// Reads the values of the flags that several commands have.
#pragma once

#include "judges/recipe.h"

#include <charconv>
#include <fstream>
#include <sstream>

namespace burin::emulator {

template <class T>
void parse(std::string_view text, T& value) {
  auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || end != text.end()) fault("not a number: " + std::string(text));
}

inline void readLaunches(const std::string& path, std::map<std::string, Recipe>& recipes) try {
  std::ifstream file(path);
  if (!file) fault("cannot be read");
  for (auto& [name, recipe] : parseRecipes((std::ostringstream() << file.rdbuf()).str())) recipes[name] = recipe;
} catch (const Fault& error) {
  fault(path + ": " + error.what());
}

} // namespace burin::emulator
