#pragma once

#include <unordered_map>

#include "dumpdiag/diagnose/waits.hpp"

namespace dumpdiag::diagnose {

/// The threads of one group that have one reading.
struct Suspect {
  const Reading* reading = nullptr;
  std::uint32_t group = 0;
  std::vector<Sighting> sightings{};  ///< in order
};

/// A process with the indexes that finding rivals needs.
struct Suspects {
  explicit Suspects(const Process& of);

  /// The thread that the dump names as the owner of the lock that this one wants.
  std::optional<std::uint32_t> owner_for(Sighting at) const;
  /// Whether so many groups run code of this class that sharing it ties nobody to anybody.
  bool is_common(std::string_view class_name) const;
  /// All of them or, of very many, those that are likeliest to have to do with the wait. In order.
  std::vector<const Suspect*> shortlist(const Wait& wait) const;

  const Process& process;
  std::vector<Suspect> all;  ///< every thread that is not at rest
  std::vector<rules::Flags<Awaited>> awaited_by_group;

 private:
  std::vector<std::unordered_map<model::TextId, std::uint32_t>> owners_;  ///< by dump and lock id
  /// Places in `all` by the classes of their own frames, in order, which has relatives side by side.
  std::vector<std::pair<std::string_view, std::uint32_t>> by_class_;
  std::vector<std::uint32_t> largest_;
  mutable std::unordered_map<std::string_view, bool> common_classes_;
};

/// Sorts waiting threads into waits, those with most threads first.
std::vector<Wait> group_waits(const Process& process, std::vector<Sighting> waiters);

/// Gives the wait its rivals, best first, and its confidence.
void explain(const Suspects& suspects, Wait& wait);

// Each of these adds one family of rivals to the wait.

/// Idle by design, something outside the dumps, and somebody who is gone.
void add_nobody(const Suspects& suspects, Wait& wait);
/// Threads that may have the lock, permit, connection or value that the waiters want.
void add_holders(const Suspects& suspects, Wait& wait);
/// The stage that a pack declares to drain the queue.
void add_declared_drainers(const Process& process, Wait& wait);
/// Threads that may drain the queue, run the task or read the reply.
void add_workers(const Suspects& suspects, Wait& wait);
/// The waiters themselves, or others that are just as stuck.
void add_loops(const Suspects& suspects, Wait& wait);

/// Those of `sightings` that are in the dumps with the wait.
std::vector<Sighting> during(const Wait& wait, std::span<const Sighting> sightings);

/// Those of `sightings`, which are in order, that are in `dump`.
std::span<const Sighting> in_dump(std::span<const Sighting> sightings, std::uint32_t dump);

/// The lock or other object that the thread is stopped on; 0 if the dump does not say.
inline model::TextId object_of(const model::Thread& thread) { return thread.blocker ? thread.blocker->lock.id : 0; }

/// Its id, where that counts threads in the order in which they started.
std::optional<long> number_of(const model::Thread& thread);

}  // namespace dumpdiag::diagnose
