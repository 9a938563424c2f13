#pragma once

#include "dumpdiag/describe/finding.hpp"
#include "dumpdiag/model/dump.hpp"
#include "dumpdiag/rules/rule_book.hpp"

namespace dumpdiag::describe {

/// Finds what holds up each process in `recording`, which must have a dump. The result depends on the arguments alone.
Report report_on(const model::Recording& recording, const rules::RuleBook& book);

}  // namespace dumpdiag::describe
