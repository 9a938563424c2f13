#include "diagnose/stages/stages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "dumpdiag/model/function_name.hpp"
#include "dumpdiag/model/thread_name.hpp"

namespace dumpdiag::diagnose {
namespace {

/// A pack's stage, and its name for these threads.
struct Claim {
  const rules::Stage* definition = nullptr;
  std::string name{};
};

/// Finds the pack's stage that a thread belongs to.
class Claims {
 public:
  explicit Claims(const Process& process) : process_(process) {
    for (const auto* pack : process.facts().packs()) {
      for (const auto& definition : pack->stages) definitions_.push_back(&definition);
    }
    std::ranges::stable_partition(definitions_, &rules::Stage::takes_over);
  }

  Claim on(const Track& track, const std::string& pool) {
    const std::string& name = process_.thread(typical_sighting(process_, track)).name;
    std::size_t first = process_.is_go() ? definitions_.size() : first_by_name(name);
    for (const Sighting at : track.sightings) first = std::min(first, first_by_frames(process_.reading(at).stack));
    return first == definitions_.size() ? Claim{}
                                        : Claim{definitions_[first], name_for(*definitions_[first], name, pool)};
  }

 private:
  /// The place of the first definition that passes `test`, or their number.
  template <typename Test>
  std::size_t first_that(Test test) const {
    return std::ranges::find_if(definitions_, test) - definitions_.begin();
  }

  std::size_t first_by_name(std::string_view name) const {
    return first_that([&](const rules::Stage* each) { return each->threads.matches(name); });
  }

  std::size_t first_by_frames(model::StackId stack) {
    const auto [known, is_new] = by_stack_.try_emplace(stack);
    if (is_new)
      known->second =
          first_that([&](const rules::Stage* each) { return process_.facts().has_frame(stack, each->frames); });
    return known->second;
  }

  static std::string name_for(const rules::Stage& definition, std::string_view thread, const std::string& pool) {
    if (definition.name.find('{') == std::string::npos) return definition.name;
    rules::Variables variables = definition.threads.captures(thread);
    variables.emplace("pool", pool);
    return rules::fill(definition.name, variables).value_or(pool);
  }

