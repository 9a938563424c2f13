#include "capture/record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ctime>

#include "dumpdiag/parse/capture_format.hpp"

namespace dumpdiag::capture {
namespace {

/// A visit costs a sleeping thread some tens of microseconds. Whatever is far beyond that was its own work.
constexpr double kMaxOverheadMs = 3;

}  // namespace

void add_overheads(Overheads& overheads, const Process& before, const Process& after) {
  Overheads next;
  for (const Task& task : after.tasks) {
    const auto earlier = std::ranges::lower_bound(before.tasks, task.id, {}, &Task::id);
    if (earlier == before.tasks.end() || earlier->id != task.id) continue;
    next[task.id] = overheads[task.id] + std::clamp(task.cpu_ms - earlier->cpu_ms, 0.0, kMaxOverheadMs);
  }
  overheads = std::move(next);
}

std::string in_utc(std::chrono::system_clock::time_point time, const char* format) {
  const std::time_t seconds = std::chrono::system_clock::to_time_t(time);
  std::tm fields{};
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, gmtime_r(&seconds, &fields))};
}

std::string to_text(const Record& record) {
  const Process& process = record.process;
  const auto milliseconds =
      std::chrono::floor<std::chrono::milliseconds>(record.time.time_since_epoch()).count() % 1000;
  std::string text = fmt::format("\n{}{}\npid {}\nprogram {}\ntime {}.{:03}Z\ntool {}\n", parse::kCaptureHeading,
                                 parse::kCaptureFormat, process.pid, process.name, in_utc(record.time, "%FT%T"),
                                 milliseconds, record.tool);
  if (record.is_whole) text += "whole\n";
  if (process.is_stopped()) text += "stopped\n";
  if (record.has_virtual_threads) text += "virtual-threads\n";
  for (const std::string& library : record.replaced_libraries) text += fmt::format("replaced {}\n", library);
  if (record.is_overdue) text += "overdue\n";
  if (record.has_ended) text += "ended\n";
  if (record.throttling)
    text += fmt::format("throttled {} {}\n", record.throttling->throttled, record.throttling->periods);
  for (const pid_t child : record.children) text += fmt::format("child {} {}\n", child, program_of(child));
  text += "columns id inner_id state age_s cpu_ms overhead_ms name\n";
  for (const Task& task : process.tasks) {
    const auto overhead = record.overheads.find(task.id);
    text += fmt::format("thread {} {} {} {:.2f} {:.4f} {:.4f} {}\n", task.id, task.inner_id, task.state, task.age_s,
                        task.cpu_ms, overhead == record.overheads.end() ? 0 : overhead->second, task.name);
  }
  for (const auto& [id, io] : record.io)
    text += fmt::format("io {} {} {} {}{}{}\n", id, io.operation, io.descriptor, io.kind, io.name.empty() ? "" : " ",
                        io.name);
  return text + "end\n";
}

}  // namespace dumpdiag::capture
