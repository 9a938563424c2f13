#include "parse/jvm/java_entry.hpp"

#include <array>
#include <utility>

#include "parse/jvm/exception_trace.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse {
namespace {

using Kind = model::Blocker::Kind;
using model::State;

/// What follows the dash of a line that says what a thread waits for. `settle_locks` corrects the kind.
constexpr std::array<std::pair<std::string_view, Kind>, 6> kWaits{{
    {"parking to wait for", Kind::Park},
    {"waiting to lock", Kind::Enter},
    {"blocked on", Kind::Enter},
    {"waiting on", Kind::Notify},
    {"waiting to re-lock in wait()", Kind::Notify},
    {"waiting for", Kind::Enter},
}};

constexpr std::string_view kReleaseBy = " to release lock on ";

// Locked ownable synchronizers:        HotSpot, VisualVM
// Number of locked synchronizers = 1   ThreadInfo
// Locked synchronizers: count = 1      JConsole, Dropwizard
bool starts_synchronizers(std::string_view line) {
  return line.starts_with("Locked ownable synchronizers") || line.starts_with("Number of locked synchronizers") ||
         line.starts_with("Locked synchronizers");
}

}  // namespace

std::optional<State> to_state(std::string_view word) {
  if (word == "RUNNABLE") return State::Runnable;
  if (word == "WAITING") return State::Waiting;
  if (word == "TIMED_WAITING") return State::TimedWaiting;
  if (word == "BLOCKED") return State::Blocked;
  if (word == "NEW") return State::New;
  if (word == "TERMINATED") return State::Terminated;
  return std::nullopt;
}

model::Thread& JavaEntry::begin(std::string_view name) {
  part_ = Part::Stack;
  has_body_ = false;
  after_blank_ = false;
  wrapped_.clear();
  unfinished_.clear();
  return builder_.begin_thread(name);
}

void JavaEntry::pass_over(std::string_view line) {
  if (part_ == Part::Trace && ends_exception_trace(line)) {
    part_ = Part::Stack;
    after_blank_ = false;
  } else if (part_ == Part::Stack && after_blank_) {
    part_ = Part::AfterStack;
  } else if (part_ == Part::Stack && starts_exception_trace(line)) {
    const std::string_view outermost =
        builder_.stack().empty() ? "" : builder_.symbols().function(builder_.stack().back());
    part_ = outermost.ends_with("Thread.run") ? Part::AfterStack : Part::Trace;
    if (!outermost.ends_with(".run") && !outermost.ends_with(".main")) builder_.mark_interruption();
  }
}

void JavaEntry::settle_unfinished(std::string_view next) {
  const std::string frame = std::exchange(unfinished_, {});
  const bool was_cut = next.empty() || next.starts_with("at ") || next.starts_with("- ") || next.starts_with('"');
  if (was_cut) builder_.note_cut_line(frame.size());
  // What is left of a function's name still tells whose code it is.
  if (was_cut && !contains(frame, "(")) builder_.add_frame(frame + "…()");
}

bool JavaEntry::take_other(std::string_view line) {
  if (!unfinished_.empty()) settle_unfinished(line);
  if (line.empty()) {
    after_blank_ = true;
    return true;
  }
  if (part_ == Part::Closed || line.front() == '"' || !take_body(line)) return false;
  // No trace has such a line.
  if (part_ == Part::Trace) part_ = Part::Stack;
  has_body_ = true;
  after_blank_ = false;
  // The frames after a lock line are as predictable as any.
  if (part_ == Part::Stack && wrapped_.empty() && line.starts_with('-') && !builder_.stack().empty() &&
      builder_.add_expected_callers())
    note_frame();
  return true;
}

