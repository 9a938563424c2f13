#include <algorithm>
#include <set>

#include "diagnose/roots/roots.hpp"
#include "diagnose/stages/stages.hpp"
#include "diagnose/verdict/judging.hpp"
#include "dumpdiag/model/thread_name.hpp"

namespace dumpdiag::diagnose {
namespace {

/// Whether the counts show growth that is worth a look. One step up is a pool that was started, and a pool that
/// fills up and then stays level is ordinary unless it is large.
bool grows(const Growth& growth) {
  const auto& counts = growth.counts;
  if (counts.back() < counts.front() + (growth.levels_off ? kLargePool : kCrowdSize)) return false;
  std::size_t largest_step = 0;
  for (std::size_t i = 1; i < counts.size(); ++i)
    largest_step = std::max(largest_step, counts[i] - std::min(counts[i], counts[i - 1]));
  return largest_step * 4 <= (counts.back() - counts.front()) * 3;
}

/// An executor starts a thread for each task until it has its size. Its spare threads all wait on its one queue, where
/// those of leaked pools each have their own.
bool fills_one_pool(const Process& process, const std::vector<Sighting>& threads) {
  std::map<model::TextId, std::size_t> by_queue;
  for (const Sighting at : threads) {
    const auto& blocker = process.thread(at).blocker;
    if (process.reading(at).awaited == Awaited::Task && blocker && blocker->lock.id != 0) ++by_queue[blocker->lock.id];
  }
  return threads.size() < kLargePool &&
         std::ranges::any_of(by_queue, [&](const auto& queue) { return queue.second * 2 > threads.size(); });
}

std::optional<Growth> growth_of(const Process& process, const Verdict& verdict, const std::vector<const Stage*>& stages,
                                const std::vector<std::uint32_t>& dumps) {
  Growth growth{.dumps = dumps, .counts = std::vector<std::size_t>(dumps.size())};
  for (const Stage* stage : stages) {
    for (std::size_t i = 0; i < dumps.size(); ++i) growth.counts[i] += stage->threads[dumps[i]].size();
  }
  const std::size_t last_third = std::max<std::size_t>(1, (dumps.size() - 1) / 3);
  growth.levels_off = growth.counts.back() <= growth.counts[dumps.size() - 1 - last_third];
  if (!grows(growth)) return std::nullopt;
  std::size_t kept = 0;
  std::size_t explained = 0;
  for (const Stage* stage : stages) {
    for (const auto thread : stage->threads[dumps.back()]) {
      const Sighting at{dumps.back(), thread};
      const std::uint32_t since = process.track(at).sightings.front().dump;
      kept += since < dumps.back() ? 1 : 0;
      if (since <= dumps.front()) continue;
      growth.threads.push_back(at);
      explained += verdict.explained[at.dump][at.thread] ? 1 : 0;
    }
  }
  // Threads that last for one request vary in number by chance, and those that pile up behind a finding are its own.
  const bool stay = kept * 4 >= growth.counts[dumps.size() - 2] * 3;
  if (!stay || explained * 2 >= growth.threads.size() || fills_one_pool(process, growth.threads)) return std::nullopt;
  return growth;
}

/// One dump shows a leak of goroutines too: very many at one place that cannot send, or that came at different times.
std::optional<Growth> pile_of(const Process& process, const Verdict& verdict, const Stage& stage) {
  const std::uint32_t dump = process.dump_count() - 1;
  Growth pile{.name = stage.name, .dumps = {dump}};
  std::set<double> ages;
  bool cannot_send = false;
  for (const auto thread : stage.threads[dump]) {
    const Sighting at{dump, thread};
    const Reading& reading = process.reading(at);
    if (verdict.explained[dump][thread] || reading.outline.application.empty() || !reading.waits()) continue;
    pile.threads.push_back(at);
    ages.insert(process.thread(at).waited_s.value_or(0));
    cannot_send = cannot_send || reading.awaited == Awaited::Space;
  }
  pile.counts = {pile.threads.size()};
  return pile.threads.size() >= kLargePool && (cannot_send || ages.size() > 2) ? std::optional(pile) : std::nullopt;
}

std::vector<Growth> growth_across_dumps(const Process& process, const Verdict& verdict) {
  std::vector<std::uint32_t> whole;
  for (std::uint32_t dump = 0; dump < process.dump_count(); ++dump) {
    if (process.dump(dump).complete != false) whole.push_back(dump);
  }
  if (whole.size() < kDumpsForHighConfidence) return {};
  // Each leaked pool has a number of its own, and so is a stage of its own.
  std::map<std::string, std::vector<const Stage*>> kinds;
  for (const Stage& stage : process.stages()) {
    // The VM starts its own threads as it needs them.
    const auto& last = stage.threads[whole.back()];
    if (last.empty() || process.thread({whole.back(), last.front()}).stack != 0)
      kinds[stage.definition != nullptr || process.is_go() ? stage.name : model::name_without_data(stage.name)]
          .push_back(&stage);
  }
  std::vector<Growth> found;
  for (const auto& [name, stages] : kinds) {
    auto growth = growth_of(process, verdict, stages, whole);
    if (!growth) continue;
    growth->name = stages.size() == 1 ? stages.front()->name : name;
    const auto is_new = [&](const Stage* stage) { return stage->threads[whole.front()].empty(); };
    growth->has_new_pools = std::ranges::count_if(stages, is_new) > 1;
    found.push_back(std::move(*growth));
  }
  return found;
}

}  // namespace

std::vector<Growth> find_growth(const Process& process, const Verdict& verdict) {
  std::vector<Growth> found = growth_across_dumps(process, verdict);
  for (const Stage& stage : process.stages()) {
    const auto has_it = [&](const Growth& growth) { return &process.stage(growth.threads.front()) == &stage; };
    auto pile = stage.piles_up ? pile_of(process, verdict, stage) : std::nullopt;
    if (pile && std::ranges::none_of(found, has_it)) found.push_back(std::move(*pile));
  }
  std::ranges::stable_sort(found, std::greater{}, [](const Growth& growth) { return growth.threads.size(); });
  return found;
}

}  // namespace dumpdiag::diagnose
