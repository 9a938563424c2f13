#include "dumpdiag/triage/result.hpp"

namespace dumpdiag::triage {

describe::Report outline_of(const report::TicketRow& row) {
  if (row.error) return {};
  describe::ProcessReport process{.verdict = {.status = row.verdict.status, .confidence = row.verdict.confidence},
                                  .concerns = row.concerns};
  for (const report::FindingRow& finding : row.also)
    process.findings.push_back({.status = finding.status, .confidence = finding.confidence});
  return {.processes = {std::move(process)}};
}

}  // namespace dumpdiag::triage
