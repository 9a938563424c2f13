#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "capture/tools/tools.hpp"

namespace dumpdiag::capture {

struct VirtualThreads {
  std::string json{};
  std::size_t count = 0;
};

/// Nothing if the JVM is too old to have virtual threads. Throws `CaptureError` if it has them and gives no dump.
std::optional<VirtualThreads> dump_virtual_threads(const Process& process, const Tool& tool,
                                                   std::chrono::milliseconds limit, const Interrupts& interrupts);

}  // namespace dumpdiag::capture
