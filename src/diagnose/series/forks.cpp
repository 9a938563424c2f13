#include "diagnose/series/forks.hpp"

#include <algorithm>
#include <unordered_set>

namespace dumpdiag::diagnose {
namespace {

/// Where the first thread's stack ends. Each start of a program has it at another address, and a fork at its parent's.
std::uint64_t first_address(const model::Dump& dump, const model::Symbols& symbols) {
  if (!dump.is_native || !dump.pid) return 0;
  const auto first = std::ranges::find(dump.threads, std::to_string(*dump.pid), &model::Thread::native_id);
  return first == dump.threads.end() || first->stack == 0 ? 0
                                                          : symbols.frame(symbols.stack(first->stack).back()).address;
}

}  // namespace

std::size_t count_forks(std::span<const model::Dump> dumps, const model::Symbols& symbols) {
  const std::uint64_t address = dumps.size() > 1 ? first_address(dumps.front(), symbols) : 0;
  if (address == 0) return 1;
  std::unordered_set<std::uint64_t> pids;
  const auto is_another_fork = [&](const model::Dump& dump) {
    return dump.source == dumps.front().source && first_address(dump, symbols) == address &&
           pids.insert(*dump.pid).second;
  };
  return std::ranges::find_if_not(dumps, is_another_fork) - dumps.begin();
}

model::Dump join_forks(std::span<const model::Dump> forks) {
  model::Dump joined = forks.front();
  joined.pid.reset();
  for (const model::Dump& fork : forks.subspan(1)) {
    const auto offset = static_cast<std::uint32_t>(joined.threads.size());
    for (model::Thread thread : fork.threads) {
      if (thread.blocker && thread.blocker->owner) *thread.blocker->owner += offset;
      joined.threads.push_back(std::move(thread));
    }
    if (fork.complete == false) joined.complete = false;
  }
  return joined;
}

}  // namespace dumpdiag::diagnose
