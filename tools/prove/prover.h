// Checks a rule by the method that its `by` clause names, and grades it.
#pragma once

#include "prove/meanings.h"

#include <span>

namespace burin::prove {

enum class Grade : uint8_t { Exact, Reduced, Licensed, Axiom, Failed };
inline constexpr const char* kGradeNames[] = {"exact", "reduced", "licensed", "axiom", "FAILED"};

struct Verdict {
  Grade grade = Grade::Exact;
  std::string note;    // a tolerance or a citation
  std::string failure; // starts with the file and line
  unsigned claims = 0; // one for each instance, choice of types, and arm
};

/// The instances of each rule as it was written.
std::vector<std::span<const rulec::Rule>> writtenRules(const rulec::RuleBook& book);

Verdict prove(std::span<const rulec::Rule> instances, const Meanings& meanings);

} // namespace burin::prove
