#include <algorithm>

#include "diagnose/roots/roots.hpp"
#include "diagnose/verdict/judging.hpp"

namespace dumpdiag::diagnose {
namespace {

/// The signs of the believed answer to an inferred wait.
const Signs& signs_of_link(const Waits& waits, Sighting at) {
  return waits.link_of(at)->inferred->rivals.front().signs;
}

}  // namespace

bool has_proven_link(const Waits& waits, Sighting at) {
  return waits.link_of(at)->is_proven() || signs_of_link(waits, at).has(sign::kInitialises);
}

std::optional<Signs> weigh_deadlock(const Process& process, const Waits& waits, const Root& cycle) {
  const auto members = culprits_of(cycle);
  const auto any = [&](auto test) { return std::ranges::any_of(members, test); };
  const auto is_inferred = [&](Sighting at) { return !has_proven_link(waits, at); };
  const auto is_guessed = [&](Sighting at) {
    return is_inferred(at) && !signs_of_link(waits, at).has(sign::kLockedOut);
  };
  const auto is_timed = [&](Sighting at) { return process.reading(at).is_timed; };
  // One with a time-out may leave, and be back in the same place.
  const auto moves = [&](Sighting at) {
    const model::Thread& later = process.thread(process.track(at).sightings.back());
    return !is_timed(at) && process.thread(at).stack != later.stack && process.thread(at).stack_cut == later.stack_cut;
  };
  const bool lasts = lasts_to_the_end(process, cycle);
  Signs signs;
  // Only a cycle of owned locks without a time-out is certain from one look.
  if (!any(is_inferred) && !any(is_timed)) {
    signs.add(sign::kProvenCycle);
    return lasts || cycle.moments.size() * 2 >= process.dump_count() ? std::optional(signs) : std::nullopt;
  }
  if (!lasts || any(moves) || cycle.moments.size() < std::min<std::size_t>(2, witnesses(process, cycle)))
    return std::nullopt;
  signs.add(sign::kFirmLinks, cycle.confidence == Confidence::High || !any(is_guessed));
  signs.add(sign::kNobodyMoves, cycle.moments.size() > 1 || (process.dump_count() == 1 && !any([&](Sighting at) {
                                                               return !process.stays_throughout(process.track(at));
                                                             })));
  signs.add(sign::kRestsOnNames, any([&](Sighting at) {
              return is_guessed(at) && is_one_of(signs_of_link(waits, at).all().front(), &sign::kSamePackage,
                                                 &sign::kNearPackage, &sign::kSameProgram);
            }));
  signs.add(sign::kMemberMayRest, any([&](Sighting at) { return is_guessed(at) && !process.reading(at).in_job(); }));
  signs.add(sign::kTimeOut, any(is_timed));
  return signs;
}

}  // namespace dumpdiag::diagnose
