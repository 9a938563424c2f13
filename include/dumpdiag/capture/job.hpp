#pragma once

#include <optional>

#include "dumpdiag/capture/capture.hpp"

namespace dumpdiag::capture {

/// How a command ended.
struct JobOutcome {
  int exit_status = 0;
  int signal = 0;                    ///< that ended it, or that interrupted its capture
  std::optional<Capture> overdue{};  ///< if it was still running at its limit; it may have no files
};

/// Runs a command with this process's streams, and passes signals on to it. At `limit` it takes dumps of every process
/// that the command has started, as `plan` says, and then ends those processes.
JobOutcome run_job(const std::vector<std::string>& command, std::chrono::milliseconds limit, const Plan& plan,
                   const Progress& progress);

}  // namespace dumpdiag::capture
