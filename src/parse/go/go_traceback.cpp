// Go's full tracebacks: /debug/pprof/goroutine?debug=2, and what a signal, a panic or a fatal error prints.

#include <map>
#include <utility>

#include "parse/format.hpp"
#include "parse/go/crash.hpp"
#include "parse/go/stack_reader.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::go_traceback {
namespace {

using go::Crash;

/// pprof's innermost frame in the goroutine that takes the dump.
constexpr std::string_view kDumpWriter = "runtime/pprof.writeGoroutineStacks";
/// pprof stops here, wherever that is.
constexpr std::uint64_t kPprofLimitBytes = std::uint64_t{64} << 20U;
/// A panic's message may be long, but goroutines that come later than this have nothing to do with it.
constexpr std::size_t kMaxMessageLines = 200;
/// As many as somebody picks out of a dump.
constexpr std::size_t kFewGoroutines = 3;

std::optional<Opening> find_opening(std::string_view line) {
  if (const auto opening = opening_at(go::find_header(line), Opening::Kind::Thread)) return opening;
  return opening_at(go::find_crash(line), Opening::Kind::Hint);
}

class TracebackParser final : public Parser {
 public:
  explicit TracebackParser(const Context& context)
      : builder_(context.builder), lines_(context.lines), stacks_(context) {}

  Step take(std::string_view line) override {
    if (line.empty()) return Step::Taken;
    if (const std::optional<go::Header> header = go::read_header(line)) return take_header(*header);
    if (const std::optional<Crash> crash = go::read_crash(line)) return take_crash(*crash);
    if (may_start_dump_ && go::read_call(line)) decide_on_running_goroutine(line);
    if (!state_.has_ended && stacks_.take(line)) return Step::Taken;
    return take_remark(line);
  }

  void finish() override { finish_at(lines_.offset()); }

 private:
  /// What is known of the open dump.
  struct State {
    std::optional<Crash> crash{};
    std::uint64_t first_byte = 0;
    std::size_t message_lines = 0;
    bool starts_with_running = false;
    bool has_ended = false;
    /// With GOTRACEBACK=crash each of the system's threads goes on to print what it is running.
    bool is_going_round = false;
    std::vector<model::Thread> printed_again{};
  };

  Step take_header(const go::Header& header) {
    if (state_.has_ended) return Step::Past;
    end_goroutine();
    const bool is_repeat = builder_.has_thread(header.id);
    if (is_repeat && !state_.is_going_round) return Step::Past;
    const bool is_running = header.reason == "running";
    // Number 0 is no goroutine, but the scheduler's own stack on the thread that got the signal.
    if (header.id == "0" || (is_repeat && !is_running)) {
      stacks_.begin_unwanted();
      return Step::Taken;
    }
    if (is_running) header_byte_ = lines_.offset() - lines_.verbatim().size() - 1;
    may_start_dump_ = is_running && builder_.has_threads() && !state_.is_going_round;
    if (!builder_.has_threads()) {
      state_.starts_with_running = is_running;
      state_.first_byte = header_byte_;
    }
    stacks_.begin(header);
    // The builder would take the number's return for the next dump.
    if (is_repeat) repeated_id_ = std::exchange(builder_.thread().id, {});
    if (!may_start_dump_) stacks_.take_usual_calls();
    return Step::Taken;
  }

  void end_goroutine() {
    stacks_.end();
    may_start_dump_ = false;
    if (repeated_id_.empty()) return;
    std::vector<model::Thread>& goroutines = builder_.dump().threads;
    state_.printed_again.emplace_back(std::move(goroutines.back())).id = std::exchange(repeated_id_, {});
    goroutines.pop_back();
  }

  /// A dump has no heading, but only its first goroutine can be running and show a stack: the one that prints it. In a
  /// crash the others run on, and may stop between their header and their stack.
  void decide_on_running_goroutine(std::string_view first_call) {
    may_start_dump_ = false;
    if (state_.crash && builder_.dump().threads.size() > 1 && !first_call.starts_with(kDumpWriter)) return;
    const model::Thread first = builder_.thread();
    builder_.drop_thread();
    const std::string format = builder_.dump().format;
    finish_at(header_byte_);
    builder_.end_dump();
    builder_.begin_dump();
    builder_.dump().format = format;
    builder_.dump().line = first.line;
    state_ = {.first_byte = header_byte_, .starts_with_running = true};
    stacks_.begin({.name = first.name, .id = first.id, .reason = "running"});
    builder_.thread().line = first.line;
  }

  Step take_crash(const Crash& crash) {
    if (!builder_.has_threads()) {
      // A panic during a panic is listed below it.
      if (!state_.crash || state_.crash->kind != Crash::Kind::TestTimeOut) state_.crash = crash;
      state_.message_lines = 0;
      stacks_.begin_unwanted();
      return Step::Taken;
    }
    // With GOTRACEBACK=crash, a panic ends by aborting the program, which prints the same moment again.
    const bool follows_panic = state_.crash && !state_.has_ended && lines_.text().starts_with("SIGABRT");
    if (crash.kind != Crash::Kind::Signal || !(state_.is_going_round || follows_panic)) return Step::Past;
    state_.is_going_round = true;
    state_.has_ended = false;
    return Step::Taken;
  }

