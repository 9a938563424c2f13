#include <algorithm>

#include "diagnose/disjoint_sets.hpp"
#include "diagnose/stages/stages.hpp"
#include "dumpdiag/model/function_name.hpp"
#include "dumpdiag/model/thread_name.hpp"

namespace dumpdiag::diagnose {
namespace {

/// A pattern of names, and the function that the threads start in.
using Kind = std::pair<std::string, model::TextId>;

model::TextId start_of(const Process& process, Sighting at) {
  const Reading& reading = process.reading(at);
  const model::Thread& thread = process.thread(at);
  // An executor's thread starts in whatever task it was given, but threads without a name have nothing else to go by.
  const bool says_nothing = thread.named && (takes_tasks(reading) || thread.stack_cut);
  return says_nothing ? 0 : process.function_id(reading, reading.outline.start);
}

/// Data in a name ("task 3.0 (TID 35)", "Worker-1@3001") leaves each thread alone with its pattern. Such threads are
/// one family if their names differ only in data, but not the first threads of several pools that do different jobs.
void join_loners(const Process& process, DisjointSets<Kind>& sets, std::vector<Family>& families) {
  std::vector<std::uint32_t> sizes(families.size());
  for (std::uint32_t i = 0; i < families.size(); ++i) ++sizes[sets.leader(i)];
  std::map<Kind, std::vector<std::uint32_t>> loners;
  for (std::uint32_t i = 0; i < families.size(); ++i) {
    const Sighting at = typical_sighting(process, process.tracks()[i]);
    if (sizes[i] == 1 && process.thread(at).named && families[i].name != process.thread(at).name)
      loners[{model::name_without_data(process.thread(at).name), start_of(process, at)}].push_back(i);
  }
  for (const auto& [kind, tracks] : loners) {
    std::map<std::pair<std::string_view, model::TextId>, std::uint32_t> by_job;
    const auto ending_of = [&](std::uint32_t track) {
      const std::string_view name = process.thread(typical_sighting(process, process.tracks()[track])).name;
      return name.substr(std::min(families[track].name.rfind('*'), name.size()));
    };
    const bool are_firsts =
        std::ranges::all_of(tracks, [&](auto track) { return ending_of(track) == ending_of(tracks.front()); });
    for (const auto track : tracks) {
      const Reading& reading = process.reading(typical_sighting(process, process.tracks()[track]));
      const model::TextId job = are_firsts ? process.function_id(reading, reading.outline.entry) : 0;
      if (are_firsts && job == 0) continue;
      const std::uint32_t first = by_job.try_emplace({kind.first, job}, track).first->second;
      if (first == track) continue;
      sets.join(first, track);
      families[first].name = families[track].name = kind.first;
    }
  }
}

/// Data need not have digits: "job-alice". Threads that come and go, each with a name of its own, are one family if
/// many of them run the same code.
void join_passers_by(const Process& process, DisjointSets<Kind>& sets, std::vector<Family>& families) {
  constexpr std::size_t kMany = 8;
  std::vector<std::uint32_t> sizes(families.size());
  for (std::uint32_t i = 0; i < families.size(); ++i) ++sizes[sets.leader(i)];
  std::map<model::TextId, std::vector<std::uint32_t>> by_entry;
  for (std::uint32_t i = 0; i < families.size(); ++i) {
    const Track& track = process.tracks()[i];
    const Reading& reading = process.reading(track.sightings.front());
    if (sizes[i] == 1 && track.sightings.size() * 2 < process.dump_count() && !reading.outline.own.empty())
      by_entry[process.function_id(reading, reading.outline.entry)].push_back(i);
  }
  for (const auto& [entry, tracks] : by_entry) {
    if (tracks.size() < kMany) continue;
    std::string name = families[tracks.front()].name;
    for (const auto track : tracks) name.erase(std::ranges::mismatch(name, families[track].name).in1, name.end());
    name.erase(name.find_last_of(" -_.:/") + 1).push_back('*');
    for (const auto track : tracks) {
      sets.join(tracks.front(), track);
      families[track].name = name;
    }
  }
}

/// Goroutines have no names. Those are one family that one function has started on the same code, and they are
/// called after that code.
std::vector<Family> goroutine_families(const Process& process) {
  std::map<std::pair<model::TextId, model::TextId>, Family> known;
  std::vector<Family> families;
  families.reserve(process.tracks().size());
  for (const Track& track : process.tracks()) {
    const Sighting at = typical_sighting(process, track);
    const Reading& reading = process.reading(at);
    const auto& created_by = process.thread(at).created_by;
    const model::TextId creator = created_by ? process.symbols().frame(*created_by).function : 0;
    const auto frames = process.symbols().stack(reading.stack);
    model::TextId start = process.function_id(reading, reading.outline.entry);
    if (start == 0) start = creator;
    if (start == 0 && !frames.empty()) start = process.symbols().frame(frames.back()).function;
    const auto [family, is_new] = known.try_emplace({creator, start});
    if (is_new) {
      const std::string_view name = start == 0 ? "goroutine" : model::short_name(process.symbols().text(start));
      family->second = {static_cast<std::uint32_t>(families.size()), std::string(name)};
    }
    families.push_back(family->second);
  }
  return families;
}

}  // namespace

Sighting typical_sighting(const Process& process, const Track& track) {
  const auto idle = std::ranges::find_if(track.sightings, [&](Sighting at) { return process.reading(at).at_rest(); });
  return idle != track.sightings.end() ? *idle : track.sightings.front();
}

std::vector<Family> find_families(const Process& process) {
  if (process.is_go()) return goroutine_families(process);
  DisjointSets<Kind> sets;
  std::vector<Family> families;
  families.reserve(process.tracks().size());
  for (const Track& track : process.tracks()) {
    const Sighting typical = typical_sighting(process, track);
    const model::Thread& thread = process.thread(typical);
    const Family& family = families.emplace_back(Family{sets.add(), model::pool_name(thread.name)});
    const model::TextId start = start_of(process, typical);
    sets.file_under(family.id, {family.name, start});
    // A hand-written pool's idle thread is in the loop that its busy siblings start in.
    const Reading& reading = process.reading(typical);
    if (reading.awaited == Awaited::Task && !reading.outline.application.empty())
      sets.file_under(family.id, {family.name, process.function_id(reading, reading.outline.start)});
    // Where the outer frames have no names, a worker seems to start in another function at rest than at work.
    for (const Sighting at : track.sightings) {
      const model::TextId other = start_of(process, at);
      if (other != start && other != 0 && start != 0) sets.file_under(family.id, {family.name, other});
    }
  }
  join_loners(process, sets, families);
  join_passers_by(process, sets, families);
  for (Family& family : families) family.id = sets.leader(family.id);
  return families;
}

}  // namespace dumpdiag::diagnose
