#include "spirv/shader/views.h"

#include "spirv/instructions.h"

#include <cstring>

namespace burin::spirv::shader {

Type Views::shapeOf(const Root& root, unsigned cellBytes) {
  if (root.space == kImageSpace) return root.handle;
  if (cellBytes == kTyped) return root.shape;
  const Type cell = Type::integer(8 * cellBytes).withLanes(root.space == kUniformSpace ? kUniformLanes : 1);
  const uint32_t stride = module_.types.storeSize(cell);
  const Type cells = Shape::array(module_.types, cell, llvm::divideCeil(root.size, stride), stride);
  return isBlockSpace(root.space) ? Shape::structure(module_.types, {cells}, std::array{0U}) : cells;
}

bool Views::isArrayed(RootId root) const {
  return !roots_[root].handle.isVoid() && module_.globals[roots_[root].global].type != roots_[root].handle;
}

Value Views::variable(Function& function, RootId id, unsigned cellBytes) {
  const Root& root = roots_[id];
  const auto [entry, isNew] = declared_.try_emplace({id, cellBytes}, 0);
  if (root.slot) {
    if (isNew) function[root.slot].imm = StackSlot{shapeOf(root, cellBytes)}.imm();
    return root.slot;
  }
  if (isNew) entry->second = declare(root, cellBytes);
  return function.leaf(Op::GlobalAddress, Type::pointer(root.space), entry->second);
}

GlobalId Views::declare(const Root& root, unsigned cellBytes) {
  const Global& source = module_.globals[root.global];
  Global view;
  view.name = source.name;
  view.type = shapeOf(root, cellBytes);
  view.space = root.space;
  view.isConstant = !root.isWritable;
  if (root.handle.isVoid()) view.annotations = source.annotations; // those of a resource are not final yet
  if (root.space == kUniformSpace && cellBytes == kTyped) nameMembers(root, view.type, view);
  const bool isArrayOfResources = !root.handle.isVoid() && source.type != root.handle;
  if (isArrayOfResources)
    view.type = Shape::array(module_.types, view.type, module_.types[source.type].count, /*stride=*/0);

  const Op initial = module_.initializers.op(source.initializer);
  if (initial == Op::Const && module_.initializers[source.initializer].imm == 0) {
    view.initializer = module_.initializers.constant(view.type, 0);
  } else if (root.space == kStaticSpace && source.initializer && initial != Op::Undef) {
    std::string bytes(llvm::alignTo(root.size, sizeof(uint64_t)), '\0'); // the last cell may reach past the variable
    flatten(source.initializer, 0, bytes);
    module_.blobs.push_back(std::move(bytes));
    view.initializer = module_.initializers.leaf(Op::Data, view.type, module_.blobs.size() - 1);
  }
  if (root.space == kPushSpace) view.initializer = kNoValue;
  module_.globals.push_back(std::move(view));
  return module_.globals.size() - 1;
}

/// For reflection: the members of a constant buffer have the names of their globals.
void Views::nameMembers(const Root& root, Type block, Global& view) {
  const std::vector<uint64_t> places = memberOffsets(module_.types, module_.types[root.handle].members[0]);
  const std::span<const uint32_t> offsets = Shape(module_.types, block).offsets();
  for (const Global& global : module_.globals) {
    const Annotation* member = findAnnotation(global, Annotation::Kind::BlockMember);
    if (!member || member->words[kHolder] != root.global || member->words[kPlaceInHolder] >= places.size()) continue;
    const auto at = std::ranges::lower_bound(offsets, places[member->words[kPlaceInHolder]]);
    if (at == offsets.end() || *at != places[member->words[kPlaceInHolder]]) continue;
    WordList words{static_cast<Word>(at - offsets.begin())};
    appendString(words, global.name);
    view.annotations.push_back({Annotation::Kind::MemberName, kNoValue, {words.begin(), words.end()}});
  }
}

/// Addresses are not among the contents: a variable that holds one is on the stack by now.
void Views::flatten(Value value, uint64_t bit, std::string& bytes) const {
  const Inst& inst = module_.initializers[value];
  const TypeTable& types = module_.types;
  if (inst.op == Op::Composite) {
    for (unsigned index = 0; index < inst.count; ++index) {
      const uint64_t offset =
          inst.type.isVector() ? index * inst.type.width() : 8 * types.memberOffset(inst.type, index);
      flatten(module_.initializers.operand(value, index), bit + offset, bytes);
    }
  } else if (inst.op == Op::Data) {
    const std::string& data = module_.blobs[inst.imm];
    std::memcpy(&bytes[bit / 8], data.data(), std::min<size_t>(data.size(), types.storeSize(inst.type)));
  } else if (inst.op == Op::Const && inst.imm) {
    for (unsigned lane = 0; lane < inst.type.lanes(); ++lane) setBits(bytes, bit + lane * inst.type.width(), inst.imm);
  }
}

void Views::finish(bool isCoherent) {
  const auto bindingOf = [&](const Root& root) {
    const Global& source = module_.globals[root.global];
    return std::pair(findDecoration(source, Decoration::DescriptorSet)->words[1],
                     findDecoration(source, Decoration::Binding)->words[1]);
  };
  std::map<std::pair<Word, Word>, unsigned> sharers; // how many variables each set and binding has
  for (const auto& [key, id] : declared_)
    if (!roots_[key.first].handle.isVoid()) ++sharers[bindingOf(roots_[key.first])];
  for (const auto& [key, id] : declared_) {
    const Root& root = roots_[key.first];
    if (root.handle.isVoid()) continue;
    Global& view = module_.globals[id];
    llvm::append_range(view.annotations, module_.globals[root.global].annotations);
    if (root.isWritable && sharers[bindingOf(root)] > 1) addDecoration(view, {Decoration::Aliased});
    if (root.isWritable && isCoherent) addDecoration(view, {Decoration::Coherent});
  }
}

} // namespace burin::spirv::shader
