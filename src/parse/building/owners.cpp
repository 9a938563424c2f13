#include "parse/building/owners.hpp"

#include <map>
#include <set>
#include <string_view>
#include <unordered_map>
#include <utility>

namespace dumpdiag::parse {
namespace {

using Index = std::optional<std::uint32_t>;

/// Finds threads by id, by name, or by name and lock where a name is shared.
class Directory {
 public:
  explicit Directory(const std::vector<model::Thread>& threads) {
    for (std::uint32_t index = 0; index < threads.size(); ++index) {
      const model::Thread& thread = threads[index];
      if (!thread.id.empty()) by_id_.emplace(thread.id, index);
      if (const auto [entry, is_new] = by_name_.emplace(thread.name, index); !is_new) entry->second.reset();
      for (const model::HeldLock& held : thread.holds) holders_.emplace(LockAndName(held.lock.id, thread.name), index);
      if (thread.blocker) waiters_.emplace(LockAndName(thread.blocker->lock.id, thread.name), index);
    }
  }

  Index waiter(const ThreadReference& thread, model::TextId lock) const { return find(thread, lock, waiters_); }
  Index owner(const ThreadReference& thread, model::TextId lock) const { return find(thread, lock, holders_); }
  bool has_name(std::string_view name) const { return by_name_.contains(name); }
  /// Notes that `thread` holds `lock`. False if that was known.
  bool add_holder(model::TextId lock, std::string_view name, std::uint32_t thread) {
    return holders_.emplace(LockAndName(lock, name), thread).second;
  }

 private:
  using LockAndName = std::pair<model::TextId, std::string_view>;
  using ByLock = std::map<LockAndName, std::uint32_t>;

  Index find(const ThreadReference& thread, model::TextId lock, const ByLock& by_lock) const {
    if (const auto found = by_id_.find(thread.id); found != by_id_.end()) return found->second;
    if (const auto found = by_lock.find({lock, thread.name}); found != by_lock.end()) return found->second;
    const auto found = by_name_.find(thread.name);
    return found == by_name_.end() ? std::nullopt : found->second;
  }

  std::unordered_map<std::string_view, std::uint32_t> by_id_;
  std::unordered_map<std::string_view, Index> by_name_;  ///< no index if the name is shared
  ByLock holders_;
  ByLock waiters_;
};

}  // namespace

void link_owners(const std::vector<Ownership>& statements, model::Dump& dump) {
  if (statements.empty()) return;
  Directory directory(dump.threads);
  std::set<std::string_view> unlisted;
  for (const Ownership& statement : statements) {
    const Index waiter =
        statement.waiter_index ? statement.waiter_index : directory.waiter(statement.waiter, statement.blocker.lock.id);
    if (!waiter) {
      const std::string& name = statement.waiter.name;
      if (statement.in_deadlock_report && !directory.has_name(name) && unlisted.insert(name).second) {
        dump.unlisted_deadlock.push_back(name);
      }
      continue;
    }
    std::optional<model::Blocker>& blocker = dump.threads[*waiter].blocker;
    if (!blocker && statement.waiter_index) continue;
    if (!blocker || (blocker->lock.id == 0 && statement.blocker.lock.id != 0)) blocker = statement.blocker;
    const Index owner = directory.owner(statement.owner, blocker->lock.id);
    if (!owner) continue;
    if (owner == waiter && blocker->kind != model::Blocker::Kind::Park) continue;
    // Whoever has the monitor at this moment is not who a thread in wait() depends on.
    if (blocker->kind != model::Blocker::Kind::Notify) blocker->owner = owner;
    model::Thread& holder = dump.threads[*owner];
    if (blocker->lock.id != 0 && directory.add_holder(blocker->lock.id, holder.name, *owner)) {
      holder.holds.push_back({blocker->lock});
    }
  }
}

}  // namespace dumpdiag::parse
