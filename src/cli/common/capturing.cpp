#include "cli/common/capturing.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <csignal>
#include <iostream>

#include "cli/common/output.hpp"
#include "dumpdiag/capture/duration.hpp"

namespace dumpdiag::cli {

void add_series_options(Options& command, capture::Plan& plan) {
  // An hour and more at the usual interval, and far beyond what a diagnosis needs.
  constexpr std::uint64_t kMostDumps = 1000;
  command.number({"--count", "N", fmt::format("How many dumps to take (default: {})", plan.count)}, plan.count, 1,
                 kMostDumps);
  command.value({"--interval", "TIME",
                 fmt::format("The pause between dumps, such as 500ms or 2m (default: {}s)",
                             plan.interval / std::chrono::seconds(1))},
                [&plan](const std::string& text) { plan.interval = capture::read_duration(text); });
  command.value({"-o,--output", "FOLDER", "Where the dumps go (default: a new folder here)"},
                [&plan](const std::string& path) {
                  if (path.empty() || path == "-") throw std::invalid_argument("expected a folder's name");
                  plan.folder = path;
                });
  command.value({"--lock-owners", "WHEN", "Ask a JVM for them, which pauses it for longer (default: auto)"},
                [&plan](const std::string& when) {
                  using enum capture::LockOwners;
                  plan.lock_owners = when == "always" ? Always : when == "never" ? Never : IfAwaited;
                },
                {"auto", "always", "never"});
}

void add_time_limit(Options& command, const Help& help, std::chrono::milliseconds& limit) {
  command.value(help, [&limit](const std::string& text) {
    limit = capture::read_duration(text);
    if (limit.count() == 0) throw std::invalid_argument("expected at least 1ms");
  });
}

void tell(const std::string& line) { std::cerr << "dumpdiag: " << report::printable(line) << '\n'; }

void die_of(int signal) {
  // What shells add to a signal's number, for where we cannot die of it: as a container's first process.
  constexpr int kSignalled = 128;
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  std::_Exit(kSignalled + signal);
}

void end_interrupted(const capture::Capture& taken) {
  print_warnings(taken.warnings);
  tell(taken.files.empty()
           ? "interrupted before the first dump"
           : fmt::format("interrupted after dump {}. To analyse what was taken, run: dumpdiag analyze {}",
                         taken.files.size(), taken.folder));
  die_of(taken.signal);
}

}  // namespace dumpdiag::cli
