#include <csignal>

#include "capture/site.hpp"

using namespace dumpdiag::test;
using namespace dumpdiag::test::site;

namespace {

/// The real gdb, made to hang while it is attached.
const std::string kHangingGdb = R"(PATH=${PATH#*:} exec gdb "$@" -ex 'shell sleep 600')";

}  // namespace

TEST_CASE("capture diagnoses a deadlocked JVM by itself, or with that JVM's own tools", "[capture][live]") {
  const std::string tool = GENERATE(as<std::string>{}, "attach", "jcmd", "jstack");
  const Target target(java_bank());
  const Site site;
  site.add_tool(tool, "exit 1");
  // With this, the tool's own JVM would not start.
  const json report =
      report_of(run(Words{"env", "JAVA_TOOL_OPTIONS=-javaagent:/nonexistent.jar"} +
                    site.command(target.pid(), tool == "attach" ? kTwoDumps : kTwoDumps + Words{"--tool", tool})));
  check_deadlock(report);
  CHECK(dump_count(report) == 2);
  CHECK(report["processes"][0]["pid"] == target.pid());
  CHECK(warnings_of(report).empty());
  CHECK_THAT(contents_of(site.folder() + "/dump-2.txt"), !has("Locked ownable") && has("\ntool " + tool));
  CHECK(target.printed() == "ready\n");
  CHECK_FALSE(fs::exists("/tmp/.attach_pid" + target.id()));
}

