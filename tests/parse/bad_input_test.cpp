#include "input/scratch_folder.hpp"
#include "parse/parsed.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;

namespace {

constexpr std::string_view kSmallestDump = "Full thread dump X:\n\"t\" #1 prio=5 tid=0x1 nid=0x1\nJNI global refs: 1\n";
constexpr std::string_view kImage{"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16};

}  // namespace

TEST_CASE("a missing path is an error even beside a dump", "[parse]") {
  const ScratchFolder folder;
  const std::string missing = folder.path() + "/gone.txt";
  CHECK(refusal({folder.write("dump", kSmallestDump), missing}) ==
        "missing-path: cannot read " + missing + ": No such file or directory");
}

TEST_CASE("with no dump at all, the error names the file and the cause", "[parse]") {
  CHECK_THAT(refusal_of_text(""), has("no-dump: ") && has("/dump (empty)"));
  CHECK_THAT(refusal_of_text(kImage), has("/dump (binary"));
  CHECK_THAT(refusal_of_text("Dear support,\nit hangs.\n"), has("/dump (text with no thread dump"));
  CHECK_THAT(refusal_of_text("Full thread dump X:\n\nJNI global refs: 1\n"), has("heading, but no threads"));
  CHECK_THAT(refusal({ScratchFolder().path()}), has("(no files)"));
}

TEST_CASE("files without a dump share one warning", "[parse]") {
  const ScratchFolder folder;
  folder.write("dump", kSmallestDump);
  folder.write("screen.png", kImage);
  for (const char* name : {"a.log", "b.log", "c.log", "d.log", "e.log"}) folder.write(name, "started\n");

  const Parsed parsed(parse::read_paths({folder.path()}));
  CHECK(parsed.dumps().size() == 1);
  REQUIRE(parsed.warning_codes() == Texts{"skipped"});
  CHECK_THAT(parsed.warnings()[0].message, has("c.log and 2 more (text") && has("screen.png (binary"));
}

TEST_CASE("many excerpts do not bring as many warnings", "[parse]") {
  std::string log;
  for (int count = 0; count < 10; ++count) log += "\"t\" #1 prio=5 tid=0x1 nid=0x1\n";
  const Parsed parsed(log);
  REQUIRE(parsed.warning_codes() == Texts{"excerpt", "excerpt", "excerpt"});
  CHECK_THAT(parsed.warnings().back().message, has("(and 7 more like it)"));
}
