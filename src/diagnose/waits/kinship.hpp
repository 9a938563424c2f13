#pragma once

#include "diagnose/waits/rivals.hpp"

// A queue or a future names nobody, but whoever serves it was usually written alongside whoever waits on it.

namespace dumpdiag::diagnose {

/// How closely the code that waits is related to the job that a suspect is doing.
struct Kinship {
  const Sign* degree = nullptr;
  bool is_behind_library = false;

  double score() const {
    return (degree == nullptr ? 0 : degree->weight) + (is_behind_library ? sign::kBehindLibrary.weight : 0);
  }
};

Kinship kinship(const Suspects& suspects, const Reading& waiter, const Reading& suspect);

/// Whether the code that waits belongs with the suspect's job more than with the waiter's own. That gives two waiting
/// threads a direction, which plain kinship does not.
bool calls_into(const Suspects& suspects, const Reading& waiter, const Reading& suspect);

}  // namespace dumpdiag::diagnose
