#include "capture/tools/tools.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "capture/target/upgrades.hpp"
#include "capture/tools/attach.hpp"
#include "capture/tools/refusals.hpp"

namespace dumpdiag::capture {
namespace {

namespace fs = std::filesystem;

/// These would have a tool use the network, load agents, or print what the parsers do not know.
constexpr auto kUnwantedVariables = std::to_array<std::string_view>(
    {"DEBUGINFOD_URLS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "LANGUAGE", "LC_ALL"});

// A thread that waits for a glibc lock is in futex (system call 202 on x86-64), with the lock's address still in a
// register. A mutex waits (operation 0) on the value 2, and an rwlock (operation 9) on 3. For any other thread or
// processor the division fails, and -s passes over it in silence.
constexpr const char* kPrintMutexOwners =
    R"(thread apply all -s printf "waits for mutex %#lx held by LWP %d\n", )"
    R"($rdi / ($orig_rax == 202 && ($rsi & 0x7f) == 0 && (int)$rdx == 2), *(int *)($rdi + 8))";
constexpr const char* kPrintRwlockOwners =
    R"(thread apply all -s printf "waits for rwlock %#lx held by LWP %d\n", )"
    R"(($rdi - 8) / ($orig_rax == 202 && ($rsi & 0x7f) == 9 && (int)$rdx == 3), *(int *)($rdi + 16))";

/// eu-stack stops at 256 frames unless told, and with no limit never gets out of a corrupt stack.
constexpr const char* kMaxFrames = "4096";

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

/// Relative entries are left out: capture often runs as root, in whatever folder that is.
std::vector<std::string> folders_on_path() {
  std::vector<std::string> folders;
  std::istringstream path(std::getenv("PATH") == nullptr ? "/usr/local/bin:/usr/bin:/bin" : variable("PATH"));
  for (std::string folder; std::getline(path, folder, ':');) {
    if (folder.starts_with('/')) folders.push_back(folder);
  }
  return folders;
}

/// Where to look for some tools, and whom to run them as.
struct Search {
  std::vector<std::string_view> names;
  std::vector<std::string> folders;
  std::optional<User> user{};
  std::string mounts{};
};

std::optional<Tool> find(std::string_view name, const Search& search) {
  for (const std::string& folder : search.folders) {
    const fs::path path = fs::path(folder) / name;
    std::error_code ignored;
    if (fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0) {
      return Tool{name, path.string(), search.user, search.mounts};
    }
  }
  return std::nullopt;
}

std::vector<Search> jdk_searches(const Process& process, const Jvm& jvm) {
  const std::vector<std::string_view> names{"jcmd", "jstack"};
  // Java 8 answers only its own user. And that user may be able to change its JDK, so root must not run that as root.
  std::optional<User> owner;
  if (geteuid() == 0 && process.owner != User{geteuid(), getegid()}) owner = process.owner;
  // The JVM listens in its /tmp, and most tools look only in their own.
  const std::string mounts = has_private_tmp(process) ? process.path("ns/mnt") : "";
  std::vector<Search> searches;
  if (!jvm.tools_folder.empty()) searches.push_back({names, {jvm.tools_folder}, owner, mounts});
  // Only root is sure to reach into a container's files, where the JVM listens.
  if (has_own_files(process)) owner.reset();
  if (const std::string home = variable("JAVA_HOME"); home.starts_with('/')) {
    searches.push_back({names, {home + "/bin"}, owner, mounts});
  }
  searches.push_back({names, folders_on_path(), owner, mounts});
  return searches;
}

std::vector<Search> debugger_searches(const Process& process, const Plan& plan) {
  // gdb stops the whole process, which is too much for hours on end.
  if (plan.watch.count() > 0 || find_upgrades(process).affect_every_stack())
    return {{{"eu-stack", "gdb"}, folders_on_path()}};
  return {{{"gdb", "eu-stack"}, folders_on_path()}};
}

Command command_of(const Tool& tool, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), tool.path);
  Command command{
      .words = std::move(arguments), .environment = {"LC_ALL=C.UTF-8"}, .user = tool.user, .mounts = tool.mounts};
  if (tool.user) {
    // Root's environment is none of that user's business.
    command.environment.emplace_back("PATH=/usr/bin:/bin");
    return command;
  }
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view setting = *entry;
    if (std::ranges::count(kUnwantedVariables, setting.substr(0, setting.find('='))) == 0) {
      command.environment.emplace_back(setting);
    }
  }
  return command;
}

Command attach_command(const Process& jvm, std::string_view operation, const std::string& argument) {
  return {.words = {std::string(kAttach)}, .body = [=] { return ask_jvm(jvm, operation, argument); }};
}

}  // namespace

