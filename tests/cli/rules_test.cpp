#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "input/scratch_folder.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

using namespace dumpdiag::test;
using nlohmann::json;

namespace {

std::string pack(const std::string& body) { return R"({"format": 1, "name": "ours",)" + ("\n" + body) + "}"; }

Outcome test_of(const std::string& body) {
  const ScratchFolder folder;
  return run_dumpdiag({"rules", "test", folder.write("ours.json", pack(body))});
}

/// What `rules check` says of a pack that has this frame rule and no other fault.
json rule_warnings(const json& rule) {
  const ScratchFolder folder;
  const std::string example = R"("examples": {"title": "t", "stack": "a.B.f", "expect": {"activity": "idle"}})";
  const std::string file = folder.write("ours.json", pack(example + R"(, "frames": )" + rule.dump()));
  const Outcome outcome = run_dumpdiag({"rules", "check", "--json", file});
  CHECK(outcome.exit_code == 0);
  return json::parse(outcome.out)["packs"][0]["warnings"];
}

/// The kind and the text of each fenced block, in order.
std::vector<std::pair<std::string, std::string>> blocks_in(const std::string& text) {
  const std::string fence = "```";
  std::vector<std::pair<std::string, std::string>> blocks;
  for (auto start = text.find(fence); start != std::string::npos; start = text.find(fence, start)) {
    const std::size_t kind = start + fence.size();
    const std::size_t body = text.find('\n', kind) + 1;
    const std::size_t end = text.find(fence, body);
    blocks.emplace_back(text.substr(kind, body - kind - 1), text.substr(body, end - body));
    start = end + fence.size();
  }
  return blocks;
}

/// Without "...", and with each run of white space as one space.
std::string words_of(const std::string& text) {
  std::istringstream words(text);
  std::string joined;
  for (std::string word; words >> word;) joined += word == "..." ? "" : " " + word;
  return joined;
}

}  // namespace

TEST_CASE("the tutorial's commands print what it says", "[cli][authoring][docs]") {
  const std::string page = contents_of(source_path("docs/rule-tutorial.md"));
  const ScratchFolder folder;
  std::filesystem::create_directory_symlink(source_path("samples"), folder.path() + "/samples");
  std::filesystem::create_symlink(dumpdiag_path(), folder.path() + "/dumpdiag");
  int commands = 0;
  for (const auto& [kind, block] : blocks_in(page)) {
    if (kind == "json") {
      folder.write("depot.json", block);
      continue;
    }
    std::istringstream lines(block);
    std::string printed;
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("$ ")) {
        const Outcome outcome = run({"sh", "-c", "cd \"$0\" && ./" + line.substr(2), folder.path()});
        CHECK(outcome.exit_code == 0);
        printed = words_of(outcome.out);
        ++commands;
      } else {
        // The lines come in the order of the page.
        const std::string words = words_of(line);
        REQUIRE_THAT(printed, has(words));
        printed.erase(0, printed.find(words) + words.size());
      }
    }
  }
  CHECK(commands > 3);
}

