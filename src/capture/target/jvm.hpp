#pragma once

#include <optional>
#include <string>

#include "capture/target/process.hpp"

namespace dumpdiag::capture {

/// A process in which a Java VM is running.
struct Jvm {
  /// Where its JDK's tools would be. Empty if that is unknown, or among a container's files: those must not be run
  /// outside it.
  std::string tools_folder{};
  bool is_openj9 = false;
};

/// The JDK's tools send SIGQUIT, which ends or shuts down most other programs, so any doubt counts as no.
std::optional<Jvm> find_jvm(const Process& process);

/// Throws `CaptureError` if attaching would get no answer, or would do harm.
void check_attachable(const Process& process, const Jvm& jvm, bool by_jdk_tool);

}  // namespace dumpdiag::capture
