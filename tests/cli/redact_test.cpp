#include <re2/re2.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "report/renamed.hpp"
#include "support/catch.hpp"

using namespace dumpdiag::test;
using nlohmann::json;

namespace {

using Words = std::vector<std::string>;

const Words kSecrets{"zebra", "zebu", "zorilla", "10.77.", "okapi", "tapir", "quokka", "ibex", "2001:db8"};

/// A ticket in a user's home, with something private in its folder, its culprits, its stages and a warning.
std::string private_ticket(const ScratchFolder& folder, const std::string& name = "zebra",
                           const std::string& host = "okapi1") {
  const std::string subfolder = "home/quokka/" + name + "-" + host;
  folder.write(subfolder + "/" + host + ".example.com.log", "no dump here\n");
  return renamed_sample(folder, "jetty-deadlock",
                        {{"order-dispatch-1", "orders tenant=" + name + " to " + host + ".example.com:5432"},
                         {"price-refresh-1", name + "-prices https://tapir.example.org/a?b=1 for quokka"},
                         {"inventory-sync-1", "sync ibex@example.net [2001:db8::7]"},
                         {"qtp1299641336-", "web-10.77.0.9-" + name + "-"}},
                        subfolder);
}

std::string all_output(const Words& arguments) {
  const Outcome outcome = run_dumpdiag(arguments);
  return outcome.out + outcome.err;
}

/// The formats come from --help, so that a new one cannot be left out.
std::vector<Words> every_kind_of_report() {
  std::vector<Words> all{{"threads", "--list", "--idle"}, {"threads", "--follow", "tenant"}};
  for (const char* command : {"analyze", "threads", "triage"}) {
    std::string formats;
    REQUIRE(RE2::PartialMatch(run_dumpdiag({command, "--help"}).out, R"(--format FORMAT:\{(text,[^}]+)\})", &formats));
    std::istringstream list(formats);
    for (std::string format; std::getline(list, format, ',');) {
      all.push_back({command, "--format", format});
      all.push_back({command, "--format", format, "--verbose"});
    }
  }
  return all;
}

Words with_redact(Words arguments) {
  arguments.emplace_back("--redact");
  return arguments;
}

}  // namespace

TEST_CASE("--redact leaves nothing private in any format, or on standard error", "[redact]") {
  const ScratchFolder folder;
  const std::string ticket = private_ticket(folder);
  Words arguments = GENERATE(from_range(every_kind_of_report()));
  arguments.push_back(ticket);
  CAPTURE(arguments);
  REQUIRE_THAT(all_output(arguments), has("zebra"));
  const std::string out = all_output(with_redact(arguments));
  CHECK_THAT(out, has("tenant-1") && has("host-1"));
  for (const std::string& secret : kSecrets) CHECK_THAT(out, !has(secret));
}

TEST_CASE("--redact hides keys' values and products' hosts in every format, and after a merge", "[redact]") {
  const ScratchFolder folder;
  const std::string ticket = renamed_sample(
      folder, "jetty-deadlock",
      {{"order-dispatch-1", "orders, for a name that is long enough to be shortened, user: Jane Quokka Pwd=ze)bra;a=b"},
       {"price-refresh-1", "QuartzScheduler_prices-okapi71684458363793_ClusterManager"},
       {"inventory-sync-1", "sync (HOST = tapir) jdbc:mysql://app:a)ibex@db/a Bearer zebu"},
       {"qtp1299641336-", "web /zorilla/cart token: zebu"}});
  std::vector<Words> reports = every_kind_of_report();
  for (Words& arguments : reports) arguments.push_back(ticket);
  const std::string stored = folder.write("stored.jsonl", run_dumpdiag({"triage", "--format", "jsonl", ticket}).out);
  for (const char* format : {"text", "jsonl", "json", "csv", "html"})
    reports.push_back({"triage", "--merge", "--format", format, stored});
  for (const Words& arguments : reports) {
    CAPTURE(arguments);
    const Outcome outcome = run_dumpdiag(with_redact(arguments));
    CHECK(outcome.exit_code == 0);
    for (const char* secret : {"Jane", "Quokka", "Pwd=ze", ")bra", "okapi", "tapir", "ibex", "zebu", "zorilla"})
      CHECK_THAT(outcome.out + outcome.err, !has(secret));
  }
  CHECK_THAT(all_output({"analyze", "--redact", "--json", ticket}), has("user: <user-1> Pwd=<secret-1>;a=b"));
}

