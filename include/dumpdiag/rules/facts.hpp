#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "dumpdiag/model/dump.hpp"
#include "dumpdiag/rules/rule_book.hpp"

namespace dumpdiag::rules {

/// What a rule book says about one process: the packs that apply to it, and the meaning of its frames.
class Facts {
 public:
  Facts(const RuleBook& book, const model::Symbols& symbols, std::span<const model::Dump* const> dumps);

  /// The packs that apply, those that take precedence first.
  const std::vector<const Pack*>& packs() const { return packs_; }

  /// The meaning of each frame of a stack in the dumps, innermost first.
  std::vector<Meaning> meanings(model::StackId stack) const;
  /// The rules that give each frame its meaning, weakest first.
  std::vector<std::vector<const FrameIndex::Entry*>> rules_for(model::StackId stack) const;
  /// The meaning of a function or held lock's class by its name alone, without the rules that depend on a stack.
  const Meaning& meaning(model::TextId name) const { return known_.at(name).meaning; }
  /// The meaning of a wait reason in the dumps. A pack writes it in square brackets.
  Meaning reason_meaning(model::TextId reason) const { return reason == 0 ? Meaning{} : reasons_.at(reason).meaning; }

  /// `patterns` must be part of a pack in the book.
  bool matches(model::TextId function, const FramePatterns& patterns) const;
  bool has_frame(model::StackId stack, const FramePatterns& patterns) const;

 private:
  struct Known {
    std::vector<const FrameIndex::Entry*> entries;  ///< weakest first
    std::vector<const FrameRule*> to_reconsider;    ///< on each stack: from the weakest with a condition onwards
    Meaning meaning;
  };

  void note_pack(const RuleBook& book, const FrameIndex::Entry& match);
  void add_reason(const RuleBook& book, model::TextId reason);
  bool holds(const FrameRule& rule, std::span<const model::FrameId> outer, bool only_runtime_inside) const;

  const model::Symbols* symbols_;
  bool is_native_;
  std::vector<bool> applies_;  ///< by pack
  std::vector<const Pack*> packs_;
  std::unordered_map<model::TextId, Known> known_;
  std::unordered_map<model::TextId, Known> reasons_;
  std::unordered_map<model::StackId, std::vector<const FramePatterns*>> lists_by_stack_;  ///< sorted
};

}  // namespace dumpdiag::rules
