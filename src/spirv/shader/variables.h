// The declarations of a shader module: types, constants and variables, each made when it is first asked for.
#pragma once

#include "spirv/shader/shapes.h"
#include "spirv/types.h"

namespace burin::spirv::shader {

class Variables {
public:
  explicit Variables(Binary& binary) : binary_(binary), module_(binary.context.module), types_(binary) {}

  /// Of a number or a vector.
  Id typeOf(Type type);
  /// Of a shape or an image, as it is declared in the space.
  Id typeIn(unsigned space, Type shape);
  /// Of a number or a vector as an image gives it: of signed integers, if the image says so.
  Id typeFrom(Type image, Type type);
  Id pointer(unsigned space, Id pointee);
  Id texelPointer(Id pointee) { return types_.pointerIn(StorageClass::Image, pointee); }
  Id constant(const Function& function, Value value);
  Id word(Word number) { return types_.number(kI32, number); }
  Id specConstant(Word number, Type type, uint64_t initial);

  // These count as uses by the entry point that is being written.
  Id global(GlobalId global);
  Id builtIn(Word builtIn, Type type);
  /// The type of one resource, where the global may be an array of them.
  Id resourceType(GlobalId global) const { return globals_.find(global)->second.resource; }
  /// Declares what an index into an array of resources needs, and gives whether it must be marked as non-uniform.
  bool indexResources(GlobalId global);
  /// The interface of the entry point that has been written.
  WordList takeInterface();

private:
  struct Declared {
    Id id = 0, resource = 0; // see resourceType
    bool isListed = false;   // the entry point that is being written has used it
  };

  struct SpecConstant {
    Id id;
    Type type;
    uint64_t initial;
  };

  Id image(Type type);
  Id structure(unsigned space, const Shape& shape);
  Id block(const Global& global, Type shape);
  Id declare(const Global& global, Id& resource);
  Id initializer(Type shape, std::string_view bytes);
  void requireStorage(unsigned space, unsigned width);

  Binary& binary_;
  const Module& module_;
  Types types_;
  llvm::DenseMap<std::pair<unsigned, uint32_t>, Id> shapes_; // by space and raw type
  llvm::DenseMap<GlobalId, Declared> globals_;
  llvm::SmallDenseMap<Word, Declared> builtIns_;
  std::map<Word, SpecConstant> specConstants_; // by number
  WordList interface_;
  unsigned pushConstants_ = 0; // in the interface
};

} // namespace burin::spirv::shader
