#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "dumpdiag/input/landmarks.hpp"
#include "dumpdiag/input/line_reader.hpp"
#include "dumpdiag/input/prefix.hpp"

namespace dumpdiag::input {

class Passages;

/// A text's lines as the program printed them, in UTF-8: in their order, one stream after another, without the log
/// records, markup and prefixes that were added on the way, and without indentation, which rarely survives.
class Lines {
 public:
  Lines(ByteStream& text, const Landmarks& landmarks);
  Lines(const Lines&) = delete;
  Lines& operator=(const Lines&) = delete;
  ~Lines();

  /// Moves to the next line. Of a line over `LineReader::kMaxLineBytes`, only the start is seen. False at the end.
  bool next();
  /// Like `next`, but goes through a long line piece by piece.
  bool next_piece();
  /// Makes the next move stay on this line.
  void repeat() { repeats_ = true; }
  /// Passes over text that is far from any cue.
  void skip_to_cue();

  /// The line without its prefix, valid until the next move.
  std::string_view text() const { return text_; }
  /// The line with its prefix.
  std::string_view whole() const { return whole_; }
  /// The line as it is in the file; empty if it had more around it than spaces.
  std::string_view verbatim() const { return verbatim_; }
  /// Passes the next line if it equals one that `verbatim` gave, at a fraction of the cost of `next`.
  bool pass_verbatim(std::string_view line) { return !line.empty() && !verbatim_.empty() && reader_.pass(line); }
  /// Some of the text after this line as it is in the file, to its last byte read; empty unless `verbatim` is not.
  std::string_view verbatim_ahead() const { return verbatim_.empty() ? std::string_view() : reader_.unread(); }
  /// Passes the first `size` bytes of that, which are `count` whole lines.
  void pass_ahead(std::size_t size, std::size_t count) { reader_.pass(size, count); }
  /// Takes the first `size` bytes of `whole()` as a sample of the prefix on the lines that follow.
  void learn_prefix(std::size_t size);
  const Prefix& prefix() const { return prefix_; }

  /// Lines that came out of one record share its number.
  std::uint64_t number() const { return is_restoring_ ? restored_number_ : reader_.number(); }
  /// How many bytes of the text have been taken.
  std::uint64_t offset() const { return reader_.offset(); }
  /// False if no line end followed, so that the text may have been cut here.
  bool line_ended() const { return has_pending() || reader_.line_ended(); }
  /// The pod or unit that printed the line, where several did.
  std::string_view stream() const { return stream_; }
  /// Whether the line is the first of another stream.
  bool starts_stream() const { return starts_stream_; }
  /// Whether the line had lost its ends, which are guessed.
  bool was_run_on() const { return was_run_on_; }

 private:
  bool has_pending() const;
  void look_ahead();
  bool next_plain();
  bool next_restored();

  LineReader reader_;
  const Landmarks& landmarks_;
  std::unique_ptr<Passages> passages_;
  Prefix prefix_;
  std::string_view verbatim_;
  std::string_view whole_;
  std::string_view text_;
  std::string plain_;          ///< the last line that had markup, without it
  std::string_view in_plain_;  ///< its lines that are yet to come
  std::string_view stream_;
  std::uint64_t restored_number_ = 0;
  std::uint64_t seen_until_ = 0;  ///< the offset up to which the text has been checked for needing to be restored
  bool has_skipped_ = true;
  bool is_restoring_ = false;
  bool starts_stream_ = false;
  bool was_run_on_ = false;
  bool repeats_ = false;
};

}  // namespace dumpdiag::input
