#include "describe/advice/diagnoses.hpp"
#include "describe/finding/focus.hpp"
#include "describe/finding/signature.hpp"
#include "describe/words/phrases.hpp"

namespace dumpdiag::describe {

Finding reported_deadlock(const Process& process) {
  const model::Dump& dump = process.dump(process.dump_count() - 1);
  const Place place{dump.source, dump.line};
  Finding finding{
      .process = process.series().label,
      .status = Status::Deadlocked,
      .cause = Cause::LockCycle,
      .symptom = model::Symptom::Backlog,
      .confidence = Confidence::High,
      .headline = "The JVM reports a deadlock",
      .summary = say("The JVM reports that thread {} is in a lock cycle of {}.",
                     quoted_name(Piece::Kind::Thread, dump.unlisted_deadlock.front()),
                     counted(dump.unlisted_deadlock.size(), "thread")),
      .culprits = {Culprits{}},
      .evidence = {
          {filled("This kind of dump does not say which stacks are theirs; take one with `jstack -l` to see.", {}),
           place}}};
  for (const auto& name : dump.unlisted_deadlock)
    finding.culprits.front().threads.push_back({.name = name, .place = place});
  finding.span = span_in(process.series(), {process.dump_count() - 1, process.dump_count() - 1});
  finding.signature = signature_of(Cause::LockCycle, finding.culprits);
  apply_diagnoses(process, {.cause = Cause::LockCycle, .symptom = model::Symptom::Backlog}, finding);
  finding.lead = finding.summary;
  return finding;
}

}  // namespace dumpdiag::describe
