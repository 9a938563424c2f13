#pragma once

#include "dumpdiag/diagnose/scope.hpp"
#include "dumpdiag/diagnose/verdict.hpp"

// Step 7. The processes of one ticket, each judged with the others in view.

namespace dumpdiag::diagnose {

/// One process over its whole series.
struct Diagnosis : Stretch {
  using Stretch::Stretch;

  std::optional<Baseline> baseline{};
  std::vector<Change> changes{};  ///< largest first
  Verdict verdict{};

  bool stands_out() const { return !changes.empty() && changes.front().is_more_work(); }
  /// The dumps that a root was judged on, which are those that its moments count.
  const Stretch& stretch_of(const Root& root) const { return root.stretch ? *root.stretch : *this; }
};

/// It depends on the arguments of `diagnose_ticket` alone, and points at the recording and the book.
struct Ticket {
  std::vector<std::unique_ptr<Diagnosis>> processes{};
  std::size_t foremost = 0;  ///< the process whose verdict is the ticket's
  std::vector<model::Warning> warnings{};
};

/// `recording` must have a dump. Throws `std::invalid_argument` for a range of dumps that no process has.
Ticket diagnose_ticket(const model::Recording& recording, const rules::RuleBook& book, const Scope& scope = {});

}  // namespace dumpdiag::diagnose
