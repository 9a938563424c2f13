#pragma once

#include <iosfwd>
#include <string_view>

#include "dumpdiag/describe/finding.hpp"

namespace dumpdiag::report {

/// A report to paste into a ticket, in CommonMark with GitHub's tables. `verbose` adds every finding and its stacks.
void write_markdown(std::ostream& out, const describe::Report& report, bool verbose, std::string_view tool_version);

}  // namespace dumpdiag::report
