#include <algorithm>
#include <cmath>

#include "diagnose/verdict/judging.hpp"

// A long series has many chances to look bad for a few dumps in a row. So each run is set against how often the other
// dumps show the same thing in passing.

namespace dumpdiag::diagnose {
namespace {

/// Dumps are of different sittings if the pause between them is this long, and many times the usual one.
constexpr double kPauseSeconds = 300;
constexpr double kPauseLead = 10;
/// A call or two that ended after less than this were slow, and no stall.
constexpr double kLongCallSeconds = 30;
/// For dumps without a clock: the interval that the advice asks for.
constexpr double kUsualIntervalSeconds = 5;

void add_sittings(const Process& process, std::vector<Lead>& leads) {
  std::vector<double> pauses;
  for (std::uint32_t dump = 1; dump < process.dump_count(); ++dump)
    pauses.push_back(process.seconds(dump - 1, dump).value_or(0));
  std::vector<double> sorted = pauses;
  std::ranges::sort(sorted);
  const double least = std::max(kPauseSeconds, sorted.size() > 1 ? sorted[(sorted.size() - 1) / 2] * kPauseLead : 0);
  for (std::uint32_t first = 0, last = 0; last < process.dump_count(); ++last) {
    if (last < pauses.size() && pauses[last] < least) continue;
    leads.push_back({first, last});
    first = last + 1;
  }
}

/// What the whole series takes for a root may not be the stall's, but any backlog shows in its stage's counts.
void add_stage_trails(const Stretch& whole, std::vector<Trail>& trails) {
  const Process& process = whole.process;
  for (std::uint32_t id = 0; id < process.stages().size(); ++id) {
    std::array<Trail, 4> found{};
    for (std::uint32_t dump = 0; dump < process.dump_count(); ++dump) {
      const auto waiting =
          static_cast<std::size_t>(std::ranges::count_if(process.stages()[id].threads[dump], [&](std::uint32_t thread) {
            return whole.waits.occupation({dump, thread}) == Occupation::Waiting;
          }));
      const Load load = process.load(id, dump);
      const std::array holds{waiting >= kLineLength, waiting >= kCrowdSize,
                             load.busy > std::max<std::size_t>(load.spare, 1), fills(load.busy, load.size())};
      for (std::size_t i = 0; i < holds.size(); ++i) {
        if (holds[i]) found[i].dumps.push_back(dump);
      }
    }
    for (Trail& trail : found) {
      if (!trail.dumps.empty()) trails.push_back({id, std::move(trail.dumps)});
    }
  }
}

/// Whether each of a trail's dumps is one of too few in a row to be a state.
std::vector<bool> blips_in(std::span<const std::uint32_t> dumps) {
  std::vector<bool> blips;
  for (std::size_t start = 0, end = 1; start < dumps.size(); start = end++) {
    while (end < dumps.size() && dumps[end] == dumps[end - 1] + 1) ++end;
    blips.resize(end, end - start < kDumpsForHighConfidence);
  }
  return blips;
}

void add_runs(const Process& process, const Trail& trail, std::vector<Lead>& leads) {
  const std::vector<bool> is_blip = blips_in(trail.dumps);
  const auto all_blips = std::ranges::count(is_blip, true);
  for (const auto run : runs_in(process, trail.dumps)) {
    const Lead lead{run.front(), run.back(), trail.stage};
    const bool is_latest = lead.last + 1 == process.dump_count();
    const bool lasts = run.size() >= kDumpsForHighConfidence &&
                       process.seconds(lead.first, lead.last).value_or(kOneBreathSeconds) >= kOneBreathSeconds;
    if (is_latest ? run.size() < 2 : !lasts) continue;
    const auto own = is_blip.begin() + (run.data() - trail.dumps.data());
    const auto blips = static_cast<double>(all_blips - std::count(own, own + std::ssize(run), true));
    const double rate = blips / std::max(1.0, blips + static_cast<double>(process.dump_count() - trail.dumps.size()));
    // Each gap in the run could have been after any of its dumps.
    const auto size = static_cast<double>(run.size());
    double expected = (is_latest ? 1 : process.dump_count()) * std::pow(rate, size);
    for (std::uint32_t gap = 1; gap <= lead.size() - run.size(); ++gap) expected *= std::max(1.0, (size - gap) / gap);
    if (expected < kChance) leads.push_back(lead);
  }
}

/// Consecutive sightings of one thread in one call of a job.
struct Stay {
  Lead lead{};
  bool is_still = true;
};

/// A stage, and what its threads stay in.
using Step = std::tuple<std::uint32_t, Cause, model::TextId>;

bool keeps_at_it(const Stretch& whole, Sighting from, Sighting to) {
  const Process& process = whole.process;
  if (whole.waits.occupation(from) == Occupation::Idle || whole.waits.occupation(to) == Occupation::Idle) return false;
  const Reading& before = process.reading(from);
  const Reading& after = process.reading(to);
  if (!before.waits() && !after.waits() && before.cause == Cause::Cpu && after.cause == Cause::Cpu)
    return compute_in_one_operation(process, std::array{from, to});
  const bool may_use_cpu = before.primitive == Primitive::Disk || process.stage(from).role == Role::Critical;
  return may_use_cpu ? before.stack == after.stack : process.progress(from, to) != Progress::Moving;
}

std::map<Step, std::vector<Stay>> find_stays(const Stretch& whole, const Explained& explained) {
  const Process& process = whole.process;
  std::map<Step, std::vector<Stay>> stays;
  for (const Track& track : process.tracks()) {
    const auto& all = track.sightings;
    for (std::size_t start = 0, end = 1; start < all.size() && track.harmless == nullptr; start = end++) {
      bool is_still = true;
      bool is_explained = explained[all[start].dump][all[start].thread];
      for (; end < all.size() && keeps_at_it(whole, all[end - 1], all[end]); ++end) {
        is_still = is_still && process.progress(all[end - 1], all[end]) == Progress::Still;
        is_explained = is_explained || explained[all[end].dump][all[end].thread];
      }
      const Reading& reading = process.reading(all[start]);
      if (end - start < 2 || is_explained || reading.outline.own.empty()) continue;
      const auto place = reading.cause == Cause::Cpu ? reading.outline.entry : reading.outline.site();
      stays[{track.stage, reading.cause, process.function_id(reading, place)}].push_back(
          {{all[start].dump, all[end - 1].dump, track.stage}, is_still});
    }
  }
  return stays;
}

/// `staying` and `present` count the stage's threads, in this step and in all, summed up to each dump.
bool is_a_lasting_stay(const Process& process, const Stay& stay, std::span<const double> staying,
                       std::span<const double> present) {
  const Lead& lead = stay.lead;
  const bool is_latest = lead.last + 1 == process.dump_count();
  const double seconds = process.seconds(lead.first, lead.last).value_or((lead.size() - 1) * kUsualIntervalSeconds);
  const double inside = staying[lead.last + 1] - staying[lead.first];
  const bool is_several_dumps = lead.size() >= kDumpsForHighConfidence;
  const bool has_company = inside >= static_cast<double>(kLineLength * lead.size());
  if (seconds >= kLongCallSeconds ? !is_several_dumps && !stay.is_still
                                  : !is_several_dumps || !(is_latest || has_company))
    return false;
  const double others = present.back() - (present[lead.last + 1] - present[lead.first]);
  const double rate = (staying.back() - inside) / std::max(1.0, others);
  const double tries = is_latest ? present.back() / process.dump_count() : present.back();
  // It takes two dumps to see a thread stay.
  return tries * std::pow(rate, lead.size() / 2.0) < kChance;
}

}  // namespace

std::vector<std::span<const std::uint32_t>> runs_in(const Process& process, std::span<const std::uint32_t> dumps) {
  const auto lacking = [&](std::size_t before) {
    std::size_t count = 0;
    for (std::uint32_t dump = dumps[before - 1] + 1; dump < dumps[before] && count < 2; ++dump)
      count += process.dump(dump).complete != false ? 1 : 0;
    return count;
  };
  std::vector<std::span<const std::uint32_t>> runs;
  for (std::size_t start = 0, end = 1; start < dumps.size(); start = end++) {
    while (end < dumps.size() && lacking(end) < 2) ++end;
    // A blip just before or after a stall is no part of it, unless it is the latest that is known.
    std::size_t from = start;
    std::size_t to = end;
    if (to - from > kDumpsForHighConfidence && lacking(from + 1) > 0) ++from;
    if (to - from > kDumpsForHighConfidence && lacking(to - 1) > 0 && dumps[to - 1] + 1 < process.dump_count()) --to;
    runs.push_back(dumps.subspan(from, to - from));
  }
  return runs;
}

std::vector<Lead> backlog_leads(const Stretch& whole, std::vector<Trail> trails) {
  std::vector<Lead> leads;
  add_sittings(whole.process, leads);
  add_stage_trails(whole, trails);
  for (const Trail& trail : trails) add_runs(whole.process, trail, leads);
  return leads;
}

std::vector<Lead> stay_leads(const Stretch& whole, const Explained& explained) {
  const Process& process = whole.process;
  std::vector<Lead> leads;
  for (auto& [step, stays] : find_stays(whole, explained)) {
    std::vector<double> staying(process.dump_count() + 1);
    std::vector<double> present(process.dump_count() + 1);
    for (const Stay& stay : stays) {
      for (std::uint32_t dump = stay.lead.first; dump <= stay.lead.last; ++dump) ++staying[dump + 1];
    }
    for (std::uint32_t dump = 0; dump < process.dump_count(); ++dump) {
      staying[dump + 1] += staying[dump];
      present[dump + 1] = present[dump] + static_cast<double>(process.stages()[std::get<0>(step)].threads[dump].size());
    }
    // The thread that stays longest stands for those that join it.
    std::ranges::stable_sort(stays, std::greater{}, [](const Stay& stay) { return stay.lead.size(); });
    std::vector<bool> is_taken(process.dump_count());
    for (const Stay& stay : stays) {
      if (is_taken[stay.lead.first] || is_taken[stay.lead.last] || !is_a_lasting_stay(process, stay, staying, present))
        continue;
      std::fill_n(is_taken.begin() + stay.lead.first, stay.lead.size(), true);
      leads.push_back(stay.lead);
    }
  }
  return leads;
}

}  // namespace dumpdiag::diagnose
