#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "describe/advice/choice.hpp"
#include "describe/explain/readings.hpp"
#include "describe/quiet.hpp"
#include "describe/words/phrases.hpp"

namespace dumpdiag::describe {
namespace {

template <typename Items, typename Name>
std::string alternatives(const Items& items, Name name) {
  std::string text;
  for (const auto& item : items) text.append(text.empty() ? "" : " or ").append(name(item));
  return text;
}

std::string reason_for(const Choice& choice, const Circumstances& found) {
  const rules::Diagnosis& wanted = *choice.diagnosis;
  const auto word = [](auto value) { return model::word(value); };
  const auto id = [](const rules::Stage* stage) { return stage->id; };
  switch (choice.objection) {
    case Objection::Cause: return fmt::format("not for the cause {}", word(found.cause));
    case Objection::Symptom:
      return fmt::format("the symptom is {}, not {}", word(found.symptom), alternatives(wanted.symptoms, word));
    case Objection::Stage: return "no culprit is in the stage " + alternatives(wanted.stages, id);
    case Objection::Through: return "no thread of the chain is in the stage " + alternatives(wanted.through, id);
    case Objection::Frames: return "no culprit has the frame " + alternatives(wanted.frames, std::identity{});
    case Objection::WaitingFrames:
      return "no victim has the frame " + alternatives(wanted.waiting_frames, std::identity{});
    case Objection::WaitsFor: return "its \"waits_for\" wants " + alternatives(wanted.waits_for, word);
    case Objection::Alone: return fmt::format("\"alone\" is {} here", found.is_alone);
    case Objection::Stuck: return fmt::format("\"stuck\" is {} here", found.is_stuck);
    case Objection::Still: return fmt::format("\"still\" is {} here", found.is_still);
    case Objection::MinJava: return fmt::format("the dumps do not show Java {} or later", wanted.min_java);
    case Objection::MinSeconds:
      return fmt::format(
          "it needs {} s, and {}", wanted.min_seconds->number,
          found.seconds ? fmt::format("this spans {:.0f} s", *found.seconds) : "the dumps have no clock");
    case Objection::OthersDeadline: return "the deadline that was missed is that of " + found.deadline_of->name;
    case Objection::EarlierFits: return "it fits, but so does an earlier one of its pack";
    default:
      return choice.pack->fallback ? "its conditions hold, and it says what others leave out" : "its conditions hold";
  }
}

std::string rule_name(const rules::Pack& pack, const rules::Diagnosis& diagnosis) {
  return fmt::format("{}/{}", pack.name, diagnosis.id);
}

std::vector<ThreadRef> culprits_in(const Process& process, const Root& root) {
  std::vector<ThreadRef> culprits;
  std::set<std::uint32_t> tracks;
  for (const Moment& moment : root.moments) {
    for (const auto thread : moment.culprits) {
      const Sighting at{moment.dump, thread};
      if (tracks.insert(process.track_id(at)).second)
        culprits.push_back({process.thread(at).name, process.thread(at).id, place_of(process, at)});
    }
  }
  return culprits;
}

FindingReading reading_of(const Stretch& stretch, const Root& root) {
  Circumstances circumstances = circumstances_of(stretch, root);
  FindingReading reading{.status = root.status,
                         .cause = root.cause,
                         .symptom = root.symptom,
                         .confidence = root.confidence,
                         .stage = circumstances.words["stage"],
                         .culprits = culprits_in(stretch.process, root),
                         .signs = sign_uses(root.signs)};
  std::ranges::move(sign_uses(root.deadlock_signs), std::back_inserter(reading.signs));
  for (const Choice& choice : weigh_diagnoses(stretch.process, circumstances)) {
    reading.diagnoses.push_back({rule_name(*choice.pack, *choice.diagnosis), choice.objection == Objection::None,
                                 reason_for(choice, circumstances)});
  }
  return reading;
}

FindingReading quiet_reading(const Diagnosis& diagnosis) {
  const Finding verdict = quiet_verdict(diagnosis);
  FindingReading reading{.status = verdict.status, .cause = verdict.cause, .confidence = verdict.confidence};
  for (const auto* pack : diagnosis.process.facts().packs()) {
    for (const auto& rule : pack->diagnoses) {
      DiagnosisOutcome& outcome = reading.diagnoses.emplace_back(DiagnosisOutcome{.rule = rule_name(*pack, rule)});
      outcome.fired = outcome.rule == verdict.rule;
      outcome.reason = "no problem was found";
      if (std::ranges::count(rule.causes, Cause::NoInput) == 0) continue;
      outcome.reason = outcome.fired ? "none of the pack's stages had any work"
                                     : "a stage of the pack had work, or those that it needs are not here";
    }
  }
  return reading;
}

}  // namespace

std::vector<FindingReading> finding_readings(const Diagnosis& diagnosis) {
  if (diagnosis.verdict.findings.empty()) return {quiet_reading(diagnosis)};
  std::vector<FindingReading> readings;
  readings.reserve(diagnosis.verdict.findings.size());
  for (const Root& root : diagnosis.verdict.findings) readings.push_back(reading_of(diagnosis.stretch_of(root), root));
  return readings;
}

}  // namespace dumpdiag::describe
