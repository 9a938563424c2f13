#pragma once

#include <functional>

#include "dumpdiag/input/landmarks.hpp"
#include "input/records/record.hpp"

namespace dumpdiag::input {

/// Reads the records that log systems export: JSON, a line or a document at a time; CSV; and logfmt.
///
///     {"log":"\tat java.lang.Thread.run(Thread.java:840)\n","stream":"stdout","time":"2026-03-02T10:15:00Z"}
class Exports {
 public:
  /// Gives the next line, or the next piece of a long one. False at the end.
  using More = std::function<bool(std::string_view& line)>;
  using Emit = std::function<void(Record record)>;

  explicit Exports(const Landmarks& landmarks) : landmarks_(landmarks) {}

  /// Finds out from a file's start whether it is a document: one whose records can only be read from the top.
  void recognise(std::string_view head);
  bool is_document() const { return is_json_document_ || delimiter_ != 0; }
  /// Emits the records that start on `line`. False if it is plain text.
  bool read(std::string_view line, const More& more, const Emit& emit);

 private:
  void recognise_table(std::string_view head, char delimiter);
  bool read_json_values(std::string_view text, const More& more, const Emit& emit);
  bool read_json_line(std::string_view line, const Emit& emit);
  bool read_logfmt(std::string_view line, const Emit& emit);
  void read_row(std::string_view line, const More& more, const Emit& emit);
  /// A container runtime wraps the program's own records once more.
  void emit_inmost(Record record, const Emit& emit);

  const Landmarks& landmarks_;
  std::string learnt_;  ///< see `Fields`
  bool is_json_document_ = false;
  char delimiter_ = 0;  ///< of a table
  std::vector<std::string> columns_;
};

}  // namespace dumpdiag::input
