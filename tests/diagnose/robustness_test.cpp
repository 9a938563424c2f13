#include <random>

#include "diagnose/incident.hpp"
#include "dumpdiag/parse/read.hpp"
#include "input/scratch_folder.hpp"
#include "support/program.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;

namespace {

/// The verdict on a sample's first three dumps, each cut where `cut_at` says; nothing if no dump is left.
template <typename CutAt>
std::optional<describe::Finding> verdict_on_cut(const std::string& sample, CutAt cut_at) {
  const ScratchFolder folder;
  for (const std::string name : {"dump-1.txt", "dump-2.txt", "dump-3.txt"}) {
    const std::string text = contents_of(source_path("samples/" + sample).append("/").append(name));
    folder.write(name, std::string_view(text).substr(0, cut_at(text.size())));
  }
  try {
    return describe::report_on(parse::read_paths({folder.path()}), built_in_rules()).verdict;
  } catch (const parse::ReadError&) {
    return std::nullopt;
  }
}

}  // namespace

TEST_CASE("a cut never turns a slow consumer into a leak or a missing consumer", "[property]") {
  const std::string sample = GENERATE("wso2-slow-insert", "pipeline-slow-stage", "native-slow-reader");
  const unsigned seed = GENERATE(1U, 2U, 3U, 4U);
  std::mt19937 random(seed);
  int congested = 0;
  for (int round = 0; round < 30; ++round) {
    // Either all are cut alike, as by a limit on size, or each has its own fate, and some stay whole.
    const std::size_t common = random();
    const auto verdict = verdict_on_cut(sample, [&](std::size_t size) {
      return round % 2 == 0 ? common % 60000 % size : random() % (size + size / 2);
    });
    if (!verdict) continue;
    INFO(sample << ", seed " << seed << ", round " << round << ": " << verdict->summary);
    congested += verdict->status == describe::Status::Congested ? 1 : 0;
    // A debugger's output has no end marker that is always there.
    if (sample.starts_with("native")) continue;
    CHECK(verdict->cause != model::Cause::Leak);
    CHECK(verdict->cause != model::Cause::MissingConsumer);
  }
  CHECK(congested > 0);
}

TEST_CASE("a dump that is cut at any byte is read as cut, or refused", "[property]") {
  const std::string text = contents_of(source_path("samples/wso2-no-input/dump-1.txt"));
  const std::size_t end_marker = text.find("JNI global ref");
  const ScratchFolder folder;
  // The first threads have every kind of line, and the rest is sampled.
  std::size_t called_whole = 0;
  std::size_t read = 0;
  for (std::size_t size = 0; size < end_marker; size += size < 2500 ? 1 : 37) {
    try {
      const auto recording = parse::read_paths({folder.write("dump", std::string_view(text).substr(0, size))});
      called_whole += recording.dumps.front().complete != false ? 1 : 0;
      ++read;
    } catch (const parse::ReadError& error) {
      CHECK(error.code() == "no-dump");
    }
  }
  CHECK(called_whole == 0);
  CHECK(read > 1000);
}

TEST_CASE("output is the same from run to run, in any locale and time zone", "[property][cli]") {
  const auto command = GENERATE(values<std::vector<std::string>>({{"analyze", "--verbose"},
                                                                  {"analyze", "--json"},
                                                                  {"threads", "--json"},
                                                                  {"triage", "--format", "csv"},
                                                                  {"rules", "explain"}}));
  const auto output_with = [&](std::vector<std::string> words) {
    words.insert(words.begin(), "env");
    words.push_back(dumpdiag_path());
    words.insert(words.end(), command.begin(), command.end());
    for (const char* sample : {"wso2-slow-insert", "wso2-no-input", "jetty-deadlock", "native-slow-reader"})
      words.push_back(source_path(std::string("samples/") + sample));
    return run(words).out;
  };
  // Turkish has a decimal comma and its own rules for the letter i.
  static const ScratchFolder locales;
  static const int built = run({"localedef", "-i", "tr_TR", "-f", "ISO-8859-9", locales.path() + "/tr_TR"}).exit_code;
  REQUIRE(built == 0);
  const std::string plain = output_with({"LC_ALL=C", "TZ=UTC"});
  CHECK(!plain.empty());
  CHECK(output_with({"LC_ALL=C.UTF-8", "TZ=XXX-13:45"}) == plain);
  CHECK(output_with({"LOCPATH=" + locales.path(), "LC_ALL=tr_TR", "TZ=EST5EDT", "MALLOC_PERTURB_=85"}) == plain);
}
