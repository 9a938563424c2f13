#include "diagnose/incident.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;

TEST_CASE("a CPU limit that is often met is a concern", "[diagnose]") {
  const std::uint64_t throttled = GENERATE(1, 30);
  Incident incident({Threads("web-#", 4, kSpare)});
  std::uint64_t dumps = 0;
  incident.with_each_dump([&](model::Dump& dump) {
    ++dumps;
    dump.throttling = {50 * dumps, throttled * dumps};
  });
  const auto concerns = incident.report().processes.at(0).concerns;
  REQUIRE(concerns.size() == (throttled == 1 ? 0 : 1));
  for (const auto& concern : concerns) {
    CHECK_THAT(concern.text, has("CPU limit in 60%"));
    CHECK(concern.threads.size() == 1);
  }
}

TEST_CASE("uninterruptible I/O and a child's name are evidence", "[diagnose]") {
  Incident writing({Threads("web-#", 20, kWrite + "shop.Journal.append" + kRequest)});
  writing.with_each_dump([](model::Dump& dump) {
    for (model::Thread& thread : dump.threads) thread.is_uninterruptible = true;
  });
  CHECK_THAT(writing.evidence(), has("uninterruptible I/O"));

  Incident waiting({Threads("web-#", 20, kWait + "java.lang.ProcessImpl.waitFor shop.Thumbnails.render" + kRequest)});
  waiting.with_each_dump([](model::Dump& dump) { dump.children = {{50, "convert"}}; });
  CHECK_THAT(waiting.evidence(), has("The child process is 50 (convert)"));
}
