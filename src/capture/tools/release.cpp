#include "capture/tools/release.hpp"

#include <algorithm>
#include <csignal>
#include <set>
#include <thread>

#include "dumpdiag/capture/capture.hpp"

namespace dumpdiag::capture {
namespace {

/// The kernel needs a moment to detach a debugger that was killed.
constexpr std::chrono::seconds kDetachTime(2);
/// A woken thread needs microseconds, but on a loaded machine must first get a core.
constexpr std::chrono::milliseconds kSettleTime(250);
constexpr std::chrono::milliseconds kPause(5);

Process look_until(const Process& process, std::chrono::milliseconds limit,
                   const std::function<bool(const Process&)>& is_ready) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  while (true) {
    Process now = look_again(process);
    if (is_ready(now) || std::chrono::steady_clock::now() >= deadline) return now;
    std::this_thread::sleep_for(kPause);
  }
}

}  // namespace

void release(const Process& before, const Ending& debugger) {
  if (before.is_stopped()) return;
  try {
    const Process now = look_until(before, kDetachTime, [](const Process& each) { return each.tracer() == 0; });
    // Attaching sends SIGSTOP. If the debugger did not live to take it, it may be on its way and not show yet.
    const bool may_stop =
        debugger.kind != Ending::Kind::Exited || std::ranges::any_of(now.tasks, &Task::has_stop_pending);
    if (may_stop || now.is_stopped()) kill(now.pid, SIGCONT);
  } catch (const CaptureError&) {
    // It has ended, and its pid may be another's.
    return;
  }
}

Process look_when_settled(const Process& before) {
  std::set<pid_t> woken;
  for (const Task& task : before.tasks) {
    if (task.state == 'S') woken.insert(task.id);
  }
  look_until(before, kSettleTime, [&](const Process& now) {
    std::set<pid_t> awake;
    for (const Task& task : now.tasks) {
      if (task.state != 'S' && woken.contains(task.id)) awake.insert(task.id);
    }
    woken = std::move(awake);
    return woken.empty();
  });
  // A thread says that it sleeps a little before its time is counted.
  std::this_thread::sleep_for(kPause);
  return look_again(before);
}

}  // namespace dumpdiag::capture
