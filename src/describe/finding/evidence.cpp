#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "describe/finding/focus.hpp"
#include "describe/words/phrases.hpp"

namespace dumpdiag::describe {
namespace {

/// The links nearest the root decide the verdict; those further up only add victims.
constexpr std::size_t kLinksShown = 3;

/// The share of one core that the culprits used together, if the dumps have CPU times and a clock.
std::optional<double> cpu_percent(const Process& process, const Moment& moment) {
  constexpr double kPercentPerMsInASecond = 0.1;
  double percent = 0;
  for (const auto thread : moment.culprits) {
    const Track& track = process.track({moment.dump, thread});
    const auto seconds = process.seconds(track.sightings.front().dump, track.sightings.back().dump).value_or(0);
    if (!track.cpu_ms || seconds <= 0) return std::nullopt;
    percent += *track.cpu_ms / seconds * kPercentPerMsInASecond;
  }
  return percent;
}

/// Stuck, slow or spinning.
std::string course_text(const Process& process, const Root& root, const Focus& focus) {
  if (focus.course == Course::Unknown || root.cause == Cause::Gc || root.cause == Cause::PollGap) return "";
  if (focus.course == Course::Rotating)
    return fmt::format("{} different threads are seen there in turn: work moves, but slowly", focus.thread_count);
  const bool is_one = focus.thread_count == 1;
  if (const auto percent = cpu_percent(process, *focus.moment); percent && root.cause == Cause::Cpu)
    return fmt::format("{} used {:.0f}% of a core between the dumps", is_one ? "The thread" : "Together the threads",
                       *percent);
  const std::string_view who = is_one ? "The same thread has" : "The same threads have";
  const std::string_view when = root.moments.size() == process.series().total ? "in every dump" : "each time";
  if (focus.course == Course::Still && process.is_go())
    return fmt::format("{} the same stack {}, and no new request or wait has begun", who, when);
  if (focus.course == Course::Still)
    return fmt::format("{} in one call: the same stack {}, and no CPU time",
                       is_one ? "The thread stays" : "Each thread stays", when);
  if (focus.course == Course::Unchanged)
    return fmt::format("{} the same stack {}: one call that hangs, or many slow ones", who, when);
  return fmt::format("{} there {}, with signs of progress in between", is_one ? "The thread is" : "The threads are",
                     when);
}

/// Why it matters, where the chain does not show that.
void add_signs(const Root& root, std::vector<Evidence>& evidence) {
  for (const Sign* each : {&sign::kBlockedLoop, &sign::kFullRequestPool, &sign::kFullPool, &sign::kMostOfThePool,
                           &sign::kPileUp, &sign::kCritical, &sign::kRequestWaits, &sign::kIsTheProcess,
                           &sign::kNothingMoves, &sign::kTakesTurnsWithOthers, &sign::kUnusual, &sign::kSameLoad,
                           &sign::kServerIsHeldUp, &sign::kClientsAreHeldUp, &sign::kOverdue, &sign::kPickedOut}) {
    const bool is_shown_by_chain =
        !root.moments.front().victims.empty() &&
        !is_one_of(each, &sign::kTakesTurnsWithOthers, &sign::kUnusual, &sign::kSameLoad, &sign::kPickedOut);
    const bool is_repeat =
        each == &sign::kRequestWaits && root.symptom != Symptom::Stuck && root.symptom != Symptom::Backlog;
    if (root.signs.has(*each) && !is_shown_by_chain && !is_repeat)
      evidence.push_back({std::string(each->sentence) + ".", std::nullopt});
  }
}

void add_figures(const Process& process, const Root& root, const Focus& focus, std::vector<Evidence>& evidence) {
  const auto add = [&](Sentence text) { evidence.push_back({std::move(text), std::nullopt}); };
  for (const Sign* each : {&sign::kProvenCycle, &sign::kNobodyMoves}) {
    const bool is_seen = each == &sign::kProvenCycle || root.moments.size() > 1;
    if (root.cause == Cause::LockCycle && root.deadlock_signs.has(*each) && is_seen) add(say("{}.", each->sentence));
  }
  if (root.is_cycle() && root.status != Status::Deadlocked)
    add("These waits may form a cycle, but the dumps do not show that it will never move.");
  if (root.agreeing * 3 < root.sightings * 2)
    add(fmt::format("The threads at the end of the chain are doing other things too: this is {} of their {} sightings.",
                    root.agreeing, root.sightings));
  if (root.cause == Cause::Gc)
    add(fmt::format(
        "Between these dumps the collector's threads used {:.2f} s of CPU time, and the program's {:.2f} s.",
        root.collector_ms / 1000, root.program_ms / 1000));
  if (root.cause == Cause::Pinning && !process.thread(focus.example).is_virtual)
    add(
        filled("This kind of dump omits the virtual threads' stacks; `jcmd PID Thread.dump_to_file` shows where they "
               "are pinned.",
               {}));
  if (root.signs.has(sign::kReportedStuck)) {
    double longest = 0;
    for_each_thread(root, [&](Sighting at) { longest = std::max(longest, process.thread(at).stuck_s.value_or(0)); });
    add(fmt::format("{}{}.", sign::kReportedStuck.sentence, longest > 0 ? fmt::format(", for {:.0f} s", longest) : ""));
  }
  double waited_s = 0;
  for (const auto thread : focus.moment->culprits)
    waited_s = std::max(waited_s, process.thread({focus.moment->dump, thread}).waited_s.value_or(0));
  if (const auto minutes = static_cast<std::size_t>(waited_s / 60); minutes > 0)
    add(fmt::format("By the runtime's count, the longest of these waits has lasted at least {}.",
                    counted(minutes, "minute")));
  if (root.unstarted > 0) add(fmt::format("{} more virtual threads have not been able to start.", root.unstarted));
  if (root.absence)
    add(fmt::format("The thread polls in another dump, and stays away here for {:.0f} s; the limit is {} s.",
                    root.absence->seconds.value_or(0), root.absence->deadline->seconds->number));
}

/// A reader who counts a pool's threads by their names would otherwise find more than the chain has.
void add_uncounted(const Process& process, const Moment& moment, std::vector<Evidence>& evidence) {
  std::set<std::uint32_t> stages;
  for (const auto* threads : {&moment.culprits, &moment.victims}) {
    for (const auto thread : *threads) stages.insert(process.track({moment.dump, thread}).stage);
  }
  for (const auto id : stages) {
    const Stage& stage = process.stages()[id];
    const std::size_t counted_size = process.load(id, moment.dump).size();
    if (counted_size > 0 && counted_size < stage.threads[moment.dump].size())
      evidence.push_back({say("Of the {} {} threads, the counts leave out {} for accepting or selecting.",
                              stage.threads[moment.dump].size(), stage_phrase(stage),
                              stage.threads[moment.dump].size() - counted_size)});
  }
}

/// The sign that sets the believed rival apart. For a declared queue that is how its drainer was picked, if at all.
const Sign* deciding_sign(const Rival& rival) {
  if (rival.signs.all().empty()) return &sign::kUnseen;
  const Sign* main = rival.signs.all().front();
  for (const Sign* telling : {&sign::kOthersIdle, &sign::kLockedOut, &sign::kRemoteWords, &sign::kIdleSession,
                              &sign::kSameObject, &sign::kMayBeCutOff}) {
    if (rival.signs.has(*telling)) main = telling;
  }
  return main == &sign::kDeclared ? nullptr : main;
}

Sentence reason_for(const Process& process, const Link& link, const Sign& main) {
  const Rival& best = link.inferred->rivals.front();
  Sentence reason = sentence_of(process, main, *link.inferred, best);
  if (best.signs.has(sign::kAtWork) && &main == best.signs.all().front())
    reason += link.kind == Awaited::Space            ? ", and is never idle, so it drains that queue"
              : best.signs.has(sign::kNoSpareThread) ? ", and its pool has no idle thread"
                                                     : ", and is at work";
  return reason;
}

/// The thread that shows a reason to be true.
Sighting proof_of(const Stretch& stretch, const Link& link, const Sign& main) {
  if (link.releasers.empty() || &main == &sign::kLockedOut) return link.inferred->example;
  const Rival& best = link.inferred->rivals.front();
  const Sighting releaser{link.dump, link.releasers.front()};
  if (&main == &sign::kOthersIdle) {
    const auto& threads = stretch.process.stage(releaser).threads;
    for (std::uint32_t dump = 0; dump < threads.size(); ++dump) {
      for (const auto thread : threads[dump]) {
        if (stretch.waits.occupation({dump, thread}) == Occupation::Idle) return {dump, thread};
      }
    }
  }
  const auto is_typical = [&](Sighting at) { return &stretch.process.reading(at) == best.typical; };
  const auto typical = std::ranges::find_if(best.threads, is_typical);
  return is_typical(releaser) || typical == best.threads.end() ? releaser : *typical;
}

Evidence proven_link(const Process& process, const Link& link) {
  if (link.witness) {
    return {say("The lock's owner has gone back to its pool without unlocking it: {}.",
                thread_phrase(process, *link.witness)),
            place_of(process, *link.witness)};
  }
  if (link.releasers.empty())
    return {"The lock's owner has ended without unlocking it.", place_of(process, link.first())};
  const Sighting owner{link.dump, link.releasers.front()};
  const Sentence waiters = link.waiters.size() > 1 ? say("{} threads wait", link.waiters.size())
                                                   : say("{} waits", thread_phrase(process, link.first()));
  return {capitalised(say("{} for {}, which {} {}.", waiters, awaited_lock_phrase(process, link.first()),
                          thread_phrase(process, owner), link.kind == Awaited::ClassInit ? "has begun" : "holds")),
          place_of(process, owner)};
}

std::optional<Evidence> inferred_link(const Stretch& stretch, const Link& link) {
  const Process& process = stretch.process;
  const Sign* main = deciding_sign(link.inferred->rivals.front());
  if (main == nullptr) return std::nullopt;
  const Sentence reason = reason_for(process, link, *main);
  if (link.witness)
    return {{say("{}: {}.", reason, thread_phrase(process, *link.witness)), place_of(process, *link.witness)}};
  return {{say(link.releasers.empty() ? "{}." : "{} (inferred).", reason),
           place_of(process, proof_of(stretch, link, *main))}};
}

}  // namespace

Sentence sentence_of(const Process& process, const Sign& sign, const Wait& wait, const Rival& rival) {
  const auto name_of = [&](const Reading& reading, std::optional<std::uint32_t> at) {
    const Sentence name = function_name(process.function(reading, at));
    return name.empty() ? "unnamed code" : name;
  };
  // Threads may ask for one lock in several methods, and the holder is past the call in just one of those.
  const auto shared = std::ranges::find_if(wait.readings, [&](const Reading* each) {
    return rival.typical != nullptr && process.has_function(*rival.typical, process.function_id(*each, each->acquirer));
  });
  const Reading& waiter = &sign == &sign::kPastTheCall && shared != wait.readings.end() ? **shared : wait.reading();
  const Awaited kind = rival.turns_out_to_be.value_or(wait.awaited);
  const bool is_held = is_one_of(kind, Awaited::Lock, Awaited::Resource);
  Words words{{"wait", name_of(waiter, is_held ? waiter.acquirer : waiter.outline.site())},
              {"thing", kind == Awaited::Resource ? "a connection or permit" : "the lock"}};
  if (rival.typical != nullptr)
    words.emplace("suspect",
                  name_of(*rival.typical, is_held ? rival.typical->outline.site() : rival.typical->outline.entry));
  if (!rival.threads.empty()) words.emplace("stage", stage_phrase(process.stage(rival.threads.front())));
  Sentence sentence = filled(sign.sentence, words);
  return sentence.empty() ? sign.sentence : sentence;
}

std::vector<Evidence> evidence_for(const Stretch& stretch, const Root& root, const Focus& focus) {
  const Process& process = stretch.process;
  const WaitGraph& graph = stretch.waits.graphs[focus.moment->dump];
  std::vector<Evidence> evidence;
  const bool culprits_wait = graph.link_of[focus.example.thread] != WaitGraph::kNone;
  if (auto course = culprits_wait ? "" : course_text(process, root, focus); !course.empty()) {
    evidence.push_back({course + ".", place_of(process, focus.example)});
  }
  const std::size_t most =
      evidence.size() +
      (root.is_cycle() ? std::clamp<std::size_t>(focus.thread_count, 1, 2 * kLinksShown) : kLinksShown);
  for (const auto id : focus.moment->links) {
    const Link& each = graph.links[id];
    // The cycle says it all of a proven link, and further up a chain there is no doubt to remove.
    const bool needs_no_reason =
        each.is_proven() && (root.cause == Cause::LockCycle || id != focus.moment->links.front());
    // The verdict has set aside what a dead end would mean by itself.
    const bool is_overruled = each.releasers.empty() && !culprits_wait;
    if (needs_no_reason || is_overruled || evidence.size() == most) continue;
    const auto item = each.is_proven() ? proven_link(process, each) : inferred_link(stretch, each);
    if (item && std::ranges::count(evidence, item->text, &Evidence::text) == 0) evidence.push_back(*item);
  }
  add_figures(process, root, focus, evidence);
  add_signs(root, evidence);
  add_uncounted(process, *focus.moment, evidence);
  return evidence;
}

}  // namespace dumpdiag::describe
