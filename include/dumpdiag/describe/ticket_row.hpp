#pragma once

#include "dumpdiag/describe/finding.hpp"

// What a batch keeps of each ticket. Empty text stands for null.
namespace dumpdiag::describe {

/// Why there is no verdict.
struct TicketError {
  std::string code{};
  std::string message{};
};

/// A verdict or a finding in brief.
struct FindingRow {
  std::string process{};
  Status status = Status::Inconclusive;
  Confidence confidence = Confidence::Low;
  std::string cause{};  ///< as text, since a merged line may have one that only a later release knows
  std::string stage{};
  std::string summary{};  ///< empty in `TicketRow::also` of a line from the first release
  std::string signature{};
  std::string where{};  ///< the function
  std::optional<Known> known{};
  bool is_ongoing = true;

  bool is_problem() const { return status >= Status::Congested; }
};

/// One ticket in brief. With an `error`, the fields after that one mean nothing.
struct TicketRow {
  std::string ticket{};
  std::size_t position = 0;  ///< in the input
  std::size_t dump_count = 0;
  std::optional<TicketError> error{};
  FindingRow verdict{};
  std::vector<FindingRow> also{};   ///< the other findings, and the other processes' verdicts
  std::vector<Concern> concerns{};  ///< without their threads
};

}  // namespace dumpdiag::describe
