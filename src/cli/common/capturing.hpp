#pragma once

#include "cli/common/options.hpp"
#include "dumpdiag/capture/capture.hpp"

// What the commands that take dumps share.
namespace dumpdiag::cli {

/// --count, --interval, -o and --lock-owners, whose defaults are what `plan` has.
void add_series_options(Options& command, capture::Plan& plan);
/// An option whose value is a time of at least a millisecond.
void add_time_limit(Options& command, const Help& help, std::chrono::milliseconds& limit);

void tell(const std::string& line);
/// Ends by the signal itself, so that a shell's loop around us ends too.
[[noreturn]] void die_of(int signal);
[[noreturn]] void end_interrupted(const capture::Capture& taken);

}  // namespace dumpdiag::cli
