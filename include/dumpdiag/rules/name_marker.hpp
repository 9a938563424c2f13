#pragma once

#include "dumpdiag/model/private_part.hpp"
#include "dumpdiag/rules/rule_book.hpp"

namespace dumpdiag::rules {

/// The names of the groups, in a pattern for thread names, whose text `--redact` replaces.
inline constexpr auto kMarkingGroups = model::words("tenant", "user", "host", "url", "secret");

/// By the `redact` patterns and the stages' private groups of every pack, whether it applies or not: a name is as
/// private in a dump that lacks the product's frames. It may outlive `book`, and many threads may call it at once.
model::NameMarker name_marker(const RuleBook& book);

}  // namespace dumpdiag::rules