TEST_CASE("--redact keeps the verdict, and gives each name one placeholder", "[redact]") {
  const ScratchFolder folder;
  const Words arguments{"analyze", "--json", "--fail-on", "deadlocked", private_ticket(folder)};
  const json plain = json::parse(run_dumpdiag(arguments).out)["verdict"];
  const Outcome outcome = run_dumpdiag(with_redact(arguments));
  const json hidden = json::parse(outcome.out)["verdict"];
  CHECK(outcome.exit_code == 1);
  for (const char* field : {"status", "cause", "confidence", "signature", "where", "advice"})
    CHECK(hidden[field] == plain[field]);
  CHECK_THAT(hidden["summary"].get<std::string>(),
             has("\"orders tenant=<tenant-1> to <host-1>:5432\"") && has("\"<tenant-1>-prices <url-1> for <user-1>\""));
  CHECK_THAT(outcome.out, !has("<tenant-2>") && !has("<host-2>"));
}

TEST_CASE("a pack's tenant goes from its label and from the thread's name", "[redact]") {
  const std::string out = run_dumpdiag({"analyze", "--redact", "--json", source_path("samples/wso2-slow-insert")}).out;
  CHECK_THAT(out,
             !has("1234") && has("OrderEventStream:1.0.2 (tenant <tenant-1>, receiver") && has("<tenant-1>/Receiver/"));
}

TEST_CASE("--redact covers errors", "[redact]") {
  const std::string path = "/home/quokka/okapi1.example.com.txt";
  for (const Words& arguments : std::vector<Words>{{"analyze", "--json", path},
                                                   {"threads", path},
                                                   {"triage", "--json", path},
                                                   {"triage", path},
                                                   {"analyze", "--rules", path, "x"},
                                                   {"analyze", "--format", path, "x"}}) {
    CAPTURE(arguments);
    CHECK_THAT(all_output(with_redact(arguments)), has("<path-1>/<host-1>.txt") && !has("quokka"));
  }
}

TEST_CASE("a batch has the same placeholders for any number of jobs, and after a merge", "[redact]") {
  const ScratchFolder folder;
  Words tickets;
  for (const char* name : {"zebra", "zebu", "zorilla"}) {
    for (const char* host : {"okapi1", "okapi2", "okapi3"}) tickets.push_back(private_ticket(folder, name, host));
  }
  const auto triage = [&](Words arguments) {
    arguments.insert(arguments.begin(), "triage");
    arguments.insert(arguments.end(), tickets.begin(), tickets.end());
    return run_dumpdiag(arguments).out;
  };
  const std::string stored = folder.write("stored.jsonl", triage({"--format", "jsonl"}));
  const std::string format = GENERATE(as<std::string>{}, "text", "jsonl", "json", "csv");
  const std::string alone = triage({"--redact", "--format", format, "--jobs", "1"});
  CHECK(triage({"--redact", "--format", format, "--jobs", "5"}) == alone);
  const std::string merged = run_dumpdiag({"triage", "--merge", "--redact", "--format", format, stored}).out;
  for (const std::string& out : {alone, merged}) {
    CHECK_THAT(out, has("<tenant-3>") && has("<host-3>") && !has("<tenant-4>") && !has("<host-4>"));
    for (const std::string& secret : kSecrets) CHECK_THAT(out, !has(secret));
  }
}
