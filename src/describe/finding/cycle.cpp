// Who is in a cycle of waits, with what each holds and wants.

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "describe/finding/focus.hpp"
#include "describe/words/phrases.hpp"

namespace dumpdiag::describe {
namespace {

/// The culprits that have one wait.
struct Members {
  const Link* link = nullptr;
  std::vector<std::uint32_t> threads{};
};

/// In the order of the waits, from the example's onwards.
std::vector<Members> members_in_order(const Stretch& stretch, const Focus& focus) {
  const std::uint32_t dump = focus.moment->dump;
  const auto& culprits = focus.moment->culprits;
  std::unordered_map<const Link*, std::vector<std::uint32_t>> left;
  for (const auto thread : culprits) left[stretch.waits.link_of({dump, thread})].push_back(thread);
  left.erase(nullptr);
  const std::unordered_set<std::uint32_t> is_culprit(culprits.begin(), culprits.end());
  const auto is_left = [&](std::uint32_t thread) {
    return is_culprit.contains(thread) && left.contains(stretch.waits.link_of({dump, thread}));
  };
  std::vector<Members> order;
  const auto follow = [&](std::uint32_t thread) {
    while (is_left(thread)) {
      const Link* link = stretch.waits.link_of({dump, thread});
      order.push_back({link, std::move(left.extract(link).mapped())});
      if (const auto next = std::ranges::find_if(link->releasers, is_left); next != link->releasers.end())
        thread = *next;
    }
  };
  follow(focus.example.thread);
  std::ranges::for_each(culprits, follow);
  return order;
}

/// What a thread's wait is for, as a thing that another thread has.
Sentence wanted_by(const Process& process, Sighting at, Awaited kind) {
  const Reading& reading = process.reading(at);
  if (kind == Awaited::ClassInit) return awaited_lock_phrase(process, at);
  if (kind == Awaited::Lock && process.thread(at).blocker) return awaited_lock_phrase(process, at);
  const Sentence site =
      kind == Awaited::Lock ? function_name(process.function(reading, reading.acquirer)) : site_name(process, reading);
  const std::string_view thing = kind == Awaited::Lock       ? "the lock"
                                 : kind == Awaited::Space    ? "room in the queue"
                                 : kind == Awaited::Resource ? "a permit or connection"
                                 : kind == Awaited::Reply    ? "a reply"
                                                             : "a result";
  return site.empty() ? thing : say("{} in {}", thing, site);
}

LockUse lock_of(const Process& process, Sighting waiter, bool is_held) {
  const model::Lock lock = process.thread(waiter).blocker.value_or(model::Blocker()).lock;
  return {std::string(process.symbols().text(lock.id)), std::string(process.symbols().text(lock.type)), is_held};
}

bool can_be_held(Awaited kind) { return is_one_of(kind, Awaited::Lock, Awaited::ClassInit, Awaited::Resource); }

Sentence step_text(const Process& process, Sighting at, const CycleStep& step, bool is_holding, bool is_known) {
  const bool is_one = step.others == 0;
  Sentence text = is_one ? thread_phrase(process, at) : say("{} and {} more", thread_phrase(process, at), step.others);
  if (!step.holds.empty()) {
    const std::string_view verb = !is_holding ? "should provide"
                                  : is_known  ? (is_one ? "holds" : "hold")
                                              : (is_one ? "seems to hold" : "seem to hold");
    text += say(" {} {}, and", verb, step.holds);
  }
  return capitalised(say("{} {} {}.", text, is_one ? "wants" : "want", step.wants));
}

}  // namespace

std::vector<CycleStep> cycle_of(const Stretch& stretch, const Root& root, const Focus& focus) {
  if (root.cause != Cause::LockCycle) return {};
  const Process& process = stretch.process;
  const std::uint32_t dump = focus.moment->dump;
  const std::vector<Members> order = members_in_order(stretch, focus);
  std::unordered_map<std::uint32_t, const Members*> waiting_for;
  for (const Members& members : order) {
    for (const auto releaser : members.link->releasers) waiting_for.emplace(releaser, &members);
  }
  std::vector<CycleStep> steps;
  for (const auto& [link, threads] : order) {
    const Sighting at{dump, threads.front()};
    CycleStep& step = steps.emplace_back(CycleStep{.thread = reference_to(process, at),
                                                   .others = threads.size() - 1,
                                                   .wants = wanted_by(process, at, link->kind),
                                                   .proven = link->is_proven()});
    const auto before = waiting_for.find(at.thread);
    const Link* awaited = before == waiting_for.end() ? nullptr : before->second->link;
    if (awaited != nullptr) {
      const Sighting waiter{dump, before->second->threads.front()};
      step.holds = wanted_by(process, waiter, awaited->kind);
      if (can_be_held(awaited->kind) && process.thread(waiter).blocker)
        step.locks.push_back(lock_of(process, waiter, true));
    }
    if (can_be_held(link->kind) && process.thread(at).blocker) step.locks.push_back(lock_of(process, at, false));
    step.text = step_text(process, at, step, awaited != nullptr && can_be_held(awaited->kind),
                          awaited != nullptr && awaited->is_proven());
  }
  return steps;
}

}  // namespace dumpdiag::describe
