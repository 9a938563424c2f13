#include <fstream>

#include "capture/site.hpp"

// What capture needs, what it costs the process, and what it sees beyond the dump.
using namespace dumpdiag::test;
using namespace dumpdiag::test::site;

namespace {

const Words kQuickSeries{"--count", "3", "--interval", "1s"};

std::string peer_of(const LiveProcess& target) {
  return "127.0.0.1:" + std::to_string(std::stoi(target.printed().substr(std::string_view("port ").size())));
}

std::size_t files_in(const std::string& folder) {
  std::error_code ignored;
  return std::distance(fs::directory_iterator(folder, ignored), {});
}

}  // namespace

TEST_CASE("a runtime of java.base alone is captured with no JDK at hand", "[capture][live]") {
  const Site site;
  REQUIRE(run({"jlink", "--add-modules", "java.base", "--output", site.path("runtime")}).exit_code == 0);
  const Target target(java_bank({}, site.path("runtime/bin/java")));
  const Words command{"env",    "-i", "PATH=/nonexistent", dumpdiag_path(), "capture", target.id(),
                      "--json", "-o", site.folder()};
  check_deadlock(report_of(run(command + kTwoDumps)));
  CHECK_THAT(error_of(run(command + Words{"--tool", "jcmd"})), has("no-tool") && has("Leave out --tool"));
}

TEST_CASE("a process is found by its name, and namesakes are listed", "[capture][live]") {
  const Site site;
  const std::string name = "bank" + std::to_string(getpid());
  fs::copy_file(native_bank("deadlock").front(), site.path(name));
  const auto capture = [&](const std::string& wanted) {
    return run_dumpdiag({"capture", wanted, "--json", "--count", "1", "-o", site.folder()});
  };
  CHECK_THAT(error_of(capture(name)), has("no-process"));
  const Target one({site.path(name), "deadlock"});
  CHECK(report_of(capture(name))["processes"][0]["pid"] == one.pid());
  const Target other({site.path(name), "none"});
  CHECK_THAT(error_of(capture(name)), has("several-processes") && has(one.id() + " (") && has(other.id() + " ("));

  const Words java = java_bank();
  REQUIRE(run({"jar", "cfe", site.path(name + "-app.jar"), "Bank", "-C", programs_folder(), "Bank.class"}).exit_code ==
          0);
  const Target jvm({"java", "-Xmx32m", "-jar", site.path(name + "-app.jar")});
  CHECK(report_of(capture(name + "-app"))["processes"][0]["pid"] == jvm.pid());
}

TEST_CASE("a JVM is asked for lock owners only if a thread waits for one, and its peer is named", "[capture][live]") {
  const Site site;
  const Target target(java_teller(site.path("go")));
  const auto has_owners = [&](const std::string& when) {
    fs::remove_all(site.folder());
    report_of(run(site.command(target.pid(), {"--count", "1", "--lock-owners", when})));
    return contents_of(site.folder() + "/dump-1.txt").find("Locked ownable") != std::string::npos;
  };
  CHECK_FALSE(has_owners("auto"));
  CHECK(has_owners("always"));
  std::ofstream(site.path("go")).put('\n');
  target.await("stuck");
  CHECK(has_owners("auto"));
  CHECK_FALSE(has_owners("never"));

  fs::remove_all(site.folder());
  const auto summary = [&](const Words& options) {
    return report_of(run_dumpdiag(Words{"analyze", "--json", site.folder()} + options))["verdict"]["summary"]
        .get<std::string>();
  };
  CHECK(report_of(run(site.command(target.pid(), kQuickSeries)))["verdict"]["cause"] == "network");
  CHECK_THAT(summary({}), has("no reply from " + peer_of(target)));
  CHECK_THAT(summary({"--redact"}), has("no reply from <") && !has("127.0.0.1"));
}

TEST_CASE("a bare write is told to be to a socket or to standard output", "[capture][live]") {
  const std::string call = GENERATE(as<std::string>{}, "socket", "stdout");
  const Target target(native_courier(call));
  REQUIRE(has_state(target, 'S'));
  const Site site;
  const json verdict =
      report_of(run(site.command(target.pid(), kQuickSeries + Words{"--tool", "eu-stack"})))["verdict"];
  CHECK(verdict["cause"] == (call == "socket" ? "network" : "disk"));
  CHECK_THAT(verdict["summary"].get<std::string>(),
             has("blocked writing to " + (call == "socket" ? peer_of(target) : "standard output (a pipe)")));
}

TEST_CASE("a watch keeps only the last dumps, and stops with those around a stall", "[capture][live]") {
  const Site site;
  const Target target(java_teller(site.path("go")));
  const Words options{"--count", "3", "--interval", "100ms", "--watch"};
  const json quiet = report_of(run(site.command(target.pid(), options + Words{"1ms"})));
  CHECK(warnings_of(quiet) == Words{"no-stall"});
  fs::remove_all(site.folder());

  LiveProcess watch(site.command(target.pid(), options + Words{"1h"}));
  REQUIRE(eventually([&] { return fs::exists(site.folder() + "/dump-6.txt"); }));
  CHECK(files_in(site.folder()) <= 4);
  std::ofstream(site.path("go")).put('\n');
  const json report = report_of(watch.finish());
  CHECK(report["verdict"]["cause"] == "network");
  CHECK(dump_count(report) == 5);
  CHECK(files_in(site.folder()) == 5);
}

TEST_CASE("capture warns of EINTR, and says so if the process ends of it", "[capture][live]") {
  const Target target(native_courier("epoll"));
  REQUIRE(has_state(target, 'S'));
  const Site site;
  const Outcome outcome = run(site.command(target.pid(), kTwoDumps));
  CHECK_THAT(outcome.err.substr(0, outcome.err.find("dump 1")), has("EINTR") && has("in epoll_wait now"));
  CHECK(warnings_of(report_of(outcome)) == Words{"process-ended"});
  CHECK_THAT(run_dumpdiag({"analyze", site.folder()}).err, has("ended just after gdb had stopped it"));
}

TEST_CASE("a limit on a file's size is named, and leaves no cut dump", "[capture][live]") {
  const Target target(GENERATE(java_bank(), native_bank("deadlock")));
  const Site site;
  const Words limited{"bash", "-c", R"(set -o pipefail; (ulimit -f 1; exec "$@" 2>/dev/null) | cat)", "-"};
  CHECK_THAT(error_of(run(limited + site.command(target.pid()))), has("output") && has("ulimit -f"));
  CHECK_FALSE(fs::exists(site.folder()));
}
