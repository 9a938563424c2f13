#define CATCH_CONFIG_RUNNER
#if DUMPDIAG_CATCH_MAJOR < 3
#define CATCH_CONFIG_DEFAULT_REPORTER "console-with-skips"
#endif
#include "support/catch.hpp"

#if DUMPDIAG_CATCH_MAJOR < 3
namespace dumpdiag::test {
namespace {

/// Why the running test was skipped; empty if it was not.
std::string reason_to_skip;

/// Catch2 2 counts a test that ends without a failure as passed. This one takes the skipped tests out of that count.
class ConsoleWithSkips : public Catch::ConsoleReporter {
 public:
  using ConsoleReporter::ConsoleReporter;

  void testCaseEnded(const Catch::TestCaseStats& stats) override {
    if (!reason_to_skip.empty() && stats.totals.testCases.passed > 0)
      skipped_.push_back(stats.testInfo.name + ": " + reason_to_skip);
    reason_to_skip.clear();
    ConsoleReporter::testCaseEnded(stats);
  }

  void testRunEnded(const Catch::TestRunStats& stats) override {
    if (skipped_.empty()) {
      ConsoleReporter::testRunEnded(stats);
      return;
    }
    stream << std::string(CATCH_CONFIG_CONSOLE_WIDTH - 1, '=') << '\n';
    for (const std::string& test : skipped_) stream << "SKIPPED: " << test << '\n';
    print_counts("test cases", stats.totals.testCases, skipped_.size());
    print_counts("assertions", stats.totals.assertions, 0);
  }

 private:
  void print_counts(const char* label, const Catch::Counts& counts, std::size_t skipped) {
    stream << label << ": " << counts.total() << " | " << counts.passed - skipped << " passed";
    if (counts.failed > 0) stream << " | " << counts.failed << " failed";
    if (skipped > 0) stream << " | " << skipped << " skipped";
    stream << '\n';
  }

  std::vector<std::string> skipped_;
};

CATCH_REGISTER_REPORTER("console-with-skips", ConsoleWithSkips)

}  // namespace

void skip_test(const std::string& reason) {
  reason_to_skip = reason;
  // The other reporters show only this.
  WARN("skipped: " << reason);
  // Catch2 takes this to mean that all is reported, and ends the test.
  throw Catch::TestFailureException();
}

}  // namespace dumpdiag::test
#endif

// NOLINTNEXTLINE(bugprone-exception-escape): the default handler prints it, which is all that could be done here.
int main(int argc, char** argv) { return Catch::Session().run(argc, argv); }
