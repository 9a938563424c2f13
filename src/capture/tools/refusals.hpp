#pragma once

#include <string>
#include <string_view>

#include "capture/tools/tools.hpp"
#include "dumpdiag/capture/capture.hpp"

// Why there is no dump, and what to do about it.
namespace dumpdiag::capture {

/// The code of a failure whose cause is not known, so that another tool may do better.
inline constexpr const char* kToolFailed = "tool-failed";

CaptureError no_jdk(const Process& process, std::string_view wanted);
CaptureError no_debugger(const Process& process, std::string_view wanted);
CaptureError not_a_jvm(const Process& process);
CaptureError go_program(const Process& process);
CaptureError wrong_user(const Process& process);
CaptureError attach_disabled(const Process& process);
CaptureError already_traced(const Process& process);
CaptureError over_file_size_limit();

/// What decides whether we may trace a process.
struct Rights {
  uid_t uid = 0;
  int yama_scope = 0;  ///< kernel.yama.ptrace_scope
};
CaptureError ptrace_refused(const Process& process, const Rights& rights);

/// For a tool that printed `output` and no dump.
CaptureError explain_failure(const Process& process, const Tool& tool, const Ending& ending, std::string_view output);

/// "Run dumpdiag inside its container...", as a sentence to append, if the process is in one.
std::string container_advice(const Process& process);

}  // namespace dumpdiag::capture
