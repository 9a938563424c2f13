#include <algorithm>

#include "diagnose/verdict/judging.hpp"

namespace dumpdiag::diagnose {
namespace {

/// Whether the stages that a root held up are free again in the latest dump, or else are free in between and then have
/// another finding. A root may go while the backlog stays.
bool has_eased(const Stretch& whole, const Root& root, std::span<const std::uint32_t> later,
               const Explained& explained) {
  const Process& process = whole.process;
  std::set<std::uint32_t> stages;
  std::size_t held = 0;
  for_each_thread(root, [&](Sighting at) {
    stages.insert(process.track(in_whole(whole.series, root, at)).stage);
    ++held;
  });
  const auto count = [&](std::uint32_t dump, auto test) {
    std::size_t threads = 0;
    for (const auto stage : stages)
      threads += std::ranges::count_if(process.stages()[stage].threads[dump],
                                       [&](std::uint32_t thread) { return test(Sighting{dump, thread}); });
    return threads;
  };
  const auto is_busy = [&](Sighting at) { return whole.waits.occupation(at) != Occupation::Idle; };
  std::size_t busy = 0;
  for (const auto dump : dumps_of(whole, root)) busy += count(dump, is_busy);
  // The count says nothing of a root that is a small part of its stages' work, or that is one thread with other jobs.
  if (root.symptom == Symptom::Process || held * 2 < busy || held <= root.moments.size()) return true;
  const auto is_free = [&](std::uint32_t dump) {
    return count(dump, is_busy) * root.moments.size() + held / 2 <= busy;
  };
  return is_free(later.back()) || (std::ranges::any_of(later, is_free) && count(later.back(), [&](Sighting at) -> bool {
                                                                            return explained[at.dump][at.thread];
                                                                          }) > 0);
}

}  // namespace

std::vector<std::uint32_t> dumps_of(const Stretch& whole, const Root& root) {
  std::vector<std::uint32_t> dumps;
  dumps.reserve(root.moments.size());
  for (const Moment& moment : root.moments) dumps.push_back(in_whole(whole.series, root, {moment.dump, 0}).dump);
  return dumps;
}

Span span_of(const Stretch& whole, const Root& root, const Explained& explained) {
  const Process& process = whole.process;
  const std::vector<std::uint32_t> dumps = dumps_of(whole, root);
  Span span{dumps.front(), dumps.back()};
  std::vector<std::uint32_t> later;
  for (std::uint32_t dump = span.last + 1; dump < process.dump_count(); ++dump) {
    if (process.dump(dump).complete != false) later.push_back(dump);
  }
  // A backlog that comes and goes is not over while the latest pause is no longer than its others.
  std::size_t longest_pause = 0;
  for (std::size_t i = 1; i < dumps.size(); ++i)
    longest_pause = std::max<std::size_t>(longest_pause, dumps[i] - dumps[i - 1] - 1);
  span.is_ongoing =
      root.status == Status::Deadlocked || later.size() <= longest_pause || !has_eased(whole, root, later, explained);
  return span;
}

}  // namespace dumpdiag::diagnose
