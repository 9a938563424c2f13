#include "dumpdiag/rules/word_index.hpp"

#include "support/catch.hpp"

using namespace dumpdiag;

namespace {

std::string hints_by(const std::string& words, std::string_view function) {
  const rules::Pack pack = rules::read_pack(R"({"format": 1, "name": "p", "words": [)" + words + "]}", "p.json");
  rules::WordIndex index;
  for (const auto& rule : pack.words) index.add(rule, 0);
  return rules::describe({.hints = index.hints(function, {true})});
}

}  // namespace

TEST_CASE("a name is split into words however it is written", "[rules]") {
  const std::string rule = R"({"match": "lock", "hint": "lock"})";
  for (const char* function : {"a.B.lockRow", "row_lock_wait", "LWLockAcquire", "db::Table::Lock", "a.B.lambda$lock$0",
                               "LOCK_table", "lock2"}) {
    INFO(function);
    CHECK(hints_by(rule, function) == "hint: lock");
  }
  for (const char* function : {"a.B.block", "unlock_row", "a.Lock.get", "locked"}) {
    INFO(function);
    CHECK(hints_by(rule, function).empty());
  }
}

TEST_CASE("a pair of words takes their own meanings away", "[rules]") {
  const std::string both = R"({"match": "lock", "hint": "lock"}, {"match": "with", "then": "lock", "hint": "job"})";
  CHECK(hints_by(both, "a.B.runWithIndexLock") == "hint: job");
  CHECK(hints_by(both, "a.B.lockWith") == "hint: lock");
}

TEST_CASE("a word may count in one place only", "[rules]") {
  CHECK(hints_by(R"({"match": "loop", "in": "last", "hint": "entry"})", "send_loop") == "hint: entry");
  CHECK(hints_by(R"({"match": "loop", "in": "last", "hint": "entry"})", "loop_send").empty());
  CHECK(hints_by(R"({"match": "run", "in": "first", "hint": "start"})", "a.B.dryRun").empty());
  CHECK(hints_by(R"({"match": "retry", "in": "class", "hint": "retry"})", "a.RetryPolicy.pause") == "hint: retry");
  CHECK_THROWS_AS(hints_by(R"({"match": "readCommand", "hint": "job"})", "f"), rules::PackError);
}
