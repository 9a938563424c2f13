// lldb's "thread backtrace all".

#include "parse/format.hpp"
#include "parse/native/native_dump.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::lldb {
namespace {

constexpr std::string_view kThread = "thread #";
constexpr std::string_view kAttach = "(lldb) process attach";
constexpr std::string_view kInlined = " [inlined] ";

// * thread #1, name = 'shop', stop reason = signal SIGSTOP     thread #2: tid = 7385, 0x00007f06 libc.so.6`poll
std::string_view header_number(std::string_view line) {
  consume(line, "* ");
  if (!consume(line, kThread)) return {};
  const std::string_view number = leading_digits(line);
  line.remove_prefix(number.size());
  return line.empty() || line.starts_with(", ") || line.starts_with(": tid") ? number : std::string_view();
}

// Process 18193 stopped     Process 18193 detached
std::optional<std::uint64_t> process_that(std::string_view what, std::string_view line) {
  if (!line.ends_with(what) || !consume(line, "Process ")) return std::nullopt;
  const std::string_view pid = take_word(line);
  return line == what ? to_integer(pid) : std::nullopt;
}

std::optional<Opening> find_opening(std::string_view line) {
  if (const auto opening = opening_at(line.find(kAttach), Opening::Kind::Hint)) return opening;
  if (process_that("stopped", line)) return Opening{Opening::Kind::Hint};
  std::size_t at = line.find(kThread);
  if (at == kNowhere || header_number(line.substr(at)).empty()) return std::nullopt;
  const bool is_certain = contains(line, ", stop reason = ") || contains(line, ", name = '");
  if (!is_certain && at != 0) return std::nullopt;
  if (line.substr(0, at).ends_with("* ")) at -= 2;
  return Opening{is_certain ? Opening::Kind::Thread : Opening::Kind::Hint, at};
}

/// lldb puts the values in place of the first brackets in a name, and may leave the end of the signature behind:
/// "wait<Ready>(this=0x5610)::'lambda'())" is no lambda, but "start(this=0x5610)::'lambda'()::operator()()" is.
bool continues_name(std::string_view rest) {
  std::size_t depth = 0;
  for (const char c : rest) {
    if (c == '(') ++depth;
    if (c == ')' && depth-- == 0) return false;
  }
  return true;
}

class LldbParser final : public Parser {
 public:
  explicit LldbParser(const Context& context) : builder_(context.builder), lines_(context.lines), dump_(context) {}

  Step take(std::string_view line) override {
    consume(line, "* ");
    if (consume(line, "frame #")) {
      if (builder_.in_thread()) take_frame(line);
    } else if (const std::string_view number = header_number(line); !number.empty()) {
      take_header(number, line);
    } else if (const auto stopped = process_that("stopped", line); stopped || line.starts_with(kAttach)) {
      if (dump_.has_stack_of(2)) return Step::Past;
      if (stopped) builder_.dump().pid = stopped;
      is_stopped_ = true;
    } else if (const auto detached = process_that("detached", line)) {
      builder_.dump().pid = detached;
      builder_.mark_end();
      return Step::Last;
    } else if (!line.empty() && !line.starts_with("(lldb) ")) {
      return Step::Unknown;
    }
    return Step::Taken;
  }

  void finish() override {
    dump_.finish();
    if (!is_stopped_ || dump_.has_stack_of(2)) return;
    // Only the list that lldb prints on attaching.
    builder_.dump().complete = false;
    for (model::Thread& thread : builder_.dump().threads) thread.stack_cut = true;
  }

 private:
  void take_header(std::string_view number, std::string_view line) {
    dump_.end_thread();
    const std::uint64_t place = to_integer(number).value_or(0);
    if (place <= last_place_ && builder_.has_threads() && !begin_list()) return;
    last_place_ = place;
    // A header may have a frame in it, with its values, before the name.
    const Call call = split_call(line);
    const std::string_view name = after(contains(call.head, "name = '") ? call.head : call.tail, "name = '");
    const auto lwp = to_integer(after(call.head, "tid = "));
    dump_.begin_thread(
        name.substr(0, name.ends_with('\'') && !contains(name, "', ") ? name.size() - 1 : name.find("', ")),
        lwp ? std::to_string(*lwp) : "", std::string("#").append(number));
  }

  /// The numbers start again. False if the new list adds nothing.
  bool begin_list() {
    if (!dump_.has_stack_of(2) || (is_stopped_ && builder_.dump().threads.size() == 1)) {
      // On attaching, lldb lists the threads with one frame each.
      dump_.discard_threads();
    } else if (is_stopped_) {
      return false;
    } else {
      dump_.finish();
      dump_.begin_next(lines_.number());
    }
    return true;
  }

  // 0: 0x00007fb5a1b2c3d4 libc.so.6`__libc_accept(fd=3, addr=<unavailable>) at accept.c:26:10
  // 4: 0x000055d8a1b2c3d4 shop`Outer::f() [inlined] inner(m=0x000055d8a1b2c000) at a.h:749:41 [opt]
  // 9: 0x00007f5aa1b2c3d4 libstdc++.so.6`___lldb_unnamed_symbol7808 + 19
  void take_frame(std::string_view text) {
    // "frame select" and the like print a frame again.
    if (to_integer(take_word(text)) < builder_.stack().size()) return;
    dump_.note_line();
    FrameText frame{.address = take_word(text)};
    const Call call = split_call(text);
    std::string_view head = call.head;
    frame.module = before(head, "`");
    head = after(head, "`");
    std::string_view tail = call.tail;
    if (call.has_values || !contains(head, "\"")) frame.source = take_source(call.has_values ? tail : head);
    if (const std::size_t at = head.rfind(kInlined); at != kNowhere) head.remove_prefix(at + kInlined.size());
    name_ = head;
    if (call.has_values) name_.append("()").append(continues_name(tail) ? tail : "");
    frame.function = name_;
    dump_.add_frame(frame, call.arguments);
  }

  /// Takes the source, its marks and any offset off the end of `text`.
  static std::string_view take_source(std::string_view& text) {
    const std::size_t at = std::min(text.rfind(" at "), text.size());
    const std::string_view source = before(after(text.substr(at), " at "), " [");
    text = text.substr(0, at);
    const std::size_t plus = text.rfind(" + ");
    if (plus != kNowhere && is_number(after(text.substr(plus), "+"))) text = text.substr(0, plus);
    return source;
  }

  DumpBuilder& builder_;
  const input::Lines& lines_;
  NativeDump dump_;
  std::string name_;
  std::uint64_t last_place_ = 0;
  bool is_stopped_ = false;  ///< lldb was seen to stop the process, so all that follows shows one moment
};

}  // namespace

Format format() { return {"lldb", {"(lldb) ", "frame #0"}, find_opening, make_parser<LldbParser>}; }

}  // namespace dumpdiag::parse::lldb
