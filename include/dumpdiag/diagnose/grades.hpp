#pragma once

#include <algorithm>
#include <cstdint>
#include <tuple>

#include "dumpdiag/model/vocabulary.hpp"

namespace dumpdiag::diagnose {

/// Least serious first.
enum class Status : std::uint8_t { Idle, Healthy, Inconclusive, Congested, Deadlocked };
enum class Confidence : std::uint8_t { Low, Medium, High };

/// The order of verdicts, within a process or between processes. What is still going on comes before what is over,
/// unless it is a guess, and a sure alarm comes before a graver guess.
inline auto seriousness(Status status, Confidence confidence, bool is_ongoing = true) {
  return std::tuple(std::min(status, Status::Congested), is_ongoing && confidence > Confidence::Low, confidence,
                    status);
}

/// Waiting for work, waiting inside work, or doing it.
enum class Occupation : std::uint8_t { Idle, Waiting, Working };

/// What is worth a look although nothing is known to wait for it.
enum class ConcernKind : std::uint8_t { Stuck, Cpu, ThreadGrowth, Gc };

}  // namespace dumpdiag::diagnose

namespace dumpdiag::model {

template <>
struct Vocabulary<diagnose::Status> {
  static constexpr auto kWords = words("idle", "healthy", "inconclusive", "congested", "deadlocked");
};

template <>
struct Vocabulary<diagnose::Confidence> {
  static constexpr auto kWords = words("low", "medium", "high");
};

template <>
struct Vocabulary<diagnose::Occupation> {
  static constexpr auto kWords = words("idle", "waiting", "working");
};

template <>
struct Vocabulary<diagnose::ConcernKind> {
  static constexpr auto kWords = words("stuck", "cpu", "thread-growth", "gc");
};

}  // namespace dumpdiag::model
