#include <csignal>

#include "capture/folder.hpp"
#include "capture/live_process.hpp"
#include "capture/record.hpp"
#include "capture/tools/refusals.hpp"
#include "dumpdiag/capture/duration.hpp"
#include "support/catch.hpp"

using namespace dumpdiag::capture;
using namespace dumpdiag::test;
using namespace std::chrono_literals;

TEST_CASE("a time has a unit, or is in seconds", "[capture]") {
  CHECK(read_duration("250ms") == 250ms);
  CHECK(read_duration("1.5s") == 1500ms);
  CHECK(read_duration("2m") == 2min);
  CHECK(read_duration("24h") == 24h);
  CHECK(read_duration("0.2") == 200ms);
  CHECK(read_duration("0") == 0ms);
  for (const char* bad : {"", "s", "-1s", "5 s", "5x", "1e3", "nan", "inf", "25h"}) {
    INFO(bad);
    CHECK_THROWS_AS(read_duration(bad), std::invalid_argument);
  }
}

TEST_CASE("a folder numbers new dumps after all that it has", "[capture]") {
  const ScratchFolder scratch;
  const std::string earlier = scratch.write("dump-7.txt.gz", "earlier");
  Folder folder(scratch.path());
  const std::string rivals = scratch.write("dump-8.txt", "another capture's");
  CHECK(folder.had_dumps());
  CHECK(folder.add("ours") == scratch.path() + "/dump-9.txt");
  CHECK(contents_of(earlier) == "earlier");
  CHECK(contents_of(rivals) == "another capture's");
}

TEST_CASE("a folder that got no dump is removed only if capture made it", "[capture]") {
  const ScratchFolder scratch;
  CHECK_FALSE(Folder(scratch.path() + "/new").had_dumps());
  CHECK_FALSE(std::filesystem::exists(scratch.path() + "/new"));
  CHECK_FALSE(Folder(scratch.path()).had_dumps());
  CHECK(std::filesystem::exists(scratch.path()));
}

TEST_CASE("only a little of the CPU time used during a dump is put down to the debugger", "[capture]") {
  const Process before{.tasks = {{.id = 1, .cpu_ms = 10}, {.id = 2, .cpu_ms = 10}}};
  const Process after{.tasks = {{.id = 1, .cpu_ms = 10.25}, {.id = 2, .cpu_ms = 900}, {.id = 3, .cpu_ms = 1}}};
  Overheads overheads{{1, 0.5}, {9, 0.5}};
  add_overheads(overheads, before, after);
  CHECK(overheads == Overheads{{1, 0.75}, {2, 3}});
}

TEST_CASE("a refusal to trace is put down to its cause", "[capture]") {
  const Process process{.pid = 4711, .name = "shop", .owner = {1000, 1000}};
  const auto message = [&](uid_t uid, int scope) { return std::string(ptrace_refused(process, {uid, scope}).what()); };
  CHECK_THAT(message(1000, 1), has("ptrace_scope is 1") && has("sudo"));
  CHECK_THAT(message(0, 3), has("ptrace_scope is 3") && has("reboot"));
  CHECK_THAT(message(0, 1), has("CAP_SYS_PTRACE") && !has("ptrace_scope"));
  CHECK_THAT(message(1001, 1), has("belongs to user"));
}

TEST_CASE("a tool's complaint is quoted, but never a frame's values", "[capture]") {
  const auto error =
      explain_failure({.pid = 4711, .tasks = {{.id = 4711}}}, {"gdb", "/usr/bin/gdb"}, {Ending::Kind::Exited, 1},
                      "virtual memory exhausted\n0x10 in login (password=0x20 \"secret\")\n");
  CHECK_THAT(error.what(), has("virtual memory exhausted") && !has("secret"));
}

TEST_CASE("a process is not mistaken for a later one with its pid", "[capture][live]") {
  const Target target(native_bank("none"));
  Process process = find_process(target.pid());
  CHECK(look_again(process).name == "bank");
  --process.start_ticks;
  CHECK_THROWS_WITH(look_again(process), has("has ended, and another has its id"));
}

TEST_CASE("a program that has loaded the JVM's library is not thereby a JVM", "[capture][live]") {
  const Target java(java_bank());
  const auto jvm = find_jvm(find_process(java.pid()));
  REQUIRE(jvm);
  const Target host(Words{"env", "LD_PRELOAD=" + jvm->tools_folder + "/../lib/server/libjvm.so"} +
                    native_bank("deadlock"));
  REQUIRE_THAT(contents_of("/proc/" + host.id() + "/maps"), has("/libjvm.so"));
  CHECK_FALSE(find_jvm(find_process(host.pid())));
}

TEST_CASE("a tool that ignores SIGTERM is ended at its limit, with its children", "[capture][live]") {
  const Interrupts interrupts;
  const Run result = run({{"/bin/sh", "-c", "trap '' TERM; /bin/sleep 600 & echo $!; wait"}}, 1s, interrupts);
  CHECK(result.ending.kind == Ending::Kind::TimedOut);
  const std::string stat = "/proc/" + std::to_string(std::stoi(read_file(result.output.path()))) + "/stat";
  CHECK(eventually([&] { return read_file(stat).find(") S ") == std::string::npos; }));
}
