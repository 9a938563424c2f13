#include "capture/tools/refusals.hpp"

#include <fmt/format.h>
#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "capture/tools/attach.hpp"
#include "dumpdiag/input/characters.hpp"

namespace dumpdiag::capture {
namespace {

/// Enough of a tool's complaint to search for.
constexpr std::size_t kMaxQuotedBytes = 200;

bool says(std::string_view output, std::initializer_list<std::string_view> signs) {
  return std::ranges::any_of(signs, [&](std::string_view sign) { return output.find(sign) != std::string_view::npos; });
}

/// The last line that is not indented, which in Java's case is the exception.
std::string complaint_in(std::string_view output) {
  std::string_view last = "it printed nothing";
  while (!output.empty()) {
    const std::string_view line = output.substr(0, output.find('\n'));
    output.remove_prefix(std::min(line.size() + 1, output.size()));
    // gdb's frames have argument values, which no message may show.
    if (line.find("=0x") != std::string_view::npos || line.starts_with('#') || line.starts_with("[Inferior")) continue;
    if (!line.empty() && !input::is_space(line.front())) last = line;
  }
  return input::to_utf8(last.substr(0, kMaxQuotedBytes));
}

std::string name_of(uid_t uid) {
  const passwd* user = getpwuid(uid);
  return user == nullptr ? std::to_string(uid) : user->pw_name;
}

Rights own_rights() {
  const std::string scope = read_file("/proc/sys/kernel/yama/ptrace_scope");
  return {geteuid(), scope.empty() ? 0 : scope.front() - '0'};
}

CaptureError timed_out(const Process& process, const Tool& tool) {
  std::string advice = "Raise --timeout";
  if (!tool.is_debugger()) {
    advice += fmt::format(". If the JVM is frozen, take dumps with jhsdb jstack --pid {}", process.pid);
  } else if (std::ranges::count(process.tasks, 'D', &Task::state) > 0) {
    advice = fmt::format(
        "A thread is stuck in the kernel, usually on a disk or a network file system, and cannot be stopped. "
        "ps -L -o tid,stat,wchan:30 -p {} shows where",
        process.pid);
  } else if (tool.name == "gdb") {
    advice += ", or use --tool eu-stack, which is faster";
  }
  return {"timeout", fmt::format("{} did not finish with {} in time. {}", tool.name, process.title(), advice)};
}

CaptureError no_answer(const Process& process, const Tool& tool) {
  if (has_private_tmp(process) && geteuid() != 0 && tool.name != kAttach) {
    return {"attach-refused", fmt::format("{} has a /tmp of its own, as with systemd's PrivateTmp, and listens there. "
                                          "Leave out --tool",
                                          process.title())};
  }
  return {"attach-refused",
          fmt::format("{0} did not answer the request to attach: it is frozen, attaching is disabled, or its socket "
                      "in /tmp was deleted. Run kill -3 {1} a few times and give dumpdiag analyze the JVM's standard "
                      "output, or take dumps with jhsdb jstack --pid {1}{2}",
                      process.title(), process.pid, container_advice(process))};
}

CaptureError main_thread_ended(const Process& process) {
  return {
      "attach-refused",
      fmt::format("the main thread of {} has ended, so a debugger cannot attach by its id. Save the standard output "
                  "of eu-stack -p {} a few times, and give it to dumpdiag analyze",
                  process.title(), process.tasks.front().id)};
}

}  // namespace

std::string container_advice(const Process& process) {
  if (!process.has_own_pids) return {};
  const Task* main = process.main_task();
  return fmt::format(". It is in a container: run dumpdiag there{}",
                     main == nullptr ? "" : fmt::format(", where its id is {}", main->inner_id));
}

CaptureError no_jdk(const Process& process, std::string_view wanted) {
  return {"no-tool", fmt::format("there is no {} in the Java of {}, in JAVA_HOME or on the PATH. Leave out --tool, and "
                                 "dumpdiag needs no JDK",
                                 wanted, process.title())};
}

CaptureError no_debugger(const Process& process, std::string_view wanted) {
  const std::string_view package = wanted == "eu-stack" ? "elfutils" : "gdb";
  return {"no-tool", fmt::format("there is no {} on the PATH to dump {} with. Install the package {}{}",
                                 wanted.empty() ? "gdb or eu-stack" : wanted, process.title(), package,
                                 wanted.empty() ? ", or elfutils" : "")};
}

CaptureError not_a_jvm(const Process& process) {
  return {"not-a-jvm", fmt::format("{} is not a running JVM, and the signal that the JDK's tools send could end it. "
                                   "Check the id, or leave out --tool",
                                   process.title())};
}

CaptureError go_program(const Process& process) {
  return {"go-program",
          fmt::format("{0} is a Go program. A debugger would not show its goroutines, and SIGQUIT would end it. If it "
                      "serves net/http/pprof, save /debug/pprof/goroutine?debug=2 three to five times, five seconds "
                      "apart. If it may end, run kill -QUIT {1} and give dumpdiag analyze its standard error",
                      process.title(), process.pid)};
}

CaptureError wrong_user(const Process& process) {
  return {"wrong-user",
          fmt::format("{} belongs to user {}. Run dumpdiag as that user or as root, for example with sudo",
                      process.title(), name_of(process.owner.uid))};
}

CaptureError attach_disabled(const Process& process) {
  const std::string signal =
      fmt::format("Run kill -3 {} a few times and give dumpdiag analyze the JVM's standard output", process.pid);
  return {
      "attach-refused",
      fmt::format("{} runs with -XX:+DisableAttachMechanism. {}, or restart it without that option", process.title(),
                  process.catches_quit ? signal : fmt::format("Take dumps with jhsdb jstack --pid {}", process.pid))};
}

CaptureError already_traced(const Process& process) {
  return {"attach-refused",
          fmt::format("{} is already traced by {}, and can have only one tracer. Detach that one first",
                      process.title(), title_of(process.tracer()))};
}

CaptureError over_file_size_limit() {
  return {"output", "a dump is larger than the limit on a file's size. Raise that with ulimit -f unlimited"};
}

CaptureError ptrace_refused(const Process& process, const Rights& rights) {
  const auto refused = [&](std::string_view why) {
    return CaptureError("attach-refused",
                        fmt::format("the kernel refused to let {} be traced{}", process.title(), why));
  };
  if (rights.yama_scope >= 3) {
    return refused(": kernel.yama.ptrace_scope is 3, which forbids all tracing. Lower it in /etc/sysctl.d, and reboot");
  }
  if (rights.uid == 0) {
    return refused(
        ", even by root. A container needs CAP_SYS_PTRACE (docker run --cap-add SYS_PTRACE); elsewhere, look for a "
        "denial by SELinux or AppArmor");
  }
  if (rights.uid != process.owner.uid) return wrong_user(process);
  if (rights.yama_scope > 0) {
    return refused(
        fmt::format(": kernel.yama.ptrace_scope is {}. Run dumpdiag with sudo, or have root run sysctl "
                    "kernel.yama.ptrace_scope=0",
                    rights.yama_scope));
  }
  return refused(
      ": it has changed its user, has capabilities, or has made itself undumpable. Run dumpdiag with sudo, and in a "
      "container with CAP_SYS_PTRACE");
}

CaptureError explain_failure(const Process& process, const Tool& tool, const Ending& ending, std::string_view output) {
  if (ending.kind == Ending::Kind::TimedOut) return timed_out(process, tool);
  if (tool.is_debugger()) {
    if (process.tracer() != 0) return already_traced(process);
    if (process.main_task() == nullptr) return main_thread_ended(process);
    const bool has_started = !output.starts_with("cannot start it");
    if (has_started && says(output, {"Operation not permitted", "Permission denied"})) {
      return ptrace_refused(process, own_rights());
    }
  } else if (says(output, {"does not support the attach mechanism"})) {
    return attach_disabled(process);
  } else if (says(output, {"Unable to open socket file", kNoAnswer})) {
    return no_answer(process, tool);
  }
  const std::string how = ending.kind == Ending::Kind::Killed ? fmt::format("it was killed by signal {}", ending.number)
                                                              : complaint_in(output);
  return {
      kToolFailed,
      fmt::format("{} gave no dump of {}: {}. Check that it works when run by hand, or choose another with --tool{}",
                  tool.path, process.title(), how, container_advice(process))};
}

}  // namespace dumpdiag::capture
