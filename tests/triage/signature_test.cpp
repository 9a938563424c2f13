#include "describe/finding/signature.hpp"

#include <filesystem>
#include <map>
#include <sstream>

#include "diagnose/corpus.hpp"
#include "diagnose/disguises.hpp"
#include "diagnose/incident.hpp"
#include "dumpdiag/parse/read.hpp"
#include "support/program.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;
using model::Cause;

namespace fs = std::filesystem;

namespace {

/// Each stack is one thread's, innermost first.
std::string sign(Cause cause, const std::vector<std::string>& stacks) {
  std::vector<describe::Culprits> culprits;
  for (const std::string& stack : stacks) {
    culprits.push_back({.threads = {{}}});
    std::istringstream functions(stack);
    for (std::string function; functions >> function;)
      culprits.back().stack.push_back(std::make_shared<describe::StackFrame>(describe::StackFrame{function}));
  }
  return describe::signature_of(cause, culprits);
}

std::string query(const std::string& callers) { return sign(Cause::Database, {kQuery + callers}); }

describe::Finding verdict_of(const model::Recording& recording) {
  return describe::report_on(recording, built_in_rules()).verdict;
}

std::vector<fs::path> lab_folders() {
  return {source_path("tests/lab/scenarios"), source_path("tests/lab/native/scenarios")};
}

}  // namespace

// The values are FNV-1a of the text beside them, worked out apart from this code. People store them.
TEST_CASE("scheme 1 never changes", "[signature]") {
  // gc
  CHECK(sign(Cause::Gc, {"a.B.f"}) == "1-08953507b53f603f");
  // cpu, shop.Tax
  CHECK(sign(Cause::Cpu, {"java.lang.Math.pow shop.Tax$1.rate shop.Api.get"}) == "1-32fb49bde73c2746");
  // database, shop.Api.lambda, shop.Orders.find, shop.Orders.open
  CHECK(query("shop.Orders.find shop.Orders.open shop.Api.lambda$list$0 shop.Web.serve") == "1-fc6bc2bf2004c72a");
  // network, org.apache.solr.Peer, org.apache.solr.Peer.sync, org.eclipse.jetty.Server, org.eclipse.jetty.Server.handle
  CHECK(sign(Cause::Network, {kRead + "org.apache.solr.Peer.sync org.eclipse.jetty.Server.handle"}) ==
        "1-42b52f723e35b0ae");
  // lock-cycle, bank::Book::post, bank::Log::add
  CHECK(sign(Cause::LockCycle, {"pthread_mutex_lock bank::Log::add main", "pthread_mutex_lock bank::Book::post"}) ==
        "1-530f8a007835d7bd");
  // leak, com.zaxxer.hikari, shop.store
  CHECK(sign(Cause::Leak, {"com.zaxxer.hikari.pool.HikariPool.getConnection shop.store.Orders.find"}) ==
        "1-05e8782fe18fd5e2");
  // missing-consumer, shop.Outbox.send
  CHECK(sign(Cause::MissingConsumer, {kPut + "shop.Outbox.send shop.Api.order"}) == "1-39d65f6996364a09");
}

TEST_CASE("a name or a number counts in a signature only if a person wrote it", "[signature]") {
  CHECK(query("shop.Orders.findV1") != query("shop.Orders.findV2"));
  CHECK(query("shop.v1.Orders.find") != query("shop.v2.Orders.find"));
  CHECK(query("shop.Step1.run") != query("shop.Step2.run"));
  CHECK(query("shop.Orders.lambda$find$0") != query("shop.Orders.lambda$count$0"));
  CHECK(query("shop.Orders.find shop.Api.lambda$list$3") == query("shop.Orders.find shop.Api.lambda$null$0"));
  CHECK(query("shop.Orders$1.run") == query("shop.Orders$12.run"));
  CHECK(query("Script3.run shop.Codec_7_Order.write shop.Rule90210.fire") ==
        query("Script41.run shop.Codec_19_Order.write shop.Rule11833.fire"));
}

TEST_CASE("proxies, agents and the host's processor are no part of a signature", "[signature]") {
  CHECK(query("shop.Order.lines shop.Api.show") ==
        query("com.newrelic.agent.Tracer.trace shop.Order.lines shop.Order$HibernateProxy$x8Qa.lines shop.Api.show"));
  CHECK(sign(Cause::Cpu, {"sinf_fma media::Scaler::weigh"}) == sign(Cause::Cpu, {"sinf_sse2 media::Scaler::weigh"}));
  CHECK(sign(Cause::Cpu, {"sinf_fma media::Scaler::weigh"}) != sign(Cause::Cpu, {"sinf_fma audio::Mixer::fade"}));
  CHECK(sign(Cause::Network, {"recv idp::fetch operator() start_thread"}) ==
        sign(Cause::Network, {"recv idp::fetch main::{lambda}::operator() ?? start_thread"}));
}

