#pragma once

#include <limits>
#include <span>

#include "report/digest.hpp"
#include "report/text/page.hpp"

namespace dumpdiag::report {

/// How much of each part of a process's report is shown. By default, all of it.
struct Extent {
  static constexpr std::size_t kAll = std::numeric_limits<std::size_t>::max();

  std::size_t rows = kAll;
  std::size_t cycle = kAll;
  std::size_t evidence = kAll;
  std::size_t advice = kAll;
  std::size_t avoid = kAll;
  std::size_t others = kAll;
  std::size_t concerns = kAll;
  std::size_t changes = kAll;
  std::size_t harmless = kAll;
  std::size_t name_width = kAll;    ///< of a name inside a sentence
  std::size_t thread_lines = kAll;  ///< for the culprit's own name
  std::size_t row_lines = kAll;     ///< for each row of the chain
  std::size_t callers = kAll;
  std::size_t blank_lines = kAll;  ///< none, or all
};

/// Writes the parts of a terminal report that are about findings.
class FindingText {
 public:
  FindingText(Page& page, const Places& places, const Extent& extent, bool with_places)
      : page_(page), places_(places), extent_(extent), with_places_(with_places) {}

  /// The status line and the summary.
  void write_verdict(const describe::Finding& finding);
  /// That, the chain, the evidence and what to do. A verdict comes with its process, for the strip of its dumps.
  void write(const describe::Finding& finding, const describe::ProcessReport* process = nullptr);
  /// A line for each.
  void write_others(std::span<const describe::Finding> findings);
  void write_concerns(std::span<const describe::Evidence> notes);
  void write_changes(std::span<const describe::Evidence> notes);
  void write_harmless(std::span<const describe::Evidence> notes);
  /// Says what the extent has left out so far, if anything.
  void write_omissions();

  /// Starts a line with a word in the left margin.
  Page& label(std::string_view text);

 private:
  void write_chain(const std::vector<describe::ChainNode>& chain);
  void write_cycle(const describe::Finding& finding);
  void write_strip(const describe::ProcessReport& process);
  void write_thread(const describe::Finding& finding);
  void write_where(const describe::Where& where);
  void write_notes(std::string_view title, std::span<const describe::Evidence> notes, std::size_t most);
  void write_sentences(std::string_view title, std::span<const describe::Sentence> sentences, std::size_t most);
  void write_gap();
  void omit(std::string_view what, bool does_omit = true);
  describe::Sentence with_short_names(const describe::Sentence& sentence);

  Page& page_;
  const Places& places_;
  const Extent& extent_;
  bool with_places_;
  std::vector<std::string_view> omitted_;
};

}  // namespace dumpdiag::report
