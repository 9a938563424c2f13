#include <fmt/format.h>

#include <algorithm>

#include "diagnose/links/candidates.hpp"
#include "diagnose/links/kinship.hpp"
#include "dumpdiag/model/function_name.hpp"

namespace dumpdiag::diagnose {
namespace {

/// Real work in the same organisation's code reaches this; a heartbeat in the same package does not.
constexpr double kNeededToDrain = 4;
/// For producers and consumer both moving, or both standing still; as much again is lost if they disagree.
constexpr double kInStepWithProducers = 1.5;
/// A thread that siblings show to be a queue's consumer.
constexpr double kConsumesAQueue = 1;
/// A stage that is blocked too may come before the waiters as well as after them.
constexpr double kBlockedToo = -0.75;

double agreement(Progress producers, const Candidate& consumer) {
  if (producers == Progress::Unchanged) return 0;
  if (consumer.progress == Progress::Unchanged) return producers == Progress::Moving ? kInStepWithProducers : 0;
  // A thread that sleeps in its entry function stands still whatever the queue does.
  const bool only_sleeps = consumer.typical->cause == Cause::Sleep && consumer.typical->outline.application.size() == 1;
  if (producers == consumer.progress) return only_sleeps && producers == Progress::Still ? 0 : kInStepWithProducers;
  // One endless item keeps a consumer computing or retrying while its queue stands still.
  const bool may_be_one_item = consumer.progress == Progress::Moving && !consumer.typical->resting;
  return may_be_one_item ? -kInStepWithProducers / 2 : -kInStepWithProducers;
}

bool has_sibling_in_take(const Scene& scene, const Crew& crew) {
  for (std::uint32_t dump = 0; dump < scene.dump_count(); ++dump) {
    const auto takes = [&](std::uint32_t thread) { return scene.activity({dump, thread}).awaited == Awaited::Item; };
    if (std::ranges::any_of(crew.threads[dump], takes)) return true;
  }
  return false;
}

}  // namespace

std::optional<Link> inferred_drainers(const LinkScene& view, const Wait& wait) {
  const Scene& scene = view.scene;
  const Activity& producer = scene.activity(wait.first());
  const WaitHistory history = history_of(scene, wait);
  auto candidates = find_candidates(scene, wait, history, [&](Sighting at) {
    return !scene.activity(at).in(Context::Request) && is_never_idle(scene, at, history);
  });

  std::vector<std::uint32_t> one_per_crew = wait.waiters;
  const auto crew_of = [&](std::uint32_t thread) { return scene.crew_id({wait.dump, thread}); };
  std::ranges::stable_sort(one_per_crew, {}, crew_of);
  one_per_crew.erase(std::ranges::unique(one_per_crew, {}, crew_of).begin(), one_per_crew.end());
  std::erase_if(candidates, [&](const Candidate& candidate) {
    const auto is_own = [&](std::uint32_t thread) { return &scene.crews()[crew_of(thread)] == candidate.crew; };
    const auto feeds_it = [&](std::uint32_t thread) {
      return calls_into(scene, scene.activity({wait.dump, thread}), *candidate.typical);
    };
    const bool produces_too = candidate.waits_likewise || std::ranges::any_of(one_per_crew, is_own);
    // Threads that read a socket while their siblings are blocked on a queue are its source, waiting for input.
    const auto is_blocked = [&](std::uint32_t thread) {
      return scene.activity({wait.dump, thread}).awaited == Awaited::Space;
    };
    if (candidate.typical->resting && candidate.typical->primitive == Primitive::SocketRead &&
        std::ranges::any_of(candidate.crew->threads[wait.dump], is_blocked)) {
      return true;
    }
    return produces_too && std::ranges::none_of(one_per_crew, feeds_it);
  });
  for (Candidate& candidate : candidates) {
    candidate.score += agreement(history.flow, candidate) + (candidate.waits_likewise ? kBlockedToo : 0) +
                       (has_sibling_in_take(scene, *candidate.crew) ? kConsumesAQueue : 0);
  }
  auto link = link_to_best(std::move(candidates), kNeededToDrain, [&](const Candidate& best) {
    return fmt::format("Of the code that is never idle, {} is the closest to {}, so it drains that queue",
                       model::short_name(scene.symbols().text(best.crew->entry)),
                       model::short_name(scene.function(producer, producer.outline.site())));
  });
  if (link) link->turns_out_to_be = Awaited::Space;
  return link;
}

}  // namespace dumpdiag::diagnose