TEST_CASE("a signature sees past code that many faults go through", "[signature]") {
  const std::string client = "shop.Db.send shop.Db.retry shop.Db.timed shop.Db.query ";
  CHECK(query(client + "shop.Orders.find") != query(client + "shop.Stock.count"));
  CHECK(query(client + "shop.Orders.find shop.Api.list") == query(client + "shop.Orders.find shop.Jobs.sweep"));

  const std::string driver = "org.postgresql.jdbc.PgStatement.run org.postgresql.jdbc.PgStatement.execute ";
  CHECK(query(driver + "org.apache.hive.Store.table") != query(driver + "org.apache.hive.Txn.open"));

  const auto cycle = [](const std::string& lock, const std::string& one, const std::string& other) {
    return sign(Cause::LockCycle, {lock + one, lock + other});
  };
  for (const std::string lock : {"pthread_mutex_lock port::Mutex::Lock port::MutexLock::MutexLock ", "app.Gate.pass "})
    CHECK(cycle(lock, "a.B.f", "a.C.g") != cycle(lock, "a.D.f", "a.E.g"));
  CHECK(sign(Cause::MissingConsumer, {"app.BoundedQueue.put app.Mail.send"}) !=
        sign(Cause::MissingConsumer, {"app.BoundedQueue.put app.Audit.note"}));
}

TEST_CASE("a signature does not follow the traffic", "[signature]") {
  const std::string pool = "com.zaxxer.hikari.pool.HikariPool.getConnection ";
  CHECK(sign(Cause::Leak, {pool + "shop.store.Orders.find"}) == sign(Cause::Leak, {pool + "shop.store.Stock.count"}));
  CHECK(sign(Cause::Leak, {pool + "shop.store.Orders.find"}) != sign(Cause::Leak, {pool + "bank.Loans.find"}));
  CHECK(sign(Cause::LockCycle, {"a.B.f", "a.C.g", "a.B.f"}) == sign(Cause::LockCycle, {"a.C.g", "a.B.f"}));
  CHECK(sign(Cause::Database, {kQuery + "shop.Rare.call", kQuery + "shop.Orders.find", kRead + "shop.Orders.find"}) ==
        query("shop.Orders.find"));
}

TEST_CASE("the lab's faults all have different signatures, but for the collector's", "[signature]") {
  std::map<std::string, std::string> seen;
  for (const fs::path& lab : lab_folders()) {
    for (const auto& scenario : fs::directory_iterator(lab)) {
      const describe::Finding verdict = verdict_of(read_case(scenario.path()));
      if (verdict.signature.empty() || verdict.cause == Cause::Gc) continue;
      CHECK(seen.try_emplace(verdict.signature, scenario.path()).first->second == scenario.path());
    }
  }
  CHECK(seen.size() > 60);
}

TEST_CASE("a fault keeps its signature in another run, on another JDK or under another tool", "[signature]") {
  std::size_t count = 0;
  for (const auto& again : fs::directory_iterator(source_path("tests/triage/recordings"))) {
    if (again.path().extension() != ".xz") continue;
    const std::string file = again.path().filename();
    INFO(file);
    for (const fs::path& lab : lab_folders()) {
      const fs::path scenario = lab / file.substr(0, file.find('.'));
      if (!fs::exists(scenario)) continue;
      const std::string signature = verdict_of(parse::read_paths({again.path()})).signature;
      CHECK_FALSE(signature.empty());
      CHECK(signature == verdict_of(read_case(scenario)).signature);
      ++count;
    }
  }
  CHECK(count >= 12);
}

TEST_CASE("a signature survives other names, addresses and orders of threads", "[signature]") {
  const std::string folder = GENERATE(from_range(recorded_cases()));
  const std::string plain = verdict_of(read_case(folder)).signature;
  for (const Disguise& disguise : disguises()) {
    if (disguise.name != "shuffled threads" && disguise.name != "moved objects" && disguise.name != "renamed threads")
      continue;
    model::Recording recording = read_case(folder);
    std::mt19937 random(1);
    disguise.apply(recording, random);
    INFO(folder << " with " << disguise.name);
    CHECK(verdict_of(recording).signature == plain);
  }
}