bool JavaEntry::take_body(std::string_view line) {
  if (!wrapped_.empty()) {
    const std::string start = std::exchange(wrapped_, {});
    if (line.ends_with(')') && !line.starts_with('-') && !line.starts_with("at ")) {
      complete_lock(read_lock(start + ' ' + std::string(line)));
      return true;
    }
  }
  // - <0x000000040d21a940> (a java.util.concurrent.locks.ReentrantLock$NonfairSync)
  if ((line.starts_with("- <") && contains(line, "(a ")) || line == "- None") part_ = Part::Synchronizers;
  if (part_ == Part::AfterStack && !starts_synchronizers(line)) return false;
  // Trackers turn the dash into a bullet, which copying may lose.
  if (consume(line, "-") || (line.starts_with("* ") && contains(line, "(a ") && consume(line, "*")) ||
      (line.ends_with(')') && contains(line, "(a ") && !contains(line, kReleaseBy))) {
    if (!line.ends_with("(a") && !(line.ends_with('>') && contains(line, "<0x"))) return take_dashed(line);
    // Until its class arrives, the line counts without one.
    take_dashed(line);
    wrapped_ = line.substr(std::min(line.find('<'), line.size()));
    return true;
  }
  // java.lang.Thread.State: TIMED_WAITING (parking)
  if (consume(line, "java.lang.Thread.State:")) {
    // After frames, it belongs to a thread whose header is lost.
    if (!builder_.stack().empty()) begin("");
    builder_.thread().state = to_state(take_word(line)).value_or(State::Unknown);
    read_wait_clause(line);
    return has_seen_state_ = true;
  }
  if (starts_synchronizers(line)) {
    builder_.dump().lists_synchronizers = true;
    part_ = Part::Synchronizers;
    return true;
  }
  return part_ == Part::Stack && (take_remark(line) || take_frame(line));
}

bool JavaEntry::take_remark(std::string_view line) {
  if (line == "(in native)" || line == "(running in native)" || line == "(suspended)") return true;
  if (line.starts_with("...")) {
    builder_.thread().stack_cut = true;
    return true;
  }
  if (line.starts_with("on ") && builder_.stack().empty()) {
    read_wait_clause(line);
    return true;
  }
  if (line.starts_with("owned by ")) {
    read_owner(line);
    return true;
  }
  // waiting for worker@654 to release lock on <0x293> (a java.lang.String)     IntelliJ
  if (contains(line, kReleaseBy) && consume(line, "waiting for")) {
    builder_.wait_for(Kind::Enter, read_lock(after(line, kReleaseBy)));
    builder_.name_owner(before(line, kReleaseBy));
    return true;
  }
  // CPU: 0.27%     Ignition
  if (line.ends_with('%') && consume(line, "CPU:")) {
    builder_.thread().cpu_percent = to_decimal(line);
    return true;
  }
  return line.starts_with("blocks ") && builder_.stack().empty();
}

bool JavaEntry::take_frame(std::string_view line) {
  // Some tools print no "at", and mail programs leave it alone on the line above.
  if (line == "at") return true;
  const bool has_at = line.starts_with("at") && is_space(line[2]);
  const std::string_view frame = has_at ? trim(line.substr(2)) : line;
  const bool is_frame = (has_at || line.ends_with(')') || line.ends_with("Native") || line.ends_with("(Unknown")) &&
                        builder_.add_frame(frame);
  if (is_frame) note_frame();
  if (has_at && !is_frame) builder_.thread().stack_cut = true;
  if (has_at && !contains(frame, ")") && !contains(before(frame, "("), " ")) unfinished_ = frame;
  return is_frame || line == "Method)" || line == "Source)";
}

