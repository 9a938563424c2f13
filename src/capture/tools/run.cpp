#include "capture/tools/run.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <grp.h>
#include <poll.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <filesystem>

#include "capture/tools/refusals.hpp"

namespace dumpdiag::capture {
namespace {

using Clock = std::chrono::steady_clock;

/// For a debugger to detach in good order after SIGTERM.
constexpr std::chrono::seconds kGrace(1);
constexpr int kPollMilliseconds = 10;
/// What shells give for a program that cannot be started.
constexpr int kCannotRun = 127;

/// Whatever our own parent left open is not for another user's program.
void close_others_on_exec() {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd", ignored)) {
    const int number = std::stoi(entry.path().filename().string());
    if (number > STDERR_FILENO) fcntl(number, F_SETFD, FD_CLOEXEC);
  }
}

[[noreturn]] void execute(Command command, const Descriptor& output) {
  setpgid(0, 0);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  // A copy, since the original may be one of the three that are replaced.
  const Descriptor sink(fcntl(output.number(), F_DUPFD, STDERR_FILENO + 1));
  if (const int nothing = open("/dev/null", O_RDONLY); nothing >= 0) dup2(nothing, STDIN_FILENO);
  dup2(sink.number(), STDOUT_FILENO);
  dup2(sink.number(), STDERR_FILENO);
  close_others_on_exec();
  if (command.body) _exit(command.body());
  if (!command.mounts.empty()) setns(open(command.mounts.c_str(), O_RDONLY | O_CLOEXEC), CLONE_NEWNS);
  if (!command.user || become(*command.user)) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    execve(command.words.front().c_str(), pointers_to(command.words).data(), pointers_to(command.environment).data());
  }
  const std::string reason = last_error();
  sink.write(fmt::format("cannot start it{}: {}\n", command.user ? " as the process's user" : "", reason));
  _exit(kCannotRun);
}

/// Waits for the program to end, but leaves it unreaped so that its id stays its own. `line` is readable once the
/// caller cancels or dies.
Ending await(pid_t program, Clock::time_point deadline, int line) {
  while (true) {
    siginfo_t end{};
    if (waitid(P_PID, program, &end, WEXITED | WNOHANG | WNOWAIT) != 0) return {};
    if (end.si_pid != 0)
      return {end.si_code == CLD_EXITED ? Ending::Kind::Exited : Ending::Kind::Killed, end.si_status};
    if (Clock::now() >= deadline) return {Ending::Kind::TimedOut};
    if (pollfd caller{line, POLLIN, 0}; poll(&caller, 1, kPollMilliseconds) > 0) return {Ending::Kind::Cancelled};
  }
}

Ending supervise(const Command& command, const Descriptor& output, std::chrono::milliseconds limit,
                 const Descriptor& line) {
  // Out of reach of the terminal's Ctrl-C and Ctrl-Z, which would catch a debugger with its target stopped.
  setsid();
  std::signal(SIGCHLD, SIG_DFL);
  const pid_t program = fork();
  if (program == 0) execute(command, output);
  if (program < 0) {
    output.write(fmt::format("cannot start it: {}\n", last_error()));
    return {Ending::Kind::Exited, kCannotRun};
  }
  setpgid(program, program);
  const Ending ending = await(program, Clock::now() + limit, line.number());
  if (ending.kind == Ending::Kind::TimedOut || ending.kind == Ending::Kind::Cancelled) {
    kill(-program, SIGTERM);
    await(program, Clock::now() + kGrace, -1);
  }
  kill(-program, SIGKILL);
  // One that hangs in the kernel outlasts even that.
  await(program, Clock::now() + kGrace, -1);
  waitpid(program, nullptr, WNOHANG);
  return ending;
}

}  // namespace

bool become(const User& user) {
  return setgroups(0, nullptr) == 0 && setgid(user.gid) == 0 && setuid(user.uid) == 0 && chdir("/") == 0;
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

Run run(const Command& command, std::chrono::milliseconds limit, const Interrupts& interrupts,
        const std::function<void(const Ending&)>& afterwards) {
  const auto cannot_run = [&] {
    const std::string reason = last_error();
    return CaptureError("tool-failed", fmt::format("cannot run {}: {}", command.words.front(), reason));
  };
  // Unlike a pipe or a disk, memory never makes a debugger wait while its target is stopped.
  Run result{.output = Descriptor(memfd_create("dumpdiag", MFD_CLOEXEC))};
  std::array<int, 2> ends{};
  if (!result.output || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) throw cannot_run();
  Descriptor ours(ends[0]);
  Descriptor theirs(ends[1]);

  const pid_t supervisor = fork();
  if (supervisor < 0) throw cannot_run();
  if (supervisor == 0) {
    ours = Descriptor();
    // This copy of the program must never return into the caller's code.
    try {
      const Ending ending = supervise(command, result.output, limit, theirs);
      if (afterwards) afterwards(ending);
      send(theirs.number(), &ending, sizeof ending, MSG_NOSIGNAL);
    } catch (...) {
      _exit(EXIT_FAILURE);
    }
    _exit(EXIT_SUCCESS);
  }
  theirs = Descriptor();
  const int signal = interrupts.wait_for(ours);
  if (signal != 0) shutdown(ours.number(), SHUT_WR);
  const bool has_reported = recv(ours.number(), &result.ending, sizeof(Ending), MSG_WAITALL) == sizeof(Ending);
  waitpid(supervisor, nullptr, 0);
  if (!has_reported) {
    result.ending = {Ending::Kind::Killed, SIGKILL};
    if (afterwards) afterwards(result.ending);
  }
  if (signal != 0) throw Interrupted{signal};
  // The limit holds for a file in memory too, and a tool does not say that its output was cut.
  rlimit most{};
  if (getrlimit(RLIMIT_FSIZE, &most) == 0 &&
      static_cast<rlim_t>(lseek(result.output.number(), 0, SEEK_END)) >= most.rlim_cur)
    throw over_file_size_limit();
  return result;
}

}  // namespace dumpdiag::capture