std::vector<Tool> find_tools(const Process& process, const std::optional<Jvm>& jvm, const Plan& plan) {
  const std::string_view wanted = plan.tool;
  const bool asks_jvm = wanted.empty() ? jvm.has_value() : !Tool{wanted}.is_debugger();
  if (!Tool{wanted}.is_debugger() && is_go_program(process)) throw go_program(process);
  if (asks_jvm && !jvm) throw not_a_jvm(process);
  // The JDK's tools speak the same protocol, and would only signal the JVM again.
  if (asks_jvm && !Tool{wanted}.is_jdk_tool()) return {Tool{kAttach, std::string(kAttach)}};
  std::vector<Tool> tools;
  for (const Search& search : asks_jvm ? jdk_searches(process, *jvm) : debugger_searches(process, plan)) {
    for (const std::string_view name : search.names) {
      const auto tool = wanted.empty() || wanted == name ? find(name, search) : std::nullopt;
      const auto is_same = [&](const Tool& known) {
        std::error_code ignored;
        return known.user == tool->user && fs::equivalent(known.path, tool->path, ignored);
      };
      if (tool && std::ranges::none_of(tools, is_same)) tools.push_back(*tool);
    }
  }
  if (tools.empty()) throw asks_jvm ? no_jdk(process, wanted) : no_debugger(process, wanted);
  return tools;
}

Command dump_command(const Tool& tool, const Process& process, bool with_owners) {
  const std::string id = std::to_string(process.pid);
  using Words = std::vector<std::string>;
  if (tool.name == kAttach) return attach_command(process, "threaddump", with_owners ? "-l" : "");
  if (tool.name == "jcmd")
    return command_of(tool, with_owners ? Words{id, "Thread.print", "-l"} : Words{id, "Thread.print"});
  if (tool.name == "jstack") return command_of(tool, with_owners ? Words{"-l", id} : Words{id});
  if (tool.name == "eu-stack") return command_of(tool, {"-i", "-m", "-s", "-n", kMaxFrames, "-p", id});
  // No init files, and none of the scripts that a program can bring along.
  std::vector<std::string> arguments{"-nx", "-batch", "-p", id};
  if (find_upgrades(process).has_new_program) arguments.push_back(process.path("exe"));
  for (const char* setting : {"set debuginfod enabled off", "set auto-load python-scripts off",
                              "set auto-load gdb-scripts off", "set may-call-functions off"}) {
    arguments.insert(arguments.end(), {"-iex", setting});
  }
  for (const char* step : {"thread apply all bt", "set language c", kPrintMutexOwners, kPrintRwlockOwners}) {
    arguments.insert(arguments.end(), {"-ex", step});
  }
  return command_of(tool, std::move(arguments));
}

Command virtual_threads_command(const Tool& tool, const Process& process, const std::string& file) {
  if (tool.name == kAttach) return attach_command(process, "jcmd", "Thread.dump_to_file -format=json " + file);
  return command_of(tool, {std::to_string(process.pid), "Thread.dump_to_file", "-format=json", file});
}

}  // namespace dumpdiag::capture
