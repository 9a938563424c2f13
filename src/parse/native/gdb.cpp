// gdb's "thread apply all bt", with or without "full", and pstack and gstack, which are scripts around it.

#include <array>
#include <utility>

#include "parse/format.hpp"
#include "parse/native/gdb_frame.hpp"
#include "parse/native/owner_lines.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::gdb {
namespace {

constexpr std::string_view kThread = "Thread ";
constexpr std::string_view kAttaching = "Attaching to process ";
constexpr std::string_view kOtherNamespace = "warning: Target and debugger are in different PID namespaces";
/// What gdb says on attaching, before any stack.
constexpr auto kGreetings = std::to_array<std::string_view>(
    {"[New LWP ", "[New Thread ", "[Thread debugging using ", kAttaching, kOtherNamespace});

struct Header {
  std::string_view number;
  std::string_view lwp;
  std::string_view name;
};

// Thread 12 (Thread 0x7fe57fa126c0 (LWP 11980) "name"):     Thread 2 (LWP 7385):     Thread 1 (process 7384):
std::optional<Header> read_header(std::string_view line) {
  if (!line.ends_with("):") || !consume(line, kThread)) return std::nullopt;
  const std::string_view number = take_word(line);
  if (!is_number(number)) return std::nullopt;
  std::string_view target = before(line, "\"");
  if (consume(target, "(Thread ")) {
    target = after(target, "(LWP ");
  } else if (!consume(target, "(LWP ") && !consume(target, "(process ")) {
    return std::nullopt;
  }
  return Header{number, leading_digits(target), quoted(line)};
}

// #12 0x00007fe5852a71f5 in start_thread ()
std::string_view take_frame_number(std::string_view& line) {
  if (!line.starts_with('#')) return {};
  const std::string_view number = leading_digits(line.substr(1));
  if (number.empty() || !line.substr(1 + number.size()).starts_with(' ')) return {};
  line = trim(line.substr(1 + number.size()));
  return number;
}

// --Type <RET> for more, q to quit, c to continue without paging--
// ---Type <return> to continue, or q <return> to quit---
bool pass_pager_prompt(std::string_view& line) {
  if (!line.starts_with("--Type <") && !line.starts_with("---Type <")) return false;
  line = after(line, line.starts_with("---") ? "quit---" : "paging--");
  if (line == "c") line = {};
  return true;
}

std::size_t find_greeting(std::string_view line) {
  for (const std::string_view greeting : kGreetings) {
    const std::size_t at = line.find(greeting);
    // "Attaching to process ID 7384" is jstack's.
    if (at != kNowhere && !line.substr(at + greeting.size()).starts_with("ID ")) return at;
  }
  return kNowhere;
}

std::optional<Opening> find_opening(std::string_view line) {
  if (line.ends_with("):")) {
    // The second "Thread" of a header is followed by a handle, not by a number and a bracket.
    for (const std::size_t at : {line.find(kThread), line.rfind(kThread, line.rfind(" (Thread "))}) {
      if (at != kNowhere && read_header(line.substr(at))) return Opening{Opening::Kind::Thread, at};
    }
  }
  if (const auto opening = opening_at(find_greeting(line), Opening::Kind::Hint)) return opening;
  // pstack prints no header for a process with one thread.
  const bool is_first_frame = line.starts_with("#0  ") && (contains(line, " ()") || split_call(line).has_values);
  return opening_at(is_first_frame && contains(line, " (") ? 0 : kNowhere, Opening::Kind::Hint);
}

class GdbParser final : public Parser {
 public:
  explicit GdbParser(const Context& context)
      : builder_(context.builder),
        parsed_(context.parsed),
        lines_(context.lines),
        dump_(context),
        frame_(dump_, context.lines) {}

  Step take(std::string_view line) override {
    if (pass_pager_prompt(line) && line.empty()) return Step::Taken;
    if (const std::string_view number = take_frame_number(line); !number.empty()) {
      take_frame(number == "0", line);
      return Step::Taken;
    }
    const std::optional<Header> header = read_header(line);
    if (!header && !line.starts_with("[Inferior ") && frame_.take_continuation(line)) {
      dump_.note_line();
      return Step::Taken;
    }
    frame_.end();
    if (!header) return take_remark(line);
    take_header(*header);
    return Step::Taken;
  }

  void finish() override {
    frame_.end();
    dump_.finish();
    // gdb counts down to thread 1, and gives up at the first thread that it cannot read.
    if (has_headers_ && !has_first_thread_) builder_.dump().complete = false;
    parsed_.last_owner_lines = owner_lines_;
    // An id from inside a container would name the wrong thread.
    if (is_in_other_namespace_) {
      for (OwnerLine& line : owner_lines_) line.owner = 0;
    }
    apply_owner_lines(owner_lines_, builder_.dump(), builder_.symbols());
    owner_lines_.clear();
    has_headers_ = has_first_thread_ = false;
  }

