#pragma once

#include <set>
#include <vector>

#include "describe/diagnosis.hpp"
#include "describe/words/grammar.hpp"

namespace dumpdiag::describe {

/// What the packs' diagnoses are chosen by and filled in with.
struct Circumstances {
  Cause cause = Cause::Unknown;
  model::Symptom symptom = model::Symptom::Process;
  std::set<const rules::Stage*> stages{};
  std::set<const rules::Stage*> through{};
  std::set<model::StackId> stacks{};
  std::set<model::StackId> waiting_stacks{};
  std::optional<double> seconds{};
  const rules::Pack* deadline_of = nullptr;
  Words words{};
  std::set<Awaited> waits_for{};
  bool is_alone = false;
  bool is_stuck = false;
  bool is_still = false;
};

/// Gives the finding the rule and the sentences of the diagnoses that fit best: one from each pack.
/// Returns whether there was any.
bool apply_diagnoses(const Process& process, const Circumstances& circumstances, Finding& finding);

}  // namespace dumpdiag::describe
