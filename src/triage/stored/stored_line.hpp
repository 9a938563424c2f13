#pragma once

#include <string_view>
#include <vector>

#include "dumpdiag/triage/tickets.hpp"
#include "triage/text_file.hpp"

namespace dumpdiag::triage {

inline constexpr const char* kBadLine = "bad-jsonl";
/// The error of a ticket whose line was not written to its end.
inline constexpr std::string_view kCutLine = "cut-line";

/// The result in a line of triage's JSONL. There are more than one if a line was cut short and another appended.
/// Throws `BatchError` for a line that triage did not write.
std::vector<Result> read_stored_line(const TextLine& line, const Settings& settings, bool renews_known);

}  // namespace dumpdiag::triage
