#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "describe/finding/narrator.hpp"
#include "describe/words/phrases.hpp"
#include "describe/words/where.hpp"

namespace dumpdiag::describe {
namespace {

using diagnose::CpuUse;
using diagnose::Growth;

Concern concern_about(const Process& process, ConcernKind kind, const Sentence& text,
                      const std::vector<Sighting>& threads) {
  Concern concern{kind, capitalised(text)};
  for (const Sighting at : threads) concern.threads.push_back(reference_to(process, at));
  return concern;
}

/// Where the threads are most often seen to compute, or else to wait.
Sentence cpu_site_phrase(const Process& process, const CpuUse& use) {
  std::map<std::string_view, std::pair<std::size_t, std::size_t>> votes;
  for (const Sighting thread : use.threads) {
    for (const Sighting at : process.track(thread).sightings) {
      if (process.thread(at).stack == 0) continue;
      const Reading& reading = process.reading(at);
      auto& [in_job, seen] = votes[process.function(reading, telling_frame(process, reading).value_or(0))];
      in_job += reading.in_job() ? 1 : 0;
      ++seen;
    }
  }
  const auto& [function, count] = *std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
  const Sentence site = function_name(function);
  if (count.first > 0) return say(", in {}.", site);
  return say(", but the dumps show only a wait in {}. That wait may be returning at once.", site);
}

Sentence cpu_text(const Process& process, const CpuUse& use) {
  const bool is_one = use.threads.size() == 1;
  const std::string share =
      use.cores < 1.5 ? fmt::format("{:.0f}% of a core", use.cores * 100) : fmt::format("{:.1f} cores", use.cores);
  std::string period = use.period == CpuUse::Period::Sample ? "in the last sample" : "on average since starting";
  if (use.period == CpuUse::Period::Series)
    period = "over " + counted(process.dump_count(), "dump") + span_phrase(process, 0, process.dump_count() - 1);
  if (use.kind == ConcernKind::Gc)
    return fmt::format("the garbage collector and the VM thread use {} {}. Look for long pauses in the GC log.", share,
                       period);
  const Sentence who = is_one
                           ? thread_phrase(process, use.threads.front())
                           : say("{} {} threads", use.threads.size(), stage_phrase(process.stage(use.threads.front())));
  return say("{} {} {} {}{}", who, is_one ? "uses" : "use", share, period, cpu_site_phrase(process, use));
}

Sentence growth_text(const Process& process, const Growth& growth) {
  if (growth.counts.size() == 1) {
    return say("{} {} threads have piled up in {}. That is how a thread leak looks.", growth.counts.front(),
               quoted_name(Piece::Kind::Stage, growth.name),
               site_name(process, process.reading(growth.threads.front())));
  }
  constexpr double kSecondsInMinute = 60;
  const double minutes = process.seconds(growth.dumps.front(), growth.dumps.back()).value_or(0) / kSecondsInMinute;
  const auto gain = static_cast<double>(growth.counts.back() - growth.counts.front());
  const std::string pace =
      minutes > 0 ? fmt::format(", or {:.{}f} a minute", gain / minutes, gain < minutes * 10 ? 1 : 0) : "";
  std::string_view outlook = "The number is still rising: a thread leak, or a pool that is filling up.";
  if (growth.has_new_pools) outlook = "New pools keep appearing, as when pools are made and never shut down.";
  if (growth.levels_off) outlook = "The number then levels off, as in a pool at its limit.";
  return say("{} threads grow from {} to {} in {}{}{}. {}", quoted_name(Piece::Kind::Stage, growth.name),
             growth.counts.front(), growth.counts.back(), counted(growth.dumps.size(), "dump"),
             span_phrase(process, growth.dumps.front(), growth.dumps.back()), pace, outlook);
}

}  // namespace

std::vector<Concern> concerns_of(const Diagnosis& diagnosis) {
  const Process& process = diagnosis.process;
  std::vector<Concern> concerns;
  for (const Root& root : diagnosis.verdict.stuck) {
    const Focus focus = focus_on(diagnosis, root);
    std::vector<Sighting> threads;
    for (const auto& group : focus.groups) threads.insert(threads.end(), group.begin(), group.end());
    concerns.push_back(concern_about(process, ConcernKind::Stuck, Narrator(diagnosis, root, focus).concern(), threads));
  }
  for (const CpuUse& use : diagnosis.verdict.cpu_uses)
    concerns.push_back(concern_about(process, use.kind, cpu_text(process, use), use.threads));
  if (const auto share = diagnosis.verdict.throttled_share) {
    const Track& busiest = *std::ranges::max_element(process.tracks(), {}, &Track::cpu_ms);
    concerns.push_back(concern_about(
        process, ConcernKind::Cpu,
        fmt::format("its cgroup used up its CPU limit in {:.0f}% of the scheduler's periods, and all its threads then "
                    "stood still. Raise the limit, or use less CPU.",
                    *share * 100),
        {busiest.sightings.back()}));
  }
  for (const Growth& growth : diagnosis.verdict.growths)
    concerns.push_back(concern_about(process, ConcernKind::ThreadGrowth, growth_text(process, growth), growth.threads));
  return concerns;
}

}  // namespace dumpdiag::describe
