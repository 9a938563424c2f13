#include "describe/finding/focus.hpp"

#include <algorithm>
#include <unordered_map>

namespace dumpdiag::describe {
namespace {

Course course_of(const Process& process, const Root& root, const Focus& focus) {
  if (root.moments.size() < 2) return Course::Unknown;
  const auto has_all = [&](const Moment& moment) { return moment.culprits.size() >= focus.thread_count; };
  if (std::ranges::none_of(root.moments, has_all)) return Course::Rotating;
  Course course = Course::Still;
  for (const auto thread : focus.moment->culprits) {
    const Progress progress = process.track({focus.moment->dump, thread}).progress;
    if (progress == Progress::Moving) return Course::Moving;
    if (progress == Progress::Unchanged) course = Course::Unchanged;
  }
  return course;
}

}  // namespace

Focus focus_on(const Stretch& stretch, const Root& root) {
  const Process& process = stretch.process;
  std::unordered_map<model::StackId, std::size_t> popularity;
  for (const Moment& moment : root.moments) {
    for (const auto thread : moment.culprits) ++popularity[process.thread({moment.dump, thread}).stack];
  }
  // A thread that yields in a spin is waiting for the CPU that the others use.
  const auto how_typical = [&](Sighting at) {
    return std::pair(process.reading(at).primitive != Primitive::Spin, popularity[process.thread(at).stack]);
  };

  std::map<std::uint32_t, Sighting> by_track;
  for (const Moment& moment : root.moments) {
    for (const auto thread : moment.culprits) {
      const Sighting at{moment.dump, thread};
      Sighting& kept = by_track.try_emplace(process.track_id(at), at).first->second;
      if (how_typical(at) > how_typical(kept)) kept = at;
    }
  }
  std::map<model::StackId, std::vector<Sighting>> by_stack;
  for (const auto& [track, at] : by_track) by_stack[process.thread(at).stack].push_back(at);

  Focus focus{.thread_count = by_track.size()};
  for (auto& [stack, group] : by_stack) focus.groups.push_back(std::move(group));
  // Ties go by the frames' text, so that the order of the input plays no part.
  const auto function_of = [&](model::FrameId frame) { return process.symbols().frame(frame).function; };
  std::ranges::sort(focus.groups, [&](const auto& a, const auto& b) {
    if (how_typical(a.front()) != how_typical(b.front())) return how_typical(a.front()) > how_typical(b.front());
    const auto first = process.symbols().stack(process.thread(a.front()).stack);
    const auto second = process.symbols().stack(process.thread(b.front()).stack);
    const auto [mine, theirs] = std::ranges::mismatch(first, second, {}, function_of, function_of);
    if (theirs == second.end()) return mine == first.end() && a.front() < b.front();
    return mine == first.end() || process.symbols().function(*mine) < process.symbols().function(*theirs);
  });

  focus.moment = &*std::ranges::max_element(root.moments, {}, [](const Moment& moment) {
    return std::pair(!moment.culprits.empty(), moment.victims.size() + moment.culprits.size());
  });
  const std::uint32_t dump = focus.moment->dump;
  focus.example = {dump, std::ranges::max(focus.moment->culprits, {},
                                          [&](std::uint32_t thread) { return how_typical({dump, thread}); })};
  focus.course = course_of(process, root, focus);
  return focus;
}

}  // namespace dumpdiag::describe
