#include "machine/basics.h"

#include <charconv>

namespace burin::emulator {

void fault(const std::string& cause) { throw Fault(cause); }

std::string hex(u64 value) {
  char digits[16];
  return "0x" + std::string(digits, std::to_chars(digits, std::end(digits), value, 16).ptr);
}

u64 Random::next() {
  u64 mixed = state += 0x9e3779b97f4a7c15;
  mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
  return mixed ^ (mixed >> 31);
}

void Random::fill(std::span<std::byte> bytes) {
  size_t at = 0;
  for (; at + sizeof(u64) <= bytes.size(); at += sizeof(u64)) writeAs(&bytes[at], next());
  for (; at < bytes.size(); ++at) bytes[at] = std::byte(next());
}

} // namespace burin::emulator
