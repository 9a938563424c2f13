#include "report/digest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace dumpdiag::report {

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

std::vector<ChainNode> rows_of(const std::vector<ChainNode>& chain) {
  std::vector<ChainNode> rows;
  for (const ChainNode& node : chain) {
    const auto feeds_node = [&](const ChainNode& row) {
      return row.stage == node.stage && std::ranges::count(row.waits_on, node.id, &describe::ChainLink::id) > 0;
    };
    const std::size_t merged = !rows.empty() && !node.is_root && !rows.back().is_root && feeds_node(rows.back())
                                   ? rows.back().thread_count
                                   : 0;
    if (merged > 0) rows.pop_back();
    rows.push_back(node);
    rows.back().thread_count += merged;
  }
  return rows;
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

Places::Places(const ProcessReport& process) { share(process, /*is_first=*/true); }

Places::Places(const describe::Report& report) {
  for (const ProcessReport& process : report.processes) share(process, &process == report.processes.data());
}

void Places::share(const ProcessReport& process, bool is_first) {
  if (is_first && !process.dumps.empty()) folder_ = process.dumps.front().place.source;
  for (const auto& dump : process.dumps)
    folder_.erase(std::ranges::mismatch(folder_, dump.place.source).in1, folder_.end());
  folder_.erase(folder_.find_last_of("/!") + 1);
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

std::vector<Passage> passages_of(std::string_view sentence) {
  constexpr std::string_view kAfterQuote = " .,;:)";
  std::vector<Passage> passages;
  std::string_view rest = sentence;
  for (auto open = rest.find('"'); open != std::string_view::npos; open = rest.find('"')) {
    const auto close = rest.find('"', open + 1);
    const bool is_pair = close != std::string_view::npos && close > open + 1 && (open == 0 || rest[open - 1] == ' ') &&
                         (close + 1 == rest.size() || kAfterQuote.find(rest[close + 1]) != std::string_view::npos);
    if (!is_pair) return {{sentence}};
    passages.push_back({rest.substr(0, open)});
    passages.push_back({rest.substr(open + 1, close - open - 1), true});
    rest.remove_prefix(close + 1);
  }
  passages.push_back({rest});
  return passages;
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
