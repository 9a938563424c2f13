#pragma once

#include <cstddef>
#include <functional>
#include <iosfwd>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "dumpdiag/describe/ticket_row.hpp"
#include "dumpdiag/report/text.hpp"

// The summary of many tickets, and the ways to print it. Empty text stands for null. See docs/triage.md.
namespace dumpdiag::report {

using describe::FindingRow;
using describe::Known;
using describe::TicketError;
using describe::TicketRow;

/// The tickets that have a finding with one signature, or one that matches the same known entry.
struct Problem {
  const FindingRow* finding = nullptr;  ///< in `Batch::rows`: the first, which speaks for them all
  std::vector<std::size_t> rows{};      ///< into `Batch::rows`, one for each ticket's name
  std::set<std::string> signatures{};

  bool recurs() const { return rows.size() > 1; }
};

/// Its problems point into its rows, so it can be moved but not copied.
struct Batch {
  std::vector<TicketRow> rows{};    ///< most serious first
  std::vector<Problem> problems{};  ///< commonest first, down to those seen once
  /// How many rows have each status, "error" among them, in the rows' order. A status that none has is listed too.
  std::vector<std::pair<std::string_view, std::size_t>> counts{};
};

inline constexpr std::string_view kErrorStatus = "error";

inline std::string_view status_word(const TicketRow& row) {
  return row.error ? kErrorStatus : model::word(row.verdict.status);
}
inline std::string_view confidence_word(const TicketRow& row) {
  return row.error ? "" : model::word(row.verdict.confidence);
}
/// The cause and the summary, or the error's code and message in their places.
inline const std::string& cause_text(const TicketRow& row) { return row.error ? row.error->code : row.verdict.cause; }
inline const std::string& summary_text(const TicketRow& row) {
  return row.error ? row.error->message : row.verdict.summary;
}

/// "congested, database in OrderDao.find", with the process if that is not the verdict's.
std::string also_text(const TicketRow& row, const FindingRow& finding);

/// The report's findings and processes' verdicts, apart from its own verdict.
std::vector<const describe::Finding*> others_in(const describe::Report& report);

/// With `wraps`, a summary goes under its row and keeps to the page's width. Without, a ticket is one line, for grep.
void write_text(std::ostream& out, const Batch& batch, const TextOptions& options, bool wraps);
void write_csv(std::ostream& out, const Batch& batch);

/// A ticket's line of JSONL, without the line feed. `report` is empty if the row has an error.
std::string json_line(const TicketRow& row, const describe::Report& report, std::string_view tool_version);
/// Gives each row's `json_line`, so that they need not all be in memory.
using LineOf = std::function<std::string(const TicketRow&)>;

void write_json(std::ostream& out, const Batch& batch, const LineOf& line_of, const std::optional<TicketError>& failure,
                std::string_view tool_version);

}  // namespace dumpdiag::report
