#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace dumpdiag::model {

/// The public words for an enumeration, in the order of its values. Specialise it with a `kWords` array.
template <typename Enum>
struct Vocabulary;

template <typename Enum>
constexpr std::string_view word(Enum value) {
  return Vocabulary<Enum>::kWords[static_cast<std::size_t>(value)];
}

template <typename Enum>
constexpr std::optional<Enum> from_word(std::string_view text) {
  const auto& words = Vocabulary<Enum>::kWords;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (!text.empty() && words[i] == text) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

template <typename... Words>
constexpr auto words(Words... each) {
  return std::array<std::string_view, sizeof...(each)>{each...};
}

/// What is at the end of a wait chain.
enum class Cause : std::uint8_t {
  Database,
  Network,
  Dns,
  Disk,
  Cpu,
  Gc,
  Sleep,
  Process,
  LockCycle,
  SelfStarvation,
  Leak,
  MissingConsumer,
  Pinning,
  PollGap,
  NoInput,
  IdleHolder,
  MissingSignal,
  Unknown,
};
template <>
struct Vocabulary<Cause> {
  static constexpr auto kWords =
      words("database", "network", "dns", "disk", "cpu", "gc", "sleep", "process", "lock-cycle", "self-starvation",
            "leak", "missing-consumer", "pinning", "poll-gap", "no-input", "idle-holder", "missing-signal", "unknown");
};

/// How a problem shows in the dumps.
enum class Symptom : std::uint8_t {
  Backlog,    ///< other threads wait for the culprits
  Saturated,  ///< a pool has no idle thread
  Stuck,      ///< threads stay in one call of a job that somebody outside waits for
  EventLoop,  ///< an event loop is away from its selector
  Process,    ///< it concerns the process as a whole
};
template <>
struct Vocabulary<Symptom> {
  static constexpr auto kWords = words("backlog", "saturated", "stuck", "event-loop", "process");
};

template <typename Value, typename... Values>
constexpr bool is_one_of(Value value, Values... values) {
  return ((value == values) || ...);
}

}  // namespace dumpdiag::model
