#pragma once

#include <set>
#include <string_view>
#include <unordered_map>

#include "dumpdiag/model/dump.hpp"
#include "dumpdiag/rules/rule_book.hpp"

namespace dumpdiag::diagnose {

/// The age of the oldest thread: a clock for the process that is finer than a dump's time stamp and ignores time zones.
std::optional<double> uptime(const model::Dump& dump);

/// Whether `part` is `whole`, or the start of it.
bool repeats(const model::Dump& part, const model::Dump& whole);

/// How well two dumps agree.
struct Agreement {
  /// What only one process is likely to have: nothing, its ids from the system, or its addresses.
  enum class Proof : std::uint8_t { None, Ids, Addresses };

  double share = 0;  ///< 0 if they cannot be of one process, up to 1 if all their threads match
  Proof proof = Proof::None;
};

/// What tells one dump's process from another's.
class ProcessIdentity {
 public:
  ProcessIdentity(const model::Dump& dump, const model::Symbols& symbols, const rules::RuleBook& book);

  const model::Dump& dump() const { return *dump_; }
  Agreement agreement(const ProcessIdentity& other) const;
  /// Hashes, of which another dump of the process is all but sure to have one.
  std::vector<std::size_t> marks() const;

 private:
  struct Comparison;
  /// The names of threads without their numbers: of all, and of those that run more than the runtime's code.
  struct Kinds {
    std::set<std::string> all{};
    std::set<std::string> own{};
  };

  Comparison compare_threads(const ProcessIdentity& other) const;
  bool contradicts(const ProcessIdentity& other) const;
  bool runs_other_code(const ProcessIdentity& other) const;
  const Kinds& kinds() const;

  const model::Dump* dump_;
  const model::Symbols* symbols_;
  const rules::RuleBook* book_;
  mutable std::optional<Kinds> kinds_;  ///< only dumps without a proof need them
  std::optional<double> uptime_;
  std::unordered_map<std::string_view, const model::Thread*> threads_;  ///< by name; null if the name is not unique
};

}  // namespace dumpdiag::diagnose
