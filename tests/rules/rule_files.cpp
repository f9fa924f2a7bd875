#include "rule_files.h"

#include <algorithm>
#include <filesystem>
#include <stdexcept>

namespace burin {
namespace {

template <typename Read>
auto readOrThrow(Read read) {
  rulec::Errors errors;
  auto result = read(errors);
  if (!errors.empty()) throw std::runtime_error(errors.messages()[0]);
  return result;
}

} // namespace

const rulec::RuleBook& projectRules() {
  static const rulec::RuleBook kBook = readOrThrow([](rulec::Errors& errors) {
    std::vector<std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(BURIN_SOURCE_DIR "/rules"))
      if (entry.path().extension() == ".rules") files.push_back(entry.path());
    std::ranges::sort(files);
    return rulec::readRuleFiles(BURIN_SOURCE_DIR, files, errors);
  });
  return kBook;
}

const prove::Meanings& projectMeanings() {
  static const prove::Meanings kMeanings =
      readOrThrow([](rulec::Errors& errors) { return prove::readMeanings(projectRules(), errors); });
  return kMeanings;
}

} // namespace burin
