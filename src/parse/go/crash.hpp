#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "dumpdiag/model/dump.hpp"

// What a program that ends with a traceback prints before and after its goroutines.
namespace dumpdiag::parse::go {

struct Crash {
  enum class Kind : std::uint8_t { Panic, TestTimeOut, FatalError, Deadlock, Signal };

  Kind kind = Kind::Panic;
  std::optional<double> time_out_s{};
};

/// Reads the first line of a crash.
std::optional<Crash> read_crash(std::string_view line);
/// Where that starts in a line that may have a prefix.
std::size_t find_crash(std::string_view line);

/// One of the registers that follow the last goroutine after a signal.
bool is_register(std::string_view line);
/// What "go run" and "go test" say when the program has ended.
bool is_exit_notice(std::string_view line);

/// Marks the goroutines that the crash says are stuck.
void mark_suspects(const Crash& crash, model::Dump& dump, const model::Symbols& symbols);

}  // namespace dumpdiag::parse::go