 private:
  /// A header that was seen before, which starts another dump if a stack follows it.
  struct Repeat {
    std::string text;
    std::uint64_t line = 0;
  };

  void take_header(const Header& header) {
    // A stack before the first header is that of the current thread, which comes again.
    if (!has_headers_ && builder_.has_threads()) dump_.discard_threads();
    dump_.end_thread();
    current_id_ = header.lwp.empty() ? header.number : header.lwp;
    repeat_.reset();
    if (builder_.has_thread(current_id_)) {
      repeat_ = {std::string(lines_.text().substr(lines_.text().find(kThread))), lines_.number()};
    } else {
      begin_thread(header);
    }
  }

  model::Thread& begin_thread(const Header& header) {
    has_headers_ = true;
    has_first_thread_ |= header.number == "1";
    return dump_.begin_thread(header.name, header.lwp, header.number);
  }

  void take_frame(bool is_first, std::string_view text) {
    frame_.end();
    if (is_first) begin_stack();
    if (!builder_.in_thread()) return;
    dump_.note_line();
    frame_.begin(text, is_first);
  }

  void begin_stack() {
    if (const auto repeat = std::exchange(repeat_, std::nullopt)) {
      // "bt" and then "bt full" show one moment twice.
      if (is_stopped_) return;
      begin_next_dump(repeat->line);
      if (const auto header = read_header(repeat->text)) begin_thread(*header).line = repeat->line;
    } else if (!has_headers_) {
      if (dump_.has_stack_of(2) && !is_stopped_) {
        begin_next_dump(lines_.number());
      } else {
        dump_.discard_threads();
      }
      dump_.begin_thread("", "");
    } else if (!builder_.stack().empty()) {
      // Old versions print the current frame again after the last stack.
      dump_.end_thread();
    }
  }

  void begin_next_dump(std::uint64_t line) {
    finish();
    dump_.begin_next(line);
  }

  Step take_remark(std::string_view line) {
    // "bt full" prints local variables. They are passed over here, lest a string in one be taken for another dump.
    if (line.empty() || (builder_.in_thread() && (contains(line, " = ") || line == "No locals."))) return Step::Taken;
    if (find_greeting(line) == 0) return take_greeting(line);
    // [Inferior 1 (process 11968) detached]     Detaching from program: /usr/sbin/mysqld, process 5485
    if ((line.starts_with("[Inferior ") && line.ends_with(" detached]")) ||
        line.starts_with("Detaching from program")) {
      if (const auto pid = to_integer(after(line, "process "))) builder_.dump().pid = pid;
      builder_.mark_end();
      return Step::Last;
    }
    if (auto owner_line = read_owner_line(line, current_id_)) {
      // Half a number would name the wrong thread.
      if (!lines_.line_ended()) owner_line->owner = 0;
      owner_lines_.push_back(std::move(*owner_line));
      return Step::Taken;
    }
    if (line.starts_with("Backtrace stopped:") || line.starts_with("(More stack frames follow")) {
      if (builder_.in_thread()) builder_.thread().stack_cut = true;
      return Step::Taken;
    }
    // Continuing.     Thread 1 "shop" received signal SIGINT, Interrupt.     Thread 2 hit Breakpoint 1, add () at a.c:3
    if (has_headers_ &&
        (line == "Continuing." || contains(line, " received signal ") || contains(line, "Breakpoint "))) {
      is_stopped_ = false;
    }
    // Where the process stopped, with argument values.
    return split_call(line).has_values && !has_headers_ ? Step::Taken : Step::Unknown;
  }

  Step take_greeting(std::string_view line) {
    if (has_headers_ || dump_.has_stack_of(2)) return Step::Past;
    is_stopped_ = true;
    is_in_other_namespace_ |= line.starts_with(kOtherNamespace);
    if (consume(line, kAttaching)) builder_.dump().pid = to_integer(line);
    return Step::Taken;
  }

  DumpBuilder& builder_;
  ParsedInput& parsed_;
  const input::Lines& lines_;
  NativeDump dump_;
  GdbFrame frame_;
  std::string current_id_;
  std::optional<Repeat> repeat_;
  std::vector<OwnerLine> owner_lines_;
  bool has_headers_ = false;
  bool has_first_thread_ = false;
  bool is_stopped_ = false;  ///< gdb was seen to attach, and has not let the process run since
  bool is_in_other_namespace_ = false;
};

}  // namespace

Format format() {
  return {
      "gdb", {"[New LWP ", "[New Thread ", " (Thread ", "#0  0x0", "#1  0x0"}, find_opening, make_parser<GdbParser>};
}

}  // namespace dumpdiag::parse::gdb
