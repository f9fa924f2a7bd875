// The user's choices, as far as passes and targets need them. driver/options.cpp fills them in.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace burin {

enum class FileType : uint8_t { Assembly, Object, Loadable, Null };

/// Whether a product and a sum may be rounded once: never, where the IR says so, or always.
enum class Contraction : uint8_t { Off, On, Fast };

/// The form of --resources.
enum class Report : uint8_t { None, Table, Json };

struct Settings {
  FileType fileType = FileType::Assembly;
  Report report = Report::None;
  unsigned optimization = 2;
  std::string cpu, features; // -mcpu and -mattr; empty if not given
  Contraction contraction = Contraction::On;

  std::vector<std::string> spirvExtensions;    // each "+NAME", "-NAME", "+all" or "-all", in order
  uint32_t spirvMaxVersion = 0;                // as in a SPIR-V header; 0 if not given
  std::vector<std::string> importedIntrinsics; // how the names start of those that are left for a SPIR-V driver
  bool spirvLeastVersion = false;              // write the oldest version that will do, as for a `spir` triple
  bool spirvNames = false;                     // keep the names of results
  bool spirvArgumentTypes = false;             // keep the source's types of kernel arguments, as strings
  bool debugLines = false;

  unsigned maxVgprs = 0, maxSgprs = 0; // 0: as many as the chip and the kernel allow
  bool waitAlways = false;             // wait for each memory instruction at once
};

} // namespace burin
