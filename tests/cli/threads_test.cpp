#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "input/scratch_folder.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "triage/desk.hpp"

using namespace dumpdiag::test;
using nlohmann::json;

namespace {

Outcome threads_of(const std::string& sample, std::vector<std::string> options = {}) {
  options.insert(options.begin(), {"threads", source_path("samples/" + sample)});
  return run_dumpdiag(options);
}

/// Two dumps, ten seconds apart, in which the first thread uses half a core and the second nothing.
std::string two_dumps(const std::string& name, const std::string& frame) {
  const auto dump = [&](const std::string& second, const std::string& cpu) {
    return fmt::format(R"(2026-01-05 10:00:{0}
Full thread dump OpenJDK 64-Bit Server VM (17.0.9+9 mixed mode):

"calm" #20 prio=5 os_prio=0 cpu=1.25ms elapsed=1{0}.00s tid=0x20 nid=0x20 runnable  [0x1]
   java.lang.Thread.State: RUNNABLE
        at shop.Till.count(Till.java:3)

"{1}" #21 prio=5 os_prio=0 cpu={2}ms elapsed=1{0}.00s tid=0x21 nid=0x1cd9 runnable  [0x1]
   java.lang.Thread.State: RUNNABLE
        at {3}

JNI global refs: 5, weak refs: 0

)",
                       second, name, cpu, frame);
  };
  return dump("00", "100.50") + dump("10", "5100.50");
}

}  // namespace

TEST_CASE("idle groups are folded unless they are asked for", "[threads]") {
  const std::string frame = "ThreadPoolExecutor.getTask";
  CHECK_THAT(threads_of("wso2-slow-insert").out, has("which --idle shows") && !has(frame));
  CHECK_THAT(threads_of("wso2-slow-insert", {"--idle"}).out, !has("which --idle shows") && has(frame));
  CHECK_THAT(threads_of("wso2-slow-insert", {"--activity", "idle"}).out, has(frame) && !has("PostgreSQL"));
  CHECK_THAT(threads_of("wso2-slow-insert", {"--name", "pool-23-"}).out, has(frame));
}

TEST_CASE("stacks and lists of names are whole only with --verbose", "[threads]") {
  CHECK_THAT(threads_of("wso2-slow-insert").out, has(" frames\n") && has(" more\n"));
  CHECK_THAT(threads_of("wso2-slow-insert", {"-v"}).out, !has(" frames\n") && !has(" more\n"));
}

TEST_CASE("every format counts each thread of each dump once", "[threads]") {
  const std::string path =
      source_path(GENERATE("samples/jetty-healthy", "samples", "tests/lab/native/scenarios/fleetd-three-locks"));
  std::size_t parsed = 0;
  const json model = json::parse(run_dumpdiag({"parse", "--json", path}).out);
  for (const json& dump : model["dumps"]) parsed += dump["threads"].size();

  std::size_t grouped = 0;
  std::size_t followed = 0;
  const json listing = json::parse(run_dumpdiag({"threads", "--json", path}).out);
  for (const json& process : listing["processes"]) {
    for (const json& thread : process["threads"]) followed += thread["dumps"].size();
    for (const json& group : process["groups"]) {
      for (const json& count : group["counts"]) grouped += count.get<std::size_t>();
    }
  }
  std::size_t folded = 0;
  for (const auto& line : lines_of(run_dumpdiag({"threads", "--format", "folded", path}).out))
    folded += std::stoul(line.substr(line.rfind(' ')));
  CHECK(grouped == parsed);
  CHECK(followed == parsed);
  CHECK(folded == parsed);
}

TEST_CASE("a folded line goes from the stage to the innermost frame", "[threads]") {
  const auto lines = lines_of(threads_of("wso2-slow-insert", {"--format", "folded", "--activity", "working"}).out);
  REQUIRE(lines.size() == 1);
  CHECK(lines[0].starts_with("Stream dispatcher;java.lang.Thread.run;"));
  CHECK(lines[0].ends_with(";java.net.SocketInputStream.socketRead0 3"));
}

TEST_CASE("the JSON of threads fits its schema, and broken JSON does not", "[threads]") {
  const ScratchFolder folder;
  const auto fits = [&](const json& document) {
    return run({"jsonschema", source_path("docs/schema/threads.schema.json"), "-i",
                folder.write("out.json", document.dump())})
               .exit_code == 0;
  };
  json document =
      json::parse(threads_of("jetty-deadlock", {"--json", source_path("samples/wso2-no-input"),
                                                source_path("tests/lab/native/scenarios/fleetd-three-locks")})
                      .out);
  CHECK(fits(document));
  document["processes"][0]["threads"][0]["dumps"][0]["activity"] = "busy";
  CHECK_FALSE(fits(document));
}

TEST_CASE("a thread is followed by its native id, and listed by its CPU", "[threads]") {
  const ScratchFolder folder;
  const std::string path = folder.write("dumps.txt", two_dumps("hot", "shop.Cart.total(Cart.java:12)"));
  CHECK_THAT(run_dumpdiag({"threads", path, "--follow", "7385"}).out,
             has("\"hot\"") && has("CPU +5.0 s, 50%") && has("the same stack as in dump 1") && !has("calm"));
  const auto lines = lines_of(run_dumpdiag({"threads", path, "--list"}).out);
  REQUIRE(lines.size() > 4);
  CHECK_THAT(lines[3], has("5.0 s") && has("hot"));
  CHECK_THAT(lines[4], has("0 ms") && has("calm"));
}

