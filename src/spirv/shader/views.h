// The variables that SPIR-V declares for the roots. Each is a new global whose type is a shape, or a stack slot whose
// type has become one. A buffer may have several, which share its binding.
#pragma once

#include "spirv/shader/places.h"

namespace burin::spirv::shader {

class Views {
public:
  static constexpr unsigned kTyped = 0; // in place of the bytes in a cell
  /// A constant buffer's cells lie in vectors, since its arrays must have such a stride.
  static constexpr unsigned kUniformLanes = 4;

  Views(Module& module, Roots& roots) : module_(module), roots_(roots) {}

  /// The root with its own shape, or as an array of cells.
  Value variable(Function& function, RootId root, unsigned cellBytes);
  /// Whether an access chain starts with a resource's place in an array.
  bool isArrayed(RootId root) const;
  /// The invocations may choose different resources of the array.
  void markNonUniform(RootId root) { addDecoration(module_.globals[roots_[root].global], {Decoration::NonUniform}); }
  /// With `isCoherent`, what one invocation writes must reach the others while the shader runs.
  void finish(bool isCoherent);

private:
  Type shapeOf(const Root& root, unsigned cellBytes);
  GlobalId declare(const Root& root, unsigned cellBytes);
  void nameMembers(const Root& root, Type block, Global& view);
  void flatten(Value value, uint64_t bit, std::string& bytes) const;

  Module& module_;
  Roots& roots_;
  std::map<std::pair<RootId, unsigned>, GlobalId> declared_; // by root and bytes in a cell; 0 for a stack slot
};

} // namespace burin::spirv::shader
