#include "parse/go/crash.hpp"

#include <array>
#include <utility>

#include "parse/tokens.hpp"

namespace dumpdiag::parse::go {
namespace {

constexpr std::string_view kPanic = "panic: ";
constexpr std::string_view kFatalError = "fatal error: ";
constexpr std::string_view kSignal = "SIG";

// 10m0s     1h30m0s     1.5s     500ms
std::optional<double> read_duration(std::string_view text) {
  constexpr auto kUnits =
      std::to_array<std::pair<std::string_view, double>>({{"ms", 1e-3}, {"h", 3600}, {"m", 60}, {"s", 1}});
  std::optional<double> seconds;
  while (const auto number = to_decimal(text)) {
    text.remove_prefix(std::min(text.find_first_not_of("0123456789."), text.size()));
    const auto* unit = std::ranges::find_if(kUnits, [&](const auto& each) { return text.starts_with(each.first); });
    if (unit == kUnits.end()) break;
    text.remove_prefix(unit->first.size());
    seconds = seconds.value_or(0) + *number * unit->second;
  }
  return seconds;
}

/// A test that waits in package testing waits for its subtests or for its turn, and is not the one that hangs.
bool runs_test_function(std::span<const model::FrameId> stack, const model::Symbols& symbols) {
  const auto function = [&](model::FrameId frame) { return symbols.function(frame); };
  const auto innermost =
      std::ranges::find_if_not(stack, [&](model::FrameId frame) { return function(frame).starts_with("runtime."); });
  return innermost != stack.end() && !function(*innermost).starts_with("testing.") &&
         std::ranges::find(stack, "testing.tRunner", function) != stack.end();
}

}  // namespace

// panic: test timed out after 10m0s     fatal error: all goroutines are asleep - deadlock!     SIGQUIT: quit
std::optional<Crash> read_crash(std::string_view line) {
  if (consume(line, kPanic)) {
    if (consume(line, "test timed out after ")) return Crash{Crash::Kind::TestTimeOut, read_duration(line)};
    return Crash{Crash::Kind::Panic};
  }
  if (consume(line, kFatalError))
    return Crash{line.starts_with("all goroutines are asleep") ? Crash::Kind::Deadlock : Crash::Kind::FatalError};
  constexpr auto kSignals =
      std::to_array<std::string_view>({"SIGQUIT: quit", "SIGABRT: abort", "SIGSEGV: segmentation violation",
                                       "SIGBUS: bus error", "SIGILL: illegal instruction", "SIGTRAP: trace trap",
                                       "SIGFPE: floating-point exception", "SIGSYS: bad system call"});
  if (std::ranges::find(kSignals, line) != kSignals.end()) return Crash{Crash::Kind::Signal};
  return std::nullopt;
}

std::size_t find_crash(std::string_view line) {
  for (const std::string_view start : {kPanic, kFatalError, kSignal}) {
    const std::size_t at = line.find(start);
    // After a quote, it is part of a thread's name or of a message.
    if (at != kNowhere && !contains(line.substr(0, at), "\"") && read_crash(line.substr(at))) return at;
  }
  return kNowhere;
}

// rax    0xca     r0      0x0     r0   0x0	r1   0x7fffd2a0
bool is_register(std::string_view line) {
  constexpr std::size_t kLongestName = std::string_view("oldmask").size();
  const std::string_view name = take_word(line);
  const std::string_view value = first_word(line);
  return !name.empty() && name.size() <= kLongestName && is_letter(name.front()) &&
         std::ranges::all_of(name, [](char c) { return is_letter(c) || is_digit(c); }) && value.starts_with("0x") &&
         std::ranges::all_of(value.substr(2), is_hex_digit);
}

// exit status 2     FAIL	example.com/shop	600.012s
bool is_exit_notice(std::string_view line) { return line == "exit status 2" || first_word(line) == "FAIL"; }

void mark_suspects(const Crash& crash, model::Dump& dump, const model::Symbols& symbols) {
  // Where main only keeps the program alive, any of the others may be the one that should go on.
  const bool has_idle_main = std::ranges::any_of(dump.threads, [&](const model::Thread& goroutine) {
    return goroutine.id == "1" && symbols.text(goroutine.wait_reason) == "select (no cases)";
  });
  for (model::Thread& goroutine : dump.threads) {
    if (crash.kind == Crash::Kind::Deadlock &&
        (has_idle_main || goroutine.id == "1" || runs_test_function(symbols.stack(goroutine.stack), symbols)))
      goroutine.suspicion = model::Suspicion::Reported;
    if (crash.kind == Crash::Kind::TestTimeOut && runs_test_function(symbols.stack(goroutine.stack), symbols)) {
      goroutine.suspicion = model::Suspicion::Overdue;
      goroutine.stuck_s = crash.time_out_s;
    }
  }
}

}  // namespace dumpdiag::parse::go
