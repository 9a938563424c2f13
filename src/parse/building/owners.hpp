#pragma once

#include <string>
#include <vector>

#include "dumpdiag/model/dump.hpp"

namespace dumpdiag::parse {

/// A thread as another part of the dump refers to it. The id wins, since names need not be unique.
struct ThreadReference {
  std::string name{};
  std::string id{};
};

/// The dump's statement that one thread waits for a lock which another owns.
struct Ownership {
  std::optional<std::uint32_t> waiter_index{};  ///< if the statement is in the waiter's own entry
  ThreadReference waiter{};
  ThreadReference owner{};
  model::Blocker blocker{};  ///< for a waiter whose own entry does not name the lock
  bool in_deadlock_report = false;
};

/// Sets `Blocker::owner` and completes the owners' `holds`, once every thread is known.
void link_owners(const std::vector<Ownership>& statements, model::Dump& dump);

}  // namespace dumpdiag::parse
