#pragma once

#include <string_view>
#include <vector>

#include "describe/advice/diagnoses.hpp"
#include "describe/diagnosis.hpp"

namespace dumpdiag::describe {

/// Why a diagnosis is not used. Most are a key of its "when".
enum class Objection : std::uint8_t {
  None,
  Cause,
  Symptom,
  Stage,
  Through,
  Frames,
  WaitingFrames,
  WaitsFor,
  Alone,
  Stuck,
  Still,
  MinJava,
  MinSeconds,
  OthersDeadline,
  EarlierFits,
};

struct Choice {
  const rules::Pack* pack = nullptr;
  const rules::Diagnosis* diagnosis = nullptr;
  Objection objection = Objection::None;
};

/// Every diagnosis of the packs that apply, with what speaks against it.
std::vector<Choice> weigh_diagnoses(const Process& process, const Circumstances& circumstances);

Circumstances circumstances_of(const Stretch& stretch, const Root& root);

}  // namespace dumpdiag::describe
