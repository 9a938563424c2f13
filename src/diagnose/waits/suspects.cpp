#include <algorithm>
#include <charconv>
#include <climits>
#include <set>

#include "diagnose/waits/rivals.hpp"
#include "dumpdiag/model/function_name.hpp"

namespace dumpdiag::diagnose {
namespace {

/// A large server under load has a hundred or so. Trying every one of thousands for every wait takes quadratic time.
constexpr std::size_t kMostSuspectsTried = 256;
constexpr std::size_t kShortlistPart = 32;

}  // namespace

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
  if (all.size() <= kMostSuspectsTried) return;
  for (std::uint32_t i = 0; i < all.size(); ++i) {
    largest_.push_back(i);
    const Reading& reading = *all[i].reading;
    for (const auto at : {reading.outline.entry, reading.outline.start, reading.outline.site()})
      by_class_.emplace_back(model::class_or_prefix_of(process.function(reading, at)), i);
  }
  std::ranges::sort(by_class_);
  by_class_.erase(std::ranges::unique(by_class_).begin(), by_class_.end());
  std::ranges::stable_sort(largest_, std::greater{}, [&](std::uint32_t i) { return all[i].sightings.size(); });
  largest_.resize(kShortlistPart);
}

std::vector<const Suspect*> Suspects::shortlist(const Wait& wait) const {
  std::vector<const Suspect*> found;
  if (by_class_.empty()) {
    for (const Suspect& suspect : all) found.push_back(&suspect);
    return found;
  }
  for (const auto i : largest_) found.push_back(&all[i]);
  const Outline& outline = wait.reading().outline;
  for (const auto at : {outline.site(), outline.own.empty() ? std::nullopt : std::optional(outline.own.front())}) {
    const std::pair name(model::class_or_prefix_of(process.function(wait.reading(), at)), 0U);
    const std::size_t place = std::ranges::lower_bound(by_class_, name) - by_class_.begin();
    for (std::size_t i = place - std::min(place, kShortlistPart);
         i < std::min(by_class_.size(), place + 2 * kShortlistPart); ++i)
      found.push_back(&all[by_class_[i].second]);
  }
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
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
  // Go's plain functions have their package for a class.
  if (process.is_go() && class_name.find('.', class_name.rfind('/') + 1) == std::string_view::npos) return true;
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