TEST_CASE("a stack keeps its lock lines, under the frames that they belong to", "[threads]") {
  const auto dump = [](const std::string& till) {
    const auto entry = [&](int id, const std::string& state, const std::string& top, const std::string& owned) {
      return fmt::format(R"entry("web-{0}" #{0} prio=5 os_prio=0 tid=0x{0} nid=0x{0} runnable  [0x1]
   java.lang.Thread.State: {1}
        at shop.Cart.total(Cart.java:12)
        - {2} <0x00000000c0000010> (a shop.Cart)
        at java.util.A.a(A.java:1)
        at java.util.B.b(B.java:1)
        at java.util.C.c(C.java:1)
        - locked <0x00000000{3}{0}> (a shop.Till)
        at java.lang.Thread.run(Thread.java:840)

   Locked ownable synchronizers:
        - {4}

)entry",
                         id, state, top, till, owned);
    };
    return "Full thread dump OpenJDK 64-Bit Server VM (17.0.9+9 mixed mode):\n\n" +
           entry(21, "RUNNABLE", "locked", "None") + entry(22, "BLOCKED", "waiting to lock", "None") +
           entry(23, "BLOCKED", "waiting to lock", "<0x00000000e0000010> (a shop.Gate)") + "JNI global refs: 5\n\n";
  };
  const ScratchFolder folder;
  const std::string path = folder.write("dumps.txt", dump("d00000") + dump("d10000"));
  CHECK_THAT(run_dumpdiag({"threads", path, "--state", "blocked"}).out, has(R"(
      shop.Cart.total (Cart.java:12)
        - waiting to lock <0x00000000c0000010> (a shop.Cart)
      ... 2 frames
      java.util.C.c (C.java:1)
        - locked <4 addresses> (a shop.Till)
)") && !has("shop.Gate"));
  CHECK_THAT(run_dumpdiag({"threads", path, "-v"}).out,
             has("- holds <0x00000000e0000010> (a shop.Gate), in 1 of 2 threads\n"));
  CHECK_THAT(run_dumpdiag({"threads", path, "--follow", "web-22"}).out,
             has("(C.java:1)\n        - locked <0x00000000d0000022> (a shop.Till)\n") &&
                 has("as in dump 1, with these lock lines:") && has("- locked <0x00000000d1000022>"));

  const json listing = json::parse(run_dumpdiag({"threads", path, "--name", "web-23", "--json"}).out);
  CHECK(listing["processes"][0]["threads"][0]["dumps"][1]["lock_lines"] == json::parse(R"([
    {"use": "waiting-to-lock", "id": "0x00000000c0000010", "class": "shop.Cart", "frame": 0},
    {"use": "locked", "id": "0x00000000d1000023", "class": "shop.Till", "frame": 3},
    {"use": "locked", "id": "0x00000000e0000010", "class": "shop.Gate", "frame": null}])"));
}

TEST_CASE("no match is said and is no error, but a broken pattern is one", "[threads]") {
  const Outcome none = threads_of("jetty-healthy", {"--name", "nobody"});
  CHECK(none.exit_code == 0);
  CHECK_THAT(none.out, has("No thread matches"));
  const Outcome broken = threads_of("jetty-healthy", {"--frame", "(oops", "--json"});
  CHECK(broken.exit_code == 2);
  CHECK(json::parse(broken.out)["error"]["code"] == "usage");
  CHECK(threads_of("jetty-healthy", {"--state", "busy"}).exit_code == 2);
}

TEST_CASE("names from a dump stay text in each format of threads", "[threads]") {
  const ScratchFolder folder;
  const std::string path =
      folder.write("a\x1b[2J\xff.txt", two_dumps("a;b\x1b[31m\xff 7", "shop.A;B.run(\x1b]0;x.java:1)"));
  for (const std::string view : {"--idle", "--list", "--follow=21", "--format=folded", "--json"}) {
    INFO(view);
    const Outcome outcome = run_dumpdiag({"threads", path, view});
    CHECK(outcome.exit_code == 0);
    CHECK(outcome.out.find_first_of("\x1b\xff") == std::string::npos);
  }
  CHECK(json::accept(run_dumpdiag({"threads", path, "--json"}).out));
  for (const auto& line : lines_of(run_dumpdiag({"threads", path, "--format", "folded"}).out))
    CHECK(std::ranges::count(line, ';') == 1);
}

TEST_CASE("the examples of threads in the manual are what it prints", "[threads][docs]") {
  const std::string manual = contents_of(source_path("docs/threads.md"));
  for (const auto& options : {std::vector<std::string>{"--stage", "Jetty", "--state", "waiting"},
                              {"--dump", "1", "--follow", "price-refresh-1"}})
    CHECK_THAT(manual, has(options.back() + "\n" + threads_of("jetty-deadlock", options).out + "```"));
}
