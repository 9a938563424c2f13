#include <fmt/format.h>

#include <cmath>
#include <ostream>

#include "dumpdiag/model/state_words.hpp"
#include "dumpdiag/report/threads.hpp"
#include "report/json/values.hpp"

namespace dumpdiag::report {
namespace {

using describe::ProcessThreads;
using model::word;

/// A difference of two printed times has no more digits than they had.
Json rounded(const std::optional<double>& value) { return value ? Json(std::round(*value * 1000) / 1000) : Json(); }

Json frame_json(const describe::ListedFrame& frame) {
  return {{"function", frame.source.function},
          {"file", or_null(frame.source.file)},
          {"line", or_null(frame.source.line)},
          {"module", or_null(frame.module)},
          {"address", frame.address == 0 ? Json() : Json(fmt::format("{:#x}", frame.address))},
          {"origin", word(frame.origin)}};
}

Json group_json(const ProcessThreads& process, const describe::Tally& tally) {
  const describe::StackGroup& group = process.groups[tally.group];
  return {{"group", tally.group + 1},
          {"activity", word(group.activity)},
          {"kind", or_null(group.kind)},
          {"detail", group.detail},
          {"part", or_null(word(tally.part))},
          {"thread_count", tally.threads.size()},
          {"counts", tally.counts},
          {"stages", list(tally.stages, [&](std::uint32_t stage) { return process.stages[stage]; })},
          {"threads", list(tally.threads, [&](std::uint32_t thread) { return process.threads[thread].name; })},
          {"frames", list(group.stack, [&](std::uint32_t frame) { return frame_json(process.frames[frame]); })}};
}

Json releaser_json(const ProcessThreads& process, const std::optional<describe::Releaser>& releaser) {
  if (!releaser) return {};
  const describe::FollowedThread& thread = process.threads[releaser->thread];
  return {{"name", thread.name}, {"id", or_null(thread.id)}, {"link", releaser->proven ? "proven" : "inferred"}};
}

Json lock_line_json(const describe::LockLine& line) {
  return {
      {"use", word(line.use)}, {"id", or_null(line.id)}, {"class", or_null(line.type)}, {"frame", or_null(line.frame)}};
}

Json thread_json(const ProcessThreads& process, const describe::FollowedThread& thread) {
  const auto appearance_json = [&](const describe::Appearance& seen) -> Json {
    return {{"dump", seen.dump + 1},
            {"line", seen.line},
            {"name", seen.name.empty() ? thread.name : seen.name},
            {"state", word(seen.state)},
            {"activity", word(process.groups[seen.group].activity)},
            {"group", seen.group + 1},
            {"part", or_null(word(seen.part))},
            {"cpu_ms", or_null(seen.cpu_ms)},
            {"cpu_used_ms", rounded(seen.cpu_used_ms)},
            {"cpu_percent", rounded(seen.cpu_percent)},
            {"waits_on", releaser_json(process, seen.waits_on)},
            {"lock_lines",
             list(seen.lock_lines, [&](std::uint32_t line) { return lock_line_json(process.lock_lines[line]); })}};
  };
  return {{"name", thread.name},
          {"id", or_null(thread.id)},
          {"native_id", or_null(thread.native_id)},
          {"stage", process.stages[thread.stage]},
          {"progress", word_or_null(thread.movement)},
          {"cpu_used_ms", rounded(thread.cpu_used_ms)},
          {"cpu_percent", rounded(thread.cpu_percent)},
          {"dumps", list(thread.appearances, appearance_json)}};
}

Json lock_json(const ProcessThreads& process, const describe::ListedLock& lock) {
  const auto& holder = lock.holder;
  return {{"id", or_null(lock.id)},
          {"class", or_null(lock.type)},
          {"dump", lock.dump + 1},
          {"holder", holder ? Json(process.threads[holder->thread].name) : Json()},
          {"waiters", list(lock.waiters, [&](std::uint32_t thread) { return process.threads[thread].name; })},
          {"holder_id", or_null(holder ? process.threads[holder->thread].id : "")},
          {"holder_group", or_null(holder ? lock.holders_group + 1 : 0)},
          {"holder_detail", or_null(holder ? process.groups[lock.holders_group].detail : "")},
          {"link", or_null(!holder          ? ""
                           : holder->proven ? "proven"
                                            : "inferred")}};
}

void write_process(std::ostream& out, const ProcessThreads& process, bool with_locks) {
  out << left_open({{"label", process.label},
                    {"pid", or_null(process.pid)},
                    {"runtime", or_null(process.runtime)},
                    {"dumps", list(process.dumps, dump_json)}});
  const char* separator = "\n";
  out << "\n\"groups\":[";
  for (const describe::Tally& tally : describe::tally_groups(process))
    out << std::exchange(separator, ",\n") << serialised(group_json(process, tally));
  separator = "\n";
  out << "],\n\"threads\":[";
  for (const describe::FollowedThread& thread : process.threads) {
    if (!thread.appearances.empty()) out << std::exchange(separator, ",\n") << serialised(thread_json(process, thread));
  }
  if (with_locks) {
    separator = "\n";
    out << "],\n\"locks\":[";
    for (const describe::ListedLock* lock : describe::locks_in(process))
      out << std::exchange(separator, ",\n") << serialised(lock_json(process, *lock));
  }
  out << "]}";
}

}  // namespace

// A group or a thread to a line, so that the document is never in memory whole.
void write_threads_json(std::ostream& out, const describe::ThreadList& listing, bool with_locks,
                        std::string_view tool_version) {
  out << left_open({{"schema_version", kSchemaVersion}, {"tool_version", tool_version}}) << R"("processes":[)";
  for (const ProcessThreads& process : listing.processes) {
    out << (&process == listing.processes.data() ? "\n" : ",\n");
    write_process(out, process, with_locks);
  }
  out << "],\n\"warnings\":" << serialised(list(listing.warnings, warning_json)) << "}\n";
}

}  // namespace dumpdiag::report
