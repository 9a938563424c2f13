#include <algorithm>

#include "diagnose/waits/rivals.hpp"

namespace dumpdiag::diagnose {
namespace {

/// A thread of a stage that drains the queue.
struct Drainer {
  std::vector<Sighting> busy{};    ///< while the queue is full
  std::optional<Sighting> left{};  ///< where it is back in its pool, outside its loop
};

Rival undrained(const rules::Queue& queue, const Sign& why, Cause otherwise) {
  Rival rival{.kind = Rival::Kind::Nobody, .dead_end = queue.undrained_means.value_or(otherwise)};
  rival.signs.add(why);
  return rival;
}

Drainer drainer_of(const Process& process, const Wait& wait, const Track& track, const rules::Stage& definition) {
  Drainer drainer;
  for (const Sighting at : during(wait, track.sightings)) {
    if (!process.reading(at).at_rest()) drainer.busy.push_back(at);
    if (definition.dedicated && process.reading(at).awaited == Awaited::Task &&
        !process.facts().has_frame(process.thread(at).stack, definition.frames))
      drainer.left = at;
  }
  return drainer;
}

}  // namespace

void add_declared_drainers(const Process& process, Wait& wait) {
  const rules::Queue& queue = *wait.reading().queue;
  std::vector<Drainer> drainers;
  bool is_dedicated = false;
  for (const Track& track : process.tracks()) {
    const rules::Stage* definition = process.stages()[track.stage].definition;
    if (std::ranges::count(queue.drained_by, definition) == 0) continue;
    is_dedicated = is_dedicated || definition->dedicated;
    drainers.push_back(drainer_of(process, wait, track, *definition));
  }
  const auto is_whole = [&](std::uint32_t dump) { return process.dump(dump).complete != false; };
  const std::size_t whole_dumps = std::ranges::count_if(wait.dumps, is_whole);
  std::size_t most = 0;
  for (const Drainer& drainer : drainers) most = std::max(most, drainer.busy.size());
  // Each dedicated thread has a queue of its own, and no address says which is full. That one's consumer is never idle.
  const bool one_fits = is_dedicated && most * 2 > whole_dumps;
  if (const auto left = std::ranges::find_if(drainers, [](const Drainer& each) { return each.left.has_value(); });
      left != drainers.end() && most < whole_dumps) {
    wait.rivals.push_back(undrained(queue, sign::kDrainerLeft, Cause::MissingConsumer));
    wait.rivals.back().witness = left->left;
  }
  if (most == 0) {
    if (whole_dumps == 0) return;
    const bool is_gone = drainers.empty() || is_dedicated;
    wait.rivals.push_back(undrained(queue, drainers.empty() ? sign::kNoDrainer : sign::kDrainersIdle,
                                    is_gone ? Cause::MissingConsumer : Cause::Unknown));
    return;
  }
  Rival rival;
  std::size_t chosen = 0;
  for (const Drainer& drainer : drainers) {
    if (one_fits && drainer.busy.size() < most) continue;
    rival.threads.insert(rival.threads.end(), drainer.busy.begin(), drainer.busy.end());
    ++chosen;
  }
  std::ranges::sort(rival.threads);
  rival.typical = &process.reading(rival.threads.front());
  rival.signs.add(sign::kDeclared);
  rival.signs.add(sign::kOthersIdle, chosen < drainers.size());
  rival.signs.add(sign::kWhichOne, is_dedicated && (chosen > 1 || !one_fits));
  wait.rivals.push_back(std::move(rival));
}

}  // namespace dumpdiag::diagnose
