// Logical addressing. A pointer becomes three integers: a tag for its root, a resource's place in its array, and the
// steps of its offset. Most of them are constants or unused, and go. An access with several possible roots branches on
// the tag, so no variable pointers are needed.
#include "passes/rule_sets.h"
#include "spirv/shader/accesses.h"
#include "spirv/shader/passes.h"

namespace burin::spirv::shader {
namespace {

/// In memory and in an integer, a pointer is its offset, then its tag with the resource's place above that.
constexpr unsigned kTagBits = 12;

/// Tags count from 1, since 0 is that of null.
constexpr uint64_t tagOfRoot(RootId root) { return uint64_t{root} + 1; }

enum Part : uint8_t { kTag, kDescriptor, kSteps, kParts };
using Parts = std::array<Value, kParts>;

bool isAccess(const Inst& inst) {
  return inst.op == Op::Load || inst.op == Op::Store || inst.op == Op::AtomicRmw || inst.op == Op::CmpXchg;
}
bool asksLength(const Inst& inst) { return inst.op == Op::SpvPure && inst.imm == Opcode::ArrayLength; }

/// A variable that is no resource has only one declaration. It keeps its shape only if every access fits that, and its
/// cells must be as wide as its atomic operations.
void settleShapes(const TypeTable& types, Roots& roots, const Places& places, const Function& function) {
  for (const Block& block : function.blocks) {
    for (const Value value : block.insts) {
      const Inst& inst = function[value];
      if (!isAccess(inst)) continue;
      const Type contents = contentsOf(function, inst);
      for (const RootId id : places[inst.in[0]].roots) {
        Root& root = roots[id];
        if (!root.handle.isVoid()) continue;
        if (!fitsShape(types, root, places[inst.in[0]], inst, contents)) root.shape = kVoid;
        if (root.space == kSharedSpace && inst.access().ordering != Ordering::None)
          root.cellBytes = std::max<unsigned>(root.cellBytes, types.storeSize(contents));
      }
    }
  }
}

class AddressRewriter {
public:
  AddressRewriter(Context& context, Roots& roots, Views& views, const Places& places, Function& function)
      : context_(context), roots_(roots), views_(views), places_(places), function_(function) {}

  void run() {
    for (BlockId block = 0; block < function_.blocks.size(); ++block) splitPhis(block);
    rewrite(context_.module, function_, simplifyRules, [&](Builder& b, Value old, const Inst& inst) {
      b_ = &b;
      return visit(old, inst);
    });
  }

private:
  /// The sweep meets a phi before some of its operands. So each predecessor is given a stand-in for each part, an
  /// Extract whose immediate names the phi and the part, and the old phi becomes a Construct of the new ones.
  void splitPhis(BlockId block) {
    const auto isPointer = [&](Value phi) { return isAddress(function_.type(phi)); };
    if (std::ranges::none_of(function_.phis(block), isPointer)) return;
    const auto old = llvm::to_vector(function_.phis(block));
    std::vector<Value> phis, constructs;
    for (const Value phi : old) {
      (isPointer(phi) ? constructs : phis).push_back(phi);
      if (!isPointer(phi)) continue;
      Parts parts{};
      for (unsigned part = 0; part < kParts; ++part) {
        llvm::SmallVector<Value, 4> inputs;
        for (const BlockId pred : function_.blocks[block].preds) {
          const Value input = function_.operand(phi, inputs.size());
          inputs.push_back(function_.add(Op::Extract, kI32, {input}, 0, uint64_t{phi} * kParts + part));
          std::vector<Value>& insts = function_.blocks[pred].insts;
          insts.insert(insts.end() - 1, inputs.back());
        }
        phis.push_back(parts[part] = function_.add(Op::Phi, kI32, inputs));
      }
      function_[phi].op = Op::Construct;
      function_.setOperands(phi, parts);
    }
    std::vector<Value>& insts = function_.blocks[block].insts;
    llvm::append_range(phis, constructs);
    phis.insert(phis.end(), insts.begin() + old.size(), insts.end());
    insts = std::move(phis);
  }

  Value word(uint64_t number) { return b_->constant(kI32, number); }

  Value evaluate(const Sum& sum) {
    Value total = kNoValue;
    for (const Term& term : sum.terms) {
      Value index = isAddress(function_.type(term.value)) ? parts_[term.value][kSteps] : b_->resolve(term.value);
      index = b_->resize(b_->withConstant(Op::AShr, index, term.shift), kI32, Op::SExt);
      index = b_->withConstant(Op::Mul, index, term.stride);
      total = total ? b_->binary(Op::Add, total, index) : index;
    }
    return total ? b_->withConstant(Op::Add, total, sum.constant) : word(sum.constant);
  }

  Value tagOf(const Place& place) {
    return place.source ? parts_[place.source][kTag] : word(place.roots.empty() ? 0 : tagOfRoot(place.roots[0]));
  }
  Value descriptorOf(const Place& place) { return place.source ? parts_[place.source][kDescriptor] : word(0); }

