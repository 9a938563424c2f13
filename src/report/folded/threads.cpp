#include <algorithm>
#include <map>
#include <ostream>
#include <ranges>

#include "dumpdiag/report/threads.hpp"

namespace dumpdiag::report {
namespace {

/// The format has no escapes: a semicolon always ends a frame, and a number after a space may be taken for a count.
std::string folded_field(std::string_view name) {
  std::string text = printable(name);
  std::ranges::replace(text, ';', ',');
  const auto last = text.find_last_not_of("0123456789.");
  if (last != std::string::npos && text[last] == ' ') text[last] = '_';
  return text;
}

/// Flame graphs merge by function, so a frame with no symbol goes by its library, as it does in perf's.
std::string frame_field(const describe::ListedFrame& frame) {
  return folded_field(frame.address != 0 && !frame.module.empty() ? "[" + frame.module + "]" : frame.source.function);
}

void count_stacks(const describe::ProcessThreads& process, const std::string& prefix,
                  std::map<std::string, std::size_t>& lines) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> counts;
  for (const auto& thread : process.threads) {
    for (const auto& appearance : thread.appearances) ++counts[{thread.stage, appearance.group}];
  }
  std::vector<std::string> fields;
  fields.reserve(process.frames.size());
  for (const auto& frame : process.frames) fields.push_back(frame_field(frame));
  for (const auto& [key, count] : counts) {
    std::string line = prefix + folded_field(process.stages[key.first]);
    for (const auto frame : process.groups[key.second].stack | std::views::reverse)
      line.append(";").append(fields[frame]);
    lines[std::move(line)] += count;
  }
}

}  // namespace

void write_threads_folded(std::ostream& out, const describe::ThreadList& listing) {
  std::map<std::string, std::size_t> lines;
  for (const auto& process : listing.processes)
    count_stacks(process, listing.processes.size() > 1 ? folded_field(process.label) + ";" : "", lines);
  for (const auto& [line, count] : lines) out << line << ' ' << count << '\n';
}

}  // namespace dumpdiag::report
