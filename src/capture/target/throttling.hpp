#pragma once

#include <optional>

#include "capture/target/process.hpp"
#include "dumpdiag/model/dump.hpp"

namespace dumpdiag::capture {

/// Nothing unless the process's cgroup has a CPU limit.
std::optional<model::Throttling> find_throttling(const Process& process);

}  // namespace dumpdiag::capture
