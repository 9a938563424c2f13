#pragma once

#include "dumpdiag/describe/thread_list.hpp"
#include "dumpdiag/diagnose/scope.hpp"
#include "dumpdiag/rules/rule_book.hpp"

namespace dumpdiag::describe {

/// Finds what holds up each process in `recording`, which must have a dump. The result depends on the arguments alone.
/// Throws `std::invalid_argument` for a range of dumps that no process has.
Report report_on(const model::Recording& recording, const rules::RuleBook& book, const diagnose::Scope& scope = {});

/// The same with `list_threads`, from one diagnosis.
std::pair<Report, ThreadList> report_with_threads(const model::Recording& recording, const rules::RuleBook& book,
                                                  const diagnose::Scope& scope = {});

}  // namespace dumpdiag::describe
