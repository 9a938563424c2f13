#pragma once

#include <iosfwd>
#include <string_view>

#include "dumpdiag/describe/thread_list.hpp"
#include "dumpdiag/report/batch.hpp"

// The pages of docs/html.md. Each is one file that asks for nothing else.
namespace dumpdiag::report {

/// `report` and `thread list` must come from the same recording and rules.
void write_html(std::ostream& out, const describe::Report& report, const describe::ThreadList& listing,
                std::string_view tool_version);
void write_html(std::ostream& out, const Batch& batch, const LineOf& line_of, std::string_view tool_version);

}  // namespace dumpdiag::report
