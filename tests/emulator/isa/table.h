// The table of instructions. A pure operation is one line: its C++ parameter types say how operands are read.
#pragma once

#include "machine/floats.h"
#include "machine/wave.h"

#include <limits>
#include <unordered_map>

namespace burin::emulator {

/// The name under which the table has what the chip's disassembler prints so.
std::string tableName(std::string_view printed, const Chip& chip);
/// Ends the names of instructions on the 8-bit floats that have no infinity.
constexpr const char* kFiniteSuffix = "_fnuz";

/// Null if the instruction is not modelled.
const Opcode* findOpcode(const std::string& name);

/// The values of one ALU instruction. A scalar instruction has one lane.
struct Lanes {
  using Row = std::array<u64, kMaxLanes>;
  u64 active;
  bool clamp;
  std::array<Row, 4> sources;
  Row results;
  u64 flags;
};

/// A result together with a carry, or another bit for a lane mask or SCC.
template <class T>
struct Flagged {
  T value;
  bool flag;
};

/// An integer result before it is cut to T: it wraps, or saturates under the clamp modifier.
template <class T>
struct Exact {
  i128 value;
};

namespace detail {

template <class T>
constexpr Type typeOf() {
  if (std::is_same_v<T, bool>) return Type::Flag;
  if (std::is_same_v<T, Half>) return Type::F16;
  if (std::is_same_v<T, Half2>) return Type::F16x2;
  if (std::is_same_v<T, Bfloat>) return Type::BF16;
  if (std::is_same_v<T, Bfloat2>) return Type::BF16x2;
  if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? Type::F32 : Type::F64;
  if (sizeof(T) == 8) return std::is_signed_v<T> ? Type::I64 : Type::U64;
  return sizeof(T) == 4 ? Type::B32 : Type::B16;
}

template <class T>
struct Result {
  static constexpr Signature kSignature{.result = typeOf<T>()};
  static void store(Lanes& lanes, unsigned lane, T value) { lanes.results[lane] = toBits(value); }
};

template <>
struct Result<bool> {
  static constexpr Signature kSignature{.flagResult = true};
  static void store(Lanes& lanes, unsigned lane, bool value) { lanes.flags |= u64{value} << lane; }
};

template <class T>
struct Result<Exact<T>> {
  static constexpr Signature kSignature{.result = typeOf<T>(), .saturates = true};
  static void store(Lanes& lanes, unsigned lane, Exact<T> exact) {
    i128 least = std::numeric_limits<T>::min(), most = std::numeric_limits<T>::max(), value = exact.value;
    lanes.results[lane] = toBits(T(!lanes.clamp ? value : value < least ? least : value > most ? most : value));
  }
};

template <class T>
struct Result<Flagged<T>> {
  static constexpr Signature kSignature{Result<T>::kSignature.result, true, Result<T>::kSignature.saturates};
  static void store(Lanes& lanes, unsigned lane, Flagged<T> flagged) {
    Result<T>::store(lanes, lane, flagged.value);
    Result<bool>::store(lanes, lane, flagged.flag);
  }
};

} // namespace detail

class Table {
public:
  using Execute = void (*)(Wave&, const Instruction&);

  void add(const std::string& name, Opcode opcode);
  void add(const std::string& name, Unit unit, unsigned destinations, Execute execute, u32 flags = 0,
           Flow flow = Flow::Next);

  /// A scalar or vector operation, by its name's first letter. A `bool` is a lane's bit of a mask, or SCC.
  template <class Lambda>
  void pure(const std::string& name, Lambda lambda, u32 flags = 0) {
    addFunction(name, +lambda, flags);
  }

  /// A 16-bit operation, and its form for both halves of a register.
  template <class Lambda>
  void pureAndPacked(const std::string& name, const std::string& packedName, Lambda lambda, u32 flags = 0) {
    addFunction(name, +lambda, flags);
    addFunction(packedName, +lambda, Packed);
  }

  const Opcode* find(const std::string& name) const;

private:
  template <class R, class... A>
  [[gnu::noinline]] void addFunction(const std::string& name, R (*function)(A...), u32 flags) {
    Signature signature = detail::Result<R>::kSignature;
    signature.arity = sizeof...(A);
    signature.sources = {detail::typeOf<A>()...};
    addPure(name, signature, flags, [function](Lanes& lanes) {
      [&]<size_t... I>(std::index_sequence<I...>) {
        for (unsigned lane : SetBits{lanes.active})
          detail::Result<R>::store(lanes, lane, function(fromBits<A>(lanes.sources[I][lane])...));
      }(std::index_sequence_for<A...>{});
    });
  }
  void addPure(const std::string& name, Signature signature, u32 flags, std::function<void(Lanes&)> evaluate);

  std::unordered_map<std::string, Opcode> opcodes_;
};

/// As in the names of instructions: "f16", "i32", "u64".
template <class T>
std::string suffix() {
  if (std::is_same_v<T, Half>) return "f16";
  return (std::is_floating_point_v<T> ? "f" : std::is_signed_v<T> ? "i" : "u") + std::to_string(8 * sizeof(T));
}

void executePure(Wave& wave, const Instruction& instruction);
void executeDual(Wave& wave, const Instruction& instruction);

// One function for each topic, each in the file of that name.
void addScalar(Table& table);
void addControl(Table& table);
void addInteger(Table& table);
void addFloat(Table& table);
void addConversions(Table& table);
void addComparisons(Table& table);
void addCrossLane(Table& table);
void addWmma(Table& table);
void addMfma(Table& table);
void addDotProducts(Table& table);
void addElements(Table& table);
void addScalarFloat(Table& table);
void addMemory(Table& table);
void addAtomics(Table& table);
void addImages(Table& table);
void addSampling(Table& table);
void addScaledConversions(Table& table);

} // namespace burin::emulator
