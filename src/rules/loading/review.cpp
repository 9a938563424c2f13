#include <fmt/format.h>

#include <algorithm>

#include "dumpdiag/rules/rule_book.hpp"
#include "rules/loading/pack_node.hpp"
#include "rules/loading/pattern_flaws.hpp"

namespace dumpdiag::rules {
namespace {

/// Looking further back than this would make the time grow with the square of a pack's size.
constexpr std::size_t kDiagnosesCompared = 200;

/// Whether every finding that `later` fits is one that `earlier` fits.
bool covers(const Diagnosis& earlier, const Diagnosis& later) {
  const auto is_as_wide = [&](auto condition) {
    const auto& wide = earlier.*condition;
    const auto& narrow = later.*condition;
    const auto is_in_wide = [&](const auto& value) { return std::ranges::count(wide, value) > 0; };
    return wide.empty() || (!narrow.empty() && std::ranges::all_of(narrow, is_in_wide));
  };
  const bool leaves_no_input = earlier.causes.empty() && std::ranges::count(later.causes, model::Cause::NoInput) > 0;
  return !leaves_no_input && is_as_wide(&Diagnosis::causes) && is_as_wide(&Diagnosis::symptoms) &&
         is_as_wide(&Diagnosis::stages) && is_as_wide(&Diagnosis::through) && is_as_wide(&Diagnosis::frames) &&
         is_as_wide(&Diagnosis::waiting_frames) && is_as_wide(&Diagnosis::waits_for) &&
         (!earlier.alone || earlier.alone == later.alone) && (!earlier.stuck || earlier.stuck == later.stuck) &&
         (!earlier.still || earlier.still == later.still) && earlier.min_java <= later.min_java &&
         (earlier.min_seconds == nullptr || earlier.min_seconds == later.min_seconds);
}

}  // namespace

std::vector<std::string> review(const Pack& pack) {
  constexpr std::size_t kMostRemarks = 20;
  const PackDocument document = parse_document(pack.text, pack.file);
  const PackNode root(document);
  std::vector<std::string> remarks;
  const auto remark = [&](const PackNode& node, std::string_view reason) {
    if (!reason.empty() && remarks.size() < kMostRemarks) remarks.push_back(node.located(std::string(reason)));
  };
  const auto review_patterns = [&](const PackNode& list, TriedOn tried_on = {}) {
    for (const auto& node : list.items()) remark(node, flaw_of(node.text(), tried_on));
  };

  review_patterns(root["applies"]);
  for (const char* section : {"stages", "harmless", "deadlines"}) {
    for (const auto& node : root[section].items()) review_patterns(node["frames"]);
  }
  for (const auto& node : root["frames"].items()) {
    review_patterns(node["match"], {.files = node["code"].present(), .classes = node["talks_to"].text() == "process"});
    for (const char* key : {"caller", "under"}) review_patterns(node[key]);
  }
  const auto queues = root["queues"].items();
  std::vector<bool> is_filled(queues.size());
  for (const FrameRule& rule : pack.frames) {
    if (rule.meaning.queue != nullptr) is_filled[rule.meaning.queue - pack.queues.data()] = true;
  }
  for (std::size_t i = 0; i < queues.size(); ++i) {
    if (!is_filled[i]) remark(queues[i], R"(no frame rule has it as its "queue", so nothing can be blocked on it)");
  }
  const auto diagnoses = root["diagnoses"].items();
  for (std::size_t i = 0; i < diagnoses.size(); ++i) {
    for (const char* key : {"frames", "waiting_frames"}) review_patterns(diagnoses[i]["when"][key]);
    const auto before = std::span(pack.diagnoses).first(i).last(std::min(i, kDiagnosesCompared));
    const auto wider = std::ranges::find_if(before, [&](const auto& each) { return covers(each, pack.diagnoses[i]); });
    if (wider != before.end())
      remark(diagnoses[i], fmt::format(R"(can never be used, since "{}" comes first and always fits too)", wider->id));
  }
  if (root["examples"].items().empty()) remark(root, R"(it has no "examples", so "rules test" has nothing to run)");
  return remarks;
}

}  // namespace dumpdiag::rules