  const Process& process_;
  std::vector<const rules::Stage*> definitions_;
  std::unordered_map<model::StackId, std::size_t> by_stack_;
};

/// A pool numbers its threads. Where every name of a stage comes as many times, that many pools share the names, and
/// this gives each track's pool. Otherwise it gives nothing.
std::vector<std::uint32_t> twin_pools(const Process& process, const std::vector<std::uint32_t>& tracks) {
  const auto first_of = [&](std::uint32_t track) -> const model::Thread& {
    return process.thread(process.tracks()[track].sightings.front());
  };
  const auto is_twin = [&](std::uint32_t track) { return first_of(track).name == first_of(tracks.front()).name; };
  const std::size_t twins = std::ranges::count_if(tracks, is_twin);
  if (twins == 1 || twins == tracks.size() || process.is_go()) return {};
  std::map<std::string_view, std::vector<std::uint32_t>> by_name;
  for (std::uint32_t i = 0; i < tracks.size(); ++i) {
    if (process.tracks()[tracks[i]].sightings.front().dump > 0) return {};
    by_name[first_of(tracks[i]).name].push_back(i);
  }
  std::vector<std::uint32_t> pools(tracks.size());
  for (auto& [name, places] : by_name) {
    if (places.size() != twins) return {};
    // Ids count up, so the shorter or lesser one is of the older pool.
    std::ranges::sort(
        places, {}, [&](std::uint32_t i) { return std::pair(first_of(tracks[i]).id.size(), first_of(tracks[i]).id); });
    for (std::uint32_t pool = 0; pool < twins; ++pool) pools[places[pool]] = pool;
  }
  return pools;
}

/// The function that started the thread, or else the one that it started in.
std::string_view origin_of(const Process& process, Sighting at) {
  const auto& creator = process.thread(at).created_by;
  const Reading& reading = process.reading(at);
  return creator ? process.symbols().function(*creator) : process.function(reading, reading.outline.start);
}

/// Stages that were found by family are named for it, and told apart by their code or a number if the names collide.
void name_stages(const Process& process, std::vector<Stage>& stages) {
  std::unordered_map<std::string, std::size_t> uses;
  std::vector<Sighting> examples;
  for (Stage& stage : stages) {
    std::set<std::string_view> names;
    for (std::uint32_t dump = 0; dump < process.dump_count(); ++dump) {
      for (const auto thread : stage.threads[dump]) {
        if (names.empty()) examples.push_back({dump, thread});
        if (names.size() < 2) names.insert(process.thread({dump, thread}).name);
      }
    }
    const Reading& example = process.reading(examples.back());
    if (stage.definition == nullptr && names.size() == 1 && !process.is_go()) stage.name = *names.begin();
    if (stage.definition == nullptr && (!process.thread(examples.back()).named || stage.name == "*") &&
        example.outline.entry)
      stage.name = model::short_name(process.function(example, example.outline.entry));
    ++uses[stage.name];
  }
  std::unordered_map<std::string, std::size_t> numbers;
  for (std::size_t i = 0; i < stages.size(); ++i) {
    if (uses[stages[i].name] == 1) continue;
    const std::string_view origin = origin_of(process, examples[i]);
    if (!origin.empty() && stages[i].definition == nullptr)
      stages[i].name += fmt::format(" ({})", model::short_name(origin));
    if (const auto number = ++numbers[stages[i].name]; number > 1) stages[i].name += fmt::format(" #{}", number);
  }
}

using SortedTracks = std::vector<std::pair<Claim, std::vector<std::uint32_t>>>;

/// Every stage has a row for every dump, so a long series can afford only so many that are seldom there. The least of
/// them become one.
void lump_rare_stages(const Process& process, SortedTracks& sorted) {
  constexpr std::size_t kMostRareStages = 200;
  constexpr std::size_t kRareOneIn = 4;
  std::vector<std::pair<std::size_t, std::size_t>> rare;
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    std::size_t sightings = 0;
    for (const auto track : sorted[i].second) sightings += process.tracks()[track].sightings.size();
    if (sightings * kRareOneIn < process.dump_count()) rare.emplace_back(sightings, i);
  }
  if (rare.size() <= kMostRareStages) return;
  std::ranges::sort(rare, std::greater{});
  std::vector<std::uint32_t> others;
  for (const auto& [sightings, i] : std::span(rare).subspan(kMostRareStages))
    std::ranges::copy(std::exchange(sorted[i].second, {}), std::back_inserter(others));
  std::erase_if(sorted, [](const auto& stage) { return stage.second.empty(); });
  std::ranges::sort(others);
  sorted.emplace_back(Claim{.name = "(short-lived)"}, std::move(others));
}

/// The tracks that go by one claim or, without one, are of one family.
SortedTracks sort_tracks(const Process& process) {
  const std::vector<Family> families = find_families(process);
  Claims finder(process);
  std::vector<Claim> claims;
  std::unordered_map<std::uint32_t, Claim> claims_by_family;
  claims.reserve(families.size());
  for (std::size_t i = 0; i < families.size(); ++i) {
    claims.push_back(finder.on(process.tracks()[i], families[i].name));
    if (claims.back().definition != nullptr) claims_by_family.try_emplace(families[i].id, claims.back());
  }
  SortedTracks sorted;
  std::map<std::tuple<const rules::Stage*, std::string, std::uint32_t>, std::size_t> places;
  for (std::uint32_t i = 0; i < families.size(); ++i) {
    Claim& claim = claims[i];
    // An idle worker has none of its stage's frames, but it has its siblings' name.
    const auto siblings = claim.definition == nullptr ? claims_by_family.find(families[i].id) : claims_by_family.end();
    const auto between_tasks = [&](Sighting at) { return process.reading(at).awaited == Awaited::Task; };
    if (siblings != claims_by_family.end() && std::ranges::all_of(process.tracks()[i].sightings, between_tasks))
      claim = siblings->second;
    const bool is_claimed = claim.definition != nullptr;
    const auto [place, is_new] =
        places.try_emplace({claim.definition, claim.name, is_claimed ? 0 : families[i].id}, sorted.size());
    if (is_new) sorted.push_back({is_claimed ? claim : Claim{.name = families[i].name}, {}});
    sorted[place->second].second.push_back(i);
  }
  lump_rare_stages(process, sorted);
  return sorted;
}

}  // namespace

rules::Variables stage_variables(const rules::Stage& definition, std::string_view thread_name) {
  auto variables = definition.threads.captures(thread_name);
  variables.emplace("pool", model::pool_name(thread_name));
  return variables;
}

Staging find_stages(const Process& process) {
  Staging staging{.stage_of_track = std::vector<std::uint32_t>(process.tracks().size())};
  for (const auto& [claim, tracks] : sort_tracks(process)) {
    const auto pools = twin_pools(process, tracks);
    const auto first = static_cast<std::uint32_t>(staging.stages.size());
    staging.stages.resize(first + 1 + (pools.empty() ? 0 : std::ranges::max(pools)),
                          {.name = claim.name,
                           .definition = claim.definition,
                           .threads = std::vector<std::vector<std::uint32_t>>(process.dump_count())});
    for (std::size_t i = 0; i < tracks.size(); ++i) {
      Stage& stage = staging.stages[staging.stage_of_track[tracks[i]] = first + (pools.empty() ? 0 : pools[i])];
      for (const Sighting at : process.tracks()[tracks[i]].sightings) {
        stage.threads[at.dump].push_back(at.thread);
        stage.is_pool = stage.is_pool || takes_tasks(process.reading(at));
      }
    }
  }
  name_stages(process, staging.stages);
  return staging;
}

}  // namespace dumpdiag::diagnose
