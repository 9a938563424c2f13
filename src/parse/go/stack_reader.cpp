#include "parse/go/stack_reader.hpp"

#include "parse/tokens.hpp"

namespace dumpdiag::parse::go {
namespace {

constexpr std::string_view kNonGoFunction = "non-Go function";
constexpr double kSecondsPerMinute = 60;
/// A longer line is log text, not the name of a function in C.
constexpr std::size_t kLongestForeignName = 1024;

}  // namespace

void StackReader::begin(const Header& header) {
  end();
  model::Thread& goroutine = builder_.begin_thread(header.name);
  goroutine.id = header.id;
  goroutine.named = false;
  goroutine.state = state_of(header.reason);
  goroutine.wait_reason = builder_.symbols().add_text(header.reason);
  if (header.minutes > 0) goroutine.waited_s = static_cast<double>(header.minutes) * kSecondsPerMinute;
  calls_.begin_stack(goroutine.wait_reason);
  addresses_.clear();
  is_wanted_ = is_open_ = true;
  // No goroutine creates the main one, or one that C calls into.
  may_lack_creator_ = header.id == "1" || header.is_locked_to_thread;
}

void StackReader::begin_unwanted() {
  end();
  is_wanted_ = stopped_short_ = false;
}

void StackReader::take_usual_calls() {
  while (is_open_ && head_.empty()) {
    const std::optional<Call> call = calls_.take_expected(lines_);
    if (!call) return;
    add(*call);
  }
}

bool StackReader::take(std::string_view line) {
  bool is_taken = true;
  if (const std::optional<CallLine> call = read_call(line)) {
    take_call(*call);
  } else if (const std::string_view place = read_place(line); !place.empty()) {
    is_taken = take_place(place);
  } else {
    is_taken = take_remark(line);
  }
  other_line_ = is_taken ? std::string_view() : line.substr(0, kLongestForeignName);
  return is_taken;
}

bool StackReader::take_remark(std::string_view line) {
  // [originating from goroutine 7]:     The stack of its creator at the time, with GODEBUG=tracebackancestors=N.
  if (line.starts_with("[originating from goroutine ")) {
    is_wanted_ = is_open_ = false;
    return true;
  }
  // Before Go 1.21 the outer frames are left out. Since then it is those in the middle: "...52 frames elided...".
  const bool loses_outer_frames =
      line == "...additional frames elided..." || line == "goroutine running on other thread; stack unavailable";
  if (loses_outer_frames && is_open_) builder_.thread().stack_cut = true;
  if (loses_outer_frames || (line.starts_with("...") && line.ends_with(" frames elided..."))) return true;
  // non-Go function at pc=0x7f3a5c0e1b20
  if (!line.starts_with(kNonGoFunction) || !contains(line, " at pc=")) return false;
  if (is_open_) add(calls_.find(kNonGoFunction, ""));
  return true;
}

void StackReader::take_call(const CallLine& call) {
  if (!is_wanted_) return;
  if (!head_.empty() && is_open_) add_call_without_place();
  if (call.is_cut && lines_.line_ended()) builder_.note_cut_line(lines_.whole().size());
  head_ = indented(call.head);
  arguments_ = call.arguments;
  stale_.see(call.arguments);
}

bool StackReader::take_place(std::string_view place) {
  if (!is_wanted_) return true;
  if (head_.empty() && is_foreign_place(place)) {
    head_ = other_line_.empty() ? kNonGoFunction : other_line_;
    arguments_.clear();
  }
  if (head_.empty() || !is_open_) {
    // Loggers print places too. But one with an offset in a stack has lost its call, and a whole frame its header.
    if (!head_.empty() || (is_open_ && contains(place, " +0x"))) builder_.note_broken_frame();
    head_.clear();
    return false;
  }
  // Text that was pasted lacks its last line end too, but has the offset.
  ends_in_mid_line_ = !lines_.line_ended() && !contains(place, " +0x") && !contains(arguments_, "...");
  add_held_call(indented(place));
  take_usual_calls();
  return true;
}

void StackReader::add_held_call(std::string_view place) {
  Call call = calls_.find(head_, place);
  call.arguments = arguments_;
  head_.clear();
  add(call);
}

void StackReader::add_call_without_place() {
  if (!other_line_.empty()) builder_.note_cut_line(other_line_.size());
  builder_.note_broken_frame();
  add_held_call("");
}

void StackReader::add(const Call& call) {
  if (call.is_creator) {
    builder_.thread().created_by = call.frame;
    if (call.arguments.starts_with(kInGoroutine))
      builder_.thread().parent = to_integer(call.arguments.substr(kInGoroutine.size())).value_or(0);
    is_open_ = false;
    return;
  }
  addresses_.see(call.role, call.arguments, builder_.stack().size());
  builder_.add_frame(call.frame);
}

/// The `start` of the current line's text with what precedes it in the file, which is how the cache will meet it.
std::string_view StackReader::indented(std::string_view start) const {
  const std::string_view line = lines_.verbatim();
  if (line.empty()) return start;
  return line.substr(0, trim(line).data() - line.data() + start.size());
}

/// The runtime hides its own functions, so a finalizer has no creator either; but then it shows its outermost frame.
bool StackReader::lacks_creator() const {
  if (!is_open_) return false;
  if (builder_.stack().empty()) return !builder_.thread().stack_cut;
  return !may_lack_creator_ && !builder_.symbols().function(builder_.stack().back()).starts_with("runtime.");
}

void StackReader::end() {
  if (builder_.in_thread()) {
    const bool lacks_place = is_open_ && !head_.empty();
    if (lacks_place) add_held_call("");
    stopped_short_ = lacks_place || ends_in_mid_line_ || lacks_creator();
    model::Thread& goroutine = builder_.thread();
    goroutine.stack_cut |= lacks_place && is_open_;
    addresses_.give_to(goroutine, builder_.symbols());
    builder_.distrust_state();
    builder_.end_thread();
  }
  head_.clear();
  other_line_.clear();
  is_open_ = ends_in_mid_line_ = false;
}

}  // namespace dumpdiag::parse::go
