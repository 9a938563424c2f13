#pragma once

#include <string_view>
#include <unordered_map>

#include "dumpdiag/model/dump.hpp"

namespace dumpdiag::diagnose {

/// The age of the oldest thread: a clock for the process that is finer than a dump's time stamp and ignores time zones.
std::optional<double> uptime(const model::Dump& dump);

/// What tells one dump's process from another's.
class ProcessIdentity {
 public:
  explicit ProcessIdentity(const model::Dump& dump);

  /// How well the two agree: 0 if they cannot be of one process, up to 1 if all their threads match.
  double agreement(const ProcessIdentity& other) const;

 private:
  bool contradicts(const ProcessIdentity& other) const;

  const model::Dump* dump_;
  std::optional<double> uptime_;
  std::unordered_map<std::string_view, const model::Thread*> threads_;  ///< by name; null if the name is not unique
};

}  // namespace dumpdiag::diagnose
