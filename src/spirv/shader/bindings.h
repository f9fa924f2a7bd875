// A global for each resource. Its type is the handle's, or an array of those that is empty if its length is open. Its
// descriptor set and binding are decorations.
#pragma once

#include "spirv/shader/target.h"

#include <map>

namespace burin::spirv::shader {

struct Binding {
  bool isImplicit;
  Word number; // of an implicit one, its place in the order in which they are assigned
  Word set;

  auto operator<=>(const Binding&) const = default;
};

class Bindings {
public:
  explicit Bindings(Module& module) : module_(module) {}

  /// Why Vulkan has no such resource; empty if it has.
  std::string faultOf(Type handle) const;
  /// One global for each binding and type, however often it is asked for.
  GlobalId resource(Binding binding, Type type, std::string name);
  /// Notes that a constant buffer's members, which are globals of their own, lie in the resource.
  void holdBlock(GlobalId handle, GlobalId resource) { blocks_[handle] = resource; }
  /// Gives each implicit binding the lowest number that is free in its set, and points block members to resources.
  void finish();

  bool hasNonUniformIndices = false; // the module marks some index so, and every resource is then taken to have one

private:
  Module& module_;
  std::map<std::pair<Binding, Type>, GlobalId> resources_; // the explicit ones first
  std::map<GlobalId, GlobalId> blocks_;                    // the resource, by the global that clang keeps its handle in
};

} // namespace burin::spirv::shader