  /// The steps of `counter` that an offset amounts to.
  Value stepsOf(const Sum& offset, Value counter) {
    const Sum& counted = places_[counter].offset;
    return counted.terms.empty() ? word(0) : evaluate(offset.plus(-counted.constant).over(counted.terms[0].stride));
  }

  /// What `input` gives to the phi or the select `merge`.
  Value partOf(Value input, Value merge, unsigned part) {
    if (function_.op(input) == Op::Undef) return word(0);
    const Place& place = places_[input];
    return part == kTag ? tagOf(place) : part == kDescriptor ? descriptorOf(place) : stepsOf(place.offset, merge);
  }

  /// The second word of a pointer in memory: see kTagBits.
  Value highWord(const Place& place) {
    if (!place.roots.empty() && tagOfRoot(place.roots.back()) >= 1U << kTagBits)
      context_.refuse(function_, kNoValue, "addresses are compared or stored among more than 4094 variables");
    return b_->binary(Op::Or, b_->withConstant(Op::Shl, descriptorOf(place), kTagBits), tagOf(place));
  }

  /// Gives `pointer` the parts that two such words hold. The pointer itself is then gone.
  Value decode(Value pointer, Value low, Value high) {
    parts_[pointer] = {b_->withConstant(Op::And, high, lowMask(kTagBits)), b_->withConstant(Op::LShr, high, kTagBits),
                       low};
    return Builder::kErased;
  }

  /// An offset counts as signed, so that a pointer just before its root comes before it.
  Value toInteger(const Place& place, Type type) {
    const Value low = b_->resize(evaluate(place.offset), type, Op::SExt);
    if (type.width() <= 32) return low;
    return b_->binary(Op::Add, b_->withConstant(Op::Shl, b_->resize(highWord(place), type), 32), low);
  }

  Value fromInteger(Value pointer, Value bits) {
    const Value low = b_->resize(bits, kI32);
    // The offset was added with its sign, so a negative one has borrowed from the high word.
    const Value above = b_->binary(Op::Sub, bits, b_->resize(low, b_->type(bits), Op::SExt));
    return decode(pointer, low, b_->resize(b_->withConstant(Op::LShr, above, 32), kI32));
  }

  /// By the roots where those differ, and otherwise by the offsets, as signed.
  Value compare(Op op, const Place& left, const Place& right) {
    const Value leftHigh = highWord(left), rightHigh = highWord(right);
    const Value leftLow = evaluate(left.offset), rightLow = evaluate(right.offset);
    const Op signedOp = op == Op::Ult ? Op::Slt : op == Op::Ule ? Op::Sle : op;
    const Value within = b_->binary(signedOp, leftLow, rightLow);
    if (leftHigh == rightHigh) return within;
    const Value between = b_->binary(op, leftHigh, rightHigh);
    return b_->select(b_->binary(Op::Eq, leftHigh, rightHigh), within, between);
  }

  Value definePointer(Value old, const Inst& inst) {
    const Place& place = places_[old];
    Parts parts{};
    switch (inst.op) {
    case Op::Alloca: return kNoValue;
    case Op::Construct: std::copy_n(inst.in, kParts, parts.begin()); break; // a phi: see splitPhis
    case Op::SpvResource: parts = {word(tagOfRoot(place.roots[0])), inst.in[0], word(0)}; break;
    case Op::Select:
      for (unsigned part = 0; part < kParts; ++part) {
        const Value ifTrue = partOf(inst.in[1], old, part);
        parts[part] = b_->select(inst.in[0], ifTrue, partOf(inst.in[2], old, part));
      }
      break;
    case Op::Gep: // only one whose sum was too long counts steps of its own
      if (place.offset.terms.empty() || place.offset.terms[0].value != old) return Builder::kErased;
      parts[kSteps] = stepsOf(places_.sumOf(old), old);
      break;
    case Op::IntToPtr: return place.source == old ? fromInteger(old, inst.in[0]) : Builder::kErased;
    default: return Builder::kErased;
    }
    parts_[old] = parts;
    return Builder::kErased;
  }

  Value visit(Value old, const Inst& inst) {
    if (isAccess(inst) || asksLength(inst)) return access(old, inst);
    if (isAddress(inst.type)) return definePointer(old, inst);
    if (inst.count == 0 || !isAddress(function_.type(function_.operands(inst)[0]))) return kNoValue;
    if (inst.op == Op::Extract) return partOf(inst.in[0], inst.imm / kParts, inst.imm % kParts); // see splitPhis
    if (inst.op == Op::PtrToInt) return toInteger(places_[inst.in[0]], inst.type);
    if (is(inst.op, trait::Compare)) return compare(inst.op, places_[inst.in[0]], places_[inst.in[1]]);
    return refuse(old, inst, "'" + std::string(info(inst.op).text) + "' cannot take a pointer or a handle in a shader");
  }

