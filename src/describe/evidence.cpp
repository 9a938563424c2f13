#include <fmt/format.h>

#include <algorithm>

#include "describe/focus.hpp"
#include "describe/phrases.hpp"
#include "dumpdiag/model/function_name.hpp"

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
    return fmt::format("{} used {:.0f}% of a core between the dumps", is_one ? "It" : "Together they", *percent);
  const std::string_view who = is_one ? "The same thread has" : "The same threads have";
  const std::string_view when = root.moments.size() == process.series().total ? "in every dump" : "each time";
  if (focus.course == Course::Still)
    return fmt::format("{} in one call: the same stack {}, and no CPU time", is_one ? "It stays" : "Each stays", when);
  if (focus.course == Course::Unchanged) return fmt::format("{} the same stack {}", who, when);
  return fmt::format("{} there {}, with signs of progress in between", is_one ? "It is" : "They are", when);
}

/// Why it matters, where the chain does not show that.
void add_signs(const Root& root, std::vector<Evidence>& evidence) {
  for (const Sign* each :
       {&sign::kBlockedLoop, &sign::kFullRequestPool, &sign::kFullPool, &sign::kMostOfThePool, &sign::kCritical,
        &sign::kRequestWaits, &sign::kIsTheProcess, &sign::kNothingMoves, &sign::kTakesTurnsWithOthers, &sign::kUnusual,
        &sign::kSameLoad, &sign::kServerIsHeldUp, &sign::kClientsAreHeldUp, &sign::kOverdue, &sign::kPickedOut}) {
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
  const auto add = [&](std::string text) { evidence.push_back({std::move(text), std::nullopt}); };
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
    add("This kind of dump omits the virtual threads' stacks; jcmd PID Thread.dump_to_file shows where they are "
        "pinned.");
  if (root.signs.has(sign::kReportedStuck)) {
    double longest = 0;
    for_each_thread(root, [&](Sighting at) { longest = std::max(longest, process.thread(at).stuck_s.value_or(0)); });
    add(fmt::format("{}{}.", sign::kReportedStuck.sentence, longest > 0 ? fmt::format(", for {:.0f} s", longest) : ""));
  }
  if (root.unstarted > 0) add(fmt::format("{} more virtual threads have not been able to start.", root.unstarted));
  if (root.absence)
    add(fmt::format("It polls in another dump, and stays away here for {:.0f} s; the limit is {} s.",
                    root.absence->seconds.value_or(0), root.absence->deadline->seconds->number));
}

/// The sign that sets the believed rival apart. For a declared queue that is how its drainer was picked, if at all.
std::string reason_for(const Process& process, const Link& link) {
  if (link.is_proven())
    return link.witness ? "The lock's owner has gone back to its pool without unlocking it"
                        : "The lock's owner has ended without unlocking it";
  const Rival& best = link.inferred->rivals.front();
  if (best.signs.all().empty()) return std::string(sign::kUnseen.sentence);
  const Sign* main = best.signs.all().front();
  for (const Sign* telling : {&sign::kOthersIdle, &sign::kLockedOut, &sign::kRemoteWords, &sign::kIdleSession,
                              &sign::kSameObject, &sign::kMayBeCutOff}) {
    if (best.signs.has(*telling)) main = telling;
  }
  if (main == &sign::kDeclared) return "";
  std::string reason = sentence_of(process, *main, *link.inferred, best);
  if (best.signs.has(sign::kAtWork) && main == best.signs.all().front())
    reason += link.kind == Awaited::Space            ? ", and is never idle, so it drains that queue"
              : best.signs.has(sign::kNoSpareThread) ? ", and its pool has no idle thread"
                                                     : ", and is at work";
  return reason;
}

std::string owner_text(const Process& process, const Link& each, const std::string& waiters) {
  const auto& blocker = process.thread(each.first()).blocker;
  const std::string owner = thread_phrase(process, {each.dump, each.releasers.front()});
  const auto type = blocker ? process.symbols().text(blocker->lock.type) : "";
  if (each.kind == Awaited::ClassInit) return fmt::format("{} for {}, which {} is initialising", waiters, type, owner);
  const auto name = type.substr(type.rfind('.') + 1);
  const bool is_monitor = blocker && blocker->kind == model::Blocker::Kind::Enter;
  const std::string lock = name.empty()                 ? "a lock"
                           : type == "java.lang.Object" ? "a monitor"
                           : is_monitor                 ? fmt::format("the {} monitor", name)
                                                        : fmt::format("the {}", name.substr(0, name.find('$')));
  return fmt::format("{} for {} that {} holds", waiters, lock, owner);
}

/// In a cycle it is the member that matters, however many wait beside it.
std::string waiters_text(const Process& process, const Link& wait, const Moment& moment) {
  const auto member = std::ranges::find_if(
      moment.culprits, [&](std::uint32_t thread) { return std::ranges::binary_search(wait.waiters, thread); });
  if (member == moment.culprits.end() && wait.waiters.size() > 1)
    return counted(wait.waiters.size(), "thread") + " wait";
  return thread_phrase(process, {wait.dump, member == moment.culprits.end() ? wait.waiters.front() : *member}) +
         " waits";
}

Evidence link_evidence(const Process& process, const Link& each, const Moment& moment, bool is_cycle) {
  if (each.is_proven() && !each.releasers.empty()) {
    return {capitalised(owner_text(process, each, waiters_text(process, each, moment))) + ".",
            place_of(process, {each.dump, each.releasers.front()})};
  }
  const std::string reason = reason_for(process, each);
  if (each.witness) {
    const Sighting deserter = *each.witness;
    return {fmt::format("{}: {}.", reason, thread_phrase(process, deserter)), place_of(process, deserter)};
  }
  // A reason says "the waiters" and "the holder", which in a cycle could be any of its members.
  if (is_cycle && each.kind == Awaited::Lock && each.releasers.size() == 1 && moment.culprits.size() > 1) {
    return {capitalised(
                fmt::format("{} for a lock that {} seems to hold: {} (inferred).", waiters_text(process, each, moment),
                            thread_phrase(process, {each.dump, each.releasers.front()}), uncapitalised(reason))),
            place_of(process, {each.dump, each.releasers.front()})};
  }
  return {reason + (each.releasers.empty() ? "." : " (inferred)."), place_of(process, each.first())};
}

}  // namespace

