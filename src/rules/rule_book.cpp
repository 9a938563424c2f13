#include "dumpdiag/rules/rule_book.hpp"

namespace dumpdiag::rules {

RuleBook::RuleBook(std::vector<Pack> packs) : packs_(std::move(packs)) {
  for (std::uint32_t number = 0; number < packs_.size(); ++number) {
    const Pack& pack = packs_[number];
    const auto add = [&](const FramePatterns& list) { index_.add(list, nullptr, number); };
    add(pack.applies);
    for (const auto& rule : pack.frames) {
      index_.add(rule.match, &rule, number);
      add(rule.caller);
      add(rule.under);
    }
    for (const auto& rule : pack.words) words_.add(rule, number);
    for (const auto& stage : pack.stages) add(stage.frames);
    for (const auto& harmless : pack.harmless) add(harmless.frames);
    for (const auto& deadline : pack.deadlines) add(deadline.frames);
    for (const auto& diagnosis : pack.diagnoses) {
      add(diagnosis.frames);
      add(diagnosis.waiting_frames);
    }
  }
}

}  // namespace dumpdiag::rules
