#pragma once

#include <cstddef>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "dumpdiag/describe/finding.hpp"
#include "dumpdiag/report/text.hpp"

// The summary of many tickets, and the ways to print it. Empty text stands for null. See docs/triage.md.
namespace dumpdiag::report {

/// Why there is no verdict.
struct TicketError {
  std::string code{};
  std::string message{};
};

/// What a team has written down about a signature.
struct Known {
  std::string note{};
  std::string link{};  ///< any text that the team gave, so not necessarily a web address
};

/// One ticket's verdict in brief. With an `error`, the fields after that one mean nothing.
struct TicketRow {
  std::string ticket{};
  std::size_t position = 0;  ///< in the input
  std::size_t dump_count = 0;
  std::optional<TicketError> error{};
  describe::Status status = describe::Status::Inconclusive;
  describe::Confidence confidence = describe::Confidence::Low;
  std::string cause{};  ///< as text, since a merged line may have one that only a later release knows
  std::string stage{};
  std::string summary{};
  std::string signature{};
  std::string where{};  ///< the function
  std::optional<Known> known{};
};

/// The tickets whose verdicts have one signature.
struct Problem {
  std::vector<std::size_t> rows{};  ///< into `Batch::rows`, one for each ticket's name. The first speaks for them all

  bool recurs() const { return rows.size() > 1; }
};

struct Batch {
  std::vector<TicketRow> rows{};    ///< most serious first
  std::vector<Problem> problems{};  ///< commonest first, down to those seen once
  /// How many rows have each status, "error" among them, in the rows' order. A status that none has is listed too.
  std::vector<std::pair<std::string_view, std::size_t>> counts{};
};

inline constexpr std::string_view kErrorStatus = "error";

inline std::string_view status_word(const TicketRow& row) { return row.error ? kErrorStatus : model::word(row.status); }
inline std::string_view confidence_word(const TicketRow& row) { return row.error ? "" : model::word(row.confidence); }
/// The cause and the summary, or the error's code and message in their places.
inline const std::string& cause_text(const TicketRow& row) { return row.error ? row.error->code : row.cause; }
inline const std::string& summary_text(const TicketRow& row) { return row.error ? row.error->message : row.summary; }

/// With `wraps`, a summary goes under its row and keeps to the page's width. Without, a ticket is one line, for grep.
void write_text(std::ostream& out, const Batch& batch, const TextOptions& options, bool wraps);
void write_csv(std::ostream& out, const Batch& batch);

/// A ticket's line of JSONL, without the line feed. `report` is empty if the row has an error.
std::string json_line(const TicketRow& row, const describe::Report& report, std::string_view tool_version);
/// `line_of` gives each row's `json_line`, so that they need not all be in memory.
void write_json(std::ostream& out, const Batch& batch, const std::function<std::string(const TicketRow&)>& line_of,
                const std::optional<TicketError>& failure, std::string_view tool_version);

}  // namespace dumpdiag::report
