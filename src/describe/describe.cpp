#include "dumpdiag/describe/describe.hpp"

#include <algorithm>

#include "describe/diagnosis.hpp"
#include "describe/dump_reports.hpp"
#include "describe/finding/focus.hpp"
#include "describe/quiet.hpp"
#include "describe/words/goroutines.hpp"

namespace dumpdiag::describe {
namespace {

/// The stages that have a stack at all, largest first. The others are the VM's own.
std::vector<StageReport> stage_reports(const Diagnosis& diagnosis) {
  const Process& process = diagnosis.process;
  std::vector<std::pair<StageReport, StageCounts>> found;
  for (const Stage& stage : process.stages()) {
    StageReport report{.name = stage.name, .dumps = std::vector<StageCounts>(process.dump_count())};
    StageCounts total;
    bool has_stack = false;
    for (std::uint32_t dump = 0; dump < process.dump_count(); ++dump) {
      for (const auto thread : stage.threads[dump]) {
        const Occupation occupation = diagnosis.waits.occupation({dump, thread});
        const auto count = occupation == Occupation::Idle      ? &StageCounts::idle
                           : occupation == Occupation::Waiting ? &StageCounts::waiting
                                                               : &StageCounts::working;
        ++(report.dumps[dump].*count);
        ++(total.*count);
        has_stack = has_stack || process.thread({dump, thread}).stack != 0;
      }
    }
    if (has_stack) found.emplace_back(std::move(report), total);
  }
  std::ranges::stable_sort(found, std::greater{}, [](const auto& entry) {
    return std::pair(entry.second.waiting + entry.second.working, entry.second.idle);
  });
  std::vector<StageReport> reports;
  reports.reserve(found.size());
  for (auto& [report, total] : found) reports.push_back(std::move(report));
  return reports;
}

ProcessReport report_on_process(const Diagnosis& diagnosis) {
  const Series& series = diagnosis.process.series();
  ProcessReport report{.label = series.label, .pid = series.pid, .runtime = series.runtime};
  if (diagnosis.verdict.has_reported_deadlock) report.findings.push_back(reported_deadlock(diagnosis.process));
  for (const Root& root : diagnosis.verdict.findings) report.findings.push_back(finding_of(diagnosis, root));
  report.verdict = report.findings.empty() ? quiet_verdict(diagnosis) : report.findings.front();
  report.concerns = concerns_of(diagnosis);
  report.changes = changes_of(diagnosis);
  report.harmless = harmless_notes(diagnosis);
  report.stages = stage_reports(diagnosis);
  report.dumps = dump_reports(diagnosis);
  if (diagnosis.process.is_go()) speak_of_goroutines(report);
  return report;
}

Report report_of(const diagnose::Ticket& ticket) {
  Report report{.warnings = ticket.warnings};
  for (const auto& process : ticket.processes) report.processes.push_back(report_on_process(*process));
  report.verdict = report.processes[ticket.foremost].verdict;
  return report;
}

}  // namespace

Report report_on(const model::Recording& recording, const rules::RuleBook& book, const diagnose::Scope& scope) {
  return report_of(diagnose::diagnose_ticket(recording, book, scope));
}

ThreadList list_threads(const model::Recording& recording, const rules::RuleBook& book, const diagnose::Scope& scope) {
  return thread_list_of(diagnose::diagnose_ticket(recording, book, scope));
}

std::pair<Report, ThreadList> report_with_threads(const model::Recording& recording, const rules::RuleBook& book,
                                                  const diagnose::Scope& scope) {
  const diagnose::Ticket ticket = diagnose::diagnose_ticket(recording, book, scope);
  return {report_of(ticket), thread_list_of(ticket)};
}

}  // namespace dumpdiag::describe
