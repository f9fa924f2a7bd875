// How reading stops. A failure is thrown where it is found, and caught once for each file and each function.
#pragma once

#include <llvm/ADT/Twine.h>

#include <cstdint>
#include <string>

namespace burin::source {

/// No place in a text, and no index of an instruction.
inline constexpr uint32_t kNowhere = ~0U;

/// How deep types and constants may nest.
inline constexpr unsigned kMaxNesting = 256;

struct Failure {
  enum class Kind : uint8_t {
    Malformed,   // invalid in every release that burin knows; a later one may allow it
    Broken,      // invalid in any release, later ones too
    Damaged,     // the bits do not make records
    Unsupported, // valid, but refused
  };

  Kind kind;
  std::string cause;
  uint32_t position = kNowhere; // in a text
};

[[noreturn, gnu::cold]] inline void fail(Failure::Kind kind, const llvm::Twine& cause, uint32_t position = kNowhere) {
  throw Failure{kind, cause.str(), position};
}

[[noreturn, gnu::cold]] inline void reject(const llvm::Twine& cause, uint32_t position = kNowhere) {
  fail(Failure::Kind::Malformed, cause, position);
}

inline void require(bool holds, const char* cause) {
  if (!holds) reject(cause);
}

[[noreturn, gnu::cold]] inline void refuseNesting() {
  fail(Failure::Kind::Unsupported, "types or constants nest deeper than the limit of " + llvm::Twine(kMaxNesting));
}

/// Counts one level of a recursion that the input drives.
class Nesting {
public:
  explicit Nesting(unsigned& depth) : depth_(depth) {
    if (depth >= kMaxNesting) refuseNesting();
    ++depth;
  }
  Nesting(const Nesting&) = delete;
  ~Nesting() { --depth_; }

private:
  unsigned& depth_;
};

/// A few bytes of input can stand for much: many functions may share one long name or list of attributes. Whatever is
/// copied so is charged here first, which keeps time and memory in proportion to the input.
class Budget {
public:
  void allowFor(uint64_t inputBytes) { left_ += inputBytes * kBytesPerInputByte; }
  void charge(uint64_t bytes) {
    if (bytes > left_)
      fail(Failure::Kind::Unsupported, "the input expands past the limit of " + llvm::Twine(kBaseBytes >> 20) +
                                           " MiB and " + llvm::Twine(kBytesPerInputByte) + " times its own size");
    left_ -= bytes;
  }

private:
  static constexpr uint64_t kBaseBytes = uint64_t{256} << 20, kBytesPerInputByte = 256;
  uint64_t left_ = kBaseBytes;
};

} // namespace burin::source
