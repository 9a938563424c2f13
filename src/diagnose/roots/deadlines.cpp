#include <algorithm>
#include <map>

#include "diagnose/roots/roots.hpp"

namespace dumpdiag::diagnose {

namespace {

void add_absences(const Process& process, const rules::Pack& pack, const rules::Deadline& deadline,
                  std::vector<Absence>& absences) {
  const auto polls = [&](Sighting at) { return process.facts().has_frame(process.thread(at).stack, deadline.frames); };
  // An empty poll costs no more than waking up.
  const auto may_have_polled = [&](Sighting from, Sighting to) {
    const Progress progress = process.progress(from, to);
    return progress == Progress::Moving ||
           (progress == Progress::Unchanged && process.thread(to).cpu_ms > process.thread(from).cpu_ms);
  };
  std::vector<const Track*> consumers;
  std::vector<std::size_t> consumers_in_stage(process.stages().size());
  for (const Track& track : process.tracks()) {
    if (std::ranges::none_of(track.sightings, polls)) continue;
    consumers.push_back(&track);
    ++consumers_in_stage[track.stage];
  }
  for (const Track* track : consumers) {
    const auto is_away = [&](Sighting at) {
      // A thread that is back in its pool has handed the polling on, if another is seen to poll.
      return !polls(at) && (process.reading(at).awaited != Awaited::Task || consumers_in_stage[track->stage] == 1);
    };
    const std::span<const Sighting> all = track->sightings;
    for (std::size_t start = 0, end = 1; start < all.size(); start = end++) {
      if (!is_away(all[start])) continue;
      while (end < all.size() && is_away(all[end]) && !may_have_polled(all[end - 1], all[end])) ++end;
      absences.push_back(
          {.pack = &pack,
           .deadline = &deadline,
           .sightings = all.subspan(start, end - start),
           .seconds = process.seconds(all[start].dump, all[end - 1].dump),
           .is_certain = end - start > 1 && process.progress(all[start], all[end - 1]) == Progress::Still});
    }
  }
}

}  // namespace

std::vector<Absence> find_absences(const Process& process) {
  std::vector<Absence> absences;
  for (const auto* pack : process.facts().packs()) {
    for (const auto& deadline : pack->deadlines) add_absences(process, *pack, deadline, absences);
  }
  return absences;
}

std::vector<Root> missed_deadlines(const Process& process) {
  std::map<std::uint32_t, Absence> longest_by_track;
  for (const Absence& absence : find_absences(process)) {
    if (!absence.is_too_long()) continue;
    Absence& longest = longest_by_track[process.track_id(absence.sightings.front())];
    if (absence.seconds > longest.seconds) longest = absence;
  }
  std::vector<Root> roots;
  for (const auto& [track, absence] : longest_by_track) {
    Root& root = roots.emplace_back(Root{.symptom = Symptom::Stuck,
                                         .cause = Cause::PollGap,
                                         .confidence = absence.is_certain ? Confidence::High : Confidence::Medium,
                                         .absence = absence});
    for (const Sighting at : absence.sightings) root.moments.push_back({.dump = at.dump, .culprits = {at.thread}});
  }
  return roots;
}

}  // namespace dumpdiag::diagnose