std::string sentence_of(const Process& process, const Sign& sign, const Wait& wait, const Rival& rival) {
  const auto name_of = [&](const Reading& reading, std::optional<std::uint32_t> at) {
    const auto name = model::short_name(process.function(reading, at));
    return std::string(name.empty() ? "unnamed code" : name);
  };
  const Reading& waiter = wait.reading();
  const bool is_held = is_one_of(rival.turns_out_to_be.value_or(wait.awaited), Awaited::Lock, Awaited::Resource);
  rules::Variables names{{"wait", name_of(waiter, is_held ? waiter.acquirer : waiter.outline.site())}};
  if (rival.typical != nullptr)
    names.emplace("suspect",
                  name_of(*rival.typical, is_held ? rival.typical->outline.site() : rival.typical->outline.entry));
  return rules::fill(sign.sentence, names).value_or(std::string(sign.sentence));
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
    const bool is_nearest = id == focus.moment->links.front() || root.is_cycle();
    const bool needs_no_reason = each.is_proven() ? !is_nearest : reason_for(process, each).empty();
    // The verdict has set aside what a dead end would mean by itself.
    const bool is_overruled = each.releasers.empty() && !culprits_wait;
    if (needs_no_reason || is_overruled || evidence.size() == most) continue;
    Evidence item = link_evidence(process, each, *focus.moment, root.cause == Cause::LockCycle);
    if (std::ranges::count(evidence, item.text, &Evidence::text) == 0) evidence.push_back(std::move(item));
  }
  add_figures(process, root, focus, evidence);
  add_signs(root, evidence);
  return evidence;
}

}  // namespace dumpdiag::describe
