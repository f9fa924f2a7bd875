#pragma once

#include "prove/meanings.h"

namespace burin {

/// All of rules/.
const rulec::RuleBook& projectRules();
const prove::Meanings& projectMeanings();

} // namespace burin
