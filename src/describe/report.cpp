#include "dumpdiag/describe/finding.hpp"

#include <algorithm>
#include <unordered_set>

namespace dumpdiag::describe {

std::vector<Evidence> all_evidence(const Finding& finding) {
  std::vector<Evidence> all;
  all.reserve(finding.cycle.size() + finding.evidence.size());
  for (const CycleStep& step : finding.cycle) all.push_back({step.text, step.thread.place});
  all.insert(all.end(), finding.evidence.begin(), finding.evidence.end());
  return all;
}

std::vector<Sentence> all_advice(const Finding& finding) {
  std::vector<Sentence> all = finding.advice;
  if (!finding.restart.empty()) all.push_back(finding.restart);
  all.insert(all.end(), finding.avoid.begin(), finding.avoid.end());
  return all;
}

std::vector<std::string> functions_of(const Finding& finding) {
  std::vector<std::string> functions;
  std::unordered_set<std::string_view> seen;
  for (const Culprits& culprits : finding.culprits) {
    for (const SharedFrame& frame : culprits.stack) {
      if (seen.insert(frame->function).second) functions.push_back(frame->function);
    }
  }
  return functions;
}

bool has_status(const Report& report, const std::vector<Status>& statuses, Confidence least) {
  const auto matches = [&](const Finding& finding) {
    return finding.confidence >= least && std::ranges::any_of(statuses, [&](Status status) {
             return finding.status == status || (status == Status::Congested && finding.status == Status::Deadlocked);
           });
  };
  return std::ranges::any_of(report.processes, [&](const ProcessReport& process) {
    return matches(process.verdict) || std::ranges::any_of(process.findings, matches);
  });
}

bool has_concern(const Report& report, const std::vector<ConcernKind>& kinds) {
  return std::ranges::any_of(report.processes, [&](const ProcessReport& process) {
    return std::ranges::find_first_of(process.concerns, kinds, {}, &Concern::kind) != process.concerns.end();
  });
}

}  // namespace dumpdiag::describe
