// /debug/pprof/goroutine?debug=1: each distinct stack once, with the number of goroutines that have it.

#include <utility>

#include "parse/format.hpp"
#include "parse/go/grammar.hpp"
#include "parse/go/hidden_calls.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::go_counted {
namespace {

constexpr std::string_view kTotal = " profile: total ";
constexpr std::string_view kHeading = "goroutine profile: total ";
/// A profile keeps this many of a stack's calls, and since Go 1.23 more.
constexpr std::size_t kLeastDepthLimit = 32;

struct Record {
  std::uint64_t count = 0;
  std::size_t depth = 0;
  std::string_view addresses;  ///< innermost first
  std::string_view outermost;
};

// 12 @ 0x43e0ce 0x4099ad 0x409612 0x6f2b45 0x4720a1
std::optional<Record> read_record(std::string_view line) {
  const std::string_view count = take_word(line);
  if (!is_number(count) || take_word(line) != "@" || !(line.empty() || line.starts_with("0x"))) return std::nullopt;
  return Record{to_integer(count).value_or(UINT64_MAX), static_cast<std::size_t>(std::ranges::count(line, 'x')), line,
                line.substr(line.rfind(' ') + 1)};
}

// 0x6f2b44	main.(*Shop).sell+0x24		/home/my shop/main.go:31     0x6f2b44
std::optional<model::FrameId> read_counted_frame(std::string_view text, model::Symbols& symbols) {
  if (!take_word(text).starts_with("0x")) return std::nullopt;
  if (text.empty()) return go::add_frame("non-Go function", "", symbols);
  const std::size_t offset = text.find("+0x");
  if (offset == kNowhere) return std::nullopt;
  std::string_view place = text.substr(offset);
  take_word(place);
  return go::add_frame(text.substr(0, offset), go::read_place(place), symbols);
}

/// rsyslog writes a tab as "#011".
std::string with_tabs(std::string_view line) {
  constexpr std::string_view kTab = "#011";
  std::string plain;
  for (std::size_t at = line.find(kTab); at != kNowhere; at = line.find(kTab)) {
    plain.append(line.substr(0, at)).push_back('\t');
    line.remove_prefix(at + kTab.size());
  }
  return plain.append(line);
}

// goroutine profile: total 42     threadcreate profile: total 7
std::size_t find_heading(std::string_view line) {
  std::size_t at = line.find(kTotal);
  if (at == kNowhere || !is_number(line.substr(at + kTotal.size()))) return kNowhere;
  while (at > 0 && is_letter(line[at - 1])) --at;
  return at;
}

std::optional<Opening> find_opening(std::string_view line) {
  if (const std::size_t at = find_heading(line); at != kNowhere)
    return Opening{line.substr(at).starts_with(kHeading) ? Opening::Kind::Banner : Opening::Kind::Hint, at};
  return opening_at(read_record(line) ? 0 : kNowhere, Opening::Kind::Fragment);
}

class CountedParser final : public Parser {
 public:
  explicit CountedParser(const Context& context) : builder_(context.builder), lines_(context.lines) {}

  Step take(std::string_view line) override {
    is_record_ended_ = line.empty();
    if (line.empty()) return Step::Taken;
    const bool is_first = std::exchange(is_at_start_, false);
    if (find_heading(line) == 0) return is_first ? take_heading(line) : Step::Past;
    if (const std::optional<Record> record = read_record(line)) return take_record(*record);
    if (line.starts_with("##011")) line = unescaped_ = with_tabs(line);
    if (!consume(line, "#") || !(line.starts_with("0x") || line.starts_with("labels:"))) return Step::Unknown;
    // # labels: {"tenant":"acme"}     They are the program's own data.
    if (builder_.in_thread() && line.starts_with("0x")) take_frame(line);
    return Step::Taken;
  }

  void finish() override {
    const bool stops_short =
        builder_.in_thread() && ((builder_.stack().empty() && !is_record_ended_) || ends_in_mid_line_);
    if (stops_short) builder_.thread().stack_cut = true;
    end_record();
    go::mark_as_go(builder_.dump());
    mark_cut_stacks();
    hidden_.give_reasons(builder_.dump(), builder_.symbols());
    if (total_) {
      builder_.dump().complete = builder_.dump().threads.size() == *total_ && !stops_short;
    } else {
      builder_.mark_excerpt();
    }
  }

 private:
  /// Goroutines whose stack is as deep as the limit may be.
  struct DeepStack {
    std::size_t first = 0;
    std::size_t count = 0;
    std::string outermost;
  };

  Step take_heading(std::string_view line) {
    is_other_profile_ = !consume(line, kHeading);
    total_ = to_integer(line);
    return Step::Taken;
  }

  Step take_record(const Record& record) {
    end_record();
    if (total_ && builder_.dump().threads.size() >= *total_) return Step::Past;
    if (is_other_profile_ || record.count == 0) return Step::Taken;
    go::mark_as_go(builder_.dump());
    builder_.begin_thread("");
    count_ = record.count;
    hidden_.begin_record(builder_.dump().threads.size(), count_, record.addresses);
    if (record.depth >= kLeastDepthLimit) {
      deep_.push_back({builder_.dump().threads.size(), count_, std::string(record.outermost)});
    } else if (goexit_.empty()) {
      goexit_ = record.outermost;
    }
    return Step::Taken;
  }

  void take_frame(std::string_view text) {
    if (builder_.stack().empty()) hidden_.see_first_frame(first_word(text));
    const bool has_place = !go::read_place(text).empty() || first_word(text) == text;
    const bool is_read = builder_.add_frame(text, read_counted_frame);
    ends_in_mid_line_ = !lines_.line_ended() && !(is_read && has_place);
    if ((is_read && has_place) || ends_in_mid_line_) return;
    builder_.note_broken_frame();
    builder_.note_cut_line(lines_.whole().size());
  }

  void end_record() {
    if (!builder_.in_thread()) return;
    builder_.end_thread();
    builder_.multiply_last_thread(count_);
  }

  /// Every whole stack ends in runtime.goexit, whose address is listed although its frame is not.
  void mark_cut_stacks() {
    for (const DeepStack& stack : deep_) {
      if (stack.outermost == goexit_) continue;
      for (model::Thread& goroutine : std::span(builder_.dump().threads).subspan(stack.first, stack.count))
        goroutine.stack_cut = true;
    }
  }

  DumpBuilder& builder_;
  const input::Lines& lines_;
  std::optional<std::uint64_t> total_;
  std::uint64_t count_ = 0;  ///< of the open record
  std::vector<DeepStack> deep_;
  go::HiddenCalls hidden_;
  std::string goexit_;
  std::string unescaped_;
  bool is_at_start_ = true;
  bool is_other_profile_ = false;  ///< whose records look the same, but are not goroutines
  bool ends_in_mid_line_ = false;
  bool is_record_ended_ = false;  ///< a goroutine that is starting or ending has no frames
};

}  // namespace

// Only the heading has a word of its own, so the other cues are the ends of names that every program has.
Format format() {
  return {"go-counted", {kHeading, ".func1+0x", ".main+0x", "Wait+0x"}, find_opening, make_parser<CountedParser>};
}

}  // namespace dumpdiag::parse::go_counted
