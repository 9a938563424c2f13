#include "describe/advice/choice.hpp"

#include <algorithm>
#include <charconv>

namespace dumpdiag::describe {
namespace {

/// 21 for "21.0.2+13" and for "OpenJDK 64-Bit Server VM (21.0.2+13 mixed mode)"; 0 if that is not known. Up to Java 8 a
/// banner has HotSpot's own version, as in "(25.402-b06 mixed mode)".
double java_version(std::string_view runtime) {
  const std::string_view version = runtime.substr(runtime.find('(') + 1);
  int number = 0;
  std::from_chars(version.begin(), version.end(), number);
  return version.substr(0, version.find_first_of("+ ")).find("-b") == std::string_view::npos ? number : 0;
}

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
  if (diagnosis.still == !found.is_still) return Objection::Still;
  if (diagnosis.min_java > 0 && java_version(process.series().runtime) < diagnosis.min_java) return Objection::MinJava;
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
