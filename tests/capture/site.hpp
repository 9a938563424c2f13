#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "capture/live_process.hpp"
#include "support/catch.hpp"

// What the tests of the capture command share.
namespace dumpdiag::test::site {

using nlohmann::json;
namespace fs = std::filesystem;

/// A capture's folder, and a folder of tools to put first on its PATH.
class Site {
 public:
  Site() { fs::permissions(scratch_.path(), fs::perms::all); }

  std::string path(const std::string& name) const { return scratch_.path() + "/" + name; }
  std::string folder() const { return path("dumps"); }

  Words command(pid_t pid, const Words& options = {"--count", "1"}) const {
    const char* inherited = std::getenv("PATH");
    return Words{"env",
                 "PATH=" + path("bin") + ":" + (inherited == nullptr ? "" : inherited),
                 dumpdiag_path(),
                 "capture",
                 std::to_string(pid),
                 "--json",
                 "-o",
                 folder()} +
           options;
  }

  void add_tool(const std::string& name, const std::string& script) const {
    fs::permissions(scratch_.write("bin/" + name, "#!/bin/sh\n" + script + "\n"), fs::perms::all);
  }

 private:
  ScratchFolder scratch_;
};

inline json report_of(const Outcome& outcome) {
  INFO(outcome.err);
  REQUIRE(outcome.exit_code == 0);
  return json::parse(outcome.out);
}

/// As "code: message".
inline std::string error_of(const Outcome& outcome) {
  INFO(outcome.err);
  REQUIRE(outcome.exit_code == 3);
  const json error = json::parse(outcome.out)["error"];
  return error["code"].get<std::string>() + ": " + error["message"].get<std::string>();
}

inline Words warnings_of(const json& report) {
  Words codes;
  for (const json& warning : report["warnings"]) codes.push_back(warning["code"]);
  return codes;
}

inline std::size_t dump_count(const json& report) {
  REQUIRE(report["processes"].size() == 1);
  return report["processes"][0]["dumps"].size();
}

inline void check_deadlock(const json& report) {
  CHECK(report["verdict"]["status"] == "deadlocked");
  CHECK(report["verdict"]["confidence"] == "high");
  CHECK_THAT(report["verdict"]["summary"].get<std::string>(), has("\"deposit\"") && has("\"withdraw\""));
}

/// Whether all of its threads come to have this state: S for asleep, T for stopped, t for held by a debugger.
inline bool has_state(const LiveProcess& target, char state) {
  return eventually([&] { return states_of(target.pid()).find_first_not_of(state) == std::string::npos; });
}

inline void skip_unless_allowed(const Words& command) {
  if (run(command).exit_code != 0) SKIP(fmt::format("\"{}\" is not allowed here", fmt::join(command, " ")));
}

/// Gives the command after it an empty /tmp, with a copy of the programs if that hides them.
inline Words with_own_tmp() {
  return {"sh", "-c", R"(cd "$0" && mount -t tmpfs tmpfs /tmp && mkdir -p "$0" && { cp -pn ./* "$0"; exec "$@"; })",
          programs_folder()};
}

inline const Words kTwoDumps{"--count", "2", "--interval", "100ms"};
inline const Words kAsNobody{"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", "--pdeathsig=KILL"};
inline const Words kInContainer{"unshare", "--pid", "--mount-proc", "--kill-child"};
}  // namespace dumpdiag::test::site
