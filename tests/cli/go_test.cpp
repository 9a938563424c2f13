#include <csignal>

#include "capture/site.hpp"

using namespace dumpdiag::test;
using namespace dumpdiag::test::site;

namespace {

json report_on_market(const ScratchFolder& folder, const std::string& form) {
  Words command{"analyze", "--json"};
  for (const char* number : {"1", "2", "3"}) command.push_back(folder.path() + "/" + form + "-" + number + ".txt");
  return report_of(run_dumpdiag(command));
}

/// "congested network", or "quiet".
std::string gist_of(const json& report) {
  const json& verdict = report["verdict"];
  if (verdict["status"] == "healthy" || verdict["status"] == "idle") return "quiet";
  return verdict["status"].get<std::string>() + " " + verdict["cause"].dump();
}

json report_on_text(const std::string& text) {
  const ScratchFolder folder;
  return report_of(run_dumpdiag({"analyze", "--json", folder.write("dump.txt", text)}));
}

}  // namespace

TEST_CASE("a live Go server's faults are found in both of pprof's forms", "[go][live]") {
  const auto [scenario, gist] = GENERATE(table<std::string, std::string>({
      {"healthy", "quiet"},
      {"long-poll", "quiet"},
      {"frozen-vendor", R"(congested "network")"},
      {"semaphore", R"(congested "network")"},
      {"slow-worker", R"(congested "sleep")"},
      {"child", R"(congested "process")"},
      {"never-unlocked", R"(congested "leak")"},
      {"crossed-locks", R"(deadlocked "lock-cycle")"},
  }));
  const ScratchFolder folder;
  const Target target(go_market(scenario, folder.path()));
  INFO(scenario);
  CHECK(gist_of(report_on_market(folder, "full")) == gist);
  CHECK(gist_of(report_on_market(folder, "counted")) == gist);
}

TEST_CASE("goroutines that pile up are a concern, and no backlog", "[go][live]") {
  const ScratchFolder folder;
  const Target target(go_market("goroutine-leak", folder.path()));
  const json report = report_on_market(folder, "full");
  CHECK(gist_of(report) == "quiet");
  const json& concern = report["processes"][0]["concerns"].at(0);
  CHECK(concern["kind"] == "thread-growth");
  CHECK_THAT(concern["text"].get<std::string>(), has("haggle") && has("goroutines"));
}

TEST_CASE("capture leaves a Go program alone, and its SIGQUIT dump is read", "[go][capture][live]") {
  const ScratchFolder folder;
  Target target(go_market("no-worker", folder.path()));
  const Site site;
  CHECK_THAT(error_of(run(site.command(target.pid()))), has("go-program: ") && has("/debug/pprof/goroutine?debug=2"));
  CHECK_THAT(error_of(run(site.command(target.pid(), {"--tool", "attach"}))), has("go-program: "));
  CHECK(target.printed() == "ready\n");
  target.signal(SIGQUIT);
  CHECK(gist_of(report_on_text(target.finish().err)) == R"(congested "missing-consumer")");
}

TEST_CASE("go test's time-out, and the runtime's own deadlock report, name the test", "[go][live]") {
  const ScratchFolder folder;
  const std::string file = folder.write(
      "cart_test.go", "package cart\nimport \"testing\"\nfunc TestTotal(t *testing.T) { <-make(chan int) }\n");
  const json report =
      report_on_text(run(go_tool() + Words{"test", "-vet=off", "-timeout", GENERATE("1s", "0"), file}).out);
  CHECK(gist_of(report) == R"(congested "missing-signal")");
  CHECK_THAT(report["verdict"]["summary"].get<std::string>(), has("TestTotal (cart_test.go:3)"));
}

TEST_CASE("the minutes in one goroutine dump show what lasts", "[go]") {
  const std::string main = "goroutine 1 [select (no cases)]:\nmain.main()\n\t/src/main.go:9 +0x25\n\n";
  const auto with_request = [&](const std::string& minutes) {
    std::string text = main;
    for (const char* id : {"5", "6", "7"})
      text +=
          std::string("goroutine ") + id +
          " [chan receive]:\nmain.tick()\n\t/src/main.go:30 +0x25\ncreated by main.main\n\t/src/main.go:8 +0x25\n\n";
    return text + "goroutine 9 [select" + minutes +
           "]:\nnet/http.(*Transport).roundTrip(0x1)\n\t/go/transport.go:9 +0x25\nmain.quote()\n\t/src/main.go:20 "
           "+0x25\n"
           "net/http.serverHandler.ServeHTTP(0x1)\n\t/go/server.go:9 +0x25\ncreated by "
           "net/http.(*Server).Serve\n\t/go/server.go:1 +0x25\n";
  };
  CHECK(gist_of(report_on_text(with_request(""))) == "quiet");
  const json report = report_on_text(with_request(", 14 minutes"));
  CHECK(gist_of(report) == R"(congested "network")");
  CHECK(report["verdict"]["confidence"] == "medium");
  CHECK_THAT(report["verdict"]["evidence"].dump(), has("at least 14 minutes"));
}

TEST_CASE("a report on a Go program speaks of goroutines", "[go]") {
  const std::string format = GENERATE("text", "markdown");
  const std::string out =
      run_dumpdiag({"analyze", "--verbose", "--format", format, source_path("samples/go-pool-exhausted")}).out;
  CHECK_THAT(out, has("goroutines are in a database call") && has("SetMaxOpenConns") && !has("hread") && !has("jcmd"));
}
