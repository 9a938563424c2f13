#include "capture/target/jvm.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "capture/descriptor.hpp"
#include "capture/tools/refusals.hpp"
#include "dumpdiag/capture/capture.hpp"

namespace dumpdiag::capture {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kNowhere = std::string::npos;

// 7f2a4c000000-7f2a4c251000 r--p 00000000 fe:00 1837 /opt/jdk/lib/server/libjvm.so
fs::path library_in(const std::string& maps) {
  constexpr std::string_view kLibrary = "/libjvm.so";
  const std::size_t name = maps.find(kLibrary);
  if (name == kNowhere) return {};
  const std::size_t start = maps.find('/', maps.rfind('\n', name) + 1);
  return maps.substr(start, name + kLibrary.size() - start);
}

/// The library is in JDK/lib/server, or up to Java 8 in JDK/jre/lib/ARCH/server.
std::string tools_folder_of(const fs::path& library) {
  fs::path folder = library.parent_path();
  while (folder.has_relative_path() && folder.filename() != "lib") folder = folder.parent_path();
  if (!folder.has_relative_path()) return {};
  folder = folder.parent_path();
  return ((folder.filename() == "jre" ? folder.parent_path() : folder) / "bin").string();
}

bool has_thread(const Process& process, std::string_view name) {
  return std::ranges::count(process.tasks, name, &Task::name) > 0;
}

/// Options come from these variables and the command line, and the last one wins.
bool disables_attach(const Process& process) {
  const std::string environment = '\0' + read_file(process.path("environ"));
  const auto variable = [&](const std::string& name) {
    const std::size_t at = environment.find('\0' + name + '=');
    return at == kNowhere ? "" : environment.substr(at, environment.find('\0', at + 1) - at);
  };
  const std::string options = variable("JAVA_TOOL_OPTIONS") + variable("JDK_JAVA_OPTIONS") +
                              read_file(process.path("cmdline")) + variable("_JAVA_OPTIONS");
  const std::size_t last = options.rfind("DisableAttachMechanism");
  return last != kNowhere && std::string_view(options).substr(0, last).ends_with("-XX:+");
}

/// With -Xrs a JVM leaves SIGQUIT alone and listens from the start. A tool sends the signal unless it finds the socket,
/// and some look in our /tmp and some in the JVM's.
bool is_listening(const Process& process, bool by_jdk_tool) {
  const std::string socket = fmt::format("/tmp/.java_pid{}", process.inner_pid);
  std::error_code ignored;
  return fs::is_socket(process.path("root" + socket), ignored) &&
         (!by_jdk_tool || (!process.has_own_pids && fs::is_socket(socket, ignored)));
}

}  // namespace

std::optional<Jvm> find_jvm(const Process& process) {
  const std::string maps = read_file(process.path("maps"));
  // The map of another user's process, or of one with capabilities, cannot be read. Names are cut to 15 bytes.
  if (maps.empty()) {
    return has_thread(process, "VM Thread") && has_thread(process, "Signal Dispatch") ? std::optional(Jvm{})
                                                                                      : std::nullopt;
  }
  const fs::path library = library_in(maps);
  if (library.empty()) return std::nullopt;
  // A program may have the library and no VM. Early builds of Java 8 do not name their threads.
  std::error_code ignored;
  const bool is_openj9 = maps.find("/libj9vm") != kNowhere;
  const bool is_running = is_openj9 || has_thread(process, "VM Thread") ||
                          (process.tasks.size() > 1 && maps.find("/hsperfdata_") != kNowhere) ||
                          fs::read_symlink(process.path("exe"), ignored).filename() == "java";
  if (!is_running) return std::nullopt;
  const bool is_here = fs::equivalent(library, process.path("root") + library.string(), ignored);
  return Jvm{.tools_folder = is_here ? tools_folder_of(library) : "", .is_openj9 = is_openj9};
}

void check_attachable(const Process& process, const Jvm& jvm, bool by_jdk_tool) {
  if (geteuid() != 0 && geteuid() != process.owner.uid) throw wrong_user(process);
  if (jvm.is_openj9) {
    throw CaptureError("attach-refused",
                       fmt::format("{} is an OpenJ9 JVM, whose best dump is a javacore. Run kill -3 {} a few times, "
                                   "and give dumpdiag analyze the javacore files from its working folder",
                                   process.title(), process.pid));
  }
  if (process.is_stopped()) {
    const pid_t tracer = process.tracer();
    throw CaptureError("process-stopped",
                       fmt::format("{} is stopped, so it can neither work nor answer. {}", process.title(),
                                   tracer != 0 ? fmt::format("Detach {} first", title_of(tracer))
                                               : fmt::format("kill -CONT {} lets it run", process.pid)));
  }
  if (disables_attach(process)) throw attach_disabled(process);
  if (!process.catches_quit && !is_listening(process, by_jdk_tool)) {
    throw CaptureError("attach-refused",
                       fmt::format("{} does not handle SIGQUIT, so attaching would end it. If it is still starting, "
                                   "try again; if it runs with -Xrs, take dumps with jhsdb jstack --pid {}",
                                   process.title(), process.pid));
  }
}

}  // namespace dumpdiag::capture
