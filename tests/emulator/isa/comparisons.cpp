// Scalar and vector comparisons.
#include "isa/table.h"

namespace burin::emulator {
namespace {

/// A predicate is the set of outcomes for which it holds. These lists are in the order of that set's bits.
enum Outcome : u8 { Less = 1, Equal = 2, Greater = 4, Unordered = 8 };
constexpr const char* kFloatPredicates[] = {"f", "lt",  "eq",  "le",  "gt",  "lg",  "ge",  "o",
                                            "u", "nge", "nlg", "ngt", "nle", "neq", "nlt", "t"};
constexpr const char* kIntegerPredicates[] = {"f", "lt", "eq", "le", "gt", "ne", "ge", "t"};

template <unsigned Predicate, class A, class B>
bool compare(A a, B b) {
  return Predicate & (a < b ? Less : a == b ? Equal : a > b ? Greater : Unordered);
}

template <class Function>
void addVectorForms(Table& t, const std::string& name, Function function, u32 flags = 0) {
  t.pure("v_cmp_" + name, function, flags);
  t.pure("v_cmpx_" + name, function, flags | WritesExec);
}

/// The mask has bits for the two kinds of NaN, then for the eight classes from -infinity up to +infinity.
template <class F, class Mask>
bool isInClass(F value, Mask mask) {
  constexpr FloatFormat kF = kFormat<F>;
  u64 bits = toBits(value), magnitude = bits & ~kF.sign();
  if (kF.isNan(bits)) return bit(mask, kF.isSignalling(bits) ? 0 : 1);
  unsigned fromZero = magnitude == kF.infinity() ? 3 : kF.biasedExponent(bits) ? 2 : magnitude != 0;
  return bit(mask, bits & kF.sign() ? 5 - fromZero : 6 + fromZero);
}

template <class T, size_t... Predicate>
constexpr auto comparers(std::index_sequence<Predicate...>) {
  return std::array{compare<Predicate, T, T>...};
}

template <class F>
void addFloats(Table& t) {
  constexpr auto kComparers = comparers<F>(std::make_index_sequence<16>{});
  for (unsigned p = 0; p < 16; ++p) addVectorForms(t, kFloatPredicates[p] + ("_" + suffix<F>()), kComparers[p]);
  using Mask = std::conditional_t<std::is_same_v<F, Half>, u16, u32>;
  addVectorForms(t, "class_" + suffix<F>(), isInClass<F, Mask>, ExactBits);
}

template <class T>
void addIntegers(Table& t) {
  constexpr auto kComparers = comparers<T>(std::make_index_sequence<8>{});
  for (unsigned p = 0; p < 8; ++p) addVectorForms(t, kIntegerPredicates[p] + ("_" + suffix<T>()), kComparers[p]);
}

/// The scalar unit spells its predicates as the float ones.
template <unsigned Predicate>
void addScalars(Table& t) {
  std::string name = kFloatPredicates[Predicate];
  t.pure("s_cmp_" + name + "_i32", compare<Predicate, i32, i32>);
  t.pure("s_cmp_" + name + "_u32", compare<Predicate, u32, u32>);
  t.pure("s_cmpk_" + name + "_i32", compare<Predicate, i32, i16>);
  t.pure("s_cmpk_" + name + "_u32", compare<Predicate, u32, u16>);
  if (Predicate == Equal || Predicate == (Less | Greater))
    t.pure("s_cmp_" + name + "_u64", compare<Predicate, u64, u64>);
}

} // namespace

void addComparisons(Table& table) {
  for (auto add :
       {addFloats<Half>, addFloats<float>, addFloats<double>, addIntegers<i16>, addIntegers<u16>, addIntegers<i32>,
        addIntegers<u32>, addIntegers<i64>, addIntegers<u64>, addScalars<Less>, addScalars<Equal>,
        addScalars<Less | Equal>, addScalars<Greater>, addScalars<Less | Greater>, addScalars<Greater | Equal>})
    add(table);
}

} // namespace burin::emulator
