// One access to one root. It goes through the root's own shape where its parts are members of that. Otherwise the root
// is an array of cells, out of which any bytes can be cut.
#pragma once

#include "spirv/shader/views.h"

namespace burin::spirv::shader {

/// The type that is read or written. A pointer or a handle is two words.
Type contentsOf(const Function& function, const Inst& access);

/// Whether the access can go through the root's shape.
bool fitsShape(const TypeTable& types, const Root& root, const Place& place, const Inst& access, Type contents);

class Accessor {
public:
  /// Gives a sum as an i32.
  using Evaluate = llvm::function_ref<Value(const Sum&)>;

  Accessor(Builder& b, Views& views, RootId id, const Root& root, Value descriptor, const Place& place,
           Evaluate evaluate)
      : b_(b), views_(views), id_(id), root_(root), descriptor_(descriptor), place_(place), evaluate_(evaluate) {}

  /// Why an image cannot be accessed so; null if it can.
  const char* imageFault(const Inst& access, Type contents) const;
  /// A load, a store or an atomic operation, whose values are numbers. kNoValue where it has no result.
  Value perform(const Inst& access, Type contents);
  /// The elements in a buffer or the texels in an image; kNoValue if the resource has no such number.
  Value length();

private:
  /// Where some bytes lie among the cells.
  struct Cut {
    Value index, shift;    // the first cell, and the bits below them in it
    Value next = kNoValue; // the cell that may hold the rest
  };

  /// An address in the root's variable with such cells, or with Views::kTyped in the one that has its shape.
  Value chain(unsigned cellBytes, Type reached, Values indices);
  Value chain(const Path& path);
  Value word(uint64_t number) { return b_.constant(kI32, number); }

  Value read(Type type);
  void write(Value value);
  // These two take what they use from the front of `parts`.
  Value readParts(Type type, std::span<const std::pair<Type, Path>>& parts);
  void writeParts(Value value, std::span<const std::pair<Type, Path>>& parts);

  Value cell(Value index);
  // A `delta` is a number of bytes after the place.
  Cut cut(uint64_t delta, uint64_t size);
  Value bitsAbove(Value shift);
  Value readCells(Type type, uint64_t delta);
  void writeCells(Value value, uint64_t delta);
  void writeBits(Value index, Value mask, Value bits);

  Value atomic(const Inst& access, Type contents);
  Value updated(const Inst& access, Value old);
  Value exchangeLoop(const Inst& access, Type contents);

  Value texel(const Inst& access, Type contents);

  Builder& b_;
  Views& views_;
  const RootId id_;
  const Root& root_;
  const Value descriptor_; // the resource's place in its array
  const Place& place_;
  Evaluate evaluate_;
  Access access_;
  Type cellType_ = kI32;
};

} // namespace burin::spirv::shader
