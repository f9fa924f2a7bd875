#include "import/bitcode/bitstream.h"

namespace burin::source::bitcode {
namespace {

using Field = Abbreviation::Field;

/// The id that starts each item of a block.
enum : uint64_t { kEndBlock, kEnterBlock, kDefineAbbreviation, kPlainRecord, kFirstAbbreviation };

// The widths that the format gives its own fields: of the whole for those of fixed size, otherwise of each chunk.
constexpr unsigned kBlockIdChunk = 8, kIdWidthChunk = 4, kBlockLengthBits = 32; // in the header of a block
constexpr unsigned kFieldCountChunk = 5, kLiteralChunk = 8, kEncodingBits = 3, kWidthChunk = 5; // in an abbreviation
constexpr unsigned kPlainChunk = 6, kLengthChunk = 6, kCharacterBits = 6;                       // in a record

constexpr uint64_t kSetBlockId = 1; // the record that says which blocks the next abbreviations are for
constexpr unsigned kMaxWidth = 32;
/// A literal takes no bits in a record, so a long abbreviation would make work out of nothing.
constexpr uint64_t kMaxFields = 256;
constexpr std::string_view kCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

[[gnu::always_inline]] inline uint64_t readScalar(Bits& bits, const Field& field) {
  switch (field.encoding) {
  case Field::kFixed: return bits.fixed(field.value);
  case Field::kVariable: return bits.variable(field.value);
  case Field::kCharacter: return kCharacters[bits.fixed(kCharacterBits)];
  default: return field.value;
  }
}

bool isScalar(const Field& field) { return field.encoding != Field::kArray && field.encoding != Field::kBlob; }

} // namespace

Cursor::Cursor(Stream& stream, const BlockHeader& header)
    : stream_(stream), bits_(stream.bytes, header.begin, header.end), idWidth_(header.idWidth), id_(header.id) {
  if (const auto found = stream.abbreviations.find(header.id); found != stream.abbreviations.end())
    shared_ = found->second;
}

Cursor::Item Cursor::next() {
  for (;;) {
    const uint64_t id = bits_.fixed(idWidth_);
    if (id >= kFirstAbbreviation) {
      const uint64_t index = id - kFirstAbbreviation;
      if (id_ == kBlockInfo || index >= shared_.size() + own_.size())
        damaged("a record has an abbreviation that is not defined");
      readAbbreviated(index < shared_.size() ? shared_[index] : own_[index - shared_.size()]);
      return Item::Record;
    }
    switch (id) {
    case kEndBlock:
      bits_.align();
      if (bits_.left()) damaged("a block is shorter than it says");
      return Item::End;
    case kEnterBlock: {
      inner.id = bits_.variable(kBlockIdChunk);
      const uint64_t width = bits_.variable(kIdWidthChunk);
      if (width == 0 || width > kMaxWidth) damaged("a block has an impossible header");
      inner.idWidth = width;
      bits_.align();
      const uint64_t words = bits_.fixed(kBlockLengthBits);
      inner.begin = bits_.position();
      bits_.skip(words * kWordBits);
      inner.end = bits_.position();
      return Item::Block;
    }
    case kDefineAbbreviation: defineAbbreviation(); break;
    default:
      readPlain();
      if (id_ == kBlockInfo && record.code == kSetBlockId) forOthers_ = &stream_.abbreviations[record.take()];
      return Item::Record;
    }
  }
}

void Cursor::defineAbbreviation() {
  const uint64_t count = bits_.variable(kFieldCountChunk);
  if (count == 0 || count > kMaxFields) damaged("an abbreviation has " + llvm::Twine(count) + " fields");
  stream_.budget.charge(sizeof(Abbreviation) + count * sizeof(Field));
  auto& fields = (forOthers_ ? *forOthers_ : own_).emplace_back().fields;
  while (fields.size() < count) {
    const bool isLiteral = bits_.fixed(1);
    if (isLiteral) {
      fields.push_back({Field::kLiteral, bits_.variable(kLiteralChunk)});
      continue;
    }
    const uint64_t encoding = bits_.fixed(kEncodingBits);
    const bool hasWidth = encoding == Field::kFixed || encoding == Field::kVariable;
    const uint64_t width = hasWidth ? bits_.variable(kWidthChunk) : 0;
    if (encoding == Field::kLiteral || encoding > Field::kBlob || width > kMaxWidth ||
        (encoding == Field::kVariable && width == 1))
      damaged("an abbreviation has an impossible field");
    const bool isAlwaysZero = hasWidth && width == 0;
    fields.push_back({isAlwaysZero ? Field::kLiteral : static_cast<Field::Encoding>(encoding), width});
  }
}

/// Makes room for `more` fields after the `used` ones, and for those of any abbreviation. Each of the `more` takes a
/// bit at least, which bounds their number.
uint64_t* Cursor::makeRoom(size_t used, uint64_t more) {
  if (more > bits_.left()) damaged("a record is longer than its block");
  if (stream_.fields.size() < used + more + kMaxFields) stream_.fields.resize(used + more + kMaxFields);
  return stream_.fields.data();
}

void Cursor::readPlain() {
  record.code = bits_.variable(kPlainChunk);
  const uint64_t count = bits_.variable(kLengthChunk);
  uint64_t* fields = makeRoom(0, count);
  Bits bits = bits_; // a copy stays in registers
  for (uint64_t index = 0; index < count; ++index) fields[index] = bits.variable(kPlainChunk);
  bits_ = bits;
  record.fields = {fields, count};
  record.blob = {};
}

void Cursor::readAbbreviated(const Abbreviation& abbreviation) {
  stream_.budget.charge(abbreviation.fields.size());
  uint64_t* fields = makeRoom(0, 0);
  size_t count = 0;
  Bits bits = bits_;
  record.blob = {};
  const Field *field = abbreviation.fields.begin(), *end = abbreviation.fields.end();
  for (; field != end && isScalar(*field); ++field) fields[count++] = readScalar(bits, *field);
  if (count == 0) damaged("a record has no kind");
  if (field != end) {
    // A blob must be the last field. An array must be followed by one more, which describes its elements.
    const uint64_t length = bits.variable(kLengthChunk);
    if (field->encoding == Field::kBlob && field + 1 == end) {
      bits.align();
      record.blob = bits.bytes(length);
      bits.align();
    } else if (field->encoding == Field::kArray && field + 2 == end && isScalar(field[1]) &&
               field[1].encoding != Field::kLiteral) {
      fields = makeRoom(count, length);
      const Field element = field[1];
      for (uint64_t index = 0; index < length; ++index) fields[count++] = readScalar(bits, element);
    } else {
      damaged("an array or a blob does not end its record");
    }
  }
  bits_ = bits;
  record.code = fields[0];
  record.fields = {fields + 1, count - 1};
}

} // namespace burin::source::bitcode
