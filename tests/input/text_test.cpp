#include "dumpdiag/input/characters.hpp"
#include "dumpdiag/input/cues.hpp"
#include "dumpdiag/input/prefix.hpp"
#include "support/catch.hpp"

using namespace dumpdiag::input;

TEST_CASE("a cue is found wherever it starts, and a near miss is not", "[input]") {
  const Cues cues({"WAITING", "Full thread dump"});
  for (std::size_t offset = 0; offset < 9; ++offset) {
    CHECK(cues.find(std::string(offset, '.') + "WAITING") == offset);
    CHECK(cues.find(std::string(offset, '.') + "Full thread dum") == std::string_view::npos);
  }
  CHECK(cues.find("AITING") == std::string_view::npos);
  CHECK_THROWS(Cues({"short"}));
}

TEST_CASE("a prefix matches other numbers, but not other words", "[input]") {
  const Prefix prefix("Mar  2 10:15:00.120 app01 java[4312]: ");
  CHECK(prefix.strip("Mar 10 10:15:01.5 app01 java[4312]: \tat a.B.c()") == "at a.B.c()");
  CHECK(prefix.strip("Mar  2 10:15:00.120 app01 java[4312]:").empty());
  CHECK(prefix.strip("Mar  2 10:15:00.120 app02 java[4312]: x") == "Mar  2 10:15:00.120 app02 java[4312]: x");
  CHECK(prefix.strip("Mar") == "Mar");
}

TEST_CASE("a name that is not UTF-8 is made valid", "[input]") {
  CHECK(to_utf8("é線\U0001F600") == "é線\U0001F600");
  CHECK(to_utf8("caf\xE9") == "caf\uFFFD");
}
