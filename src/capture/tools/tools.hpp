#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "capture/target/jvm.hpp"
#include "capture/tools/run.hpp"
#include "dumpdiag/capture/capture.hpp"

namespace dumpdiag::capture {

/// Our own attach client, or an installed program that can dump a process.
struct Tool {
  std::string_view name{};  ///< one of `kToolNames`
  std::string path{};
  std::optional<User> user{};  ///< for root to run it as
  std::string mounts{};        ///< the mount namespace for root to run it in, if not its own

  /// The others ask the JVM to dump itself.
  bool is_debugger() const { return name == "gdb" || name == "eu-stack"; }
  bool is_jdk_tool() const { return name == "jcmd" || name == "jstack"; }
};

/// The tools that suit the process, best first; only the plan's, if it names one. Throws `CaptureError` if there is
/// none.
std::vector<Tool> find_tools(const Process& process, const std::optional<Jvm>& jvm, const Plan& plan);

/// Prints every thread's stack. A debugger adds what it can about locks; a JVM only `with_owners`.
Command dump_command(const Tool& tool, const Process& process, bool with_owners);
/// Makes the JVM write every thread, virtual ones too, to `file` as the JVM sees it. Not for jstack.
Command virtual_threads_command(const Tool& tool, const Process& process, const std::string& file);

}  // namespace dumpdiag::capture
