#include "describe/threads/locks.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace dumpdiag::describe {
namespace {

Appearance& appearance_in(ProcessThreads& listing, std::uint32_t thread, std::uint32_t dump) {
  return *std::ranges::lower_bound(listing.threads[thread].appearances, dump, {}, &Appearance::dump);
}

/// An idle worker is parked on its queue's condition, which is no lock.
bool wants_a_lock(const Diagnosis& diagnosis, Sighting at) {
  const auto& blocker = diagnosis.process.thread(at).blocker;
  const Link* link = diagnosis.waits.link_of(at);
  return (blocker && blocker->kind == model::Blocker::Kind::Enter) ||
         (link != nullptr ? link->kind : diagnosis.process.reading(at).awaited) == Awaited::Lock;
}

void add_locks_of(const Diagnosis& diagnosis, std::uint32_t dump, ProcessThreads& listing) {
  const Process& process = diagnosis.process;
  // Without an id, threads that are blocked in one function are taken to want one lock.
  std::map<std::pair<model::TextId, model::TextId>, std::size_t> places;
  const auto entry_for = [&](model::Lock lock, model::TextId function) -> ListedLock& {
    const auto [place, is_new] = places.try_emplace({lock.id, lock.id == 0 ? function : 0}, listing.locks.size());
    if (is_new) listing.locks.push_back({.dump = dump, .id = std::string(process.symbols().text(lock.id))});
    ListedLock& entry = listing.locks[place->second];
    if (entry.type.empty()) entry.type = process.symbols().text(lock.type);
    return entry;
  };
  for (std::uint32_t index = 0; index < process.thread_count(dump); ++index) {
    const Sighting at{dump, index};
    const model::Thread& thread = process.thread(at);
    const std::uint32_t track = process.track_id(at);
    for (const model::HeldLock& held : thread.holds) entry_for(held.lock, held.lock.type).holder = {track, true};
    if (!wants_a_lock(diagnosis, at)) continue;
    const Reading& reading = process.reading(at);
    ListedLock& lock = entry_for(thread.blocker ? thread.blocker->lock : model::Lock(),
                                 process.function_id(reading, reading.acquirer));
    lock.waiters.push_back(track);
    if (!lock.holder) lock.holder = appearance_in(listing, track, dump).waits_on;
  }
}

LockAction lock_use_of(model::Blocker::Kind kind) {
  using Kind = model::Blocker::Kind;
  if (kind == Kind::Enter) return LockAction::WaitingToLock;
  if (kind == Kind::Notify) return LockAction::WaitingOn;
  return kind == Kind::Park ? LockAction::Parked : LockAction::ClassInit;
}

void add_lock_lines(const Process& process, ProcessThreads& listing) {
  const model::Symbols& symbols = process.symbols();
  std::map<std::tuple<std::optional<std::uint32_t>, LockAction, model::TextId, model::TextId>, std::uint32_t> places;
  const auto add = [&](Sighting at, LockAction use, model::Lock lock, std::optional<std::uint32_t> frame) {
    if (lock.id == 0 && lock.type == 0) return;
    Appearance& seen = appearance_in(listing, process.track_id(at), at.dump);
    if (frame && *frame >= listing.groups[seen.group].stack.size()) frame.reset();
    const auto [place, is_new] =
        places.try_emplace({frame, use, lock.type, lock.id}, static_cast<std::uint32_t>(places.size()));
    if (is_new)
      listing.lock_lines.push_back(
          {frame, use, std::string(symbols.text(lock.type)), std::string(symbols.text(lock.id))});
    seen.lock_lines.push_back(place->second);
  };
  for (const Track& track : process.tracks()) {
    for (const Sighting at : track.sightings) {
      const model::Thread& thread = process.thread(at);
      if (thread.blocker) add(at, lock_use_of(thread.blocker->kind), thread.blocker->lock, 0);
      for (const model::HeldLock& held : thread.holds) add(at, LockAction::Locked, held.lock, held.frame);
    }
  }
}

}  // namespace

void add_locks(const Diagnosis& diagnosis, ProcessThreads& listing) {
  add_lock_lines(diagnosis.process, listing);
  for (std::uint32_t dump = 0; dump < diagnosis.process.dump_count(); ++dump) add_locks_of(diagnosis, dump, listing);
  std::ranges::stable_sort(listing.locks, std::greater{}, [](const ListedLock& lock) { return lock.waiters.size(); });
  for (std::uint32_t id = 0; id < listing.locks.size(); ++id) {
    ListedLock& lock = listing.locks[id];
    for (const auto waiter : lock.waiters) appearance_in(listing, waiter, lock.dump).locks.push_back(id);
    if (!lock.holder) continue;
    Appearance& holder = appearance_in(listing, lock.holder->thread, lock.dump);
    if (holder.locks.empty() || holder.locks.back() != id) holder.locks.push_back(id);
    lock.holders_group = holder.group;
  }
  for (std::uint32_t thread = 0; thread < listing.threads.size(); ++thread) {
    for (const Appearance& seen : listing.threads[thread].appearances) {
      if (seen.waits_on) appearance_in(listing, seen.waits_on->thread, seen.dump).awaited_by.push_back(thread);
    }
  }
}

std::vector<const ListedLock*> locks_in(const ProcessThreads& process) {
  std::vector<bool> is_left(process.locks.size());
  for (const FollowedThread& thread : process.threads) {
    for (const Appearance& seen : thread.appearances) {
      for (const auto lock : seen.locks) is_left[lock] = true;
    }
  }
  std::vector<const ListedLock*> locks;
  for (std::size_t id = 0; id < is_left.size(); ++id) {
    if (is_left[id]) locks.push_back(&process.locks[id]);
  }
  return locks;
}

}  // namespace dumpdiag::describe
