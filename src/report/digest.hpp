#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "dumpdiag/describe/finding.hpp"

// How the reports that must be short, for the terminal and for a ticket, arrange what they are given.
namespace dumpdiag::report {

/// The one with the report's verdict first, and then the most serious.
std::vector<const describe::ProcessReport*> by_seriousness(const describe::Report& report);

/// The chain, in which a stage that queues on its own lock is one row that says what the head of that queue waits for.
std::vector<describe::ChainNode> rows_of(const std::vector<describe::ChainNode>& chain);

/// Keeps at most `most` rows, in their order: the roots, and then the largest groups. Returns how many threads went.
std::size_t keep_main_rows(std::vector<describe::ChainNode>& rows, std::size_t most);

/// Names places without the folder or archive that all the dumps share.
class Places {
 public:
  explicit Places(const describe::ProcessReport& process);
  explicit Places(const describe::Report& report);

  std::string_view file(const describe::Place& place) const;
  /// "dump-1.txt:483"
  std::string text(const describe::Place& place) const;
  std::string without_folder(std::string_view message) const;

 private:
  void share(const describe::ProcessReport& process, bool is_first);

  std::string folder_;
};

/// A part of a sentence. Names from a dump are mostly in quotes.
struct Passage {
  std::string_view text{};  ///< without the quotes
  bool is_quoted = false;
};

/// A sentence whose quotes do not pair up around whole words is one plain passage.
std::vector<Passage> passages_of(std::string_view sentence);

/// The process's concerns, each at its first thread.
std::vector<describe::Evidence> concern_notes(const describe::ProcessReport& process);

std::vector<describe::Evidence> change_notes(const describe::ProcessReport& process);

/// Whether a process that does not have the report's verdict deserves more than a line.
bool has_news(const describe::ProcessReport& process);

std::string known_text(const describe::Known& known);
/// "dumps 9-15"
std::string span_text(const describe::Span& span);

/// A long series in one line.
struct Strip {
  std::string marks{};  ///< "....+...#####..."
  std::string key{};    ///< "1 to 16; # held up; + burst; . clear"
};

/// With at most `room` marks.
std::optional<Strip> strip_of(const describe::ProcessReport& process, std::size_t room);

}  // namespace dumpdiag::report