TEST_CASE("rules list has the built-in packs and the user's", "[cli][authoring]") {
  const ScratchFolder folder;
  const std::string file = folder.write("ours.json", pack(R"("title": "Ours \u001b[31m")"));
  const Outcome text = run_dumpdiag({"rules", "list", "--rules", file, "--disable-pack", "jetty"});
  CHECK_THAT(text.out, has("wso2-databridge") && has("ours.json") && !has("jetty") && !has("\x1b"));
  const json packs = json::parse(run_dumpdiag({"rules", "list", "--json", "--rules", file}).out)["packs"];
  CHECK(packs.front()["file"].is_null());
  CHECK(packs.back()["file"] == file);
}

TEST_CASE("rules show gives sources, what is unchecked, and the values in force", "[cli][authoring]") {
  const Outcome shown = run_dumpdiag({"rules", "show", "oci-streaming", "--set", "oci-streaming.timeout_s=45"});
  CHECK_THAT(shown.out, has("Sources") && has("Not checked") && has("oci-streaming.timeout_s=45") && !has("frames["));
  CHECK_THAT(run_dumpdiag({"rules", "show", "oci-streaming", "-v"}).out, has("frames[1]  waits_for: work"));
  CHECK(run_dumpdiag({"rules", "show", "kafka", "--source"}).out == contents_of(source_path("rules/kafka.json")));
  CHECK(json::parse(run_dumpdiag({"rules", "show", source_path("rules/jetty.json"), "--json"}).out)["pack"]["name"] ==
        "jetty");

  const Outcome unknown = run_dumpdiag({"rules", "show", "kafak"});
  CHECK(unknown.exit_code == 2);
  CHECK_THAT(unknown.err, has(R"(did you mean "kafka"?)"));
}

TEST_CASE("rules check reports every mistake once, in every file", "[cli][authoring]") {
  const ScratchFolder folder;
  const std::string first = folder.write("a.json", pack(R"("stages": [{"id": "in", "name": "In", "threads": "(x"}],
      "queues": [{"id": "q", "name": "Q", "drained_by": "in"}, {"id": "r", "name": "R", "drained_by": "out"}],
      "frames": [{"match": "a.*", "wait_for": "space"}],
      "diagnoses": [{"id": "d", "when": {}, "advice": "See {wher}."}])"));
  const Outcome outcome = run_dumpdiag({"rules", "check", "--json", first, folder.write("b.json", "{")});
  CHECK(outcome.exit_code == 2);
  CHECK(std::ranges::count(outcome.err, '\n') == 5);
  CHECK_THAT(outcome.err, has("a.json:2: stages[0].threads: bad regular") && has(R"(a.json:3: queues[1].drained_by)") &&
                              has(R"(did you mean "waits_for"?)") && has(R"(did you mean "where"?)") &&
                              has("b.json:1: not valid JSON"));
  CHECK(json::parse(outcome.out)["error"]["code"] == "bad-rule-pack");
}

TEST_CASE("rules check warns of what can have no effect", "[cli][authoring]") {
  const auto [body, warning] = GENERATE(table<std::string, std::string>({
      {R"("title": "t")", R"(no "examples")"},
      {R"("applies": "com.shop.")", "end it with a *"},
      {R"x("frames": {"match": "a.B.f(B.java:3)", "does": "disk"})x", "the part in brackets"},
      {R"("queues": {"id": "q", "name": "Q"})", "nothing can be blocked on it"},
      {R"("diagnoses": [{"id": "wide", "when": {"cause": ["cpu", "gc"]}, "advice": "a"},
                        {"id": "narrow", "when": {"cause": "gc", "alone": true}, "advice": "b"}])",
       R"(ours.json:3: diagnoses[1]: can never be used, since "wide")"},
  }));
  const ScratchFolder folder;
  const Outcome outcome = run_dumpdiag({"rules", "check", folder.write("ours.json", pack(body))});
  CHECK(outcome.exit_code == 0);
  CHECK_THAT(words_of(outcome.out), has(warning));
}

TEST_CASE("rules check warns of a pattern that cannot match, and the pack still loads", "[cli][authoring]") {
  const auto [pattern, remedy] = GENERATE(table<std::string, std::string>({
      {"Hopper.stow", "put the package"},
      {"Hopper$Slot.*", "put the package"},
      {"com.shop.Cart", "names no method"},
      {"com.shop", "names no method"},
      {"at com.shop.Cart.add", "name alone"},
      {"com.shop.Cart.add()", "in brackets"},
      {"com.shop.Cart.*(Cart.java:3)", "in brackets"},
      {"main.(*Cart).Add(...)", "in brackets"},
      {"shop::Cart::operator()(int)", "in brackets"},
      {"com.shop.Cart.add:12", "the line"},
      {"cart_add+0x1f", "offset"},
      {"java.base@17.0.2/java.lang.Thread.run", "the module"},
      {"java.base/java.lang.Thread.*", "the module"},
      {"app//shop.Cart.add", "the module"},
      {"com/shop/*", "with dots"},
      {"shop/Cart.add", "with dots"},
      {"shop.Cart$$Lambda$7/0x0000000800c0b000.run", "address"},
      {"com.shop.Cart#add", "put a dot"},
      {"com.shop.Cart::add", "put a dot"},
      {"com.shop..+", "no regular expression"},
      {"shop::Queue<int>::push", "template"},
      {"(anonymous namespace)::spin", "simplified"},
      {"__libc_read", "underscores"},
  }));
  CAPTURE(pattern);
  const json warnings = rule_warnings({{"match", pattern}, {"does", "disk"}});
  REQUIRE(warnings.size() == 1);
  CHECK_THAT(warnings[0].get<std::string>(), has("frames.match: no frame can match") && has(remedy));
}

TEST_CASE("rules check accepts the names of every runtime", "[cli][authoring]") {
  const json functions{"*.Hopper.stow",
                       "*Hopper.stow",
                       "com.shop.*",
                       "shop.Cart.<init>",
                       "com.shop.Cart.lambda$add$0",
                       "org.shop.package$.add",
                       "com.shop.Cart.Add",
                       "shop::Cart::add",
                       "Cart::add",
                       "cart_add",
                       "shop::run::{lambda}::operator()",
                       "shop::Log::operator<<",
                       "(anonymous)::spin",
                       "main.(*Hopper).Stow",
                       "main.(*Hopper).*",
                       "*.(*Hopper).Stow",
                       "main.Hopper.Stow",
                       "net/http.(*conn).serve",
                       "net/http.*",
                       "main.postBatch",
                       "github.com/a/b.F.func1",
                       "github.com/Shop/*",
                       "sync.runtime_Semacquire",
                       "io.Copy",
                       "net.conn.Read",
                       "main.Map[...]"};
  CHECK(rule_warnings({{"match", functions}, {"does", "disk"}}) == json::array());
  CHECK(rule_warnings({{"match", {"*/libc.so*", "src/Cart.cc", "Cart.cc"}}, {"code", "library"}}) == json::array());
  CHECK(rule_warnings({{"match", "java.lang.UNIXProcess"}, {"talks_to", "process"}}) == json::array());
}

TEST_CASE("rules test says why an example fails", "[cli][authoring]") {
  const std::string deadlock = R"("threads": [{"name": "a", "stack": "shop.A.f", "holds": "x", "waits_for": "y"},
                                             {"name": "b", "stack": "shop.B.f", "holds": "y", "waits_for": "x"}])";
  const auto [body, failure] = GENERATE_COPY(table<std::string, std::string>({
      {R"("examples": {"title": "t", "stack": "shop.A.f", "expect": {"activity": "idle"}})",
       R"(expected the activity "idle", not "working cpu")"},
      {R"("applies": "other.*", "examples": {"title": "t", "stack": "shop.A.f", "expect": {"activity": "working"}})",
       R"(no frame matches the pack's "applies")"},
      {R"("examples": {"title": "t", "expect": {"status": "healthy"}, )" + deadlock + "}", R"(not "deadlocked")"},
      {R"("examples": {"title": "t", "expect": {"mentions": "zebra"}, )" + deadlock + "}", R"(mentions "zebra")"},
      {R"("diagnoses": {"id": "d", "when": {"cause": "disk"}, "advice": "a"},
          "examples": {"title": "t", "expect": {"diagnosis": "d"}, )" +
           deadlock + "}",
       "ours/d did not fire: not for the cause lock-cycle"},
      {R"("examples": {"title": "t", "files": "gone", "expect": {"status": "idle"}})", "/gone"},
      {R"("title": "t")", "it has no examples"},
  }));
  const Outcome outcome = test_of(body);
  CHECK(outcome.exit_code == 1);
  CHECK_THAT(words_of(outcome.out), has(failure));
}

