#pragma once

#include <string>
#include <vector>

#include "dumpdiag/describe/finding.hpp"

namespace dumpdiag::describe {

/// Scheme 1, which docs/reference/json.md specifies. People store these, so any change here needs a new scheme.
/// `culprits` are largest first.
std::string signature_of(model::Cause cause, const std::vector<Culprits>& culprits);

}  // namespace dumpdiag::describe
