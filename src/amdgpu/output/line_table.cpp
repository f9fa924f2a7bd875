// DWARF 4 with nothing but lines: one unit for all of .text, and its line program.
#include "amdgpu/output/object.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/Support/LEB128.h>

#include <cstring>

namespace burin::amdgpu {
namespace {

using namespace llvm::dwarf;
using namespace llvm::ELF;

constexpr uint16_t kVersion = 4;
constexpr uint8_t kAddressBytes = 8, kOffsetBytes = 4, kUnitAbbreviation = 1;

/// Builds one section.
class Writer {
public:
  explicit Writer(std::string_view name) : section_{std::string(name), 0} {}

  void bytes(std::initializer_list<uint8_t> values) { section_.bytes.append(values.begin(), values.end()); }
  template <class Integer>
  void fixed(Integer value) {
    section_.bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void text(std::string_view value) { section_.bytes.append(value).push_back('\0'); }
  /// An opcode of the line program that has one operand.
  void step(uint8_t opcode, int64_t operand) {
    constexpr unsigned kLongestLeb128 = 10;
    uint8_t buffer[1 + kLongestLeb128] = {opcode};
    const unsigned size = opcode == DW_LNS_advance_line ? llvm::encodeSLEB128(operand, buffer + 1)
                                                        : llvm::encodeULEB128(operand, buffer + 1);
    section_.bytes.append(buffer, buffer + 1 + size);
  }
  /// Starts an extended opcode of the line program.
  void extended(uint8_t opcode, uint8_t operandBytes) { bytes({0, static_cast<uint8_t>(1 + operandBytes), opcode}); }
  void reference(uint32_t symbol, unsigned size) {
    section_.relocations.push_back(
        {section_.bytes.size(), size == kAddressBytes ? R_AMDGPU_ABS64 : R_AMDGPU_ABS32, symbol, 0});
    section_.bytes.append(size, '\0');
  }

  /// Leaves room for the length of what follows, up to `close`.
  size_t open() {
    fixed<uint32_t>(0);
    return section_.bytes.size();
  }
  void close(size_t start) {
    const uint32_t length = section_.bytes.size() - start;
    std::memcpy(&section_.bytes[start - sizeof length], &length, sizeof length);
  }

  /// Gives its number.
  uint32_t addTo(Object& object) {
    section_.size = section_.bytes.size();
    object.sections.push_back(std::move(section_));
    return object.sections.size() - 1;
  }

private:
  Section section_;
};

uint32_t addSectionSymbol(Object& object, uint32_t section) {
  object.symbols.push_back({object.sections[section].name, STT_SECTION, STB_LOCAL, STV_DEFAULT});
  object.symbols.back().define(section, 0, 0);
  return object.symbols.size() - 1;
}

uint32_t addProgram(const Module& module, Object& object, uint32_t text) {
  Writer out(kLineSection);
  const size_t unit = out.open();
  out.fixed(kVersion);
  const size_t header = out.open();
  constexpr uint8_t kInstructionBytes = 1, kOperationsInInstruction = 1, kIsStatement = 1;
  constexpr uint8_t kLineBase = 0, kLineRange = 1, kFirstSpecial = DW_LNS_set_isa + 1; // special opcodes go unused
  out.bytes({kInstructionBytes, kOperationsInInstruction, kIsStatement, kLineBase, kLineRange, kFirstSpecial});
  out.bytes({0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1}); // how many operands each standard opcode has
  out.bytes({0});                                  // no directories
  for (const std::string& file : module.files) {
    out.text(lineTableName(file));
    out.bytes({0, 0, 0}); // directory, time, length
  }
  out.bytes({0}); // no more files
  out.close(header);

  out.extended(DW_LNE_set_address, kAddressBytes);
  out.reference(text, kAddressBytes);
  LineRow state{0, {.line = 1}};
  for (const LineRow& row : object.lines) {
    if (row.offset != state.offset) out.step(DW_LNS_advance_pc, row.offset - state.offset);
    if (row.location.file != state.location.file) out.step(DW_LNS_set_file, row.location.file + 1);
    if (row.location.line != state.location.line)
      out.step(DW_LNS_advance_line, int64_t{row.location.line} - state.location.line);
    if (row.location.column != state.location.column) out.step(DW_LNS_set_column, row.location.column);
    out.bytes({DW_LNS_copy});
    state = row;
  }
  out.step(DW_LNS_advance_pc, object.sections[kText].size - state.offset);
  out.extended(DW_LNE_end_sequence, 0);
  out.close(unit);
  return out.addTo(object);
}

} // namespace

void addLineTable(const Module& module, Object& object) {
  const auto first = std::ranges::find_if(object.lines, [](const LineRow& row) { return row.location.line != 0; });
  if (first == object.lines.end()) return object.lines.clear();
  const uint32_t text = addSectionSymbol(object, kText);
  const uint32_t program = addSectionSymbol(object, addProgram(module, object, text));

  Writer abbreviations(".debug_abbrev");
  abbreviations.bytes({kUnitAbbreviation, DW_TAG_compile_unit, DW_CHILDREN_no, DW_AT_name, DW_FORM_string,
                       DW_AT_stmt_list, DW_FORM_sec_offset, DW_AT_low_pc, DW_FORM_addr, DW_AT_high_pc, DW_FORM_data4});
  abbreviations.bytes({0, 0}); // no more attributes
  abbreviations.bytes({0});    // no more abbreviations

  Writer unit(".debug_info");
  const size_t start = unit.open();
  unit.fixed(kVersion);
  unit.reference(addSectionSymbol(object, abbreviations.addTo(object)), kOffsetBytes);
  unit.bytes({kAddressBytes, kUnitAbbreviation});
  unit.text(lineTableName(module.files[first->location.file]));
  unit.reference(program, kOffsetBytes);
  unit.reference(text, kAddressBytes);
  unit.fixed<uint32_t>(object.sections[kText].size);
  unit.close(start);
  unit.addTo(object);
}

} // namespace burin::amdgpu
