// LLVM's container: nested blocks of records, packed bit by bit. No count in it is believed before the bits are there.
// LLVM's own cursor returns an error object for each field, and takes twice as long.
#pragma once

#include "import/source/failure.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>

#include <cstring>
#include <map>
#include <string_view>
#include <vector>

namespace burin::source::bitcode {

[[noreturn]] inline void damaged(const llvm::Twine& cause) { fail(Failure::Kind::Damaged, cause); }

/// Blocks and blobs start and end at whole words.
inline constexpr unsigned kWordBits = 32;

/// Reads a range of bits.
class Bits {
public:
  Bits(std::string_view bytes, uint64_t position, uint64_t end) : bytes_(bytes), position_(position), end_(end) {}

  uint64_t position() const { return position_; }
  uint64_t left() const { return end_ - position_; }

  /// Up to 32 bits.
  uint64_t fixed(unsigned width) {
    const size_t byte = position_ / 8;
    const unsigned shift = position_ % 8;
    skip(width);
    uint64_t word = 0;
    if (byte + sizeof word <= bytes_.size()) [[likely]]
      std::memcpy(&word, bytes_.data() + byte, sizeof word);
    else
      std::memcpy(&word, bytes_.data() + byte, bytes_.size() - byte);
    return word >> shift & ((uint64_t{1} << width) - 1);
  }

  /// Chunks of `width` bits, whose top bit says that another follows.
  uint64_t variable(unsigned width) {
    const uint64_t more = uint64_t{1} << (width - 1);
    uint64_t chunk = fixed(width), value = chunk & (more - 1);
    for (unsigned shift = width - 1; chunk & more; shift += width - 1) {
      if (shift >= 64) damaged("a number has no end");
      chunk = fixed(width);
      value |= (chunk & (more - 1)) << shift;
    }
    return value;
  }

  void skip(uint64_t count) {
    if (count > left()) damaged("a block ends too early");
    position_ += count;
  }
  /// Goes on to the start of a word.
  void align() { skip(-position_ % kWordBits); }
  std::string_view bytes(uint64_t count) {
    const size_t first = position_ / 8;
    skip(std::min(count, left()) * 8); // the minimum only keeps the product from overflowing
    return bytes_.substr(first, count);
  }

private:
  std::string_view bytes_;
  uint64_t position_, end_;
};

/// The fields of a record, which are taken from the front.
class Record {
public:
  uint64_t code = 0;
  llvm::ArrayRef<uint64_t> fields;
  std::string_view blob;

  size_t size() const { return fields.size(); }
  bool empty() const { return fields.empty(); }
  uint64_t take() {
    if (empty()) reject("a record of kind " + llvm::Twine(code) + " is too short");
    const uint64_t field = fields[0];
    fields = fields.drop_front();
    return field;
  }
  uint64_t takeOr(uint64_t otherwise) { return empty() ? otherwise : take(); }
  /// The field is a magnitude with a sign below it. "Minus zero" stands for the most negative number.
  uint64_t takeSigned() {
    const uint64_t field = take(), magnitude = field >> 1;
    const bool isNegative = field & 1;
    if (!isNegative) return magnitude;
    return magnitude == 0 ? uint64_t{1} << 63 : -magnitude;
  }
  void skip(uint64_t count) {
    for (; count; --count) take();
  }
  /// A field that burin does not know could change the meaning.
  void finish() const {
    if (!empty()) reject("a record of kind " + llvm::Twine(code) + " has more fields than are known");
  }
};

/// The layout that records may share.
struct Abbreviation {
  struct Field {
    enum Encoding : uint8_t { kLiteral, kFixed, kVariable, kArray, kCharacter, kBlob } encoding;
    uint64_t value; // the literal, or the width
  };
  llvm::SmallVector<Field, 6> fields;
};

struct BlockHeader {
  uint64_t id = 0;
  unsigned idWidth = 2;        // of the id that starts each item; this is the width at the top level
  uint64_t begin = 0, end = 0; // in bits
};

/// What all cursors in one file share.
struct Stream {
  std::string_view bytes;
  Budget& budget;
  /// Those that every block of a kind starts with, by the id of that kind. The block kBlockInfo defines them.
  std::map<uint64_t, std::vector<Abbreviation>> abbreviations;
  std::vector<uint64_t> fields; // of the last record
};

/// Goes through one block. It steps over an inner block, for which the caller may start another.
class Cursor {
public:
  enum class Item : uint8_t { End, Block, Record };

  Cursor(Stream& stream, const BlockHeader& header);

  Item next();
  /// False at the end. It steps over inner blocks.
  bool nextRecord() {
    Item item = next();
    while (item == Item::Block) item = next();
    return item == Item::Record;
  }
  uint64_t id() const { return id_; }
  uint64_t bitsLeft() const { return bits_.left(); }

  BlockHeader inner; // after Item::Block
  Record record;     // after Item::Record; its fields last until any cursor reads another

private:
  void defineAbbreviation();
  void readPlain();
  void readAbbreviated(const Abbreviation& abbreviation);
  uint64_t* makeRoom(size_t used, uint64_t more);

  Stream& stream_;
  Bits bits_;
  unsigned idWidth_;
  uint64_t id_;
  llvm::ArrayRef<Abbreviation> shared_;
  std::vector<Abbreviation> own_;
  std::vector<Abbreviation>* forOthers_ = nullptr; // in kBlockInfo: the list that new abbreviations go to
};

/// Ids of blocks. The second is burin's own, for the top level of a file.
inline constexpr uint64_t kBlockInfo = 0, kOutermost = ~uint64_t{0};

} // namespace burin::source::bitcode
