#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "describe/choice.hpp"
#include "describe/focus.hpp"
#include "describe/phrases.hpp"
#include "describe/signature.hpp"
#include "dumpdiag/model/function_name.hpp"

namespace dumpdiag::describe {
namespace {

StackFrame frame_of(const model::Symbols& symbols, model::FrameId id) {
  const model::Frame& frame = symbols.frame(id);
  return {std::string(symbols.text(frame.function)), std::string(symbols.text(frame.file)), frame.line};
}

std::vector<Culprits> culprits_of(const Process& process, const Focus& focus) {
  std::vector<Culprits> all;
  std::unordered_map<model::FrameId, SharedFrame> frames;
  for (const auto& group : focus.groups) {
    Culprits& culprits = all.emplace_back();
    culprits.threads.reserve(group.size());
    for (const Sighting at : group)
      culprits.threads.push_back({process.thread(at).name, process.thread(at).id, place_of(process, at)});
    const auto stack = process.symbols().stack(process.thread(group.front()).stack);
    culprits.stack.reserve(stack.size());
    for (const auto id : stack) {
      SharedFrame& frame = frames[id];
      if (!frame) frame = std::make_shared<const StackFrame>(frame_of(process.symbols(), id));
      culprits.stack.push_back(frame);
    }
  }
  return all;
}

std::optional<StackFrame> caller_of(const Process& process, const Reading& reading, std::uint32_t site) {
  const auto own_class = model::outer_class_of(process.function(reading, site));
  for (const auto position : reading.outline.job()) {
    if (position > site && model::outer_class_of(process.function(reading, position)) != own_class)
      return frame_of(process.symbols(), process.symbols().stack(reading.stack)[position]);
  }
  return std::nullopt;
}

rules::Variables captures_of(const Process& process, Sighting at) {
  const rules::Stage* definition = process.stage(at).definition;
  return definition == nullptr ? rules::Variables() : definition->threads.captures(process.thread(at).name);
}

/// More threads or stages than this are counted, not named.
constexpr std::size_t kMostNamed = 3;

/// Puts one confirmed root into sentences.
class Narrator {
 public:
  Narrator(const Stretch& stretch, const Root& root, const Focus& focus)
      : process_(stretch.process),
        root_(root),
        focus_(focus),
        moment_(*focus.moment),
        graph_(stretch.waits.graphs[moment_.dump]) {}

  Circumstances circumstances() const {
    Circumstances found{.cause = root_.cause,
                        .symptom = root_.symptom,
                        .seconds = process_.seconds(root_.moments.front().dump, root_.moments.back().dump),
                        .deadline_of = root_.absence ? root_.absence->pack : nullptr};
    auto& variables = found.variables;
    const Reading& reading = process_.reading(focus_.example);
    variables = {{"who", who()},
                 {"is", is_plural() ? "are" : "is"},
                 {"doing", doing()},
                 {"seen", seen_phrase(process_, root_)},
                 {"stage", process_.stage(focus_.example).name}};
    const auto offer = [&](const char* name, std::string value) {
      if (!value.empty()) variables.emplace(name, std::move(value));
    };
    offer("call", call_name(process_, reading));
    offer("where", std::string(model::short_name(process_.function(reading, reading.outline.site()))));
    offer("thread", focus_.thread_count == 1 ? process_.thread(focus_.example).name : "");
    offer("victims", moment_.victims.empty() ? "" : counted(moment_.victims.size(), "thread"));
    offer("seconds", found.seconds ? fmt::format("{:.0f}", *found.seconds) : "");

    // A name's captures come from the thread nearest the root that has them, a consumer that has left first of all.
    const auto note = [&](std::uint32_t thread) {
      const Sighting at{moment_.dump, thread};
      const rules::Stage* definition = process_.stage(at).definition;
      if (definition != nullptr && found.through.insert(definition).second) variables.merge(captures_of(process_, at));
    };
    if (const auto* wait = own_wait(); wait != nullptr && wait->witness)
      found.variables.merge(captures_of(process_, *wait->witness));
    note(focus_.example.thread);
    for (const auto thread : moment_.culprits) {
      note(thread);
      found.stages.insert(process_.stage({moment_.dump, thread}).definition);
      found.stacks.insert(process_.thread({moment_.dump, thread}).stack);
      if (const auto id = graph_.link_of[thread]; id != WaitGraph::kNone) found.waits_for.insert(graph_.links[id].kind);
    }
    found.is_alone = focus_.thread_count == 1;
    found.is_stuck = focus_.course == Course::Still || focus_.course == Course::Unchanged;
    for (const auto thread : moment_.victims) {
      note(thread);
      found.waiting_stacks.insert(process_.thread({moment_.dump, thread}).stack);
    }
    return found;
  }

