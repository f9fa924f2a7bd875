// The intrinsics that clang's HLSL front end calls. Each is a row, whose form rewrites the call.
#include "passes/legalizer.h"
#include "spirv/shader/bindings.h"
#include "spirv/shader/passes.h"

#include <numbers>

namespace burin::spirv::shader {
namespace {

/// A call that is being rewritten.
struct Call {
  Context& context;
  Bindings& bindings;
  Builder& b;
  Value old; // the call itself
  Type type; // of its result
  Flags flags;
  legal::Pieces in; // its arguments
  Word detail;      // of the row

  Value word(Word number) const { return b.constant(kI32, number); }
  Value refuse(std::string cause, std::string mend = {}) const {
    context.refuse(b.function, old, std::move(cause), std::move(mend));
    return type.isVoid() ? Builder::kErased : b.undef(type);
  }
  bool areConstant(unsigned first, unsigned end) const {
    return std::all_of(in.begin() + first, in.begin() + end, [&](Value each) { return b.function.isConst(each); });
  }
  /// Of an argument that is a constant.
  Word number(unsigned index) const { return b.function[in[index]].imm; }
};

using Form = Value(const Call&);

// Ids.

/// The lane that the argument names; `otherwise` for a dimension past the third.
Value chooseDimension(const Call& call, Value vector, uint64_t otherwise) {
  constexpr unsigned kDimensions = 3;
  Builder& b = call.b;
  const Value isInside = b.withConstant(Op::Ult, call.in[0], kDimensions);
  const Value lane = b.make(Op::ExtractAt, kI32, {vector, call.in[0]});
  if (b.function.isConst(isInside, 1)) return b.resize(lane, call.type);
  return b.resize(b.select(isInside, lane, call.word(otherwise)), call.type);
}

Value builtIn(const Call& call) {
  const Value value = readBuiltIn(call.b, call.detail);
  const bool isSize = call.detail == BuiltIn::NumWorkgroups || call.detail == BuiltIn::WorkgroupSize;
  return call.b.type(value).isVector() ? chooseDimension(call, value, isSize ? 1 : 0) : call.b.resize(value, call.type);
}

Value globalSize(const Call& call) {
  const Value groups = readBuiltIn(call.b, BuiltIn::NumWorkgroups);
  return chooseDimension(call, call.b.binary(Op::Mul, groups, readBuiltIn(call.b, BuiltIn::WorkgroupSize)), 1);
}

Value zero(const Call& call) { return call.b.constant(call.type, 0); }
Value nothing(const Call& /*call*/) { return Builder::kErased; }
Value firstArgument(const Call& call) { return call.b.cast(Op::SpaceCast, call.in[0], call.type); }
Value pixelsOnly(const Call& call) { return call.refuse("derivatives and discard are only for pixel shaders"); }

Value specConstant(const Call& call) {
  if (call.in.size() != 2 || !call.areConstant(0, 2) || call.type.isVector() || call.b.type(call.in[1]) != call.type)
    return call.refuse("a specialisation constant is a scalar, with a constant id and a constant default");
  return call.b.make(Op::SpvPure, call.type, call.in, 0, Opcode::SpecConstant);
}

// Arithmetic.

/// The legaliser cannot split what it does not know, so a vector that is too long goes lane by lane here.
template <Form form>
Value lanewise(const Call& call) {
  if (call.type.lanes() <= kMaxLanes) return form(call);
  legal::Pieces results;
  Call part = call;
  part.type = call.type.element();
  for (unsigned lane = 0; lane < call.type.lanes(); ++lane) {
    for (size_t index = 0; index < call.in.size(); ++index) part.in[index] = call.b.extract(call.in[index], lane);
    results.push_back(form(part));
  }
  return call.b.construct(call.type, results);
}

Value library(const Call& call) { return glsl(call.b, call.detail, call.type, call.in); }
Value instruction(const Call& call) { return call.b.make(Op::SpvPure, call.type, call.in, 0, call.detail); }

Value saturate(const Call& call) {
  const Value low = call.b.floatConstant(call.type, 0), high = call.b.floatConstant(call.type, 1);
  return glsl(call.b, Glsl::NClamp, call.type, {call.in[0], low, high});
}

// GLSL's conversions between degrees and radians take no doubles.
Value angle(const Call& call) {
  if (call.type.width() <= 32) return library(call);
  const double factor = call.detail == Glsl::Degrees ? 180 / std::numbers::pi : std::numbers::pi / 180;
  return call.b.binary(Op::FMul, call.in[0], call.b.floatConstant(call.type, factor), call.flags);
}

Value sign(const Call& call) {
  const Type type = call.b.type(call.in[0]);
  if (type.isFloat()) return call.b.cast(Op::FpToSi, glsl(call.b, Glsl::FSign, type, call.in), call.type);
  return call.b.resize(glsl(call.b, Glsl::SSign, type, call.in), call.type, Op::SExt);
}

/// The place of a bit, counted from the lowest; -1 if there is none.
Value findBit(const Call& call) {
  Builder& b = call.b;
  Value x = call.in[0];
  const unsigned width = b.type(x).width();
  if (width <= 32)
    return glsl(b, call.detail, call.type,
                {b.resize(x, call.type, call.detail == Glsl::FindSMsb ? Op::SExt : Op::ZExt)});
  if (call.detail == Glsl::FindILsb)
    return b.select(b.withConstant(Op::Eq, x, 0), b.constant(call.type, ~0U),
                    b.resize(b.unary(Op::Cttz, x), call.type));
  // In a negative number it is the highest zero that is sought.
  if (call.detail == Glsl::FindSMsb) x = b.binary(Op::Xor, x, b.withConstant(Op::AShr, x, width - 1));
  return b.binary(Op::Sub, b.constant(call.type, width - 1), b.resize(b.unary(Op::Ctlz, x), call.type));
}

Value anyOrAll(const Call& call) {
  Builder& b = call.b;
  const Type type = b.type(call.in[0]);
  if (!type.isInt() && !type.isFloat()) return call.refuse("any and all take numbers");
  const Value truths = type.isBool() ? call.in[0] : b.withConstant(type.isFloat() ? Op::FUne : Op::Ne, call.in[0], 0);
  if (!type.isVector()) return truths;
  if (type.lanes() <= kMaxLanes) return b.make(Op::SpvPure, kI1, {truths}, 0, call.detail);
  return b.make(call.detail == Opcode::Any ? Op::ReduceOr : Op::ReduceAnd, kI1, {truths});
}

Value floatDot(const Call& call, Value x, Value y) {
  Builder& b = call.b;
  const Type type = b.type(x);
  if (type.isVector() && type.lanes() <= kMaxLanes) return b.make(Op::SpvDot, type.element(), {x, y}, call.flags);
  const Value products = b.binary(Op::FMul, x, y, call.flags);
  if (!type.isVector()) return products;
  // The sum starts from -0, which changes no number that is added to it.
  return b.make(Op::ReduceFAdd, type.element(), {b.floatConstant(type.element(), -0.0), products}, call.flags);
}

Value dot(const Call& call) {
  if (call.type.isFloat()) return floatDot(call, call.in[0], call.in[1]);
  const Value products = call.b.binary(Op::Mul, call.in[0], call.in[1]);
  return call.b.type(products).isVector() ? call.b.make(Op::ReduceAdd, call.type, {products}) : products;
}

/// The sum so far, then two words of four bytes. The detail is the Op that extends a byte.
Value packedDot(const Call& call) {
  Builder& b = call.b;
  const Op shift = static_cast<Op>(call.detail) == Op::SExt ? Op::AShr : Op::LShr;
  Value sum = call.in[0];
  constexpr unsigned kBelowTopByte = 24;
  for (unsigned above = 0; above <= kBelowTopByte; above += 8) { // each byte goes to the top, and comes down extended
    const auto byte = [&](Value word) {
      return b.withConstant(shift, b.withConstant(Op::Shl, word, above), kBelowTopByte);
    };
    const Value left = byte(call.in[1]);
    sum = b.binary(Op::Add, sum, b.binary(Op::Mul, left, byte(call.in[2])));
  }
  return sum;
}

/// The detail is an Op.
Value geometry(const Call& call) {
  Builder& b = call.b;
  const auto op = static_cast<Op>(call.detail);
  const Type type = b.type(call.in[0]);
  if (type.lanes() <= kMaxLanes) return b.make(op, call.type, call.in, call.flags);
  const Value vector = op == Op::SpvDistance ? b.binary(Op::FSub, call.in[0], call.in[1], call.flags) : call.in[0];
  const Value length = b.unary(Op::Sqrt, floatDot(call, vector, vector), call.flags);
  if (op != Op::SpvNormalize) return length;
  return b.binary(Op::FDiv, vector, b.construct(type, legal::Pieces(type.lanes(), length)), call.flags);
}

Value cross(const Call& call) {
  return call.type.lanes() == 3 ? library(call) : call.refuse("a cross product takes vectors of three");
}

Value unpackHalves(const Call& call) {
  return call.type == kF32.withLanes(2) ? library(call) : call.refuse("two halves are unpacked to two floats");
}

Value refract(const Call& call) {
  const Type given = call.b.type(call.in[2]), ratio = call.type.element();
  if (given.isVector()) return call.refuse("a ratio of refraction is a scalar");
  const Value eta = call.b.cast(given.width() < ratio.width() ? Op::FpExt : Op::FpTrunc, call.in[2], ratio);
  return glsl(call.b, Glsl::Refract, call.type, {call.in[0], call.in[1], eta});
}

// Matrices are vectors that hold one column after another.

Value transpose(const Call& call) {
  const unsigned rows = call.number(1), columns = call.number(2);
  legal::Pieces lanes;
  for (unsigned row = 0; row < rows; ++row)
    for (unsigned column = 0; column < columns; ++column)
      lanes.push_back(call.b.extract(call.in[0], column * rows + row));
  return call.b.construct(call.type, lanes);
}

Value multiply(const Call& call) {
  Builder& b = call.b;
  const unsigned rows = call.number(2), inner = call.number(3), columns = call.number(4);
  const bool isFloat = call.type.isFloat();
  legal::Pieces lanes(size_t{rows} * columns, kNoValue);
  for (unsigned lane = 0; lane < lanes.size(); ++lane) {
    for (unsigned k = 0; k < inner; ++k) {
      const unsigned row = lane % rows, column = lane / rows;
      const Value left = b.extract(call.in[0], k * rows + row);
      const Value right = b.extract(call.in[1], column * inner + k);
      const Value product = b.binary(isFloat ? Op::FMul : Op::Mul, left, right, call.flags);
      lanes[lane] = k ? b.binary(isFloat ? Op::FAdd : Op::Add, lanes[lane], product, call.flags) : product;
    }
  }
  return b.construct(call.type, lanes);
}

// Waves and barriers.

Value onWave(const Call& call, Word opcode, Type type, Values operands) {
  legal::Pieces all{call.word(spv::Scope::Subgroup)};
  all.append(operands.begin(), operands.end());
  return call.b.make(Op::SpvEffect, type, all, 0, opcode);
}

Value wave(const Call& call) {
  if (!call.type.isInt() && !call.type.isFloat()) return call.refuse("a wave operation takes numbers");
  return onWave(call, call.detail, call.type, call.in);
}

Value waveCount(const Call& call) {
  const Value ballot = onWave(call, Opcode::GroupNonUniformBallot, kI32.withLanes(4), call.in);
  return onWave(call, Opcode::GroupNonUniformBallotBitCount, kI32, {call.word(spv::GroupOperation::Reduce), ballot});
}

/// The detail is the opcode for integers.
template <Word kForFloats>
Value waveReduce(const Call& call) {
  if (call.type.isBool() || (!call.type.isInt() && !call.type.isFloat()))
    return call.refuse("a reduction over a wave takes numbers");
  return onWave(call, call.type.isFloat() ? kForFloats : call.detail, call.type,
                {call.word(spv::GroupOperation::Reduce), call.in[0]});
}

Value barrier(const Call& call) {
  const Value group = call.word(spv::Scope::Workgroup);
  const Value semantics = call.word(spv::MemorySemantics::AcquireRelease | spv::MemorySemantics::WorkgroupMemory);
  call.b.make(Op::SpvEffect, kVoid, {group, group, semantics}, 0, Opcode::ControlBarrier);
  return Builder::kErased;
}

// Resources.

/// The string constant that the pointer names; empty if it names none.
std::string textAt(const Call& call, Value pointer) {
  const Module& module = call.context.module;
  const Inst& address = call.b.function[pointer];
  if (address.op != Op::GlobalAddress) return {};
  const Inst& text = module.initializers[module.globals[address.imm].initializer];
  return text.op == Op::Data ? module.blobs[text.imm].substr(0, module.blobs[text.imm].find('\0')) : "";
}

constexpr const char* kRunTimeBinding = "a resource's set, binding and array length must be constants";

/// The details of `handle` and `counterHandle`.
constexpr Word kExplicitBinding = 0, kImplicitBinding = 1;

/// The first two arguments are the set and the binding or, for an implicit binding, its place in the order and the set.
Value handle(const Call& call) {
  constexpr unsigned kLength = 2, kIndex = 3, kName = 4; // the others: of an array of resources, in it, and its name
  constexpr Word kUnbounded = ~0U;
  if (!call.areConstant(0, kIndex)) return call.refuse(kRunTimeBinding);
  if (std::string fault = call.bindings.faultOf(call.type); !fault.empty()) return call.refuse(std::move(fault));
  const Binding binding = call.detail == kImplicitBinding
                              ? Binding{.isImplicit = true, .number = call.number(0), .set = call.number(1)}
                              : Binding{.isImplicit = false, .number = call.number(1), .set = call.number(0)};
  const Word count = call.number(kLength);
  const Type type =
      count == 1 ? call.type : call.context.module.types.arrayOf(call.type, count == kUnbounded ? 0 : count);
  const GlobalId id = call.bindings.resource(binding, type, textAt(call, call.in[kName]));
  return call.b.make(Op::SpvResource, call.type, {count == 1 ? call.word(0) : call.in[kIndex]}, 0, id);
}

/// A buffer's counter is a buffer of its own; those of an array of buffers are an array as long.
Value counterHandle(const Call& call) {
  const Inst owner = call.b.function[call.in[0]];
  if (!call.areConstant(1, 3) || owner.op != Op::SpvResource) return call.refuse(kRunTimeBinding);
  if (std::string fault = call.bindings.faultOf(call.type); !fault.empty()) return call.refuse(std::move(fault));
  Module& module = call.context.module;
  const Type owners = module.globals[owner.imm].type;
  const Type type = owners.isAggregate() ? module.types.arrayOf(call.type, module.types[owners].count) : call.type;
  const Binding binding{.isImplicit = call.detail == kImplicitBinding, .number = call.number(1), .set = call.number(2)};
  const GlobalId id = call.bindings.resource(binding, type, module.globals[owner.imm].name + ".counter");
  return call.b.make(Op::SpvResource, call.type, {owner.in[0]}, 0, id);
}

Value startOf(const Call& call) { return call.b.make(Op::SpvHandle, Type::pointer(kStorageSpace), {call.in[0]}); }

/// To an element, a texel or a member.
Value pointerInto(const Call& call) {
  Builder& b = call.b;
  const Type resource = b.type(call.in[0]);
  if (!isImage(b.types, resource) && !isBuffer(b.types, resource)) {
    call.refuse(call.bindings.faultOf(resource));
    return b.undef(Type::pointer(kStorageSpace));
  }
  const Value start = startOf(call);
  const Type contents = b.types[resource].members[0];
  if (isImage(b.types, resource) || contents.kind() == TypeKind::Array) {
    const Type element = contents.isAggregate() ? b.types.memberType(contents, 0) : texelOf(b.types, resource);
    return b.make(Op::Gep, b.type(start), {start, call.in[1]}, 0, element.raw());
  }
  const std::vector<uint64_t> offsets = memberOffsets(b.types, contents);
  if (call.areConstant(1, 2) && call.number(1) < offsets.size()) return b.offsetBy(start, offsets[call.number(1)]);
  call.refuse("a buffer that holds no array must be indexed by the constant place of a member");
  return start;
}

Value pointer(const Call& call) { return call.b.cast(Op::SpaceCast, pointerInto(call), call.type); }
Value loadTexel(const Call& call) { return call.b.load(call.type, pointerInto(call), Access{}); }

Value storeTexel(const Call& call) {
  call.b.store(pointerInto(call), call.in[2], Access{});
  return Builder::kErased;
}

/// Going up gives the value before, and going down the value after.
Value updateCounter(const Call& call) {
  Builder& b = call.b;
  if (!isBuffer(b.types, b.type(call.in[0]))) return call.refuse("a counter is a buffer");
  const Value step = b.resize(call.in[1], kI32, Op::SExt);
  const Access access{.alignLog2 = log2OfAlignment(kWordBytes),
                      .ordering = Ordering::Relaxed,
                      .rmw = RmwOp::Add,
                      .scope = Scope::Device};
  const Value before = b.make(Op::AtomicRmw, kI32, {startOf(call), step}, 0, access.imm());
  return b.binary(Op::Add, before, b.withConstant(Op::SMin, step, 0));
}

Value dimensions(const Call& call) {
  std::string fault = call.bindings.faultOf(call.b.type(call.in[0]));
  return fault.empty() ? instruction(call) : call.refuse(std::move(fault));
}

Value nonUniform(const Call& call) {
  call.bindings.hasNonUniformIndices = true;
  return call.in[0];
}

struct Row {
  std::string_view name; // without "llvm." and the suffixes for types
  Form* form;
  Word detail = 0;
};

constexpr Word detailOf(Op op) { return static_cast<Word>(op); }

constexpr Row kRows[] = {
    {"spv.thread.id", builtIn, BuiltIn::GlobalInvocationId},
    {"spv.thread.id.in.group", builtIn, BuiltIn::LocalInvocationId},
    {"spv.flattened.thread.id.in.group", builtIn, BuiltIn::LocalInvocationIndex},
    {"spv.group.id", builtIn, BuiltIn::WorkgroupId},
    {"spv.workgroup.size", builtIn, BuiltIn::WorkgroupSize},
    {"spv.num.workgroups", builtIn, BuiltIn::NumWorkgroups},
    {"spv.global.size", globalSize},
    {"spv.global.offset", zero},
    {"spv.subgroup.size", builtIn, BuiltIn::SubgroupSize},
    {"spv.subgroup.max.size", builtIn, BuiltIn::SubgroupSize},
    {"spv.wave.get.lane.count", builtIn, BuiltIn::SubgroupSize},
    {"spv.num.subgroups", builtIn, BuiltIn::NumSubgroups},
    {"spv.subgroup.id", builtIn, BuiltIn::SubgroupId},
    {"spv.subgroup.local.invocation.id", builtIn, BuiltIn::SubgroupLocalInvocationId},
    {"spv.spec.constant", specConstant},

    {"spv.assume", nothing},
    {"spv.lifetime.start", nothing},
    {"spv.lifetime.end", nothing},
    {"spv.expect", firstArgument},
    {"spv.discard", pixelsOnly},
    {"spv.ddx", pixelsOnly},
    {"spv.ddy", pixelsOnly},
    {"spv.ddx.coarse", pixelsOnly},
    {"spv.ddx.fine", pixelsOnly},
    {"spv.ddy.coarse", pixelsOnly},
    {"spv.ddy.fine", pixelsOnly},
    {"spv.fwidth", pixelsOnly},

    {"spv.all", anyOrAll, Opcode::All},
    {"spv.any", anyOrAll, Opcode::Any},
    {"spv.isinf", lanewise<instruction>, Opcode::IsInf},
    {"spv.isnan", lanewise<instruction>, Opcode::IsNan},
    {"spv.frac", lanewise<library>, Glsl::Fract},
    {"spv.lerp", lanewise<library>, Glsl::FMix},
    {"spv.rsqrt", lanewise<library>, Glsl::InverseSqrt},
    {"spv.step", lanewise<library>, Glsl::Step},
    {"spv.smoothstep", lanewise<library>, Glsl::SmoothStep},
    {"spv.uclamp", lanewise<library>, Glsl::UClamp},
    {"spv.sclamp", lanewise<library>, Glsl::SClamp},
    {"spv.nclamp", lanewise<library>, Glsl::NClamp},
    {"spv.saturate", lanewise<saturate>},
    {"spv.degrees", lanewise<angle>, Glsl::Degrees},
    {"spv.radians", lanewise<angle>, Glsl::Radians},
    {"spv.sign", lanewise<sign>},
    {"spv.firstbituhigh", lanewise<findBit>, Glsl::FindUMsb},
    {"spv.firstbitshigh", lanewise<findBit>, Glsl::FindSMsb},
    {"spv.firstbitlow", lanewise<findBit>, Glsl::FindILsb},
    {"spv.unpackhalf2x16", unpackHalves, Glsl::UnpackHalf2x16},
    {"spv.fdot", dot},
    {"spv.sdot", dot},
    {"spv.udot", dot},
    {"spv.dot4add.i8packed", packedDot, detailOf(Op::SExt)},
    {"spv.dot4add.u8packed", packedDot, detailOf(Op::ZExt)},
    {"spv.length", geometry, detailOf(Op::SpvLength)},
    {"spv.distance", geometry, detailOf(Op::SpvDistance)},
    {"spv.normalize", geometry, detailOf(Op::SpvNormalize)},
    {"spv.cross", cross, Glsl::Cross},
    {"spv.reflect", library, Glsl::Reflect},
    {"spv.refract", refract},
    {"spv.faceforward", library, Glsl::FaceForward},
    {"matrix.transpose", transpose},
    {"matrix.multiply", multiply},

    {"spv.group.memory.barrier.with.group.sync", barrier},
    {"spv.wave.is.first.lane", wave, Opcode::GroupNonUniformElect},
    {"spv.wave.all", wave, Opcode::GroupNonUniformAll},
    {"spv.wave.any", wave, Opcode::GroupNonUniformAny},
    {"spv.wave.ballot", wave, Opcode::GroupNonUniformBallot},
    {"spv.wave.readlane", lanewise<wave>, Opcode::GroupNonUniformShuffle},
    {"spv.wave.active.countbits", waveCount},
    {"spv.wave.reduce.sum", lanewise<waveReduce<Opcode::GroupNonUniformFAdd>>, Opcode::GroupNonUniformIAdd},
    {"spv.wave.reduce.max", lanewise<waveReduce<Opcode::GroupNonUniformFMax>>, Opcode::GroupNonUniformSMax},
    {"spv.wave.reduce.umax", lanewise<waveReduce<Opcode::GroupNonUniformFMax>>, Opcode::GroupNonUniformUMax},
    {"spv.wave.reduce.min", lanewise<waveReduce<Opcode::GroupNonUniformFMin>>, Opcode::GroupNonUniformSMin},
    {"spv.wave.reduce.umin", lanewise<waveReduce<Opcode::GroupNonUniformFMin>>, Opcode::GroupNonUniformUMin},

    {"spv.resource.handlefrombinding", handle, kExplicitBinding},
    {"spv.resource.handlefromimplicitbinding", handle, kImplicitBinding},
    {"spv.resource.counterhandlefrombinding", counterHandle, kExplicitBinding},
    {"spv.resource.counterhandlefromimplicitbinding", counterHandle, kImplicitBinding},
    {"spv.resource.nonuniformindex", nonUniform},
    {"spv.resource.getpointer", pointer},
    {"spv.resource.load.typedbuffer", loadTexel},
    {"spv.resource.store.typedbuffer", storeTexel},
    {"spv.resource.updatecounter", updateCounter},
    {"spv.resource.getdimensions.x", dimensions, Opcode::ArrayLength},
    {"spv.pushconstant.getpointer", firstArgument},
};

/// Null if there is none.
const Row* rowFor(const Function& function) {
  constexpr size_t kPrefixSize = std::string_view("llvm.").size();
  const std::string_view name = function.attributes.intrinsic;
  if (!name.starts_with("llvm.")) return nullptr;
  const Row* row = std::ranges::find(kRows, name.substr(kPrefixSize), &Row::name);
  return row == std::end(kRows) ? nullptr : row;
}

/// Clang ties a constant buffer to its members by storing its handle in a global.
Value noteBlockHandle(Builder& b, Bindings& bindings, const Inst& store) {
  const Inst &address = b.function[store.in[0]], &stored = b.function[store.in[1]];
  if (address.op != Op::GlobalAddress || stored.op != Op::SpvResource) return kNoValue;
  if (b.module.globals[address.imm].type != stored.type || b.module.globals[address.imm].space == kSharedSpace)
    return kNoValue;
  bindings.holdBlock(address.imm, stored.imm);
  return Builder::kErased;
}

} // namespace

void lowerIntrinsics(Context& context) {
  Module& module = context.module;
  Bindings bindings(module);
  std::vector<const Row*> rows;
  rows.reserve(module.functions.size());
  for (const Function& function : module.functions) rows.push_back(rowFor(function));
  for (Function& function : module.functions) {
    if (function.isDeclaration()) continue;
    rewrite(module, function, nullptr, [&](Builder& b, Value old, const Inst& inst) {
      if (inst.op == Op::Store) return noteBlockHandle(b, bindings, inst);
      if (inst.op != Op::Call || legal::isMaskedAccess(module.functions[inst.imm])) return kNoValue;
      const Row* row = rows[inst.imm];
      const Values in = function.operands(inst);
      const Call call{context, bindings, b, old, inst.type, inst.flags, {in.begin(), in.end()}, row ? row->detail : 0};
      if (row) return row->form(call);
      return call.refuse("the intrinsic " + module.functions[inst.imm].name + " is not supported in shaders");
    });
  }
  bindings.finish();
}

} // namespace burin::spirv::shader
