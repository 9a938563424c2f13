#include "dumpdiag/triage/merge.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "triage/stored/stored_line.hpp"

namespace dumpdiag::triage {
namespace {

/// A line names every culprit thread in some 100 bytes, and this leaves room for several hundred thousand.
constexpr std::size_t kLongestLine = std::size_t{64} << 20U;

class Merger {
 public:
  Merger(const Settings& settings, bool renews_known, LineStore& lines)
      : settings_(settings), renews_known_(renews_known), lines_(lines) {}

  void read(const std::string& path) {
    const TextKind kind{.name = "triage's JSONL",
                        .error_code = kBadLine,
                        .longest_line = kLongestLine,
                        .may_be_folder = true,
                        .reading = settings_.reading};
    const auto take_line = [&](const TextLine& line) {
      for (Result& result : read_stored_line(line, settings_, renews_known_)) add(std::move(result), line);
    };
    for (const input::Skipped& skipped : for_each_line(path, kind, take_line)) {
      const std::string file = name_of_source(skipped.source);
      if (skipped.reason == input::Skipped::Reason::Empty) {
        warn("empty", file + " is empty; if its run failed, its tickets are missing here");
        continue;
      }
      // What came after the damage is lost, and --fail-on error should see that.
      const std::string message = fmt::format("{} is damaged, so some of its tickets may be missing", file);
      Result lost{.row = {.ticket = file, .error = report::TicketError{"damaged", message}}};
      if (settings_.wants_lines) lost.line = report::json_line(lost.row, {}, settings_.tool_version);
      add(std::move(lost), {skipped.source, 1, ""});
    }
  }

  Merged take() { return std::move(merged_); }

 private:
  void warn(const char* code, std::string message) { merged_.warnings.push_back({code, std::move(message), ""}); }

  void add(Result result, const TextLine& line) {
    std::vector<Result>& results = merged_.results;
    if (const auto& error = result.row.error; error && error->code == kCutLine) warn("cut-line", error->message);
    const auto [entry, is_new] = positions_.try_emplace(result.row.ticket, results.size());
    const std::size_t position = result.row.position = entry->second;
    if (is_new) {
      results.emplace_back();
    } else {
      // A machine that lacks the ticket says nothing about it.
      const bool keeps_earlier = result.row.error && !results[position].row.error;
      warn("duplicate", fmt::format("{}: {} has been seen before; {}", line.place(), result.row.ticket,
                                    keeps_earlier ? "its earlier verdict counts, not this error" : "this line counts"));
      if (keeps_earlier) return;
    }
    if (settings_.wants_lines) lines_.put(position, std::exchange(result.line, {}));
    results[position] = std::move(result);
  }

  const Settings& settings_;
  bool renews_known_;
  LineStore& lines_;
  Merged merged_;
  std::unordered_map<std::string, std::size_t> positions_;
};

}  // namespace

Merged merge(const std::vector<std::string>& paths, const Settings& settings, bool renews_known, LineStore& lines) {
  Merger merger(settings, renews_known, lines);
  for (const std::string& path : paths) merger.read(path);
  return merger.take();
}

}  // namespace dumpdiag::triage
