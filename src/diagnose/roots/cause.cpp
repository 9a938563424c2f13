#include <algorithm>
#include <map>
#include <unordered_map>

#include "diagnose/roots/roots.hpp"

namespace dumpdiag::diagnose {

Cause cause_of(const Process& process, Sighting at) {
  const Reading& reading = process.reading(at);
  const Progress progress = process.track(at).progress;
  if (reading.cause == Cause::Cpu &&
      (progress == Progress::Still || (reading.is_opaque && progress != Progress::Moving)))
    return reading.primitive == Primitive::SocketWrite ? Cause::Network : Cause::Unknown;
  // A thread is only asked about if it is in a job or others wait for it. This one waits for its client's next request.
  if (reading.at_rest() && reading.primitive == Primitive::SocketRead) return Cause::IdleHolder;
  return reading.cause;
}

bool crawls(const Process& process, const Track& track) {
  // A write and its sync cost some tenths of a millisecond.
  constexpr double kFewCallsMs = 1;
  const Reading& first = process.reading(track.sightings.front());
  const double seconds = process.seconds(track.sightings.front().dump, track.sightings.back().dump).value_or(0);
  return first.primitive == Primitive::Disk && track.sightings.size() > 2 && track.cpu_ms &&
         *track.cpu_ms < kFewCallsMs * seconds &&
         std::ranges::all_of(track.sightings, [&](Sighting at) { return process.reading(at).stack == first.stack; });
}

std::vector<Sighting> culprits_of(const Root& root) {
  std::vector<Sighting> all;
  for (const Moment& moment : root.moments) {
    for (const auto thread : moment.culprits) all.push_back({moment.dump, thread});
  }
  return all;
}

void settle_cause(const Process& process, Root& root) {
  std::map<Cause, std::size_t> votes;
  const auto culprits = culprits_of(root);
  for (const Sighting at : culprits) ++votes[cause_of(process, at)];
  // Every slow call has some computing around it, so in a tie the call is the better answer.
  std::tie(root.cause, root.agreeing) = *std::ranges::max_element(votes, {}, [](const auto& vote) {
    return std::pair(vote.second, !is_one_of(vote.first, Cause::Cpu, Cause::Unknown));
  });
  root.sightings = culprits.size();
  if (root.agreeing * 3 < root.sightings * 2) root.confidence = std::min(root.confidence, Confidence::Medium);
  for (Moment& moment : root.moments)
    std::erase_if(moment.culprits,
                  [&](std::uint32_t thread) { return cause_of(process, {moment.dump, thread}) != root.cause; });
}

// Threads that serve different requests part ways soon after the dispatcher. Those in one operation share the greater
// part of their way.
bool compute_in_one_operation(const Process& process, std::span<const Sighting> sightings) {
  std::map<model::StackId, std::pair<const Reading*, std::size_t>> by_stack;
  for (const Sighting at : sightings) {
    const Reading& reading = process.reading(at);
    ++by_stack.try_emplace(reading.stack, &reading, 0).first->second.second;
  }
  std::unordered_map<model::TextId, std::size_t> votes;
  for (const auto& [stack, alike] : by_stack) {
    const auto& [reading, count] = alike;
    const auto job = reading->outline.code();
    std::vector<model::TextId> inner;
    for (const auto at : job.first(std::min(job.size(), job.size() / 2 + 1)))
      inner.push_back(process.function_id(*reading, at));
    std::ranges::sort(inner);
    inner.erase(std::ranges::unique(inner).begin(), inner.end());
    for (const auto function : inner) votes[function] += count;
  }
  return std::ranges::any_of(votes, [&](const auto& vote) {
    return vote.second * 5 >= sightings.size() * 3 && vote.second > std::min<std::size_t>(sightings.size() - 1, 2);
  });
}

}  // namespace dumpdiag::diagnose
