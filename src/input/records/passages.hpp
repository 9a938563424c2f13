#pragma once

#include <deque>
#include <optional>

#include "dumpdiag/input/line_reader.hpp"
#include "input/records/exports.hpp"
#include "input/records/prefixes.hpp"
#include "input/records/wrapping.hpp"

namespace dumpdiag::input {

/// Restores the parts of a text in which dumps are not as they were printed. Such a passage is held in memory, since
/// its last line may come first; other text never comes here.
class Passages {
 public:
  struct Line {
    std::string_view text{};  ///< valid until the next call
    std::uint64_t number = 0;
    std::string_view stream{};   ///< empty unless the passage has several
    bool starts_stream = false;  ///< the lines before it are of another
    bool was_run_on = false;     ///< its line ends had been lost
  };

  Passages(LineReader& reader, const Landmarks& landmarks)
      : reader_(reader), landmarks_(landmarks), exports_(landmarks), prefixes_(landmarks) {}

  /// Whether the text that comes next, of which `window` is the start, needs restoring.
  bool is_needed_for(std::string_view window, bool is_head);
  /// Whether a line that was read as plain text is a record.
  bool is_record(std::string_view line);
  bool is_document() const { return exports_.is_document(); }

  /// Reads and restores one passage, after `first` if that was read already. False at the end of the text.
  bool gather(std::optional<std::string_view> first = std::nullopt);
  bool has_lines() const { return !rest_.empty() || next_ < records_.size(); }
  /// There must be one.
  Line next();

 private:
  bool read_line(std::string& line, std::uint64_t& number);
  void add_line(std::string_view line, std::uint64_t number);
  void add(Record record);
  bool is_gathered() const;
  void arrange();

  LineReader& reader_;
  const Landmarks& landmarks_;
  Exports exports_;
  Prefixes prefixes_;
  std::optional<Wrapping> wrapping_;

  Records records_;
  std::deque<Record> far_from_cue_;  ///< in a document: the latest of those that are kept only if a cue comes soon
  std::size_t since_cue_ = 0;
  std::size_t bytes_ = 0;
  bool has_opening_ = false;

  std::vector<std::size_t> stream_starts_;  ///< in `records_`, of those that interrupt the one before
  bool has_several_streams_ = false;
  std::string last_stream_;
  std::size_t next_ = 0;
  std::string_view rest_;  ///< of the current record
  bool was_run_on_ = false;
};

}  // namespace dumpdiag::input
