#pragma once

#include "dumpdiag/diagnose/process.hpp"

namespace dumpdiag::diagnose {

struct Staging {
  std::vector<Stage> stages{};
  std::vector<std::uint32_t> stage_of_track{};
};

/// Groups the tracks of a process that has no stages yet: by the packs' definitions, else by name and code.
Staging find_stages(const Process& process);

/// The threads that one factory made, as far as the dumps show.
struct Family {
  std::uint32_t id = 0;
  std::string name{};  ///< with "*" for what differs between its threads
};

/// By track.
std::vector<Family> find_families(const Process& process);

/// A pool may rename a thread while it works, so its name when idle is the true one.
Sighting typical_sighting(const Process& process, const Track& track);

inline bool takes_tasks(const Reading& reading) {
  return reading.in(Context::Task) || reading.awaited == Awaited::Task;
}

/// Few pools have this many threads.
inline constexpr std::size_t kLargePool = 100;

/// Says whether a stage of goroutines is a pool. It must have its role.
void find_bounds(const Process& process, Stage& stage);

/// Gives each stage the role that its pack declares, or else the one that its threads show.
void assign_roles(const Process& process, std::vector<Stage>& stages);

}  // namespace dumpdiag::diagnose
