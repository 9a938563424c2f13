#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "dumpdiag/describe/finding.hpp"

// How the reports that must be short, for the terminal and for a ticket, arrange what they are given.
namespace dumpdiag::report {

/// The one with the report's verdict first, and then the most serious.
std::vector<const describe::ProcessReport*> by_seriousness(const describe::Report& report);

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
  /// A process's label may be its folder.
  std::string label(std::string_view process) const;

 private:
  void share(std::string_view source);

  std::optional<std::string> shared_;  ///< how all the sources start
  std::string folder_;
};

/// "Thread" for "thread".
std::string as_title(std::string_view noun);

/// A line of a stack as a report shows it.
struct StackLine {
  enum class Kind : std::uint8_t { Frame, Site, Lock, Gap };

  Kind kind = Kind::Frame;  ///< `Site` is the frame that the finding points at
  std::string text{};
};

/// The frames with their lock lines. Of more than `most` frames, it keeps the top, the site with its callers, and those
/// that hold a lock.
std::vector<StackLine> stack_lines(const describe::Finding& finding, const describe::Culprits& culprits,
                                   std::size_t most, bool with_folders = true);

/// "Cart.total (Cart.java:12)"
std::string short_frame(const describe::StackFrame& frame, bool with_folder);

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
