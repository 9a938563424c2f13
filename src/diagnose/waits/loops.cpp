#include <algorithm>
#include <set>

#include "diagnose/waits/kinship.hpp"
#include "dumpdiag/model/function_name.hpp"

namespace dumpdiag::diagnose {
namespace {

/// `threads` are in order.
void add_loop(Wait& wait, const Process& process, std::vector<Sighting> threads, const Sign& why) {
  Rival& rival = wait.rivals.emplace_back(Rival{.threads = std::move(threads)});
  rival.typical = &process.reading(rival.threads.front());
  rival.signs.add(why);
}

/// Whether the task that the thread runs was written in the code that is now handing a task over: as a lambda of that
/// method, or as an inner class of its class. Then it came to this thread by the same way.
bool came_the_same_way(const Process& process, const Reading& reading) {
  const auto job = reading.outline.job();
  if (!reading.submission) return false;
  const auto submitter = std::ranges::upper_bound(job, *reading.submission);
  if (job.end() - submitter < 2) return false;
  const auto caller = process.function(reading, *submitter);
  const auto task = process.function(reading, job.back());
  if (model::source_method_of(task) != model::method_of(task))
    return model::class_of(caller) == model::class_of(task) &&
           model::method_of(caller) == model::source_method_of(task);
  return model::class_of(task) != model::outer_class_of(task) && model::class_of(caller) == model::outer_class_of(task);
}

/// Every thread of the waiters' pool waits, so whatever they have queued there cannot start.
void add_own_pool(const Process& process, Wait& wait) {
  const auto is_member = [&](Sighting at) {
    const Reading& reading = process.reading(at);
    return reading.in(Context::Task) && !reading.in(Context::Request) &&
           (reading.awaits_result() || came_the_same_way(process, reading));
  };
  const auto member = std::ranges::find_if(wait.waiters, is_member);
  if (member == wait.waiters.end()) return;
  std::vector<Sighting> pool;
  for (const auto dump : wait.dumps) {
    for (const auto thread : process.stage(*member).threads[dump]) pool.push_back({dump, thread});
  }
  const bool submits = !wait.reading().awaits_result();
  const auto waits = [&](Sighting at) {
    return process.reading(at).waits() && !process.reading(at).at_rest() &&
           (!submits || process.reading(at).submission);
  };
  // A pool of one is wholly stopped by any wait at all.
  if (pool.size() <= wait.dumps.size() || !std::ranges::all_of(pool, waits)) return;
  add_loop(wait, process, std::move(pool), submits ? sign::kSubmitsToItself : sign::kOwnPool);
  if (submits) wait.rivals.back().turns_out_to_be = Awaited::Resource;
  wait.rivals.back().signs.add(sign::kWholePoolStill, !submits && wait.dumps.size() > 1);
}

/// As when two transfers lock two accounts in one method. Victims come in crowds, and the members of a cycle in pairs.
void add_crossed_locks(const Suspects& suspects, Wait& wait) {
  constexpr std::size_t kPair = 2;
  const Process& process = suspects.process;
  const auto wanted = object_of(process.thread(wait.example));
  const bool wants_one = wanted != 0 && std::ranges::all_of(in_dump(wait.waiters, wait.example.dump), [&](Sighting at) {
                           return object_of(process.thread(at)) == wanted;
                         });
  std::vector<Sighting> threads;
  for (const Suspect& suspect : suspects.all) {
    const auto sightings = during(wait, suspect.sightings);
    if (!suspect.reading->in_job() || suspect.reading->awaited != Awaited::Lock ||
        sightings.size() > kPair * wait.dumps.size())
      continue;
    std::ranges::copy_if(sightings, std::back_inserter(threads),
                         [&](Sighting at) { return !wants_one || !std::ranges::binary_search(wait.waiters, at); });
  }
  std::ranges::sort(threads);
  // Without addresses, a lone waiter is as likely to want the same lock.
  if (threads.size() >= (wants_one ? 1 : kPair) * wait.dumps.size())
    add_loop(wait, process, std::move(threads), sign::kCrossedLocks);
}

/// A VM numbers its threads as they start, and a pipeline's start together. A consumer that died has left a gap beside
/// the others' numbers, or an idle thread of its pool.
bool may_have_lost_a_thread(const Process& process, std::uint32_t dump, const std::vector<Sighting>& blocked) {
  std::set<long> numbers;
  for (std::uint32_t thread = 0; thread < process.thread_count(dump); ++thread) {
    const auto number = number_of(process.thread({dump, thread}));
    if (number && process.reading({dump, thread}).awaited != Awaited::Task) numbers.insert(*number);
  }
  return std::ranges::any_of(blocked, [&](Sighting at) {
    const auto number = number_of(process.thread(at));
    return !number || !numbers.contains(*number - 1) || !numbers.contains(*number + 1);
  });
}

/// Related stages are blocked on two queues. That is a line whose last consumer is gone, unless no thread is missing,
/// or one queue has two stages that fill it: the source, and the end of a loop.
void add_crossed_queues(const Suspects& suspects, Wait& wait) {
  const Process& process = suspects.process;
  std::map<model::TextId, std::set<std::uint32_t>> groups_by_queue;
  std::vector<Sighting> blocked;
  std::vector<Sighting> elsewhere;
  for (const Suspect& suspect : suspects.all) {
    if (suspect.reading->awaited != Awaited::Space ||
        kinship(suspects, wait.reading(), *suspect.reading).degree == nullptr)
      continue;
    for (const Sighting at : in_dump(suspect.sightings, wait.example.dump)) {
      groups_by_queue[object_of(process.thread(at))].insert(suspect.group);
      blocked.push_back(at);
      if (!std::ranges::binary_search(wait.waiters, at) && !suspect.reading->in(Context::Request))
        elsewhere.push_back(at);
    }
  }
  const auto has_two_feeders = [](const auto& entry) { return entry.second.size() > 1; };
  if (groups_by_queue.size() != 2 || groups_by_queue.contains(0) || elsewhere.empty()) return;
  if (std::ranges::count_if(groups_by_queue, has_two_feeders) != 1 &&
      may_have_lost_a_thread(process, wait.example.dump, blocked))
    return;
  // Of two stages that fill the other queue, the one that was started with this one is taken to close the loop.
  const auto distance = [&](Sighting at) {
    return std::abs(number_of(process.thread(at)).value_or(0) - number_of(process.thread(wait.example)).value_or(0));
  };
  const ThreadGroup& nearest = process.groups()[process.group_id(std::ranges::min(elsewhere, {}, distance))];
  add_loop(wait, process, during(wait, nearest.sightings), sign::kCrossedQueues);
}

}  // namespace

void add_loops(const Suspects& suspects, Wait& wait) {
  if (wait.flow == Progress::Moving || !wait.is_in_job) return;
  const Reading& reading = wait.reading();
  add_own_pool(suspects.process, wait);
  if (wait.awaited == Awaited::Space) add_crossed_queues(suspects, wait);
  if (wait.awaited == Awaited::Lock && !reading.resource.empty() && reading.resource != kOwnLock)
    add_crossed_locks(suspects, wait);
}

}  // namespace dumpdiag::diagnose
