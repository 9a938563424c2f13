// A goroutine has no CPU time and no pool. What its runtime tells stands in for those.

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "diagnose/stages/stages.hpp"

namespace dumpdiag::diagnose {
namespace {

/// A loop starts a pool, so most of its numbers follow each other. Those of one goroutine for each peer do not.
bool were_started_together(const Process& process, const Stage& stage) {
  std::vector<std::uint64_t> numbers;
  for (const auto thread : stage.threads.front()) numbers.push_back(goroutine_number(process.thread({0, thread})));
  std::ranges::sort(numbers);
  std::size_t neighbours = 0;
  for (std::size_t i = 1; i < numbers.size(); ++i) neighbours += numbers[i] - numbers[i - 1] <= 1 ? 1 : 0;
  return neighbours * 2 >= numbers.size();
}

}  // namespace

std::uint64_t goroutine_number(const model::Thread& goroutine) {
  std::uint64_t number = 0;
  std::from_chars(goroutine.id.data(), goroutine.id.data() + goroutine.id.size(), number);
  return number;
}

void Process::note_children() {
  for (std::uint32_t number = 0; number < dump_count(); ++number) {
    std::unordered_map<std::uint64_t, std::uint32_t> places;
    places.reserve(thread_count(number));
    for (std::uint32_t index = 0; index < thread_count(number); ++index)
      places.emplace(goroutine_number(thread({number, index})), index);
    auto& newest = newest_child_.emplace_back(thread_count(number));
    for (std::uint32_t index = 0; index < thread_count(number); ++index) {
      const std::uint64_t parent = thread({number, index}).parent;
      if (const auto place = places.find(parent); parent != 0 && place != places.end()) {
        auto& since = newest[place->second];
        since = std::max(since, std::optional(track({number, index}).sightings.front().dump));
      }
    }
  }
}

Progress Process::goroutine_progress(Sighting from, Sighting to) const {
  const auto& waited = thread(to).waited_s;
  if (waited && *waited >= seconds(from.dump, to.dump).value_or(0)) return Progress::Still;
  if (waited < thread(from).waited_s) return Progress::Moving;
  const auto& newest = newest_child_[to.dump][to.thread];
  if (!newest) return Progress::Unchanged;
  if (*newest > from.dump) return dump(from.dump).complete == false ? Progress::Unchanged : Progress::Moving;
  // A server starts a helper for each request, so this is still the same request. One that streams passes through its
  // sleep or its select again and again.
  const Reading& now = reading(to);
  const bool is_one_call = now.far_end || is_one_of(now.awaited, Awaited::Lock, Awaited::Space, Awaited::Resource);
  return now.in(Context::Request) && is_one_call ? Progress::Still : Progress::Unchanged;
}

void find_bounds(const Process& process, Stage& stage) {
  const std::size_t first = stage.threads.front().size();
  const std::size_t last = stage.threads.back().size();
  const auto lasts = [&](std::uint32_t thread) {
    return process.track({0, thread}).sightings.size() == process.dump_count();
  };
  stage.is_unbounded = stage.serves() || first != last || !std::ranges::all_of(stage.threads.front(), lasts) ||
                       !were_started_together(process, stage);
  stage.piles_up = !stage.serves() && (last > first + 1 || last >= kLargePool);
}

}  // namespace dumpdiag::diagnose