TEST_CASE("an example can follow a thread through time", "[cli][authoring]") {
  const auto with_cpu = [](const std::string& ms) {
    return test_of(
               R"("values": {"limit": {"default": 30}}, "deadlines": {"frames": "mq.Client.poll", "seconds": "limit"},
      "examples": {"title": "t", "seconds_apart": 40, "expect": {"cause": "poll-gap"}, "threads": [
        {"name": "reader", "in_dumps": 1, "stack": ["mq.Client.poll", "shop.Reader.run:4"]},
        {"name": "reader", "in_dumps": [2, 3], "stack": ["java.lang.Thread.sleep", "shop.Reader.run:5"], "cpu_ms": )" +
               ms + "}]}")
        .exit_code;
  };
  CHECK(with_cpu("0") == 0);
  CHECK(with_cpu("5") == 1);
}

TEST_CASE("rules explain accounts for packs, stacks and diagnoses", "[cli][authoring]") {
  const auto explained = [](const std::string& sample) {
    return json::parse(
        run_dumpdiag({"rules", "explain", "--json", source_path("samples/" + sample)}).out)["processes"][0];
  };
  const auto find = [](const json& list, const std::string& key, const json& value) {
    const auto found = std::find_if(list.begin(), list.end(), [&](const json& item) { return item[key] == value; });
    REQUIRE(found != list.end());
    return *found;
  };
  const json process = explained("wso2-slow-insert");
  CHECK(find(process["packs"], "name", "kafka")["applies"] == false);
  CHECK_THAT(find(process["packs"], "name", "wso2-databridge")["function"].get<std::string>(), has("org.wso2."));

  const json stack = find(process["stacks"], "activity", "working database");
  CHECK_THAT(stack["stage_rule"].get<std::string>(), has("wso2-databridge/"));
  CHECK_THAT(find(stack["frames"], "is_operation", true)["rules"].dump(), has("talks_to: database"));

  const json verdict =
      json::parse(run_dumpdiag({"analyze", "--json", source_path("samples/wso2-slow-insert")}).out)["verdict"];
  const json& diagnoses = process["findings"][0]["diagnoses"];
  CHECK(find(diagnoses, "rule", verdict["rule"])["fired"] == true);
  CHECK(find(diagnoses, "rule", "general/gc")["reason"] == "not for the cause database");

  CHECK(find(explained("jetty-healthy")["findings"][0]["diagnoses"], "rule", "general/gc")["fired"] == false);
  CHECK_THAT(find(explained("wso2-no-input")["findings"][0]["diagnoses"], "fired", true)["rule"].get<std::string>(),
             has("wso2-databridge/"));
}

TEST_CASE("rules explain gives each inferred wait's rivals, whose scores are the sums of their signs",
          "[cli][authoring]") {
  const std::string sample = source_path("samples/pipeline-slow-stage");
  const auto waits =
      nlohmann::json::parse(run_dumpdiag({"rules", "explain", "--json", sample}).out)["processes"][0]["waits"];
  REQUIRE(!waits.empty());
  std::set<std::string> answers;
  for (const auto& rival : waits[0]["rivals"]) {
    double sum = 0;
    for (const auto& sign : rival["signs"]) sum += sign["weight"].get<double>();
    CHECK(rival["score"].get<double>() == sum);
    answers.insert(rival["answer"].get<std::string>());
  }
  CHECK(answers.size() > 2);
  CHECK(answers.contains("idle"));
  CHECK(answers.contains("outside"));
  CHECK_THAT(run_dumpdiag({"rules", "explain", sample}).out, has("who may end each"));
}

TEST_CASE("rules explain leads with the verdict and its culprits", "[cli][authoring]") {
  const ScratchFolder folder;
  const std::string ours = folder.write("ours.json", pack(R"("applies": "com.absent.*")"));
  const std::string sample = source_path("samples/pipeline-slow-stage");
  std::string rest = words_of(run_dumpdiag({"rules", "explain", "--rules", ours, sample}).out);
  for (const char* next :
       {"Verdict: congested, cause network", R"(Culprits: "ledger-publish-)", "pack ours is not used",
        "working network", "who may end each", "waiting space", "did not fire", "Packs"}) {
    REQUIRE_THAT(rest, has(next));
    rest.erase(0, rest.find(next));
  }
  CHECK_THAT(run_dumpdiag({"rules", "explain", sample}).out, !has("ReferenceQueue.remove"));
  CHECK_THAT(run_dumpdiag({"rules", "explain", "-v", sample}).out, has("ReferenceQueue.remove"));

  const json process = json::parse(run_dumpdiag({"rules", "explain", "--json", sample}).out)["processes"][0];
  CHECK(process["findings"][0]["culprits"].size() == 2);
  CHECK(process["stacks"][0]["part"] == "culprit");
}

TEST_CASE("rules explain --thread keeps what one thread has a part in", "[cli][authoring]") {
  const std::string sample = source_path("samples/pipeline-slow-stage");
  const auto narrowed = [&](const std::string& thread) {
    return json::parse(
        run_dumpdiag({"rules", "explain", "--json", "--thread", thread, sample, source_path("samples/jetty-healthy")})
            .out)["processes"];
  };
  const json processes = narrowed("ledger-publish-1");
  REQUIRE(processes.size() == 1);
  const json& process = processes[0];
  REQUIRE(process["stacks"].size() == 1);
  CHECK(process["stacks"][0]["thread"] == "ledger-publish-1");
  CHECK(process["stacks"][0]["thread_count"] == 1);
  REQUIRE(!process["waits"].empty());
  for (const json& wait : process["waits"]) CHECK(wait["rivals"][0]["answer"] == "ledger-publish-*");
  CHECK(narrowed("^ledger-pub")[0]["stacks"][0]["thread_count"] == 2);

  const json culprit = process["findings"][0]["culprits"][0];
  const Outcome by_id = run_dumpdiag({"rules", "explain", "--thread", "#" + culprit["id"].get<std::string>(), sample});
  CHECK_THAT(by_id.out, has("working network: " + culprit["name"].dump()) && !has("waiting space"));

  const Outcome unknown = run_dumpdiag({"rules", "explain", "--thread", "zebra", sample});
  CHECK(unknown.exit_code == 2);
  CHECK_THAT(unknown.err, has(R"(no thread has the name or id "zebra")"));
}
