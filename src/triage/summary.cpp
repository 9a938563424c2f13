#include "dumpdiag/triage/summary.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "dumpdiag/input/sources.hpp"

namespace dumpdiag::triage {
namespace {

using describe::Status;
using model::word;
using report::TicketRow;

/// A ticket that could not be read may be on fire, so it comes before those that are known not to be.
constexpr std::array kRanks{word(Status::Deadlocked), word(Status::Congested), word(Status::Inconclusive),
                            report::kErrorStatus,     word(Status::Healthy),   word(Status::Idle)};

std::size_t rank_of(const TicketRow& row) {
  return std::ranges::find(kRanks, report::status_word(row)) - kRanks.begin();
}

bool comes_before(const TicketRow& left, const TicketRow& right) {
  if (report::status_word(left) != report::status_word(right)) return rank_of(left) < rank_of(right);
  if (left.verdict.is_ongoing != right.verdict.is_ongoing) return left.verdict.is_ongoing;
  if (left.verdict.confidence != right.verdict.confidence) return left.verdict.confidence > right.verdict.confidence;
  if (left.ticket != right.ticket) return input::natural_less(left.ticket, right.ticket);
  return left.position < right.position;
}

std::vector<report::Problem> problems_in(const std::vector<TicketRow>& rows) {
  std::vector<report::Problem> problems;
  std::unordered_map<std::string_view, std::size_t> places;
  const auto count = [&](const report::FindingRow& finding, std::size_t row) {
    if (finding.signature.empty()) return;
    const bool is_joined = finding.known && !finding.known->match.empty();
    const auto [place, is_new] =
        places.try_emplace(is_joined ? finding.known->match : finding.signature, problems.size());
    if (is_new) problems.push_back({&finding});
    report::Problem& problem = problems[place->second];
    problem.signatures.insert(finding.signature);
    // A ticket that was named twice, or has the problem on two nodes, has not recurred.
    if (is_new || rows[problem.rows.back()].ticket != rows[row].ticket) problem.rows.push_back(row);
  };
  for (std::size_t i = 0; i < rows.size(); ++i) {
    count(rows[i].verdict, i);
    for (const report::FindingRow& finding : rows[i].also) count(finding, i);
  }
  std::ranges::stable_sort(problems, std::greater{}, [](const report::Problem& each) { return each.rows.size(); });
  return problems;
}

}  // namespace

report::Batch summarise(std::vector<TicketRow> rows) {
  std::ranges::sort(rows, comes_before);
  report::Batch batch{.problems = problems_in(rows)};
  for (const std::string_view status : kRanks) batch.counts.emplace_back(status, 0);
  for (const TicketRow& row : rows) ++batch.counts[rank_of(row)].second;
  batch.rows = std::move(rows);
  return batch;
}

}  // namespace dumpdiag::triage