  Value refuse(Value old, const Inst& inst, std::string cause) {
    context_.refuse(function_, old, std::move(cause));
    return nothing(old, inst);
  }

  /// Replaces an instruction by no work at all.
  Value nothing(Value old, const Inst& inst) {
    if (isAddress(inst.type)) return decode(old, word(0), word(0));
    return inst.type.isVoid() ? Builder::kErased : b_->undef(inst.type);
  }

  Value accessRoot(Value old, const Inst& inst, RootId id, const Place& place) {
    const Value descriptor = descriptorOf(place);
    // Where pointers have met, the invocations may hold different resources.
    if (views_.isArrayed(id) && function_.op(place.source) != Op::SpvResource && !function_.isConst(descriptor))
      views_.markNonUniform(id);
    const auto evaluated = [&](const Sum& sum) { return evaluate(sum); };
    Accessor accessor(*b_, views_, id, roots_[id], descriptor, place, evaluated);
    const Type contents = contentsOf(function_, inst);
    const char* fault = nullptr;
    if (asksLength(inst)) {
      if (const Value length = accessor.length()) return length;
      fault = "only an image, or a storage buffer that holds an array, has a length";
    } else if (roots_[id].space == kImageSpace) {
      fault = accessor.imageFault(inst, contents);
    }
    if (!fault) return accessor.perform(inst, contents);
    context_.refuse(function_, old, fault);
    return inst.type.isVoid() ? kNoValue : b_->undef(contents);
  }

  Value access(Value old, Inst inst) {
    const Place& place = places_[inst.in[0]];
    const bool writes = is(inst.op, trait::Writes);
    const Type moved = function_.accessedType(inst);
    if (isPadding(b_->types, moved)) return nothing(old, inst);
    const bool movesAddress = isAddress(moved);
    if (movesAddress && inst.access().ordering != Ordering::None)
      return refuse(old, inst, "a shader has no atomic operations on pointers");
    if (place.roots.empty()) return nothing(old, inst); // through null or poison: it is never reached
    auto roots = place.roots;
    llvm::erase_if(roots, [&](RootId root) { return writes && !roots_[root].isWritable; });
    if (roots.empty()) return refuse(old, inst, "a write to a constant, or to a resource that is read-only");
    if (movesAddress && writes) {
      const Place& stored = places_[inst.in[1]];
      const Value low = evaluate(stored.offset);
      inst.in[1] = b_->construct(kTwoWords, {low, highWord(stored)});
    }
    const Value result = dispatch(old, inst, roots, place);
    if (!movesAddress || writes) return result ? result : Builder::kErased;
    const Value low = b_->extract(result, 0);
    return decode(old, low, b_->extract(result, 1));
  }

  /// A binary search on the tag, with the access at each leaf.
  Value dispatch(Value old, const Inst& inst, std::span<const RootId> roots, const Place& place) {
    if (roots.size() == 1) return accessRoot(old, inst, roots[0], place);
    const std::span<const RootId> lower = roots.first(roots.size() / 2), upper = roots.subspan(lower.size());
    const BlockId ifLower = b_->addBlock(), ifUpper = b_->addBlock(), after = b_->addBlock();
    b_->branch(b_->withConstant(Op::Ule, tagOf(place), tagOfRoot(lower.back())), ifLower, ifUpper);
    llvm::SmallVector<Value, 2> results;
    for (const auto& [block, half] : {std::pair(ifLower, lower), std::pair(ifUpper, upper)}) {
      b_->setBlock(block);
      results.push_back(dispatch(old, inst, half, place));
      b_->branch(after);
    }
    b_->setBlock(after);
    return results[0] ? b_->phi(b_->type(results[0]), results) : kNoValue;
  }

  Context& context_;
  Roots& roots_;
  Views& views_;
  const Places& places_;
  Function& function_;
  Builder* b_ = nullptr;
  llvm::DenseMap<Value, Parts> parts_;
};

/// Whether the shader orders its accesses to buffers.
bool publishesWrites(const Inst& inst) {
  return is(inst.op, trait::Accesses) && (inst.access().isVolatile || inst.access().ordering > Ordering::Relaxed);
}

} // namespace

void lowerAddresses(Context& context) {
  Roots roots(context);
  std::vector<std::pair<Function*, Places>> entries;
  bool isCoherent = false;
  for (Function& function : context.module.functions) {
    if (function.isDeclaration()) continue;
    entries.emplace_back(&function, Places(context, roots, function));
    if (context.diagnostics.failed()) continue;
    settleShapes(context.module.types, roots, entries.back().second, function);
    isCoherent |= function.anyInstruction(publishesWrites);
  }
  if (context.diagnostics.failed()) return;
  Views views(context.module, roots);
  for (const auto& [function, places] : entries) AddressRewriter(context, roots, views, places, *function).run();
  views.finish(isCoherent);
}

} // namespace burin::spirv::shader
