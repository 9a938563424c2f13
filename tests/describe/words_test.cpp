#include "diagnose/incident.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;

namespace {

Snapshot convoy(double cpu_ms) {
  return {Threads("holder", 1, kRead + "shop.Line.ask shop.Stock.load shop.Stock.get" + kThread)
              .holding("A")
              .using_cpu(cpu_ms),
          Threads("web-#", 20, "shop.Stock.get" + kRequest).blocked_on("A")};
}

describe::Finding with_diagnosis(const std::string& diagnosis) {
  return Incident(convoy(0))
      .with_pack(R"({"format": 1, "name": "ours", "diagnoses": {"id": "d", )" + diagnosis + "}}")
      .verdict();
}

}  // namespace

TEST_CASE("a restart ends a stuck call, and does nothing for a slow one", "[words]") {
  CHECK_THAT(Incident(convoy(0)).verdict().restart, has("ends this wait"));
  CHECK_THAT(Incident(convoy(500)).verdict().restart, has("will not help"));
}

TEST_CASE("a product's diagnosis overrides what it speaks of, and the general one gives the rest", "[words]") {
  const describe::Finding general = Incident(convoy(0)).verdict();
  const describe::Finding owned =
      with_diagnosis(R"("when": {"cause": "network"}, "owner": "The team of {where}.", "avoid": "Not that.")");
  CHECK(owned.rule == "ours/d");
  CHECK(owned.owner == "The team of Line.ask.");
  CHECK(owned.avoid == std::vector<describe::Sentence>{"Not that."});
  CHECK(owned.advice == general.advice);
  CHECK(owned.restart == general.restart);

  const describe::Finding advised =
      with_diagnosis(R"("when": {"cause": "network"}, "advice": "Do this.", "restart": "Never.")");
  CHECK(all_advice(advised) == std::vector<describe::Sentence>{"Do this.", "Never.", general.avoid.front()});
  CHECK(advised.owner == general.owner);

  // It names no cause, so it is about something else than the root.
  CHECK(with_diagnosis(R"("when": {}, "advice": "Also this.")").advice.size() == general.advice.size() + 1);
}

TEST_CASE("a diagnosis can depend on the culprits' number, progress and wait", "[words]") {
  const auto fits = [](const std::string& when) {
    return with_diagnosis(R"("owner": "Us.", "when": {)" + when + "}").owner == "Us.";
  };
  CHECK(fits(R"("alone": true, "stuck": true)"));
  CHECK_FALSE(fits(R"("alone": false)"));
  CHECK_FALSE(fits(R"("stuck": false)"));
  CHECK_FALSE(fits(R"("waits_for": "lock")"));
}

TEST_CASE("where a finding is comes with the class that called it", "[words]") {
  const auto where = Incident(convoy(0)).verdict().where.value_or(describe::Where{});
  CHECK(where.frame.function == "shop.Line.ask");
  CHECK(where.caller.value_or(describe::StackFrame{}).function == "shop.Stock.load");
}

TEST_CASE("threads of one name are told apart by their ids", "[words]") {
  const describe::Finding verdict = Incident({Threads("conn", 1, "shop.A.f" + kThread).holding("A").blocked_on("B"),
                                              Threads("other", 1, "shop.B.f" + kThread).holding("B").blocked_on("A")})
                                        .with_each_dump([](model::Dump& dump) {
                                          dump.threads[0].id = "7";
                                          dump.threads[1].id = "8";
                                          dump.threads[1].name = "conn";
                                        })
                                        .verdict();
  CHECK_THAT(verdict.summary, has("\"conn\" (id 7)") && has("\"conn\" (id 8)"));
  CHECK(verdict.cycle.size() == 2);
}

TEST_CASE("a healthy verdict says how busy the busiest stage is, and asks for no change", "[words]") {
  const auto serving = [](int busy, const std::string& stack) {
    return Snapshot{Threads("web-#", busy, stack + kRequest), Threads("web-#", 10 - busy, kSpare)};
  };
  const Incident incident({serving(1, "shop.Cart.add"), serving(3, "shop.Page.draw"), serving(2, "shop.Tax.sum")});
  CHECK(incident.outcome() == "healthy");
  CHECK_THAT(incident.evidence(), has("\"web-*\", with 1 to 3 of its 10 threads"));
  CHECK_THAT(incident.verdict().restart, has("Nothing in these dumps calls for a restart"));
}
