// Suggestions for a misspelt name.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace burin {

/// Is offered the right names, and keeps the one nearest to the wrong one.
class NearestName {
public:
  explicit NearestName(llvm::StringRef wrong) : wrong_(wrong) {}

  void offer(llvm::StringRef name) {
    const unsigned distance = wrong_.edit_distance_insensitive(name);
    if (distance >= distance_) return;
    distance_ = distance;
    nearest_ = name;
  }
  const std::string& name() const { return nearest_; }
  std::string suggestion() const { return "did you mean '" + nearest_ + "'?"; }

private:
  llvm::StringRef wrong_;
  std::string nearest_;
  unsigned distance_ = ~0U;
};

} // namespace burin
