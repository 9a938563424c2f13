#pragma once

#include "describe/diagnosis.hpp"
#include "dumpdiag/describe/finding.hpp"

namespace dumpdiag::describe {

/// What a result says of each dump in the series.
inline std::vector<DumpReport> dump_reports(const Series& series) {
  std::vector<DumpReport> reports;
  reports.reserve(series.dumps.size());
  for (const model::Dump* dump : series.dumps) {
    reports.push_back({.place = {dump->source, dump->line},
                       .format = dump->format,
                       .time = dump->time ? dump->time->iso : "",
                       .thread_count = dump->threads.size(),
                       .complete = dump->complete});
  }
  return reports;
}

}  // namespace dumpdiag::describe
