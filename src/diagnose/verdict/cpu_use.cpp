#include <algorithm>

#include "diagnose/roots/roots.hpp"
#include "diagnose/verdict/judging.hpp"

namespace dumpdiag::diagnose {
namespace {

/// A thread that never waits gets no more than this on a crowded host.
constexpr double kBurningShare = 0.5;
/// The program stands still for as long as a pausing collector's thread runs, so a smaller share is already much.
constexpr double kCollectingShare = 0.25;
/// Starting up is all computing, so a younger thread's lifetime says nothing.
constexpr double kShortestLifeSeconds = 5;

struct Share {
  double cores = 0;
  CpuUse::Period period = CpuUse::Period::Series;
  const Track* track = nullptr;
};

/// By the best figure that the dumps have for the thread.
Share share_of(const Process& process, const Track& track) {
  const double seconds = process.seconds(track.sightings.front().dump, track.sightings.back().dump).value_or(0);
  if (track.cpu_ms && seconds >= kOneBreathSeconds) {
    // Threads that come and go must not add up to more than the process used.
    const double span = process.seconds(0, process.dump_count() - 1).value_or(seconds);
    return {*track.cpu_ms / 1000 / span, CpuUse::Period::Series, &track};
  }
  const model::Thread& last = process.thread(track.sightings.back());
  if (track.sightings.size() < process.dump_count()) return {};
  if (last.cpu_percent) return {*last.cpu_percent / 100, CpuUse::Period::Sample, &track};
  if (!last.cpu_ms || !last.age_s || *last.age_s < kShortestLifeSeconds || last.state != model::State::Runnable)
    return {};
  return {*last.cpu_ms / 1000 / *last.age_s, CpuUse::Period::Lifetime, &track};
}

/// `shares` come busiest first.
CpuUse use_of(ConcernKind kind, std::span<const Share> shares) {
  CpuUse use{.kind = kind, .period = shares.front().period};
  for (const Share& share : shares) {
    use.cores += share.cores;
    use.threads.push_back(share.track->sightings.back());
  }
  return use;
}

/// A pool under ordinary load uses whole cores too, but for many short jobs with rests between them.
bool burns_together(const Process& process, std::span<const Share> shares) {
  std::vector<Sighting> computing;
  std::size_t sightings = 0;
  for (const Share& share : shares) {
    sightings += share.track->sightings.size();
    for (const Sighting at : share.track->sightings) {
      if (process.reading(at).in_job() && process.reading(at).cause == Cause::Cpu) computing.push_back(at);
    }
  }
  return computing.size() * 2 > sightings && compute_in_one_operation(process, computing);
}

std::optional<CpuUse> burning(const Process& process, std::span<const Share> shares) {
  const auto calm = std::ranges::find_if(shares, [](const Share& share) { return share.cores < kBurningShare; });
  if (calm != shares.begin()) return use_of(ConcernKind::Cpu, {shares.begin(), calm});
  // Spare threads of the pool have next to no part in it.
  constexpr double kLeastPart = 0.25;
  const auto spare =
      std::ranges::find_if(shares, [&](const Share& share) { return share.cores < shares.front().cores * kLeastPart; });
  const std::span<const Share> active(shares.begin(), spare);
  CpuUse use = use_of(ConcernKind::Cpu, active);
  return use.cores >= kBurningShare && burns_together(process, active) ? std::optional(std::move(use)) : std::nullopt;
}

std::optional<CpuUse> collecting(std::span<const Share> shares, double program_cores) {
  CpuUse use = use_of(ConcernKind::Gc, shares);
  const bool is_much =
      shares.front().cores >= kCollectingShare || (use.cores >= kCollectingShare && use.cores * 2 >= program_cores);
  return is_much ? std::optional(std::move(use)) : std::nullopt;
}

}  // namespace

std::vector<CpuUse> find_cpu_uses(const Process& process, const Verdict& verdict) {
  // Threads that wait for memory look as if they were computing.
  if (std::ranges::count(verdict.findings, Cause::Gc, &Root::cause) > 0) return {};
  std::map<std::uint32_t, std::vector<Share>> by_stage;
  double program_cores = 0;
  for (const Track& track : process.tracks()) {
    const Share share = share_of(process, track);
    const bool collects = process.stages()[track.stage].role == Role::Collector;
    // A compiler thread has no stack, and is meant to be busy.
    if (share.cores <= 0 || (!collects && process.thread(track.sightings.back()).stack == 0)) continue;
    program_cores += collects ? 0 : share.cores;
    const auto is_explained = [&](Sighting at) { return verdict.explained[at.dump][at.thread]; };
    if (collects || (track.harmless == nullptr && std::ranges::none_of(track.sightings, is_explained)))
      by_stage[track.stage].push_back(share);
  }
  std::vector<CpuUse> uses;
  for (auto& [stage, shares] : by_stage) {
    std::ranges::stable_sort(shares, std::greater{}, &Share::cores);
    const bool collects = process.stages()[stage].role == Role::Collector;
    if (auto use = collects ? collecting(shares, program_cores) : burning(process, shares))
      uses.push_back(std::move(*use));
  }
  std::ranges::stable_sort(uses, std::greater{}, &CpuUse::cores);
  return uses;
}

}  // namespace dumpdiag::diagnose
