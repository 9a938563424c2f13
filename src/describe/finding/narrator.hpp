#pragma once

#include "describe/finding/focus.hpp"
#include "describe/words/grammar.hpp"

namespace dumpdiag::describe {

/// Says what one root is, in the engine's own words.
class Narrator {
 public:
  Narrator(const Stretch& stretch, const Root& root, const Focus& focus);

  Sentence headline() const;
  Sentence summary() const;
  /// For a root that is only a concern.
  Sentence concern() const;
  /// The parts of those, for a pack's templates.
  Words words() const;

 private:
  Awaited awaited() const { return wait_ == nullptr ? Awaited::None : wait_->kind; }
  bool is_plural() const { return moment_.culprits.size() > 1; }
  std::string_view is() const { return is_plural() ? "are" : "is"; }
  bool is_one_stage() const;
  /// "16", or "12 to 16" and true if the dumps differ.
  std::pair<std::string, bool> count_of(std::vector<std::uint32_t> Moment::* threads) const;

  Sentence who() const;
  Sentence who_by_stage() const;
  Sentence doing() const;
  Sentence behind() const;
  std::string starvation() const;

  const Process& process_;
  const Root& root_;
  const Focus& focus_;
  const Moment& moment_;
  const Link* wait_;  ///< the example's own, if it has one
  Sentence site_;
};

}  // namespace dumpdiag::describe