TEST_CASE("capture finds a deadlock between a virtual and a platform thread", "[capture][live]") {
  // From JDK 25 on, the dump of virtual threads has their locks.
  const Outcome found = run({"sh", "-c", R"(grep -lE '^JAVA_VERSION="(2[5-9]|[3-9][0-9])' /usr/lib/jvm/*/release)"});
  if (found.out.empty()) SKIP("/usr/lib/jvm has no JDK 25 or later");
  const Target target(java_bank({}, found.out.substr(0, found.out.find("/release")) + "/bin/java") + Words{"virtual"});
  const Site site;
  const json report = report_of(run(site.command(target.pid(), kTwoDumps)));
  check_deadlock(report);
  CHECK(dump_count(report) == 2);
  CHECK(warnings_of(report).empty());
}

TEST_CASE("capture diagnoses a deadlocked C++ program, and its folder says the same in any shape", "[capture][live]") {
  const Target target(native_bank("deadlock"));
  const Site site;
  const json report = report_of(run(site.command(target.pid(), kTwoDumps)));
  check_deadlock(report);
  CHECK(dump_count(report) == 2);
  CHECK(warnings_of(report).empty());
  CHECK(has_state(target, 'S'));
  CHECK(report_of(run_dumpdiag({"analyze", "--json", site.folder()})) == report);

  fs::rename(site.folder(), site.path("moved"));
  for (const char* script : {R"("$0" analyze --json moved/*)", R"(tar cz moved | "$0" analyze --json -)",
                             R"(cmake -E tar cf a.zip --format=zip moved && "$0" analyze --json a.zip)",
                             R"(cat moved/dump-2.txt moved/dump-1.txt | sed 's/$/\r/' | "$0" analyze --json -)"}) {
    INFO(script);
    const json again = report_of(run({"env", "-C", site.path(""), "sh", "-c", script, dumpdiag_path()}));
    check_deadlock(again);
    REQUIRE(dump_count(again) == 2);
    CHECK(again["processes"][0]["dumps"][1]["time"] == report["processes"][0]["dumps"][1]["time"]);
    CHECK(warnings_of(again).empty());
  }
}

TEST_CASE("a native capture shows persistence, and tells a stuck thread from a spinning one", "[capture][live]") {
  const Target target(native_bank("convoy"));
  const Site site;
  const json report = report_of(run(site.command(target.pid(), {"--count", "3", "--interval", "1s"})));
  CHECK(report["verdict"]["cause"] == "sleep");
  CHECK(report["verdict"]["confidence"] == "high");
  CHECK(warnings_of(report).empty());

  const json dumps = report_of(run_dumpdiag({"parse", "--json", site.folder()}))["dumps"];
  std::map<std::string, double> used;
  for (const json& thread : dumps[2]["threads"]) used[thread["name"]] += thread["cpu_ms"].get<double>();
  for (const json& thread : dumps[0]["threads"]) used[thread["name"]] -= thread["cpu_ms"].get<double>();
  CHECK(used.at("spinner") > 10);
  CHECK(used.at("updater") < 1);
}

TEST_CASE("capture falls back on eu-stack, whose threads get their names", "[capture][live]") {
  const Target target(native_bank("deadlock"));
  const Site site;
  site.add_tool("gdb", "echo 'libpython is missing' >&2; exit 127");
  const json report = report_of(run(site.command(target.pid(), kTwoDumps)));
  CHECK(report["verdict"]["status"] == "deadlocked");
  CHECK_THAT(report["verdict"]["summary"].get<std::string>(), has("\"deposit\""));
  CHECK(report["processes"][0]["dumps"][1]["format"] == "eu-stack");
  CHECK(report["processes"][0]["dumps"][1]["complete"] == true);
  REQUIRE(warnings_of(report) == Words{"tool-failed"});
  CHECK_THAT(report["warnings"][0]["message"].get<std::string>(), has("libpython is missing"));
}

TEST_CASE("capture is not misled by an upgrade since the process started", "[capture][live]") {
  const Site site;
  const auto replace = [&](const std::string& name) {
    fs::remove(site.path(name));
    fs::copy_file("/bin/sh", site.path(name));
  };
  const Words bank = native_bank("deadlock");
  const Outcome library = run({"g++", "-print-file-name=libstdc++.so.6"});
  fs::copy_file(library.out.substr(0, library.out.find('\n')), site.path("libstdc++.so.6"));
  fs::copy_file(bank[0], site.path("bank"));
  const Target target({"env", "LD_LIBRARY_PATH=" + site.path(""), site.path("bank"), bank[1]});
  SECTION("of the program") {
    replace("bank");
    const json report = report_of(run(site.command(target.pid())));
    check_deadlock(report);
    CHECK(report["verdict"]["where"]["function"] == "bank::transfer");
    CHECK(warnings_of(report).empty());
  }
  SECTION("of its runtime") {
    replace("libstdc++.so.6");
    CHECK(report_of(run(site.command(target.pid())))["processes"][0]["dumps"][0]["format"] == "eu-stack");
    fs::remove_all(site.folder());
    CHECK(warnings_of(report_of(run(site.command(target.pid(), kTwoDumps + Words{"--tool", "gdb"})))) ==
          Words{"replaced-library"});
  }
}

TEST_CASE("gdb gets no init file and no debuginfod server", "[capture][live]") {
  const Target target(native_bank("none"));
  const Site site;
  const ScratchFolder home;
  home.write(".gdbinit", "echo init file was read\\n\n");
  site.add_tool("gdb", R"(echo "servers: [$DEBUGINFOD_URLS]"; PATH=${PATH#*:} exec gdb "$@")");
  report_of(
      run(Words{"env", "HOME=" + home.path(), "DEBUGINFOD_URLS=file://" + home.path()} + site.command(target.pid())));
  CHECK_THAT(contents_of(site.folder() + "/dump-1.txt"), has("servers: []") && !has("init file was read"));
}

TEST_CASE("capture keeps earlier dumps, and obeys --fail-on", "[capture][live]") {
  const Target target(native_bank("deadlock"));
  const Site site;
  const Words command = site.command(target.pid(), {"--count", "1", "--tool", "eu-stack"});
  report_of(run(command));
  const std::string first = contents_of(site.folder() + "/dump-1.txt");
  // eu-stack names no owners, so one dump shows only that the two threads may be in a cycle.
  const Outcome second = run(command + Words{"--fail-on", "inconclusive"});
  CHECK(second.exit_code == 1);
  CHECK_THAT(second.out, has("may be in a cycle"));
  CHECK(contents_of(site.folder() + "/dump-1.txt") == first);
  CHECK(dump_count(json::parse(second.out)) == 1);
  CHECK_THAT(second.out, has("dump-2.txt") && has("earlier-dumps"));
}

TEST_CASE("without -o, the dumps go into a new folder", "[capture][live]") {
  const Target target(native_bank("none"));
  const ScratchFolder here;
  const Outcome outcome =
      run({"env", "-C", here.path(), dumpdiag_path(), "capture", target.id(), "--count=1", "--tool=eu-stack"});
  REQUIRE(outcome.exit_code == 0);
  const fs::path folder = fs::directory_iterator(here.path())->path();
  CHECK_THAT(outcome.err, has("into " + folder.filename().string()) && has("dumpdiag-" + target.id() + "-"));
  CHECK(fs::exists(folder / "dump-1.txt"));
}

TEST_CASE("an interrupted capture keeps its dumps", "[capture][live]") {
  const int signal = GENERATE(SIGINT, SIGTERM, SIGHUP);
  const Target target(native_bank("deadlock"));
  const Site site;
  LiveProcess capture(site.command(target.pid(), {"--interval", "1h", "--tool", "eu-stack"}));
  capture.await("dump 1 of 5");
  capture.signal(signal);
  const Outcome outcome = capture.finish();
  CHECK(outcome.exit_code == 128 + signal);
  CHECK_THAT(outcome.err, has("dumpdiag analyze " + site.folder()));
  CHECK(dump_count(report_of(run_dumpdiag({"analyze", "--json", site.folder()}))) == 1);
}

TEST_CASE("the target runs again if capture is ended while gdb holds it", "[capture][live]") {
  const int signal = GENERATE(SIGINT, SIGKILL);
  const Target target(native_bank("deadlock"));
  const Site site;
  site.add_tool("gdb", kHangingGdb);
  LiveProcess capture(site.command(target.pid(), {"--timeout", "1h"}));
  REQUIRE(has_state(target, 't'));
  capture.signal(signal);
  CHECK(capture.finish().exit_code == 128 + signal);
  CHECK(has_state(target, 'S'));
}

TEST_CASE("the target runs again if its debugger hangs, dies or forgets it", "[capture][live]") {
  const auto [ending, limit, expected] = GENERATE(table<std::string, std::string, std::string>({
      {"sleep 600", "500ms", "timeout: gdb did not finish"},
      {"kill -KILL $$", "1m", "killed by signal 9"},
      {"exit 0", "1m", "it printed nothing"},
  }));
  const Target target(native_bank("deadlock"));
  const Site site;
  // What attaching does, without the luck that it takes to end the real gdb just then.
  site.add_tool("gdb", "kill -STOP " + target.id() + "; " + ending);
  CHECK_THAT(error_of(run(site.command(target.pid(), {"--tool", "gdb", "--timeout", limit}))), has(expected));
  CHECK(has_state(target, 'S'));
  CHECK_FALSE(fs::exists(site.folder()));
}

TEST_CASE("a process that was stopped gets one dump, and stays stopped", "[capture][live]") {
  const Target target(native_bank("deadlock"));
  const Site site;
  target.signal(SIGSTOP);
  REQUIRE(has_state(target, 'T'));
  const json report = report_of(run(site.command(target.pid(), kTwoDumps)));
  CHECK(dump_count(report) == 1);
  CHECK(warnings_of(report) == Words{"process-stopped"});
  CHECK(has_state(target, 'T'));
}

TEST_CASE("if the process ends, the dumps so far are analysed", "[capture][live]") {
  const Target target(native_bank("deadlock"));
  const Site site;
  site.add_tool("gdb", R"(PATH=${PATH#*:} gdb "$@"; kill -KILL )" + target.id());
  const json report = report_of(run(site.command(target.pid(), kTwoDumps)));
  check_deadlock(report);
  CHECK(dump_count(report) == 1);
  CHECK(warnings_of(report) == Words{"process-ended"});
  CHECK_THAT(error_of(run(site.command(target.pid()))), has("process-ended") && has("its parent"));
}

TEST_CASE("capture says why it cannot dump a native process", "[capture][live]") {
  Target target(native_bank("deadlock"));
  const Site site;
  SECTION("no tool") {
    CHECK_THAT(error_of(run({"env", "PATH=/nonexistent", dumpdiag_path(), "capture", target.id(), "--json"})),
               has("no-tool") && has("Install the package gdb"));
  }
  SECTION("a JDK's tool would end it") {
    CHECK_THAT(error_of(run(site.command(target.pid(), {"--tool", "jstack"}))), has("not-a-jvm"));
    CHECK(has_state(target, 'S'));
  }
  SECTION("a thread's id") {
    pid_t thread = 0;
    for (const auto& task : fs::directory_iterator("/proc/" + target.id() + "/task")) {
      if (task.path().filename() != target.id()) thread = std::stoi(task.path().filename());
    }
    CHECK_THAT(error_of(run(site.command(thread))), has("not-a-process") && has("dumpdiag capture " + target.id()));
  }
  SECTION("no such process") {
    target.signal(SIGKILL);
    target.finish();
    CHECK_THAT(error_of(run(site.command(target.pid()))), has("no-process"));
  }
  SECTION("another tracer") {
    const LiveProcess gdb(
        {"gdb", "-nx", "-batch", "-iex", "set debuginfod enabled off", "-p", target.id(), "-ex", "continue"});
    REQUIRE(eventually(
        [&] { return contents_of("/proc/" + target.id() + "/status").find("TracerPid:\t0") == std::string::npos; }));
    CHECK_THAT(error_of(run(site.command(target.pid()))), has("already traced by process " + gdb.id() + " (gdb)"));
  }
  SECTION("a folder that cannot be made") {
    std::ofstream(site.folder()) << "a file";
    CHECK_THAT(error_of(run(site.command(target.pid()))), has("output") && has("Give -o another folder"));
    CHECK(contents_of(site.folder()) == "a file");
  }
  SECTION("wrong usage, or a bad pack, shows before any dump") {
    for (const Words& options : {Words{"--count", "0"},
                                 {"--interval", "soon"},
                                 {"--timeout", "0"},
                                 {"--tool", "lldb"},
                                 {"--rules", site.path("missing.json")}}) {
      INFO(options.front());
      CHECK(run(site.command(target.pid(), options)).exit_code == 2);
      CHECK_FALSE(fs::exists(site.folder()));
    }
  }
}

TEST_CASE("capture says why the kernel refuses a debugger", "[capture][live]") {
  const std::string tool = GENERATE(as<std::string>{}, "gdb", "eu-stack");
  const Words without_right =
      geteuid() == 0 ? Words{"setpriv", "--bounding-set=-sys_ptrace", "--inh-caps=-all"} : Words{"env"};
  skip_unless_allowed(without_right + Words{"true"});
  const Target target(native_bank("undumpable"));
  const Site site;
  CHECK_THAT(error_of(run(without_right + site.command(target.pid(), {"--tool", tool}))),
             has("attach-refused") && (has("CAP_SYS_PTRACE") || has("ptrace_scope")));
}

TEST_CASE("capture says why a JVM would not answer, and sends it no signal", "[capture][live]") {
  const Site site;
  SECTION("attaching is disabled") {
    const Target target(java_bank({"-XX:+DisableAttachMechanism", "-XX:-UsePerfData"}));
    CHECK_THAT(error_of(run(site.command(target.pid()))),
               has("DisableAttachMechanism") && has("kill -3 " + target.id()));
    CHECK(target.printed() == "ready\n");
  }
  SECTION("it is stopped") {
    const Target target(java_bank());
    target.signal(SIGSTOP);
    REQUIRE(has_state(target, 'T'));
    CHECK_THAT(error_of(run(site.command(target.pid()))), has("process-stopped") && has("kill -CONT"));
    CHECK(has_state(target, 'T'));
  }
  SECTION("SIGQUIT would end it") {
    const Target target(java_bank({"-Xrs"}));
    check_deadlock(report_of(run(site.command(target.pid(), {"--count", "1", "--tool", "jstack"}))));
    REQUIRE(fs::remove("/tmp/.java_pid" + target.id()));
    CHECK_THAT(error_of(run(site.command(target.pid()))), has("does not handle SIGQUIT"));
  }
}

TEST_CASE("only root captures another user's process", "[capture][live]") {
  skip_unless_allowed(kAsNobody + Words{"true"});
  const Target target(kAsNobody + GENERATE(java_bank(), native_bank("deadlock")));
  const Site site;
  fs::copy_file(dumpdiag_path(), site.path("dumpdiag"));
  fs::permissions(site.path("dumpdiag"), fs::perms::all);
  CHECK_THAT(error_of(run({"setpriv", "--reuid=65533", "--regid=65533", "--clear-groups", site.path("dumpdiag"),
                           "capture", target.id(), "--json", "-o", site.folder()})),
             has("wrong-user") && has("sudo"));
  // A container's root may lack the right to trace other users' processes.
  skip_unless_allowed({"head", "-c1", "/proc/" + target.id() + "/maps"});
  check_deadlock(report_of(run(site.command(target.pid()))));
}

TEST_CASE("capture diagnoses a process in a container from outside", "[capture][live]") {
  skip_unless_allowed(kInContainer + Words{"true"});
  const Words program = GENERATE(java_bank(), native_bank("deadlock"));
  const Target container(kInContainer + with_own_tmp() + program);
  const Site site;
  const json report = report_of(run(site.command(child_of(container.pid()))));
  check_deadlock(report);
  CHECK(warnings_of(report).empty());
}

TEST_CASE("root reaches another user's JVM in a container, and writes nothing to its output", "[capture][live]") {
  skip_unless_allowed(kInContainer + kAsNobody + Words{"true"});
  const Words java = java_bank();
  const Target container(kInContainer + with_own_tmp() + kAsNobody + java);
  const pid_t pid = child_of(container.pid());
  skip_unless_allowed({"ls", "/proc/" + std::to_string(pid) + "/root"});
  const Site site;
  check_deadlock(report_of(run(site.command(pid, kTwoDumps))));
  CHECK(container.printed() == "ready\n");
}

TEST_CASE("capture reaches a JVM whose /tmp is private", "[capture][live]") {
  skip_unless_allowed({"unshare", "--mount", "true"});
  const Words java = java_bank();
  const Target target(Words{"unshare", "--mount"} + with_own_tmp() + java);
  const Site site;
  check_deadlock(report_of(run(site.command(target.pid()))));
  CHECK(target.printed() == "ready\n");
}

TEST_CASE("capture says what to do if only the main thread has ended", "[capture][live]") {
  const Target target(native_bank("headless"));
  REQUIRE(eventually([&] { return states_of(target.pid()).starts_with('Z'); }));
  const Site site;
  CHECK_THAT(error_of(run(site.command(target.pid()))), has("main thread") && has("eu-stack -p"));
}

TEST_CASE("capture points out the JVM under a start script", "[capture][live]") {
  const Target target(native_bank("parent") + java_bank());
  const Site site;
  const Outcome outcome = run(site.command(target.pid(), {"--count", "1", "--tool", "eu-stack"}));
  CHECK_THAT(outcome.err, has("dumpdiag capture " + std::to_string(child_of(target.pid()))));
}
