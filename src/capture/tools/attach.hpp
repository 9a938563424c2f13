#pragma once

#include <string>
#include <string_view>

#include "capture/target/process.hpp"

// HotSpot's attach protocol, which is all that jcmd and jstack are for here.
namespace dumpdiag::capture {

inline constexpr std::string_view kAttach = "attach";
/// What `ask_jvm` prints if the JVM never starts to listen.
inline constexpr std::string_view kNoAnswer = "the JVM does not listen";

/// Has the JVM carry out an operation, such as "threaddump" or "jcmd", and prints its answer or what went wrong. Gives
/// an exit status. It takes on the JVM's user, so it needs a process of its own.
int ask_jvm(const Process& jvm, std::string_view operation, std::string_view argument);

}  // namespace dumpdiag::capture
