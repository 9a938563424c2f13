// Not a dump, but what `dumpdiag capture` knows of the one before it in the same file.
//
//     dumpdiag capture format 1
//     pid 4711
//     time 2026-03-02T10:15:00.628Z
//     thread 4712 8 S 93.20 12.3456 0.0412 worker
//     end

#include <fmt/format.h>

#include <array>
#include <unordered_map>

#include "dumpdiag/parse/capture_format.hpp"
#include "dumpdiag/parse/read.hpp"
#include "parse/format.hpp"
#include "parse/jvm/virtual_threads.hpp"
#include "parse/time.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::capture_record {
namespace {

std::optional<Opening> find_opening(std::string_view line) {
  const std::size_t at = line.find(kCaptureHeading);
  return opening_at(at != kNowhere && is_number(line.substr(at + kCaptureHeading.size())) ? at : kNowhere,
                    Opening::Kind::Thread);
}

class CaptureRecordParser final : public Parser {
 public:
  explicit CaptureRecordParser(const Context& context)
      : parsed_(context.parsed), source_(context.builder.source()), lines_(context.lines) {}

  Step take(std::string_view line) override {
    if (!has_begun_) {
      begin(line);
      return Step::Taken;
    }
    if (line == "end") return Step::Last;
    // Half a number is a wrong number.
    if (line.empty() || !lines_.line_ended()) return Step::Taken;
    const std::string_view key = take_word(line);
    if (key == "thread") {
      take_thread(line);
    } else if (key == "pid") {
      pid_ = to_integer(line);
    } else if (key == "time") {
      time_ = parse_time(line);
    } else if (key == "whole") {
      is_whole_ = true;
    } else if (key == "stopped") {
      was_stopped_ = true;
    } else if (key == "replaced") {
      if (replaced_.empty()) replaced_ = line;
    } else if (key == "virtual-threads") {
      has_virtual_threads_ = true;
    } else if (!take_circumstance(key, line) && key != "program" && key != "columns") {
      return Step::Unknown;
    }
    return Step::Taken;
  }

  void finish() override {
    std::vector<model::Dump>& dumps = parsed_.recording.dumps;
    if (!has_new_dumps(1)) return;
    if (has_virtual_threads_ && has_new_dumps(2) && dumps.back().format == "jcmd-json") {
      add_virtual_threads(dumps[dumps.size() - 2], dumps.back(), parsed_.recording.symbols);
      dumps.pop_back();
    }
    parsed_.dumps_at_last_record = dumps.size();
    model::Dump& dump = dumps.back();
    if (!dump.pid) dump.pid = pid_;
    if (!dump.time) dump.time = time_;
    if (!dump.complete && is_whole_ && lists_as_many(dump)) dump.complete = true;
    describe_threads(dump);
    if (dump.format == "gdb") name_owners(dump);
    dump.children = std::move(children_);
    dump.throttling = throttling_;
    if (has_ended_) {
      warn("process-ended", fmt::format("the process ended just after {} had stopped it for this dump. A call that "
                                        "failed with EINTR may have caused that: see the program's log",
                                        tool_));
    }
    if (was_stopped_) {
      warn("process-stopped", fmt::format("the process was stopped, as by Ctrl-Z or SIGSTOP, so nothing in it could "
                                          "run. kill -CONT {} lets it go on",
                                          pid_.value_or(0)));
    }
    if (!replaced_.empty()) {
      warn("replaced-library", fmt::format("{} was replaced after the process started, so gdb's stacks through it are "
                                           "wrong, and the verdict may be. Capture again with --tool eu-stack",
                                           replaced_));
    }
  }

 private:
  struct Row {
    std::uint64_t id = 0;
    std::uint64_t inner_id = 0;  ///< in a container
    double age_s = 0;
    double cpu_ms = 0;
    std::string name;
    bool is_uninterruptible = false;
  };

  struct Io {
    model::Endpoint endpoint{};
    int descriptor = 0;
  };

  bool take_circumstance(std::string_view key, std::string_view line) {
    if (key == "tool") {
      tool_ = line;
    } else if (key == "overdue") {
      is_overdue_ = true;
    } else if (key == "ended") {
      has_ended_ = true;
    } else if (key == "throttled") {
      const auto throttled = to_integer(take_word(line)).value_or(0);
      throttling_ = {to_integer(line).value_or(0), throttled};
    } else if (key == "child") {
      const auto pid = to_integer(take_word(line)).value_or(0);
      children_.push_back({pid, std::string(line)});
    } else if (key == "io") {
      take_io(line);
    } else {
      return false;
    }
    return true;
  }

  // 4713 read 17 socket 10.0.0.5:5432
  void take_io(std::string_view line) {
    constexpr auto kOperations = std::to_array<std::string_view>({"read", "write", "connect", "sync"});
    constexpr auto kKinds = std::to_array<std::string_view>({"", "socket", "pipe", "file", "device"});
    const auto id = to_integer(take_word(line));
    const auto* operation = std::ranges::find(kOperations, take_word(line));
    const auto descriptor = to_integer(take_word(line));
    const auto* kind = std::ranges::find(kKinds, take_word(line));
    if (!id || !descriptor || operation == kOperations.end() || kind == kKinds.end()) return;
    io_[*id] = {{static_cast<model::Endpoint::Kind>(kind - kKinds.begin()),
                 static_cast<model::Endpoint::Operation>(operation - kOperations.begin()),
                 parsed_.recording.symbols.add_text(line)},
                static_cast<int>(*descriptor)};
  }

