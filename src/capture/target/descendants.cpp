#include "capture/target/descendants.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <map>
#include <thread>
#include <utility>

namespace dumpdiag::capture {
namespace {

/// For shutdown hooks to remove what a test has made. The same again is given to those that were killed.
constexpr std::chrono::seconds kTimeToEnd(3);
constexpr std::chrono::milliseconds kEndingPause(20);

}  // namespace

Descendants::Descendants() {
  // A shell that has replaced itself with dumpdiag may have left it jobs of its own.
  for (const Listed& process : members()) strangers_.emplace(process.pid, process.start_ticks);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

Descendants::~Descendants() { prctl(PR_SET_CHILD_SUBREAPER, 0); }

std::vector<Listed> Descendants::members() const {
  std::map<pid_t, std::vector<Listed>> by_parent;
  for (Listed& process : list_processes()) {
    if (!strangers_.contains({process.pid, process.start_ticks}))
      by_parent[process.parent].push_back(std::move(process));
  }
  std::vector<Listed> found = std::exchange(by_parent[getpid()], {});
  for (std::size_t next = 0; next < found.size(); ++next)
    std::ranges::move(std::exchange(by_parent[found[next].pid], {}), std::back_inserter(found));
  return found;
}

void Descendants::end() const {
  std::set<pid_t> asked;
  const auto start = std::chrono::steady_clock::now();
  for (auto left = members(); !left.empty(); left = members()) {
    const auto waited = std::chrono::steady_clock::now() - start;
    // One that hangs in the kernel outlasts even SIGKILL.
    if (waited > 2 * kTimeToEnd) break;
    for (const Listed& process : left) {
      if (waited > kTimeToEnd) {
        kill(process.pid, SIGKILL);
      } else if (asked.insert(process.pid).second) {
        kill(process.pid, SIGTERM);
        kill(process.pid, SIGCONT);
      }
    }
    std::this_thread::sleep_for(kEndingPause);
  }
  while (waitpid(-1, nullptr, WNOHANG) > 0) {
  }
}

}  // namespace dumpdiag::capture
