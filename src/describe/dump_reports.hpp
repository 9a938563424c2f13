#pragma once

#include "describe/diagnosis.hpp"
#include "dumpdiag/describe/finding.hpp"

namespace dumpdiag::describe {

/// What a result says of each dump in the series.
inline std::vector<DumpReport> dump_reports(const Diagnosis& diagnosis) {
  const Series& series = diagnosis.series;
  std::vector<DumpReport> reports;
  reports.reserve(series.dumps.size());
  for (const model::Dump* dump : series.dumps) {
    reports.push_back({.place = {dump->source, dump->line},
                       .format = dump->format,
                       .time = dump->time ? dump->time->iso : "",
                       .thread_count = dump->threads.size(),
                       .complete = dump->complete,
                       .number = series.skipped + static_cast<std::uint32_t>(reports.size()) + 1});
  }
  const auto mark = [&](const std::vector<Root>& roots, Backlog backlog) {
    for (const Root& root : roots) {
      for (const Moment& moment : root.moments)
        reports[in_whole(series, root, {moment.dump, 0}).dump].backlog = backlog;
    }
  };
  mark(diagnosis.verdict.bursts, Backlog::Brief);
  mark(diagnosis.verdict.findings, Backlog::Lasting);
  return reports;
}

}  // namespace dumpdiag::describe
