#include "parse/building/locks.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_set>

namespace dumpdiag::parse {
namespace {

using Kind = model::Blocker::Kind;
using model::State;

std::string_view top_function(const model::Thread& thread, const model::Symbols& symbols) {
  const auto stack = symbols.stack(thread.stack);
  return stack.empty() ? std::string_view() : symbols.function(stack.front());
}

bool is_parked(const model::Thread& thread, const model::Symbols& symbols) {
  const std::string_view function = top_function(thread, symbols);
  return function.ends_with(".Unsafe.park") || function.starts_with("java.lang.VirtualThread.park");
}

/// Without a line that names it, the monitor that a thread waits on is the last one that it took.
void settle_object_wait(model::Thread& thread) {
  model::Blocker& blocker = thread.blocker ? *thread.blocker : thread.blocker.emplace();
  blocker.kind = thread.state == State::Blocked ? Kind::Enter : Kind::Notify;
  if (blocker.lock.id == 0 && !thread.holds.empty() && thread.holds.front().frame) {
    blocker.lock = thread.holds.front().lock;
  }
}

/// A thread that is caught entering a monitor may show it as locked on its top frame, or not at all.
void settle_unnamed_enter(model::Thread& thread) {
  thread.blocker = model::Blocker{.kind = Kind::Enter};
  if (!thread.holds.empty() && thread.holds.front().frame == 0U) thread.blocker->lock = thread.holds.front().lock;
}

/// A running thread is not waiting to lock. JDK 1.4 and 5 say so of a monitor that a native method holds.
void settle_running_enter(model::Thread& thread, const model::Symbols& symbols) {
  const auto stack = symbols.stack(thread.stack);
  const model::Lock lock = thread.blocker->lock;
  thread.blocker.reset();
  if (!stack.empty() && symbols.frame(stack.front()).native) thread.holds.insert(thread.holds.begin(), {lock, 0});
}

/// Keeps the outermost mention of each lock, which is where it was taken.
void drop_repeated_holds(std::vector<model::HeldLock>& holds) {
  // A thread has a few locks, and mostly different ones. That is quicker to see without a set.
  constexpr std::size_t kFew = 8;
  const auto is_single = [&](const model::HeldLock& held) {
    return std::ranges::count(holds, held.lock.id, [](const model::HeldLock& each) { return each.lock.id; }) == 1;
  };
  if (holds.size() <= kFew && std::ranges::all_of(holds, is_single)) return;
  std::unordered_set<model::TextId> seen;
  auto kept = holds.end();
  for (const model::HeldLock& held : std::views::reverse(holds)) {
    if (seen.insert(held.lock.id).second) *--kept = held;
  }
  holds.erase(holds.begin(), kept);
}

}  // namespace

bool is_in_object_wait(const model::Thread& thread, const model::Symbols& symbols) {
  return top_function(thread, symbols).starts_with("java.lang.Object.wait");
}

void settle_locks(model::Thread& thread, const model::Symbols& symbols) {
  std::optional<model::Blocker>& blocker = thread.blocker;
  if (is_in_object_wait(thread, symbols)) {
    // With no lock line at all, as in a forced dump, the frames say as much as a blocker would.
    if (blocker || !thread.holds.empty() || thread.state == State::Blocked) settle_object_wait(thread);
  } else if (!blocker) {
    if (thread.state == State::Blocked) settle_unnamed_enter(thread);
  } else if (is_parked(thread, symbols)) {
    blocker->kind = Kind::Park;
  } else if (blocker->kind == Kind::Notify && thread.state == State::Blocked) {
    blocker->kind = Kind::Enter;
  } else if (blocker->kind == Kind::Enter && thread.state == State::Runnable) {
    settle_running_enter(thread, symbols);
  }
  // A parked thread may own what it is parked on: a lock that is not re-entrant, or a read lock it wants to upgrade.
  const model::TextId not_held = blocker && blocker->kind != Kind::Park ? blocker->lock.id : 0;
  std::erase_if(thread.holds,
                [&](const model::HeldLock& held) { return held.lock.id == 0 || held.lock.id == not_held; });
  drop_repeated_holds(thread.holds);
}

}  // namespace dumpdiag::parse
