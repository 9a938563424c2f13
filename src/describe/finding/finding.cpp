#include <algorithm>
#include <unordered_map>

#include "describe/advice/choice.hpp"
#include "describe/advice/collecting.hpp"
#include "describe/finding/narrator.hpp"
#include "describe/finding/signature.hpp"
#include "describe/words/phrases.hpp"
#include "describe/words/where.hpp"

namespace dumpdiag::describe {
namespace {

std::vector<LockUse> locks_of(const Process& process, Sighting at) {
  const model::Thread& thread = process.thread(at);
  std::vector<LockUse> locks;
  const auto add = [&](model::Lock lock, bool is_held, std::optional<std::uint32_t> frame) {
    if (lock.id != 0 || lock.type != 0)
      locks.push_back({std::string(process.symbols().text(lock.id)), std::string(process.symbols().text(lock.type)),
                       is_held, frame});
  };
  if (thread.blocker) add(thread.blocker->lock, false, 0);
  for (const model::HeldLock& held : thread.holds) add(held.lock, true, held.frame);
  return locks;
}

std::vector<Culprits> culprits_of(const Process& process, const Focus& focus) {
  std::vector<Culprits> all;
  std::unordered_map<model::FrameId, SharedFrame> frames;
  for (const auto& group : focus.groups) {
    Culprits& culprits = all.emplace_back(Culprits{.locks = locks_of(process, group.front())});
    culprits.threads.reserve(group.size());
    for (const Sighting at : group) culprits.threads.push_back(reference_to(process, at));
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

Circumstances circumstances_in(const Stretch& stretch, const Root& root, const Focus& focus) {
  const Process& process = stretch.process;
  const Moment& moment = *focus.moment;
  Circumstances found{.cause = root.cause,
                      .symptom = root.symptom,
                      .seconds = process.seconds(root.moments.front().dump, root.moments.back().dump),
                      .deadline_of = root.absence ? root.absence->pack : nullptr,
                      .words = Narrator(stretch, root, focus).words(),
                      .is_alone = focus.thread_count == 1,
                      .is_stuck = is_one_of(focus.course, Course::Still, Course::Unchanged),
                      .is_still = focus.course == Course::Still};
  // A name's captures come from the thread nearest the root that has them, a consumer that has left first of all.
  const auto note = [&](Sighting at) {
    const rules::Stage* definition = process.stage(at).definition;
    if (definition != nullptr && found.through.insert(definition).second) found.words.merge(captures_of(process, at));
  };
  if (const Link* wait = stretch.waits.link_of(focus.example); wait != nullptr && wait->witness)
    found.words.merge(captures_of(process, *wait->witness));
  note(focus.example);
  for (const auto thread : moment.culprits) {
    const Sighting at{moment.dump, thread};
    note(at);
    found.stages.insert(process.stage(at).definition);
    found.stacks.insert(process.thread(at).stack);
    if (const Link* wait = stretch.waits.link_of(at)) found.waits_for.insert(wait->kind);
  }
  for (const auto thread : moment.victims) {
    note({moment.dump, thread});
    found.waiting_stacks.insert(process.thread({moment.dump, thread}).stack);
  }
  return found;
}

}  // namespace

Circumstances circumstances_of(const Stretch& stretch, const Root& root) {
  return circumstances_in(stretch, root, focus_on(stretch, root));
}

Finding finding_of(const Diagnosis& diagnosis, const Root& root) {
  const Stretch& stretch = diagnosis.stretch_of(root);
  const Process& process = stretch.process;
  const Focus focus = focus_on(stretch, root);
  const Narrator narrator(stretch, root, focus);
  Finding finding{.process = process.series().label,
                  .status = root.status,
                  .cause = root.cause,
                  .symptom = root.symptom,
                  .confidence = root.confidence,
                  .headline = narrator.headline(),
                  .summary = capitalised(narrator.summary()),
                  .stage = process.stage(focus.example).name,
                  .where = where_of(process, root, focus.example),
                  .culprits = culprits_of(process, focus),
                  .chain = chain_of(stretch, root, focus),
                  .cycle = cycle_of(stretch, root, focus),
                  .evidence = evidence_for(stretch, root, focus)};
  finding.signature = signature_of(root.cause, finding.culprits);
  apply_diagnoses(process, circumstances_in(stretch, root, focus), finding);
  say_circumstances(process, root, focus, finding);
  ask_for_owners(stretch, *focus.moment, finding);
  ask_for_more(process, finding);
  if (!diagnosis.verdict.findings.empty()) say_time_and_server(diagnosis, root, finding);
  finding.lead = finding.summary;
  const std::string& name = process.thread(focus.example).name;
  if (focus.thread_count == 1 && !finding.summary.has(Piece::Kind::Thread, name))
    finding.summary += say(" Its thread is {}.", quoted_name(Piece::Kind::Thread, name));
  return finding;
}

}  // namespace dumpdiag::describe
