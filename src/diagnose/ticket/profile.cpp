#include <algorithm>

#include "diagnose/roots/roots.hpp"
#include "diagnose/stages/stages.hpp"
#include "diagnose/ticket/comparing.hpp"
#include "dumpdiag/model/function_name.hpp"
#include "dumpdiag/model/thread_name.hpp"

namespace dumpdiag::diagnose {
namespace {

void add_track(const Stretch& stretch, const Track& track, Profile::Kind& kind, Profile& profile) {
  const Process& process = stretch.process;
  const double seconds = process.seconds(0, process.dump_count() - 1).value_or(0);
  if (track.cpu_ms && seconds >= kOneBreathSeconds)
    kind.cores = kind.cores.value_or(0) + *track.cpu_ms / 1000 / seconds;
  kind.has_work = kind.has_work || track.progress == Progress::Moving;
  for (const Sighting at : track.sightings) {
    const Reading& reading = process.reading(at);
    kind.threads += process.thread(at).stack == 0 ? 0 : 1 / profile.dumps;
    if (reading.outline.own.empty()) continue;
    if (stretch.waits.occupation(at) == Occupation::Idle) {
      profile.code.emplace(process.function(reading, reading.outline.entry));
      continue;
    }
    kind.has_work = true;
    kind.in_job[std::string(process.function(reading, reading.outline.site()))] += 1 / profile.dumps;
    for (const auto position : reading.outline.application)
      profile.packages.emplace(model::package_of(process.function(reading, position)));
  }
}

/// `figures` lack the zeros that would make them `count`.
double median(std::vector<double> figures, std::size_t count) {
  const std::size_t zeros = count - figures.size();
  std::ranges::sort(figures);
  return (count - 1) / 2 < zeros ? 0 : figures[(count - 1) / 2 - zeros];
}

Profile::Kind median_kind(std::span<const Profile::Kind* const> kinds, std::size_t count) {
  std::vector<double> threads;
  std::vector<double> cores;
  std::map<std::string_view, std::vector<double>> in_job;
  for (const Profile::Kind* kind : kinds) {
    threads.push_back(kind->threads);
    if (kind->cores) cores.push_back(*kind->cores);
    for (const auto& [function, figure] : kind->in_job) in_job[function].push_back(figure);
  }
  Profile::Kind usual{.name = kinds.front()->name,
                      .threads = median(threads, count),
                      .has_work = std::ranges::count(kinds, true, &Profile::Kind::has_work) * 2 > std::ssize(kinds) &&
                                  kinds.size() * 2 > count};
  if (!cores.empty()) usual.cores = median(cores, cores.size());
  for (const auto& [function, figures] : in_job) {
    if (const double figure = median(figures, count); figure > 0) usual.in_job.emplace(function, figure);
  }
  return usual;
}

}  // namespace

std::string kind_of(const Stage& stage) { return model::name_without_data(stage.name); }

Profile profile_of(const Stretch& stretch) {
  const Process& process = stretch.process;
  Profile profile{.dumps = static_cast<double>(process.dump_count())};
  std::vector<Profile::Kind*> kinds;
  for (const Stage& stage : process.stages()) {
    const auto [kind, is_new] = profile.kinds.try_emplace(kind_of(stage), Profile::Kind{stage.name});
    if (!is_new) kind->second.name = kind->first;
    kinds.push_back(&kind->second);
  }
  for (const Track& track : process.tracks()) {
    add_track(stretch, track, *kinds[track.stage], profile);
    // Every VM has the same threads of its own.
    if (!process.reading(track.sightings.front()).outline.own.empty())
      profile.code.insert(kind_of(process.stages()[track.stage]));
  }
  return profile;
}

Rests rests_in(const Process& well) {
  Rests rests;
  std::map<std::string, std::size_t> passers;
  for (const Track& track : well.tracks()) {
    const Sighting first = track.sightings.front();
    const Reading& reading = well.reading(first);
    const auto is_there = [&](Sighting at) { return well.reading(at).stack == reading.stack; };
    // A request is caught in its commonest call time after time, so only standing still shows that it rests there.
    const bool stays =
        well.serves(first) || reading.signs.has(sign::kNobodyRestsHere)
            ? well.stays_throughout(track)
            : track.sightings.size() == well.dump_count() && std::ranges::all_of(track.sightings, is_there);
    if (stays && !reading.outline.own.empty() && (reading.primitive != Primitive::Compute || reading.is_opaque)) {
      ++rests[well.path_of(reading)];
      continue;
    }
    for (const Sighting at : track.sightings)
      passers[well.path_of(well.reading(at))] += well.reading(at).in_job() ? 1 : 0;
  }
  std::erase_if(rests, [&](const auto& rest) { return passers[rest.first] >= rest.second * well.dump_count(); });
  return rests;
}

double likeness(const Profile& one, const Profile& other) {
  const auto shared =
      std::ranges::count_if(one.code, [&](const std::string& name) { return other.code.contains(name); });
  const auto all = std::ssize(one.code) + std::ssize(other.code) - shared;
  return all == 0 ? 1 : static_cast<double>(shared) / static_cast<double>(all);
}

Profile median_of(std::span<const Profile* const> profiles) {
  Profile usual;
  std::map<std::string_view, std::vector<const Profile::Kind*>> kinds;
  for (const Profile* profile : profiles) {
    usual.dumps += profile->dumps / static_cast<double>(profiles.size());
    for (const auto& [key, kind] : profile->kinds) kinds[key].push_back(&kind);
  }
  for (const auto& [key, alike] : kinds) {
    if (alike.size() * 2 > profiles.size()) usual.kinds.emplace(key, median_kind(alike, profiles.size()));
  }
  return usual;
}

}  // namespace dumpdiag::diagnose
