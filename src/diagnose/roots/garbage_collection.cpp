#include <algorithm>

#include "diagnose/roots/roots.hpp"

namespace dumpdiag::diagnose {
namespace {

/// A healthy collector uses a fraction of what the program does, even a concurrent one.
constexpr double kCollectorLead = 2;
/// In an idle process the collector can lead with next to nothing. This share of one core says that it really ran; it
/// is low because a crowded host may give the whole process little more.
constexpr double kLeastShareOfACore = 0.1;

/// A thread or two may be caught computing in a short job. More than this, with next to no CPU time, are starved.
constexpr std::size_t kComputingByChance = 3;

struct Interval {
  double collector_ms = 0;
  double program_ms = 0;
  std::vector<std::pair<double, std::uint32_t>> collectors{};
  bool has_work = false;
  double busiest_job_ms = 0;  ///< of a thread that serves nobody
  std::size_t computing = 0;

  /// A background job that is busy in its own right must not hide that other threads want the CPU and get none.
  bool collector_leads() const {
    const bool others_want_cpu = computing > (collector_ms > busiest_job_ms ? 1 : kComputingByChance);
    const double set_aside = others_want_cpu ? busiest_job_ms : 0;
    return collector_ms >= (program_ms - set_aside) * kCollectorLead;
  }
};

Interval interval_before(const Process& process, const Waits& waits, std::uint32_t dump) {
  Interval interval;
  for (std::uint32_t thread = 0; thread < process.thread_count(dump); ++thread) {
    const Sighting at{dump, thread};
    const auto& sightings = process.track(at).sightings;
    const auto place = std::ranges::lower_bound(sightings, at);
    const auto now = process.thread(at).cpu_ms;
    const bool was_there = place != sightings.begin() && (place - 1)->dump + 1 == dump;
    // A thread that a cut dump lacks may have used its CPU time at any time since it started.
    if (!was_there && (place != sightings.begin() || process.dump(dump - 1).complete == false)) continue;
    const auto before = was_there ? process.thread(*(place - 1)).cpu_ms : 0.0;
    if (!now || !before) continue;
    if (process.stage(at).role == Role::Collector) {
      interval.collector_ms += *now - *before;
      interval.collectors.emplace_back(*now - *before, thread);
    } else if (process.thread(at).stack != 0) {
      interval.program_ms += *now - *before;
      if (!process.serves(at)) interval.busiest_job_ms = std::max(interval.busiest_job_ms, *now - *before);
      interval.computing +=
          waits.occupation(at) == Occupation::Working && process.reading(at).cause == Cause::Cpu ? 1 : 0;
      interval.has_work = interval.has_work || waits.occupation(at) != Occupation::Idle;
    }
  }
  return interval;
}

}  // namespace

std::optional<Root> garbage_collection(const Process& process, const Waits& waits) {
  Root root{.symptom = Symptom::Process, .cause = Cause::Gc};
  bool has_work = false;
  for (std::uint32_t dump = 1; dump < process.dump_count(); ++dump) {
    const Interval interval = interval_before(process, waits, dump);
    const double wall_ms = process.seconds(dump - 1, dump).value_or(0) * 1000;
    if (wall_ms <= 0 || !interval.collector_leads() || interval.collector_ms < wall_ms * kLeastShareOfACore) continue;
    root.collector_ms += interval.collector_ms;
    root.program_ms += interval.program_ms;
    has_work = has_work || interval.has_work;
    // The first dump has no interval of its own, and goes with the one that it opens.
    if (dump == 1) root.moments.push_back({.dump = 0});
    Moment& moment = root.moments.emplace_back(Moment{.dump = dump});
    const double busiest = std::ranges::max(interval.collectors).first;
    for (const auto& [used, thread] : interval.collectors) {
      if (used >= busiest * kLeastShareOfACore) moment.culprits.push_back(thread);
    }
  }
  return has_work ? std::optional(std::move(root)) : std::nullopt;
}

}  // namespace dumpdiag::diagnose