  std::string summary() const {
    const std::string seen = seen_phrase(process_, root_);
    const std::string_view verb = is_plural() ? "are" : "is";
    switch (root_.cause) {
      case Cause::LockCycle:
        return fmt::format("{} {} {}{}.", who(),
                           root_.status != Status::Deadlocked ? "may be in a cycle of waits"
                           : is_plural()                      ? "wait for each other"
                                                              : "waits for itself",
                           seen, behind());
      case Cause::SelfStarvation: return starvation(seen);
      case Cause::Leak:
        return fmt::format("{} {} {} {}, but no thread is using what {} for, so it has probably leaked{}.", who(), verb,
                           doing(), seen, is_plural() ? "they wait" : "it waits", behind());
      case Cause::MissingConsumer:
        if (!is_one_stage())
          return fmt::format("{} are blocked on full queues {}, and no thread drains the last of those{}.", who(), seen,
                             behind());
        return fmt::format("{} {} {} {}, and no thread drains that queue{}.", who(), verb, doing(), seen, behind());
      case Cause::IdleHolder:
        if (own_wait() == nullptr)
          return fmt::format("{} {} waiting for a client with a lock held {}{}.", who(), verb, seen, behind());
        return fmt::format("{} {} {} {}{}. No session at work has that lock, so an idle transaction holds it.", who(),
                           verb, doing(), seen, behind());
      case Cause::MissingSignal:
        return fmt::format("{} {} {} {}, but no thread is working towards that{}.", who(), verb, doing(), seen,
                           behind());
      case Cause::Gc:
        return fmt::format("The garbage collector takes most of the process's CPU time {}, so the program barely runs.",
                           seen);
      case Cause::Pinning:
        return fmt::format("{} {} {} {}, which leaves no carrier for any other virtual thread.", who(), verb, doing(),
                           seen);
      default: return fmt::format("{} {} {} {}{}.", who(), verb, doing(), seen, behind());
    }
  }

  std::string concern() const {
    const Reading& reading = process_.reading(focus_.example);
    const std::string site(model::short_name(process_.function(reading, reading.outline.site())));
    const std::string what = doing();
    return fmt::format("{} {} {}{} {}, with no sign of progress. Nothing is known to wait for that.", who(),
                       is_plural() ? "are" : "is", what, what.ends_with(site) ? "" : " in " + site,
                       seen_phrase(process_, root_));
  }

  std::string headline() const {
    if (root_.cause == Cause::LockCycle && focus_.thread_count > 1) {
      const std::string_view what = awaited() == Awaited::Space       ? "each other's full queues"
                                    : awaited() == Awaited::ClassInit ? "each other's class initialisers"
                                                                      : "each other";
      return fmt::format("{} wait for {}", counted(focus_.thread_count, "thread"), what);
    }
    std::string_view phrase = cause_phrase(root_.cause);
    if (root_.cause == Cause::Leak && awaited() == Awaited::Lock) phrase = "waiting on a lock that was never released";
    if (root_.cause == Cause::SelfStarvation && awaited() == Awaited::Resource)
      phrase = "waiting on a pool that it has emptied";
    if (root_.cause == Cause::SelfStarvation && awaited() == Awaited::Reply)
      phrase = "waiting for a reply that it has to read";
    return fmt::format("{}: {}", process_.stage(focus_.example).name, phrase);
  }

 private:
  Awaited awaited() const { return own_wait() == nullptr ? Awaited::None : own_wait()->kind; }

  const Link* own_wait() const {
    const auto id = graph_.link_of[focus_.example.thread];
    return id == WaitGraph::kNone ? nullptr : &graph_.links[id];
  }

  bool is_plural() const { return moment_.culprits.size() > 1; }

  std::string who() const {
    if (focus_.thread_count == 1) return thread_phrase(process_, focus_.example);
    const auto& culprits = moment_.culprits;
    if (root_.cause == Cause::LockCycle && culprits.size() > 1 && culprits.size() <= kMostNamed) {
      std::vector<std::string> names;
      names.reserve(culprits.size());
      for (const auto thread : culprits) names.push_back(thread_name(process_, {moment_.dump, thread}));
      return "threads " + listed(names);
    }
    const Stage& stage = process_.stage(focus_.example);
    if (!is_one_stage()) return by_stage();
    const std::string name = stage_phrase(stage);
    const std::size_t size = process_.load(process_.track(focus_.example).stage, moment_.dump).size();
    if (culprits.size() == 1) return fmt::format("one {} thread at a time", name);
    if (culprits.size() < size) return fmt::format("{} of the {} {} threads", culprits.size(), size, name);
    return culprits.size() == 2 ? fmt::format("both {} threads", name)
                                : fmt::format("all {} {} threads", culprits.size(), name);
  }

  /// "4 reader and 8 writer threads"
  std::string by_stage() const {
    std::map<std::uint32_t, std::size_t> counts;
    for (const auto thread : moment_.culprits) ++counts[process_.track({moment_.dump, thread}).stage];
    if (counts.size() > kMostNamed) return counted(moment_.culprits.size(), "thread");
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [stage, count] : counts)
      parts.push_back(fmt::format("{} {}", count, stage_phrase(process_.stages()[stage])));
    return listed(parts) + " threads";
  }

