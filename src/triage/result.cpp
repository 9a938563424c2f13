#include "dumpdiag/triage/result.hpp"

namespace dumpdiag::triage {

bool has_status(const Result& result, const std::vector<describe::Status>& statuses, describe::Confidence least) {
  describe::Report report;
  for (const auto& [status, confidence] : result.grades)
    report.processes.push_back({.verdict = {.status = status, .confidence = confidence}});
  return describe::has_status(report, statuses, least);
}

}  // namespace dumpdiag::triage
