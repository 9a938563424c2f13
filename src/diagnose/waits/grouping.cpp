#include <algorithm>

#include "diagnose/disjoint_sets.hpp"
#include "diagnose/waits/rivals.hpp"

namespace dumpdiag::diagnose {
namespace {

/// The kind of wait, a function or an object, and a group, stack or dump that it is limited to.
using WaitKey = std::tuple<Awaited, model::TextId, std::uint32_t>;

/// Futures and fair pools give each waiter an object of its own, and objects move, so waits go by the code that waits.
WaitKey key_of(const Process& process, Sighting at) {
  const Reading& reading = process.reading(at);
  const auto& blocker = process.thread(at).blocker;
  switch (reading.awaited) {
    case Awaited::ClassInit: return {reading.awaited, blocker ? blocker->lock.type : 0, reading.stack};
    case Awaited::Resource:
      if (reading.in_library_wait)
        return {reading.awaited, process.function_id(reading, reading.outline.own.front()), 0};
      [[fallthrough]];
    case Awaited::Lock:
      // Statements of every kind queue for one table or row.
      return {reading.awaited,
              process.function_id(reading, reading.awaits_transaction() ? reading.call : reading.acquirer), 0};
    default: return {reading.awaited, process.function_id(reading, reading.outline.site()), process.group_id(at)};
  }
}

Progress flow_of(const Process& process, const Wait& wait) {
  std::optional<Progress> flow;
  for (const Sighting at : wait.waiters) {
    const auto& sightings = process.track(at).sightings;
    const auto next = std::ranges::upper_bound(sightings, at);
    if (process.dump_count() == 1 && process.stays_throughout(process.track(at))) flow = Progress::Still;
    if (next != sightings.end() && !process.reading(at).is_timed && process.reading(at).primitive == Primitive::Block)
      flow = std::min(flow.value_or(Progress::Still), process.progress(at, *next));
  }
  return flow.value_or(Progress::Unchanged);
}

void summarise(const Process& process, Wait& wait) {
  std::unordered_map<const Reading*, std::size_t> counts;
  for (const Sighting at : wait.waiters) {
    if (wait.dumps.empty() || wait.dumps.back() != at.dump) wait.dumps.push_back(at.dump);
    if (counts[&process.reading(at)]++ == 0) wait.readings.push_back(&process.reading(at));
  }
  std::ranges::stable_sort(wait.readings, std::greater{}, [&](const Reading* reading) {
    return std::pair(counts[reading], reading->outline.own.size());
  });
  wait.example =
      *std::ranges::find(wait.waiters, wait.readings.front(), [&](Sighting at) { return &process.reading(at); });
  wait.awaited = wait.reading().awaited;
  wait.is_in_job = wait.reading().in_job();
  wait.flow = flow_of(process, wait);
}

}  // namespace

std::vector<Wait> group_waits(const Process& process, std::vector<Sighting> waiters) {
  // They come in sorted runs, which a merge sort makes use of.
  std::ranges::stable_sort(waiters);
  DisjointSets<std::pair<bool, WaitKey>> sets;
  for (const Sighting at : waiters) {
    const Reading& reading = process.reading(at);
    const auto item = sets.add();
    sets.file_under(item, {false, key_of(process, at)});
    // Threads that are stopped on one object wait for the same thing, wherever they ask for it.
    const auto object = object_of(process.thread(at));
    if (object != 0 && reading.queue == nullptr &&
        is_one_of(reading.awaited, Awaited::Lock, Awaited::Resource, Awaited::Space))
      sets.file_under(item, {true, {reading.awaited, object, at.dump}});
  }
  std::vector<Wait> waits;
  std::vector<std::size_t> places(waiters.size());
  for (std::uint32_t i = 0; i < waiters.size(); ++i) {
    if (sets.leader(i) == i) {
      places[i] = waits.size();
      waits.emplace_back();
    }
    waits[places[sets.leader(i)]].waiters.push_back(waiters[i]);
  }
  for (Wait& wait : waits) summarise(process, wait);
  std::ranges::stable_sort(waits, std::greater{}, [](const Wait& wait) { return wait.waiters.size(); });
  return waits;
}

}  // namespace dumpdiag::diagnose
