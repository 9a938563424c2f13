#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>
#include <vector>

#include "dumpdiag/input/bytes.hpp"
#include "dumpdiag/input/cues.hpp"

namespace dumpdiag::input {

class Decoder;

/// Splits a stream into lines without copying them.
class LineReader {
 public:
  /// A longer line comes in pieces. This leaves room for a log record with a whole dump in it.
  static constexpr std::size_t kMaxLineBytes = std::size_t{8} << 20;
  /// How much text before a cue is not skipped: enough for a dump's heading and first thread, with prefixes.
  static constexpr std::size_t kLeadBytes = std::size_t{8} << 10;

  explicit LineReader(ByteStream& text);
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;
  ~LineReader();

  /// The next line or piece without its "\n", valid until the next call. False at the end.
  bool next(std::string_view& line) {
    const char* start = buffer_.data() + begin_;
    const auto* newline = static_cast<const char*>(std::memchr(start, '\n', end_ - begin_));
    if (newline == nullptr) return next_after_filling(line);
    line = take(newline - start, true);
    return true;
  }

  /// Passes the next line if it is `line` and has been read already.
  bool pass(std::string_view line) {
    if (end_ - begin_ <= line.size() || buffer_[begin_ + line.size()] != '\n' || !unread().starts_with(line))
      return false;
    take(line.size(), true);
    return true;
  }

  /// What has been read from the stream and is yet to be taken.
  std::string_view unread() const { return {buffer_.data() + begin_, end_ - begin_}; }
  /// Passes the first `size` bytes of that, which are `count` whole lines.
  void pass(std::size_t size, std::size_t count) {
    begin_ += size;
    newlines_ += count;
  }

  /// Passes over text up to a little before the next cue. Does nothing near the start or before a known cue.
  void skip_to(const Cues& cues);

  /// Whether the cue that the last skip found has been read.
  bool is_past_cue() const { return offset() > no_skip_before_; }
  /// How many bytes are left before that cue.
  std::size_t bytes_to_cue() const { return is_past_cue() ? 0 : no_skip_before_ - offset(); }
  std::uint64_t offset() const { return buffer_offset_ + begin_; }
  /// The next `size` bytes, or as many as there are, valid until the next call. The last line is no longer valid.
  std::string_view peek(std::size_t size);

  /// `bytes`, which are of the last line, in UTF-8. Valid until the next call.
  std::string_view decoded(std::string_view bytes);

  /// Of the last line, from 1.
  std::uint64_t number() const { return newlines_ + (line_ended_ ? 0 : 1); }
  /// False if the last piece stopped at `kMaxLineBytes` or at the end of the text.
  bool line_ended() const { return line_ended_; }

 private:
  std::string_view take(std::size_t size, bool ends_line) {
    const std::string_view line(buffer_.data() + begin_, size);
    begin_ += size + (ends_line ? 1 : 0);
    newlines_ += ends_line ? 1 : 0;
    line_ended_ = ends_line;
    return line;
  }
  bool next_after_filling(std::string_view& line);
  bool fill();
  void drop_lines_before(std::size_t position);

  ByteStream& text_;
  std::vector<char> buffer_;
  std::unique_ptr<Decoder> decoder_;  ///< chosen at the first line that is not ASCII
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  std::uint64_t buffer_offset_ = 0;  ///< in the text
  std::uint64_t no_skip_before_ = kLeadBytes;
  std::uint64_t newlines_ = 0;
  bool line_ended_ = true;
  bool at_end_ = false;
};

}  // namespace dumpdiag::input
