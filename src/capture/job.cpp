#include "dumpdiag/capture/job.hpp"

#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <system_error>

#include "capture/overdue.hpp"
#include "capture/tools/run.hpp"

namespace dumpdiag::capture {
namespace {

/// What shells give for a command that is not found, and for one that cannot be run.
constexpr int kNotFound = 127;
constexpr int kNotRunnable = 126;

/// While it lives, the signals that are meant for the command wait to be passed on, as does word of a child's end.
class HeldSignals {
 public:
  HeldSignals() {
    sigemptyset(&held_);
    for (const int signal : {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2}) sigaddset(&held_, signal);
    sigprocmask(SIG_BLOCK, &held_, &earlier_mask_);
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() { release(); }

  void release() const {
    std::signal(SIGCHLD, earlier_on_child_);
    sigprocmask(SIG_SETMASK, &earlier_mask_, nullptr);
  }

  /// The next one that the command has not had too, or 0.
  int wait(std::chrono::nanoseconds time) const {
    const auto seconds = std::chrono::floor<std::chrono::seconds>(time);
    const timespec limit{seconds.count(), (time - seconds).count()};
    siginfo_t sent{};
    const int signal = sigtimedwait(&held_, &sent, &limit);
    // A terminal's keys signal the whole process group, and a second Ctrl-C often means "at once".
    const bool is_from_keyboard = sent.si_code == SI_KERNEL && signal != SIGHUP;
    return signal < 0 || signal == SIGCHLD || is_from_keyboard ? 0 : signal;
  }

 private:
  sigset_t held_{};
  sigset_t earlier_mask_{};
  void (*earlier_on_child_)(int) = std::signal(SIGCHLD, SIG_DFL);
};

/// It stays in our process group, so that it keeps the terminal.
pid_t start(std::vector<std::string> command, const HeldSignals& signals, const Progress& progress) {
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start the command");
  if (child > 0) return child;
  signals.release();
  // Under Yama our debugger is no ancestor of the command. Its children do not inherit this.
  prctl(PR_SET_PTRACER, getppid());
  execvp(command.front().c_str(), pointers_to(command).data());
  const int status = errno == ENOENT ? kNotFound : kNotRunnable;
  progress(fmt::format("error: cannot run {}: {}", command.front(), last_error()));
  _exit(status);
}

/// Its status as waitpid() gives it; nothing if it is still running at the limit.
std::optional<int> await_job(const std::vector<std::string>& command, std::chrono::milliseconds limit,
                             const Progress& progress) {
  const HeldSignals signals;
  const auto end = std::chrono::steady_clock::now() + limit;
  const pid_t child = start(command, signals, progress);
  while (true) {
    int status = 0;
    // The command's orphans are ours to reap.
    for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended == child) return status;
    }
    const auto left = end - std::chrono::steady_clock::now();
    if (left.count() <= 0) return std::nullopt;
    if (const int signal = signals.wait(left)) kill(child, signal);
  }
}

}  // namespace

JobOutcome run_job(const std::vector<std::string>& command, std::chrono::milliseconds limit, const Plan& plan,
                   const Progress& progress) {
  const Descendants family;
  JobOutcome outcome;
  if (const auto status = await_job(command, limit, progress)) {
    if (WIFEXITED(*status)) outcome.exit_status = WEXITSTATUS(*status);
    if (WIFSIGNALED(*status)) outcome.signal = WTERMSIG(*status);
    return outcome;
  }
  // Nothing may end us between here and the end of the command's processes.
  const Interrupts interrupts;
  progress(fmt::format("the command is still running after {:g} s", std::chrono::duration<double>(limit).count()));
  try {
    outcome.signal = outcome.overdue.emplace(capture_overdue(family, plan, progress)).signal;
  } catch (...) {
    family.end();
    throw;
  }
  family.end();
  return outcome;
}

}  // namespace dumpdiag::capture
