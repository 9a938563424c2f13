#include "dumpdiag/input/line_reader.hpp"

#include <algorithm>

#include "dumpdiag/input/characters.hpp"
#include "input/encoding.hpp"

namespace dumpdiag::input {
namespace {

/// Few system calls, yet the text is still in the processor's cache when it is parsed.
constexpr std::size_t kBufferBytes = std::size_t{128} << 10;
/// Longer than any cue, so that one which straddles two reads is found.
constexpr std::size_t kOverlapBytes = 64;

std::uint64_t count_newlines(std::string_view text) {
  // Compilers vectorise a loop of fixed length with a one-byte counter, but not std::count.
  constexpr std::size_t kBlockBytes = 240;
  std::uint64_t total = 0;
  for (; text.size() >= kBlockBytes; text.remove_prefix(kBlockBytes)) {
    const char* block = text.data();
    std::uint8_t count = 0;
    for (std::size_t at = 0; at < kBlockBytes; ++at) count = static_cast<std::uint8_t>(count + (block[at] == '\n'));
    total += count;
  }
  return total + std::ranges::count(text, '\n');
}

}  // namespace

LineReader::LineReader(ByteStream& text) : text_(text), buffer_(kBufferBytes) {}

LineReader::~LineReader() = default;

std::string_view LineReader::peek(std::size_t size) {
  while (unread().size() < size && fill()) {
  }
  return unread().substr(0, size);
}

std::string_view LineReader::decoded(std::string_view bytes) {
  if (is_ascii(bytes)) return bytes;
  if (!decoder_) {
    // The text around its first odd byte. ICU is sure of UTF-8 only from four such characters, so it comes four times.
    constexpr std::size_t kSampleBytes = 1000;
    const char* odd = std::ranges::find_if(bytes, [](unsigned char byte) { return byte >= 0x80; });
    const char* start = odd - std::min<std::size_t>(odd - buffer_.data(), kSampleBytes);
    std::string_view around(start, std::min<const char*>(odd + kSampleBytes, buffer_.data() + end_));
    // Neither end may be in the middle of a character.
    const std::size_t first = around.substr(0, odd - start).find(' ');
    const std::size_t last = around.find_last_of(" \n");
    if (last != std::string_view::npos && start + last > odd) around = around.substr(0, last);
    around.remove_prefix(first + 1);
    std::string sample;
    for (int copy = 0; copy < 4; ++copy) sample += around;
    decoder_ = std::make_unique<Decoder>(sample);
  }
  return decoder_->convert(bytes, line_ended_ || at_end_);
}

bool LineReader::next_after_filling(std::string_view& line) {
  for (std::size_t searched = unread().size(); fill(); searched = unread().size()) {
    if (const std::size_t size = unread().find('\n', searched); size != std::string_view::npos) {
      line = take(size, true);
      return true;
    }
  }
  if (unread().empty()) return false;
  line = take(unread().size(), false);
  return true;
}

/// Reads more after the unread text. False at the end, or if the unread text is as long as a line may be.
bool LineReader::fill() {
  if (at_end_ || unread().size() == kMaxLineBytes) return false;
  if (begin_ > 0) {
    std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
    buffer_offset_ += begin_;
    end_ -= begin_;
    begin_ = 0;
  }
  if (end_ == buffer_.size()) buffer_.resize(std::min(2 * buffer_.size(), kMaxLineBytes));
  const std::size_t count = text_.read(std::span(buffer_).subspan(end_));
  end_ += count;
  at_end_ = count == 0;
  return !at_end_;
}

void LineReader::skip_to(const Cues& cues) {
  if (!is_past_cue()) return;
  for (std::size_t searched = 0;;) {
    if (const std::size_t found = cues.find(unread().substr(searched)); found != std::string_view::npos) {
      no_skip_before_ = buffer_offset_ + begin_ + searched + found;
      drop_lines_before(searched + found);
      return;
    }
    const std::size_t size = unread().size();
    // A line that outgrew the last read has been searched for its end already.
    if (unread().find('\n', searched > kLeadBytes ? searched - kLeadBytes : 0) != std::string_view::npos) {
      drop_lines_before(size);
    }
    if (unread().size() == kMaxLineBytes) {
      newlines_ += count_newlines(take(kMaxLineBytes - kLeadBytes, false));
    }
    searched = unread().size() - std::min(unread().size(), kOverlapBytes);
    if (!fill()) break;
  }
  begin_ = end_;
}

/// Drops the whole lines that end `kLeadBytes` or more before `position` in the unread text.
void LineReader::drop_lines_before(std::size_t position) {
  if (position <= kLeadBytes) return;
  const std::size_t last = unread().rfind('\n', position - kLeadBytes);
  if (last != std::string_view::npos) newlines_ += count_newlines(take(last, true));
}

}  // namespace dumpdiag::input
