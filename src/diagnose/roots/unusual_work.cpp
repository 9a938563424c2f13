#include <algorithm>

#include "diagnose/roots/roots.hpp"

// The threads in a call are its rate times its length. So if they are many times as many under no greater load, the
// call has become slow, however many threads the pool has to spare.

namespace dumpdiag::diagnose {
namespace {

/// Counts vary by chance from dump to dump and from node to node, but not by this factor.
constexpr double kUnusualLead = 4;
/// CPU times that differ by no more than this factor are of the same load.
constexpr double kSameLoadWithin = 2;

/// A stage, and a function that its threads are in.
using Spot = std::pair<std::uint32_t, model::TextId>;

/// The stage's work as a multiple of the usual, by CPU time.
std::optional<double> load_of(const Profile::Kind& usual, const Profile::Kind& now) {
  if (!usual.cores || !now.cores) return std::nullopt;
  return *now.cores <= *usual.cores ? 1 : *now.cores / std::max(*usual.cores, *now.cores / 1e6);
}

struct Crowd {
  std::vector<Sighting> threads{};
  bool has_usual_load = false;
};

/// The threads that are at a spot in the dumps where it has far more than usual.
std::vector<Crowd> find_crowds(const Stretch& stretch, const Profile& usual, const Explained& explained) {
  const Process& process = stretch.process;
  const Profile profile = profile_of(stretch);
  std::map<Spot, std::map<std::uint32_t, std::vector<Sighting>>> spots;
  for (const Track& track : process.tracks()) {
    for (const Sighting at : track.sightings) {
      const Reading& reading = process.reading(at);
      if (stretch.waits.occupation(at) != Occupation::Idle && !explained[at.dump][at.thread] &&
          track.harmless == nullptr)
        spots[{track.stage, process.function_id(reading, reading.outline.site())}][at.dump].push_back(at);
    }
  }
  std::vector<Crowd> crowds;
  for (const auto& [spot, by_dump] : spots) {
    const std::string key = kind_of(process.stages()[spot.first]);
    const auto kind = usual.kinds.find(key);
    // A stage that has no work when all is well, as on a standby, says nothing of how long its work takes.
    if (kind == usual.kinds.end() || !kind->second.has_work) continue;
    const auto known = kind->second.in_job.find(std::string(process.symbols().text(spot.second)));
    const auto load = load_of(kind->second, profile.kinds.at(key));
    // What the baseline never shows may still be in it once in as many dumps.
    const double expected =
        ((known == kind->second.in_job.end() ? 0 : known->second) + 1 / usual.dumps) * load.value_or(1);
    Crowd crowd{.has_usual_load = load && *load <= kSameLoadWithin};
    for (const auto& [dump, threads] : by_dump) {
      const std::size_t count = threads.size();
      const bool is_many =
          count >= kCrowdSize || (count > kLineLength && count * 4 >= process.load(spot.first, dump).size());
      if (is_many && static_cast<double>(count) >= expected * kUnusualLead)
        crowd.threads.insert(crowd.threads.end(), threads.begin(), threads.end());
    }
    if (!crowd.threads.empty()) crowds.push_back(std::move(crowd));
  }
  return crowds;
}

/// The end of a chain that has most of the crowd behind it, in the crowd's dumps.
std::optional<Root> chain_end_of(std::span<const Root> ends, const std::vector<Sighting>& crowd) {
  for (const Root& end : ends) {
    std::size_t behind = 0;
    for_each_thread(end, [&](Sighting at) { behind += std::ranges::binary_search(crowd, at) ? 1 : 0; });
    if (behind * 2 <= crowd.size() || end.is_cycle()) continue;
    Root root = end;
    std::erase_if(root.moments, [&](const Moment& moment) {
      return moment.culprits.empty() || !std::ranges::binary_search(crowd, moment.dump, {}, &Sighting::dump);
    });
    if (!root.moments.empty()) return root;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Root> unusual_work(const Stretch& stretch, const Profile& usual, const Explained& explained) {
  auto crowds = find_crowds(stretch, usual, explained);
  if (crowds.empty()) return {};
  const std::vector<Root> ends = chain_ends(stretch.process, stretch.waits);
  std::vector<Root> roots;
  for (auto& [threads, has_usual_load] : crowds) {
    std::ranges::sort(threads);
    auto root = stretch.waits.occupation(threads.front()) == Occupation::Waiting
                    ? chain_end_of(ends, threads)
                    : root_of(stretch.process, Symptom::Saturated, std::move(threads));
    if (!root) continue;
    std::erase_if(root->moments, [](const Moment& moment) { return moment.culprits.empty(); });
    root->signs.add(sign::kUnusual);
    root->signs.add(sign::kSameLoad, has_usual_load);
    roots.push_back(std::move(*root));
  }
  return roots;
}

}  // namespace dumpdiag::diagnose