bool JavaEntry::take_dashed(std::string_view text) {
  // Spring Boot has "Locked" with a capital.
  const bool says_locked = consume(text, "locked") || consume(text, "Locked");
  if (part_ == Part::Synchronizers) {
    if (text == "None") return true;
    const model::Lock lock = read_lock(text);
    builder_.thread().holds.push_back({lock});
    return lock.type != 0;
  }
  // - locked <0x0000000407008ab8> (a com.acme.Queue)
  if (says_locked) {
    builder_.dump().lists_monitors = true;
    // Above the first frame, JConsole and Dropwizard say this of what the thread waits on.
    if (!builder_.stack().empty() || !builder_.thread().blocker) builder_.hold_in_frame(read_lock(text));
    return true;
  }
  if (consume(text, "waiting on the Class initialization monitor for")) {
    builder_.thread().blocker = model::Blocker{.kind = Kind::ClassInit, .lock = builder_.lock("", text)};
    return true;
  }
  for (const auto& [wording, kind] : kWaits) {
    if (!consume(text, wording)) continue;
    take_wait(kind, text);
    return true;
  }
  if (text.starts_with("eliminated") || text.starts_with("lock is eliminated")) return true;
  // - java.lang.Thread.run() @bci=11, line=840 (Interpreted frame)
  if (!contains(text, "@bci=") || !builder_.add_frame(text)) return false;
  note_frame();
  return true;
}

void JavaEntry::complete_lock(const model::Lock& lock) {
  model::Thread& thread = builder_.thread();
  if (thread.blocker && thread.blocker->lock.id == lock.id) thread.blocker->lock = lock;
  if (!thread.holds.empty() && thread.holds.back().lock.id == lock.id) thread.holds.back().lock = lock;
}

void JavaEntry::take_wait(Kind kind, std::string_view text) {
  builder_.wait_for(kind, read_lock(text));
  read_owner(text);
}

// <0x00000000b5702b80> (a java.lang.Object)     HotSpot; the address is lost where a web page took it for a tag
// <0x00000000b5702b80> (a java.lang.Class for com.acme.Shop)
// <java.lang.Object@1b6d3586>                   jcmd Thread.dump_to_file
// java.lang.Object@1b6d3586                     ThreadInfo
model::Lock JavaEntry::read_lock(std::string_view text) {
  // Nearly all are of the first kind, which needs no searching.
  constexpr std::size_t kAddressEnd = std::string_view("<0x00000000b5702b80").size();
  constexpr std::string_view kBetween = "> (a ";
  if (text.starts_with("<0x") && text.size() > kAddressEnd && text.substr(kAddressEnd).starts_with(kBetween)) {
    const std::string_view type = text.substr(kAddressEnd + kBetween.size());
    if (const auto end = type.find(')'); end != kNowhere && type.find(' ') == kNowhere)
      return builder_.lock(text.substr(1, kAddressEnd - 1), type.substr(0, end));
  }
  const bool has_brackets = consume(text, "<");
  const std::string_view object = before(before(text, has_brackets ? ">" : " "), ",");
  if (contains(object, "@")) return builder_.lock(object);
  const std::string_view type = first_word(after(text, "(a "));
  const bool has_address = contains(text, ">") && !contains(object, " ");
  // A line that was cut at a column has only the start of the class.
  if (!contains(text, ")") && contains(text, "(a ") && !contains(text, " for "))
    return builder_.lock(has_address ? object : "", "");
  return builder_.lock(has_address ? object : "", before(type, ")"));
}

// owned by "main" Id=1     owned by "main" t@1     owned by main id=1     owner #31
void JavaEntry::read_owner(std::string_view text) {
  if (const std::string_view id = leading_digits(after(text, "owner #")); !id.empty()) builder_.name_owner("", id);
  text = after(text, "owned by");
  consume(text, ":");
  if (text.empty()) return;
  for (const std::string_view mark : {" Id=", " id=", " t@"}) {
    const std::size_t at = text.rfind(mark);
    if (at == kNowhere) continue;
    const std::string_view name = text.substr(0, at);
    builder_.name_owner(name.starts_with('"') ? quoted(name) : name, leading_digits(text.substr(at + mark.size())));
    return;
  }
  builder_.name_owner(text.starts_with('"') ? quoted(text) : text);
}

void JavaEntry::read_wait_clause(std::string_view text) {
  if (!consume(text, "on ")) return;
  consume(text, "lock=");
  take_wait(builder_.thread().state == State::Blocked ? Kind::Enter : Kind::Notify, text);
}

}  // namespace dumpdiag::parse
