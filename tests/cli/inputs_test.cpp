#include <algorithm>

#include "support/catch.hpp"
#include "triage/desk.hpp"

using namespace dumpdiag::test;
using nlohmann::json;

TEST_CASE("every path arrives as typed", "[cli]") {
  const std::string name = GENERATE("[INC-1]", "[a,b]", "[[a]]", "[]", "{}", "%%", "++", "a,b");
  const Desk desk;
  desk.add(name, "jetty-deadlock");
  desk.add("INC-1", "jetty-healthy");
  const auto run = [&](const std::string& words) {
    return json::parse(desk.shell("cd tickets; name='" + name + "'; dumpdiag " + words).out);
  };
  CHECK(run("analyze --json \"$name\"")["processes"][0]["dumps"][0]["source"] == name + "/dump-1.txt");
  CHECK(run("triage --format jsonl \"$name\"")["ticket"] == name);
  CHECK(run("analyze --json INC-1 --baseline \"$name\"")["warnings"][0]["source"] == name + "/dump-1.txt");
}

TEST_CASE("a real JVM's flight recording gives its thread dumps", "[cli][live]") {
  const Desk desk;
  desk.write("Nap.java", "class Nap { public static void main(String[] a) throws Exception { Thread.sleep(2500); } }");
  const auto record = [&](const std::string& file, const std::string& setting) {
    desk.write("e.jfc", R"(<configuration version="2.0"><event name="jdk.ThreadSleep"><setting name="enabled">true)"
                        R"(</setting></event><event name="jdk.ThreadDump"><setting name="period">500 ms</setting>)"
                        R"(<setting name="enabled">)" +
                            setting + "</setting></event></configuration>");
    REQUIRE(desk.shell("java -XX:StartFlightRecording=settings=e.jfc,filename=" + file + " Nap.java").exit_code == 0);
  };
  record("with.jfr", "true");
  const std::size_t count = std::stoul(desk.shell("grep -ac 'Full thread dump' with.jfr").out);
  REQUIRE(count > 1);
  const auto dumps_in = [&](const std::string& command) {
    return json::parse(desk.shell(command + " | dumpdiag parse --format json -").out)["dumps"];
  };
  const json dumps = dumps_in("cat with.jfr");
  CHECK(dumps.size() == count);
  CHECK(std::ranges::all_of(dumps, [](const json& dump) { return dump["complete"] == true; }));
  CHECK(dumps_in("cat with.jfr with.jfr | gzip").size() == 2 * count);
  CHECK_THAT(desk.shell("head -c -9 with.jfr | dumpdiag analyze -").err, has("ends in the middle of an event"));

  record("without.jfr", "false");
  CHECK_THAT(desk.shell("dumpdiag analyze without.jfr").err, has("no jdk.ThreadDump event"));
}
