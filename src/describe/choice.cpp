#include "describe/choice.hpp"

#include <algorithm>

namespace dumpdiag::describe {
namespace {

Objection unmet_condition(const Process& process, const rules::Diagnosis& diagnosis, const Circumstances& found) {
  const auto any_stage = [](const auto& wanted, const auto& stages) {
    return wanted.empty() ||
           std::ranges::any_of(wanted, [&](const rules::Stage* stage) { return stages.contains(stage); });
  };
  const auto any_frame = [&](const rules::FramePatterns& wanted, const auto& stacks) {
    return wanted.empty() ||
           std::ranges::any_of(stacks, [&](model::StackId stack) { return process.facts().has_frame(stack, wanted); });
  };
  const auto one_of = [](const auto& wanted, auto value) {
    return wanted.empty() || std::ranges::count(wanted, value) > 0;
  };
  // A diagnosis that names no cause is about problems, and a lack of input is none.
  if (diagnosis.causes.empty() && found.cause == Cause::NoInput) return Objection::Cause;
  if (!one_of(diagnosis.causes, found.cause)) return Objection::Cause;
  if (!one_of(diagnosis.symptoms, found.symptom)) return Objection::Symptom;
  if (!any_stage(diagnosis.stages, found.stages)) return Objection::Stage;
  if (!any_stage(diagnosis.through, found.through)) return Objection::Through;
  if (!any_frame(diagnosis.frames, found.stacks)) return Objection::Frames;
  if (!any_frame(diagnosis.waiting_frames, found.waiting_stacks)) return Objection::WaitingFrames;
  const auto is_awaited = [&](Awaited kind) { return found.waits_for.contains(kind); };
  if (!diagnosis.waits_for.empty() && std::ranges::none_of(diagnosis.waits_for, is_awaited)) return Objection::WaitsFor;
  if (diagnosis.alone == !found.is_alone) return Objection::Alone;
  if (diagnosis.stuck == !found.is_stuck) return Objection::Stuck;
  if (diagnosis.min_seconds != nullptr && found.seconds < diagnosis.min_seconds->number) return Objection::MinSeconds;
  return Objection::None;
}

}  // namespace

std::vector<Choice> weigh_diagnoses(const Process& process, const Circumstances& circumstances) {
  std::vector<Choice> choices;
  for (const auto* pack : process.facts().packs()) {
    const bool has_other_deadline =
        circumstances.deadline_of != nullptr && circumstances.deadline_of != pack && !pack->deadlines.empty();
    bool has_chosen = false;
    for (const auto& diagnosis : pack->diagnoses) {
      Objection objection = unmet_condition(process, diagnosis, circumstances);
      if (objection == Objection::None && has_other_deadline) objection = Objection::OthersDeadline;
      if (objection == Objection::None && has_chosen) objection = Objection::EarlierFits;
      choices.push_back({pack, &diagnosis, objection});
      has_chosen = has_chosen || objection == Objection::None;
    }
  }
  return choices;
}

}  // namespace dumpdiag::describe