  Step take_remark(std::string_view line) {
    if (line == "runtime stack:") {
      end_goroutine();
      stacks_.begin_unwanted();
      return Step::Taken;
    }
    if (!builder_.has_threads()) {
      const bool lists_tests = state_.crash && state_.crash->kind == Crash::Kind::TestTimeOut;
      return ++state_.message_lines > kMaxMessageLines && !lists_tests ? Step::Past : Step::Unknown;
    }
    if (go::is_register(line) && (state_.has_ended || starts_registers(line))) {
      state_.has_ended = true;
      builder_.mark_end();
      return Step::Taken;
    }
    if (state_.has_ended) {
      state_.is_going_round = line == "-----";
      return state_.is_going_round ? Step::Taken : Step::Past;
    }
    if (!state_.crash || !go::is_exit_notice(line)) return Step::Unknown;
    builder_.mark_end();
    return Step::Last;
  }

  /// `end` is the offset in the text after the dump.
  void finish_at(std::uint64_t end) {
    end_goroutine();
    model::Dump& dump = builder_.dump();
    if (is_logged_error()) dump.threads.clear();
    if (dump.threads.empty()) return;
    go::mark_as_go(dump);
    fill_in_running_goroutines();
    stacks_.stale_arguments().remove_from(dump, builder_.symbols());
    if (state_.crash) go::mark_suspects(*state_.crash, dump, builder_.symbols());
    judge_end(end);
    judge_start();
  }

  /// On amd64, 386, arm, riscv64 and the rest.
  static bool starts_registers(std::string_view line) {
    const std::string_view name = first_word(line);
    return name == "rax" || name == "eax" || name == "trap" || name == "ra" || name == "r0";
  }

  std::string_view innermost_function(const model::Thread& goroutine) const {
    const auto stack = builder_.symbols().stack(goroutine.stack);
    return stack.empty() ? std::string_view() : builder_.symbols().function(stack.front());
  }

  /// Servers log the stack of a panic that they recover from. Like an exception's trace, it is not a dump.
  bool is_logged_error() const {
    const std::vector<model::Thread>& goroutines = builder_.dump().threads;
    if (state_.crash || !state_.starts_with_running || goroutines.size() != 1) return false;
    return std::ranges::any_of(builder_.symbols().stack(goroutines.front().stack), [&](model::FrameId frame) {
      const std::string_view function = builder_.symbols().function(frame);
      return function == "panic" || function == "runtime.gopanic" || function == "runtime/debug.Stack";
    });
  }

  void fill_in_running_goroutines() {
    std::map<std::string, model::Thread*> by_id;
    for (model::Thread& goroutine : state_.printed_again) by_id[goroutine.id] = &goroutine;
    for (model::Thread& goroutine : builder_.dump().threads) {
      if (by_id.empty()) return;
      if (goroutine.stack != 0) continue;
      if (const auto found = by_id.find(goroutine.id); found != by_id.end()) goroutine = std::move(*found->second);
    }
  }

  void judge_end(std::uint64_t end) {
    model::Dump& dump = builder_.dump();
    if (dump.complete == true) return;
    model::Thread& last = dump.threads.back();
    const bool stops_short = stacks_.stopped_short();
    last.stack_cut |= stops_short && !last.created_by;
    const bool lacks_registers = state_.crash && state_.crash->kind == Crash::Kind::Signal;
    const bool is_at_limit =
        end - state_.first_byte == kPprofLimitBytes && innermost_function(dump.threads.front()) == kDumpWriter;
    if (stops_short || lacks_registers || is_at_limit) dump.complete = false;
  }

  void judge_start() {
    const std::vector<model::Thread>& goroutines = builder_.dump().threads;
    if (state_.crash) {
      if (state_.crash->kind == Crash::Kind::Panic && goroutines.size() == 1) {
        builder_.mark_selection(
            "is of a crash, and shows only the goroutine that panicked. With GOTRACEBACK=all a panic shows them all");
      }
      return;
    }
    if (innermost_function(goroutines.front()) == kDumpWriter) return;
    // The main goroutine is listed first after the one that prints.
    const bool is_few = goroutines.size() <= (state_.starts_with_running ? 1 : kFewGoroutines);
    if (is_few || !builder_.has_thread("1")) builder_.mark_excerpt();
  }

  DumpBuilder& builder_;
  const input::Lines& lines_;
  go::StackReader stacks_;
  State state_;
  std::string repeated_id_;        ///< of the open goroutine, if it was printed before
  std::uint64_t header_byte_ = 0;  ///< where the last running goroutine starts in the text
  bool may_start_dump_ = false;    ///< the open goroutine is running, and has no frame yet
};

}  // namespace

Format format() { return {"go", {go::kGoroutine, "test timed out after"}, find_opening, make_parser<TracebackParser>}; }

}  // namespace dumpdiag::parse::go_traceback