  std::string starvation(const std::string& seen) const {
    std::string reason = "The awaited work has no other thread to run on";
    if (awaited() == Awaited::Reply) reason = "The reply has to be read by the very thread that waits for it";
    if (awaited() == Awaited::Resource) {
      reason = fmt::format("{} holds one already, and the pool has no more",
                           is_plural() ? fmt::format("Each of the {}", moment_.culprits.size()) : "It");
    }
    return fmt::format("{} {} {} {}{}. {}.", who(), is_plural() ? "are" : "is", doing(), seen, behind(), reason);
  }

  bool is_one_stage() const {
    return std::ranges::all_of(moment_.culprits, [&](std::uint32_t thread) {
      return &process_.stage({moment_.dump, thread}) == &process_.stage(focus_.example);
    });
  }

  std::string doing() const {
    if (const auto* wait = own_wait()) return wait_phrase(process_, focus_.example, wait->kind);
    const Reading& reading = process_.reading(focus_.example);
    const auto site = model::short_name(process_.function(reading, reading.outline.site()));
    const bool says_where = root_.cause == Cause::Cpu || root_.cause == Cause::Sleep || root_.cause == Cause::Unknown;
    return work_phrase(root_.cause, reading) + (says_where && !site.empty() ? fmt::format(" in {}", site) : "");
  }

  std::string behind() const {
    const auto& victims = moment_.victims;
    const bool is_full =
        root_.signs.has(diagnose::sign::kFullPool) || root_.signs.has(diagnose::sign::kFullRequestPool);
    if (victims.empty())
      return root_.symptom == Symptom::Saturated && is_full ? ", which leaves none for new work" : "";
    const auto nearest = pack_label(process_, {moment_.dump, victims.front()});
    const bool says_and = !is_one_of(root_.cause, Cause::Leak, Cause::MissingConsumer, Cause::MissingSignal);
    return fmt::format("{} {} {} backed up behind {}{}", says_and ? ", and" : ";",
                       counted(victims.size(), says_and ? "thread" : "more thread"), victims.size() == 1 ? "is" : "are",
                       is_plural() ? "them" : "it", nearest ? ", starting with " + *nearest : "");
  }

  const Process& process_;
  const Root& root_;
  const Focus& focus_;
  const Moment& moment_;
  const WaitGraph& graph_;
};

/// A lock's owner had to be inferred, and a better kind of dump would name it.
void ask_for_owners(const Stretch& stretch, const Moment& moment, Finding& finding) {
  const model::Dump& dump = stretch.process.dump(moment.dump);
  if (finding.confidence == Confidence::High || finding.cause == Cause::Unknown || dump.lists_synchronizers ||
      dump.is_native)
    return;
  const auto lacks_owner = [&](std::uint32_t id) {
    const Link& each = stretch.waits.graphs[moment.dump].links[id];
    return each.kind == Awaited::Lock && !each.is_proven();
  };
  if (std::ranges::any_of(moment.links, lacks_owner))
    finding.advice.emplace_back("To prove who holds the lock, take dumps with jcmd PID Thread.print -l.");
}

}  // namespace

Circumstances circumstances_of(const Stretch& stretch, const Root& root) {
  return Narrator(stretch, root, focus_on(stretch, root)).circumstances();
}

std::string stuck_text(const Stretch& stretch, const Root& root, const Focus& focus) {
  return Narrator(stretch, root, focus).concern();
}

Finding finding_of(const Diagnosis& diagnosis, const Root& root) {
  const Stretch& stretch = diagnosis.stretch_of(root);
  const Process& process = stretch.process;
  const Focus focus = focus_on(stretch, root);
  const Narrator narrator(stretch, root, focus);
  const Reading& reading = process.reading(focus.example);
  Finding finding{.process = process.series().label,
                  .status = root.status,
                  .cause = root.cause,
                  .symptom = root.symptom,
                  .confidence = root.confidence,
                  .headline = narrator.headline(),
                  .summary = capitalised(narrator.summary()),
                  .stage = process.stage(focus.example).name,
                  .culprits = culprits_of(process, focus),
                  .chain = chain_of(stretch, root, focus),
                  .evidence = evidence_for(stretch, root, focus)};
  finding.signature = signature_of(root.cause, finding.culprits);
  if (const auto site = reading.outline.site()) {
    finding.where = {frame_of(process.symbols(), process.symbols().stack(reading.stack)[*site]),
                     place_of(process, focus.example), caller_of(process, reading, *site)};
  }
  apply_diagnoses(process, narrator.circumstances(), finding);
  // A restart costs the user an outage and the evidence, which a guess does not justify.
  if (finding.confidence != Confidence::High && finding.restart.starts_with("Restart now"))
    finding.restart = "Check the stacks first. If they bear this out, restart" +
                      finding.restart.substr(std::string_view("Restart now").size());
  say_circumstances(process, root, focus, finding);
  ask_for_owners(stretch, *focus.moment, finding);
  ask_for_more(process, finding);
  if (!diagnosis.verdict.findings.empty()) say_time_and_server(diagnosis, root, finding);
  finding.lead = finding.summary;
  const std::string& name = process.thread(focus.example).name;
  if (focus.thread_count == 1 && finding.summary.find(name) == std::string::npos) {
    finding.summary += fmt::format(" Its thread is {}.", quoted_name(name));
  }
  return finding;
}

}  // namespace dumpdiag::describe
