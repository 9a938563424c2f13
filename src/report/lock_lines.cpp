#include "report/lock_lines.hpp"

#include <fmt/format.h>

#include <limits>
#include <map>
#include <set>
#include <tuple>

namespace dumpdiag::report {

std::string_view lock_verb(const describe::LockLine& line) {
  using describe::LockAction;
  if (line.use == LockAction::Locked) return line.frame ? "locked" : "holds";
  if (line.use == LockAction::WaitingToLock) return "waiting to lock";
  if (line.use == LockAction::WaitingOn) return "waiting on";
  return line.use == LockAction::Parked ? "parking to wait for" : "waiting for the initialisation of";
}

std::vector<StackLock> stack_locks(const describe::ProcessThreads& process, std::span<const StackSample> samples) {
  struct Alike {
    const describe::LockLine* line = nullptr;
    std::set<std::string_view> ids;
    std::set<std::uint32_t> threads;
  };
  // A thread may hold two locks of one class in one frame, and each keeps its line.
  using Key = std::tuple<std::uint32_t, bool, describe::LockAction, std::string_view>;
  std::map<std::pair<Key, std::size_t>, Alike> lines;
  std::set<std::uint32_t> threads;
  for (const auto& [thread, seen] : samples) {
    threads.insert(thread);
    std::map<Key, std::size_t> repeats;
    for (const auto index : seen->lock_lines) {
      const describe::LockLine& line = process.lock_lines[index];
      const Key key{line.frame.value_or(std::numeric_limits<std::uint32_t>::max()),
                    line.use == describe::LockAction::Locked, line.use, line.type};
      Alike& alike = lines[{key, repeats[key]++}];
      alike.line = &line;
      if (!line.id.empty()) alike.ids.insert(line.id);
      alike.threads.insert(thread);
    }
  }

  std::vector<StackLock> locks;
  locks.reserve(lines.size());
  for (const auto& [key, alike] : lines) {
    std::string text = fmt::format("- {}", lock_verb(*alike.line));
    if (alike.ids.size() == 1) text += fmt::format(" <{}>", *alike.ids.begin());
    if (alike.ids.size() > 1) text += fmt::format(" <{} addresses>", alike.ids.size());
    if (const std::string& type = alike.line->type; !type.empty())
      text += alike.line->use == describe::LockAction::ClassInit ? " " + type : fmt::format(" (a {})", type);
    if (alike.threads.size() < threads.size())
      text += fmt::format(", in {} of {} threads", alike.threads.size(), threads.size());
    locks.push_back({alike.line->frame, {alike.ids.begin(), alike.ids.end()}, std::move(text)});
  }
  return locks;
}

}  // namespace dumpdiag::report
