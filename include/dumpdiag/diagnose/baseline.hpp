#pragma once

#include <set>

#include "dumpdiag/diagnose/stretch.hpp"

// What is usual for a program, by dumps from when it was well or by its replicas, and how one process differs.

namespace dumpdiag::diagnose {

/// What a process's threads do on average, under names that hold in another run of the program.
struct Profile {
  /// The stages whose names differ only in their numbers.
  struct Kind {
    std::string name{};  ///< of one of them
    double threads = 0;
    std::optional<double> cores{};
    bool has_work = false;
    std::map<std::string, double> in_job{};  ///< threads, by function
  };

  std::map<std::string, Kind> kinds{};
  std::set<std::string> code{};      ///< the kinds of thread, and the functions that they rest under
  std::set<std::string> packages{};  ///< of the application's code that is seen in a job
  double dumps = 0;
};

/// The key of a stage in `Profile::kinds`.
std::string kind_of(const Stage& stage);

Profile profile_of(const Stretch& stretch);

struct Baseline {
  Profile usual{};
  Rests rests{};          ///< none from replicas, which may all be stuck alike
  std::size_t peers = 0;  ///< the other replicas that it comes from; 0 if it is the user's
};

/// A figure that is far from the baseline's.
struct Change {
  enum class Of : std::uint8_t { ThreadsInFunction, Threads, Cores };

  Of of = Of::ThreadsInFunction;
  std::string stage{};
  std::string function{};
  double before = 0;
  double now = 0;

  bool is_more_work() const { return now > before && of != Of::Threads; }
};

}  // namespace dumpdiag::diagnose
