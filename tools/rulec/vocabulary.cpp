#include "rulec/vocabulary.h"

#include <algorithm>
#include <charconv>

namespace burin::rulec {
namespace {

constexpr TypeClass kTypeClasses[] = {{"int", kInts, false},
                                      {"float", kFloats, false},
                                      {"any", kAllKinds, false},
                                      {"scalar_int", kInts, true},
                                      {"scalar_float", kFloats, true}};

constexpr std::pair<std::string_view, Op> kSwapped[] = {{"ugt", Op::Ult},   {"uge", Op::Ule},   {"sgt", Op::Slt},
                                                        {"sge", Op::Sle},   {"fogt", Op::FOlt}, {"foge", Op::FOle},
                                                        {"fugt", Op::FUlt}, {"fuge", Op::FUle}};

constexpr bool Fact = true, Hint = false;
constexpr Query kQueries[] = {
#define QUERY(text, function, parameters, soundness) {text, #function, parameters, soundness},
#define FORM(...)
#include "ir/rule_vocabulary.def"
#undef QUERY
#undef FORM
};

constexpr Form kForms[] = {
#define QUERY(...)
#define FORM(text, method, operands) {text, #method, operands},
#include "ir/rule_vocabulary.def"
#undef QUERY
#undef FORM
};

template <typename Row, size_t kCount>
const Row* findRow(const Row (&rows)[kCount], std::string_view text) {
  const Row* row = std::ranges::find(rows, text, &Row::text);
  return row == rows + kCount ? nullptr : row;
}

/// Takes `prefix` and the number after it from the front of `text`. Gives 0 if they are not there.
unsigned takeCount(std::string_view& text, char prefix) {
  unsigned count = 0;
  if (!text.starts_with(prefix)) return 0;
  text.remove_prefix(std::from_chars(&text.front() + 1, &text.back() + 1, count).ptr - &text.front());
  return count;
}

} // namespace

std::optional<RuleKind> findRuleKind(std::string_view word) {
  const auto* found = std::ranges::find(kRuleKeywords, word);
  if (found == std::end(kRuleKeywords)) return std::nullopt;
  return static_cast<RuleKind>(found - kRuleKeywords);
}

Kinds kindOf(Type type) {
  return type.isInt() ? kInts : type.isFloat() ? kFloats : type.isPointer() ? kPointers : kCompounds;
}

const TypeClass* findTypeClass(std::string_view text) { return findRow(kTypeClasses, text); }
const Query* findQuery(std::string_view text) { return findRow(kQueries, text); }
const Form* findForm(std::string_view text) { return findRow(kForms, text); }

std::optional<Type> findType(std::string_view text) {
  const unsigned lanes = text.starts_with('v') ? takeCount(text, 'v') : 1;
  if (lanes == 0 || lanes > Type::kMaxLanes) return std::nullopt;
  for (const Type type : {kF16, kF32, kF64, kBF16})
    if (text == typeText(type)) return type.withLanes(lanes);
  const unsigned width = takeCount(text, 'i');
  if (width == 0 || width > Type::kMaxWidth || !text.empty()) return std::nullopt;
  return Type::integer(width).withLanes(lanes);
}

std::string typeText(Type type) {
  std::string text = type.isVector() ? "v" + std::to_string(type.lanes()) : "";
  text += type.isInt() ? "i" : type.kind() == TypeKind::BFloat ? "bf" : "f";
  return text + std::to_string(type.width());
}

std::optional<Spelling> findOperation(std::string_view text) {
  if (const OpInfo* row = findRow(trait::kOps, text)) return Spelling{static_cast<Op>(row - trait::kOps), false};
  for (const auto& [name, op] : kSwapped)
    if (name == text) return Spelling{op, true};
  return std::nullopt;
}

std::string_view enumeratorOf(Op op) {
  static constexpr std::string_view kNames[] = {
#define OP(name, ...) #name,
#include "ir/ops.def"
#undef OP
  };
  return kNames[static_cast<unsigned>(op)];
}

std::vector<std::string_view> signatureOf(Op op) {
  std::vector<std::string_view> parts;
  for (std::string_view rest = info(op).signature; !rest.empty();) {
    parts.push_back(rest.substr(0, rest.find_first_of(":,")));
    rest.remove_prefix(std::min(rest.size(), parts.back().size() + 1));
  }
  return parts;
}

bool isMatchable(Op op) {
  const std::vector<std::string_view> signature = signatureOf(op);
  return is(op, trait::Removable) && signature.size() <= 4 && signature.back() != "..." && op != Op::Extract &&
         op != Op::Insert && op != Op::AmdSymbol;
}

std::optional<Flags> findFlag(std::string_view text) {
  const auto* found = std::ranges::find(flag::kTexts, text);
  if (found == std::end(flag::kTexts)) return std::nullopt;
  return 1U << (found - flag::kTexts);
}

std::string_view flagEnumerator(unsigned bit) {
  static constexpr std::string_view kNames[] = {
#define FLAG(name, text) #name,
      BURIN_FLAGS(FLAG)
#undef FLAG
  };
  return kNames[bit];
}

} // namespace burin::rulec