  void begin(std::string_view heading) {
    has_begun_ = true;
    const std::string_view version = after(heading, kCaptureHeading);
    if (to_integer(version).value_or(UINT64_MAX) <= kCaptureFormat) return;
    throw ReadError("newer-format", fmt::format("{}:{}: this capture has format {}, and this dumpdiag reads up to {}. "
                                                "Use a newer dumpdiag",
                                                source_, lines_.number(), version, kCaptureFormat));
  }

  void warn(const char* code, const std::string& what) {
    parsed_.recording.warnings.push_back({code, fmt::format("{}: {}", source_, what), source_});
  }

  /// Whether this file has given so many dumps since the last record.
  bool has_new_dumps(std::size_t count) const {
    return parsed_.recording.dumps.size() >= parsed_.dumps_at_last_record + count;
  }

  // id, inner_id, state, age_s, cpu_ms, overhead_ms, name
  void take_thread(std::string_view line) {
    const auto id = to_integer(take_word(line));
    const auto inner_id = to_integer(take_word(line));
    const bool is_uninterruptible = take_word(line) == "D";
    const auto age = to_decimal(take_word(line));
    const auto cpu = to_decimal(take_word(line));
    const auto overhead = to_decimal(take_word(line));
    if (!id || !inner_id || !age || !cpu || !overhead) return;
    rows_.push_back({*id, *inner_id, *age, std::max(0.0, *cpu - *overhead), std::string(line), is_uninterruptible});
  }

  std::unordered_map<std::uint64_t, const Row*> rows_by(std::uint64_t Row::* key) const {
    std::unordered_map<std::uint64_t, const Row*> index;
    for (const Row& row : rows_) index.emplace(row.*key, &row);
    return index;
  }

  /// A lock has its owner's id as the process knows it, which in a container is not the one that gdb shows.
  void name_owners(model::Dump& dump) const {
    if (std::ranges::all_of(rows_, [](const Row& row) { return row.id == row.inner_id; })) return;
    const auto rows = rows_by(&Row::inner_id);
    std::vector<OwnerLine> lines = parsed_.last_owner_lines;
    for (OwnerLine& line : lines) {
      const auto owner = rows.find(line.owner);
      line.owner = owner == rows.end() ? 0 : owner->second->id;
    }
    for (model::Thread& thread : dump.threads) thread.holds.clear();
    apply_owner_lines(lines, dump, parsed_.recording.symbols);
  }

  /// Somebody may have trimmed the dump since. A thread that ended while it was taken only costs the certainty.
  bool lists_as_many(const model::Dump& dump) const { return dump.threads.size() >= rows_.size(); }

  /// The dump's own figures stay, and its ages are not mixed with ours, which start a little earlier.
  void describe_threads(model::Dump& dump) const {
    const bool has_ages =
        std::ranges::any_of(dump.threads, [](const auto& thread) { return thread.age_s.has_value(); });
    // A debugger sees the process from where capture ran, and a JVM sees itself from inside.
    const auto rows = rows_by(dump.is_native ? &Row::id : &Row::inner_id);
    for (model::Thread& thread : dump.threads) {
      const auto found = rows.find(to_integer(thread.native_id).value_or(0));
      if (found == rows.end()) continue;
      const Row& row = *found->second;
      if (!thread.cpu_ms) thread.cpu_ms = row.cpu_ms;
      if (!has_ages) thread.age_s = row.age_s;
      thread.is_uninterruptible = row.is_uninterruptible;
      if (const auto io = io_.find(row.id); io != io_.end())
        std::tie(thread.endpoint, thread.descriptor) = std::pair(io->second.endpoint, io->second.descriptor);
      if (is_overdue_ && (dump.is_native ? row.id == pid_ : thread.name == "main"))
        thread.suspicion = model::Suspicion::Overdue;
      if (dump.is_native && !thread.named && !row.name.empty()) {
        thread.name = row.name;
        thread.named = true;
      }
    }
  }

  ParsedInput& parsed_;
  const std::string& source_;
  const input::Lines& lines_;
  std::optional<std::uint64_t> pid_;
  std::optional<model::Time> time_;
  std::vector<Row> rows_;
  std::string replaced_;  ///< the first library that was
  std::string tool_;
  std::unordered_map<std::uint64_t, Io> io_;  ///< by thread id
  std::vector<model::ChildProcess> children_;
  std::optional<model::Throttling> throttling_;
  bool is_overdue_ = false;
  bool has_ended_ = false;
  bool has_begun_ = false;
  bool has_virtual_threads_ = false;
  bool is_whole_ = false;
  bool was_stopped_ = false;
};

}  // namespace

Format format() { return {"capture-record", {kCaptureHeading}, find_opening, make_parser<CaptureRecordParser>}; }

}  // namespace dumpdiag::parse::capture_record
