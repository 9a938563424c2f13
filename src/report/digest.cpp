#include "report/digest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <utility>

#include "dumpdiag/model/function_name.hpp"
#include "report/frame_text.hpp"

namespace dumpdiag::report {
namespace {

StackLine line_for(const describe::LockUse& lock) {
  return {StackLine::Kind::Lock,
          fmt::format("- {}{}{}",
                      !lock.is_held ? "waiting for"
                      : lock.frame  ? "locked"
                                    : "holds",
                      lock.id.empty() ? "" : " <" + lock.id + ">", lock.type.empty() ? "" : " (a " + lock.type + ")")};
}

}  // namespace

using describe::ChainNode;
using describe::ProcessReport;

std::vector<const ProcessReport*> by_seriousness(const describe::Report& report) {
  std::vector<const ProcessReport*> processes;
  processes.reserve(report.processes.size());
  for (const auto& process : report.processes) processes.push_back(&process);
  std::ranges::stable_sort(processes, std::greater{}, [&](const ProcessReport* process) {
    const describe::Finding& verdict = process->verdict;
    return std::pair(process->label == report.verdict.process,
                     diagnose::seriousness(verdict.status, verdict.confidence, verdict.is_ongoing()));
  });
  return processes;
}

std::size_t keep_main_rows(std::vector<ChainNode>& rows, std::size_t most) {
  if (rows.size() <= most) return 0;
  std::vector<std::size_t> order(rows.size());
  std::iota(order.begin(), order.end(), 0);
  // Among equals, the row nearer to the root says more.
  std::ranges::sort(order, std::greater{},
                    [&](std::size_t i) { return std::tuple(rows[i].is_root, rows[i].thread_count, i); });
  std::size_t dropped = 0;
  for (std::size_t i = most; i < order.size(); ++i) dropped += rows[order[i]].thread_count;
  order.resize(most);
  std::ranges::sort(order);
  std::vector<ChainNode> kept;
  kept.reserve(most);
  for (const std::size_t i : order) kept.push_back(std::move(rows[i]));
  rows = std::move(kept);
  return dropped;
}

Places::Places(const ProcessReport& process) {
  for (const auto& dump : process.dumps) share(dump.place.source);
}

Places::Places(const describe::Report& report) {
  for (const ProcessReport& process : report.processes) {
    for (const auto& dump : process.dumps) share(dump.place.source);
  }
  for (const model::Warning& warning : report.warnings) {
    if (!warning.source.empty()) share(warning.source);
  }
}

void Places::share(std::string_view source) {
  if (!shared_) shared_ = source;
  shared_->erase(std::ranges::mismatch(*shared_, source).in1, shared_->end());
  folder_ = shared_->substr(0, shared_->find_last_of("/!") + 1);
}

std::string Places::label(std::string_view process) const {
  // All the processes of one folder have that folder in their labels.
  const std::string_view bare = std::string_view(folder_).substr(0, folder_.size() - 1);
  if (!process.starts_with(folder_) && process.starts_with(bare))
    return std::string(process.substr(bare.rfind('/') + 1));
  return without_folder(process);
}

std::string Places::without_folder(std::string_view message) const {
  std::string text;
  for (std::size_t at = 0; at < message.size(); ++at) {
    if ((at == 0 || message[at - 1] == ' ') && message.substr(at).starts_with(folder_)) at += folder_.size();
    text += message.substr(at, 1);
  }
  return text;
}

std::string_view Places::file(const describe::Place& place) const {
  return std::string_view(place.source).substr(place.source.starts_with(folder_) ? folder_.size() : 0);
}

std::string Places::text(const describe::Place& place) const { return fmt::format("{}:{}", file(place), place.line); }

std::string as_title(std::string_view noun) {
  return std::string(1, static_cast<char>(noun.front() - 'a' + 'A')).append(noun.substr(1));
}

std::vector<StackLine> stack_lines(const describe::Finding& finding, const describe::Culprits& culprits,
                                   std::size_t most, bool with_folders) {
  const auto& stack = culprits.stack;
  const auto is_site = [&](const describe::SharedFrame& frame) {
    return finding.where && finding.where->frame.function == frame->function;
  };
  const auto site = static_cast<std::size_t>(std::ranges::find_if(stack, is_site) - stack.begin());
  // A lock that the dump lists apart from the frames comes after them.
  std::multimap<std::size_t, const describe::LockUse*> locks;
  for (const describe::LockUse& lock : culprits.locks)
    locks.emplace(std::min<std::size_t>(lock.frame.value_or(stack.size()), stack.size()), &lock);
  const std::size_t top = site < most / 2 || site == stack.size() ? most : most / 2;
  std::vector<StackLine> lines;
  std::size_t gap = 0;
  for (std::size_t at = 0; at <= stack.size(); ++at) {
    const bool is_kept =
        stack.size() <= most || at < top || (at + 1 >= site && at < site + most - top - 1) || locks.contains(at);
    if (!is_kept && at < stack.size()) {
      ++gap;
      continue;
    }
    if (gap > 0) lines.push_back({StackLine::Kind::Gap, fmt::format("... {} more", std::exchange(gap, 0))});
    if (at < stack.size()) {
      const std::string_view file = stack[at]->file;
      lines.push_back({at == site ? StackLine::Kind::Site : StackLine::Kind::Frame,
                       frame_text(stack[at]->function, file.substr(with_folders ? 0 : file.find_last_of("/\\") + 1),
                                  stack[at]->line)});
    }
    for (auto [lock, end] = locks.equal_range(at); lock != end; ++lock) lines.push_back(line_for(*lock->second));
  }
  return lines;
}

std::string short_frame(const describe::StackFrame& frame, bool with_folder) {
  const std::string_view file = frame.file;
  return frame_text(model::short_name(frame.function), file.substr(with_folder ? 0 : file.find_last_of("/\\") + 1),
                    frame.line);
}

std::vector<describe::Evidence> concern_notes(const describe::ProcessReport& process) {
  std::vector<describe::Evidence> notes;
  notes.reserve(process.concerns.size());
  for (const auto& concern : process.concerns) notes.push_back({concern.text, concern.threads.front().place});
  return notes;
}

std::vector<describe::Evidence> change_notes(const describe::ProcessReport& process) {
  std::vector<describe::Evidence> notes;
  notes.reserve(process.changes.size());
  for (const auto& change : process.changes) notes.push_back({change.text});
  return notes;
}

bool has_news(const describe::ProcessReport& process) {
  return process.verdict.status >= describe::Status::Inconclusive || !process.concerns.empty();
}

std::string known_text(const describe::Known& known) {
  return known.note + (known.note.empty() || known.link.empty() ? "" : " ") + known.link;
}

std::string span_text(const describe::Span& span) {
  return span.first == span.last ? fmt::format("dump {}", span.first)
                                 : fmt::format("dumps {}-{}", span.first, span.last);
}

std::optional<Strip> strip_of(const describe::ProcessReport& process, std::size_t room) {
  // A usual series is taken in at a glance without one.
  constexpr std::size_t kLongSeries = 8;
  const auto& dumps = process.dumps;
  if (dumps.size() < kLongSeries) return std::nullopt;
  constexpr std::string_view kMarks = ".?+#";
  constexpr std::array<std::string_view, kMarks.size()> kMeanings{"clear", "cut short", "burst", "held up"};
  const std::size_t each = (dumps.size() - 1) / std::max<std::size_t>(room, 1) + 1;
  Strip strip;
  for (std::size_t i = 0; i < dumps.size(); ++i) {
    if (i % each == 0) strip.marks += kMarks.front();
    const auto backlog = static_cast<std::size_t>(dumps[i].backlog);
    const std::size_t level = backlog > 0 ? backlog + 1 : dumps[i].complete == false ? 1 : 0;
    strip.marks.back() = kMarks[std::max(level, kMarks.find(strip.marks.back()))];
  }
  strip.key = fmt::format("{} to {}{}", dumps.front().number, dumps.back().number,
                          each > 1 ? fmt::format(", {} to a mark", each) : "");
  for (std::size_t level = kMarks.size(); level-- > 0;) {
    if (strip.marks.find(kMarks[level]) != std::string::npos)
      strip.key += fmt::format("; {} {}", kMarks[level], kMeanings[level]);
  }
  return strip;
}

}  // namespace dumpdiag::report
