#include <algorithm>
#include <charconv>
#include <climits>
#include <set>

#include "diagnose/waits/rivals.hpp"
#include "dumpdiag/model/function_name.hpp"

namespace dumpdiag::diagnose {

Suspects::Suspects(const Process& of) : process(of), awaited_by_group(of.groups().size()), owners_(of.dump_count()) {
  std::map<std::pair<const Reading*, std::uint32_t>, std::size_t> places;
  for (std::uint32_t dump = 0; dump < process.dump_count(); ++dump) {
    for (std::uint32_t thread = 0; thread < process.thread_count(dump); ++thread) {
      const Sighting at{dump, thread};
      for (const auto& held : process.thread(at).holds) owners_[dump].emplace(held.lock.id, thread);
      awaited_by_group[process.group_id(at)].add(process.reading(at).awaited);
      if (process.reading(at).at_rest()) continue;
      const auto [place, is_new] = places.try_emplace({&process.reading(at), process.group_id(at)}, all.size());
      if (is_new) all.push_back({&process.reading(at), process.group_id(at)});
      all[place->second].sightings.push_back(at);
    }
    owners_[dump].erase(0);
  }
}

std::optional<std::uint32_t> Suspects::owner_for(Sighting at) const {
  const model::Thread& thread = process.thread(at);
  // Whoever holds the monitor that a thread has released to wait() is not thereby the one to notify it.
  if (!thread.blocker || is_one_of(thread.blocker->kind, model::Blocker::Kind::Notify, model::Blocker::Kind::ClassInit))
    return std::nullopt;
  const auto held = owners_[at.dump].find(thread.blocker->lock.id);
  const auto owner = held == owners_[at.dump].end() ? thread.blocker->owner : held->second;
  // A monitor is re-entrant, so a thread that seems to wait for its own has just been given it.
  return owner == at.thread && thread.state == model::State::Blocked ? std::nullopt : owner;
}

bool Suspects::is_common(std::string_view class_name) const {
  // A small program keeps its few kinds of thread, and its few functions, in one class, so it takes more than these.
  constexpr std::size_t kFewGroups = 6;
  constexpr std::size_t kFewFunctions = 12;
  const auto [entry, is_new] = common_classes_.try_emplace(class_name);
  if (!is_new) return entry->second;
  std::set<std::uint32_t> groups;
  std::set<model::TextId> functions;
  for (const Suspect& suspect : all) {
    for (const auto at : suspect.reading->outline.own) {
      if (model::class_or_prefix_of(process.function(*suspect.reading, at)) != class_name) continue;
      groups.insert(suspect.group);
      functions.insert(process.function_id(*suspect.reading, at));
    }
    // A C library gives all its functions one prefix.
    if (groups.size() > kFewGroups || (process.dump(0).is_native && functions.size() > kFewFunctions))
      return entry->second = true;
  }
  return false;
}

std::span<const Sighting> in_dump(std::span<const Sighting> sightings, std::uint32_t dump) {
  return std::ranges::equal_range(sightings, dump, {}, &Sighting::dump);
}

std::vector<Sighting> during(const Wait& wait, std::span<const Sighting> sightings) {
  std::vector<Sighting> found;
  std::ranges::copy_if(sightings, std::back_inserter(found),
                       [&](Sighting at) { return std::ranges::binary_search(wait.dumps, at.dump); });
  return found;
}

std::optional<long> number_of(const model::Thread& thread) {
  long number = 0;
  const char* end = thread.id.data() + thread.id.size();
  const auto read = std::from_chars(thread.id.data(), end, number);
  return read.ec == std::errc{} && read.ptr == end && number >= 0 && number < INT_MAX ? std::optional(number)
                                                                                      : std::nullopt;
}

}  // namespace dumpdiag::diagnose
