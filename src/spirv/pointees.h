// Finds what each opaque pointer points to, for the whole module at once.
//
// Every pointer has an unknown for its pointee. Definitions fix theirs; then joins (phis, calls, casts) and uses
// (loads, stores, address arithmetic) are unified, and one that conflicts is skipped. So the solve is linear, and any
// answer is valid: the writer casts wherever a use needs another type than the pointer has.
#pragma once

#include "spirv/types.h"

namespace burin::spirv {

class Pointees {
public:
  Pointees(Module& module, Types& types, Binary& binary);

  /// The SPIR-V type of a pointer. Not for null and undef, which take any.
  Id typeOf(FunctionId function, Value value);
  /// What it points to; void where that is a pointer, a function, or not known.
  Type pointeeOf(FunctionId function, Value value);
  Id parameterType(FunctionId function, unsigned index);
  Id resultType(FunctionId function);
  Id functionType(FunctionId function);
  /// What a global variable holds.
  Id contentsOf(GlobalId global) { return resolve(globalNodes_ + global, 0); }
  /// Overrides that, before anything has asked.
  void setContents(GlobalId global, Id type) { nodes_[find(globalNodes_ + global)].id = type; }

private:
  using NodeId = uint32_t;
  /// What some pointers point to. Nodes that are unified form a tree, whose root speaks for all.
  struct Node {
    enum State : uint8_t {
      kUnknown,
      kData,     // `type`
      kPointer,  // `type`, which points to the node `detail`
      kHandle,   // there is no pointee: the pointer stands for the opaque `type`
      kFunction, // the function `detail`; like kOwn, it is never unified with another known node
      kOwn,      // equal to nothing else
    };
    NodeId parent;
    State state = kUnknown;
    Type type;
    uint32_t detail = 0;
    Id id = 0; // of its SPIR-V type, once that is declared
  };

  NodeId add(Node::State state = Node::kUnknown, Type type = {}, uint32_t detail = 0);
  /// A new node for memory that holds `type`. If that is a pointer, what it points to in turn is open, or else bytes.
  enum class Inner : uint8_t { Open, Bytes };
  NodeId holding(Type type, Inner inner);
  NodeId resultNode(FunctionId function) const { return signatures_[function] + 1; }
  NodeId parameterNode(FunctionId function, unsigned index) const { return resultNode(function) + 1 + index; }
  NodeId find(NodeId node);
  NodeId nodeOf(FunctionId function, Value value);
  /// False, with the two left apart, if they conflict.
  bool unify(NodeId a, NodeId b, unsigned depth = 0);
  /// Unifies the pointee of `a` with `b`, if `a` is a pointer that has one.
  void join(FunctionId function, Value a, NodeId b);
  /// `contents` is loaded from the address or stored to it.
  void access(FunctionId function, Value address, Value contents);
  void declareSymbols();

  // The kinds of evidence, strongest first. Each goes over the whole module before the next.
  /// What an instruction says of its own result.
  void define(FunctionId function, Value value);
  /// Pointers that flow into each other.
  void connect(FunctionId function, Value value);
  /// What is accessed or indexed through a pointer.
  void use(FunctionId function, Value value);
  /// Pointers that merely may be alike: those that are compared, copied between, or a constant offset apart.
  void pair(FunctionId function, Value value);

  /// Declares the type that the node stands for.
  Id resolve(NodeId node, unsigned depth);
  Id pointerTo(Type pointer, NodeId node, unsigned depth);

  Module& module_;
  Types& types_;
  Binary& binary_;
  std::vector<Node> nodes_;
  NodeId globalNodes_ = 0;                  // that of the first global; the others follow
  std::vector<NodeId> signatures_;          // by function: the node of its address; then of its result and parameters
  std::vector<std::vector<NodeId>> values_; // by function and value; 0 until it is asked for
};

/// Members that one instruction can list: it has at most 65535 words, of which the first holds the opcode.
inline constexpr uint64_t kMaxConstituents = 65535 - 1 - kTypeAndResult;

/// Whether a global's initialiser cannot be written in its own type, and so is written as bytes and addresses.
bool isFlattened(const Module& module, Types& types, const Global& global);
/// Whether it is an aggregate whose pointer members take their types from it; an array's from its first element.
bool listsAddresses(const ValueGraph& graph, Value initializer);
/// The type that a Gep's result points to.
Type indexedType(const TypeTable& types, const ValueGraph& graph, const Inst& gep);
/// Whether a Gep adds a constant number of bytes, and so says nothing of its pointee.
bool isConstantOffset(const ValueGraph& graph, const Inst& gep);

} // namespace burin::spirv
