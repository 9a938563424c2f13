// What gdb, eu-stack and lldb print in place of a dump when they cannot attach. gdb even exits with 0 then.

#include <array>

#include "parse/format.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::refused_attach {
namespace {

// ptrace: Operation not permitted.
// warning: process 7385 is already traced by process 7390
// eu-stack: dwfl_thread_getframes tid 7385: Operation not permitted
// error: attach failed: Operation not permitted
constexpr auto kComplaints =
    std::to_array<std::string_view>({"ptrace: ", "warning: process ", "eu-stack: dwfl_", "error: attach failed"});

constexpr std::string_view kNoPermission =
    "ptrace was not permitted. Take the dump as root, or with CAP_SYS_PTRACE in a container, and check "
    "kernel.yama.ptrace_scope and that no other debugger is attached";
constexpr std::string_view kNoProcess = "there was no such process. Check the process id";

struct Cause {
  std::string_view sign;
  std::string_view explanation;
};

constexpr auto kCauses = std::to_array<Cause>({
    {"is already traced", "another debugger or tracer was attached. Detach that one first"},
    {"is a zombie", "the process had already ended"},
    {"Operation not permitted", kNoPermission},
    {"Permission denied", kNoPermission},
    {"No such process", kNoProcess},
    {"dwfl_linux_proc_report", kNoProcess},
    {"Cannot get process architecture", kNoProcess},
    {"attach failed", "lldb reported an error. Check the process id and the permission to trace it"},
});

std::string_view explain(std::string_view line) {
  const auto* cause = std::ranges::find_if(kCauses, [&](const Cause& each) { return contains(line, each.sign); });
  return cause == kCauses.end() ? std::string_view() : cause->explanation;
}

std::optional<Opening> find_opening(std::string_view line) {
  const auto starts = [&](std::string_view complaint) { return line.starts_with(complaint); };
  const bool is_refusal = std::ranges::any_of(kComplaints, starts) && !explain(line).empty();
  return opening_at(is_refusal ? 0 : kNowhere, Opening::Kind::Thread);
}

class RefusedAttachParser final : public Parser {
 public:
  explicit RefusedAttachParser(const Context& context) : builder_(context.builder) {}

  Step take(std::string_view line) override {
    builder_.warn_of_refused_attach(explain(line));
    return Step::Last;
  }

 private:
  DumpBuilder& builder_;
};

}  // namespace

Format format() {
  return {
      "refused-attach", {"ptrace: ", "eu-stack: ", "attach failed"}, find_opening, make_parser<RefusedAttachParser>};
}

}  // namespace dumpdiag::parse::refused_attach
