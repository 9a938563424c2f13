#include "input/containers/peeked_stream.hpp"

#include <algorithm>

namespace dumpdiag::input {
namespace {

/// Enough for every archive's signature and a fair sample of text.
constexpr std::size_t kHeadBytes = 4096;
/// More zeros than this are a disk image or /dev/zero.
constexpr std::size_t kMaxLeadingZeros = std::size_t{256} << 20;

}  // namespace

PeekedStream::PeekedStream(ByteStream& source) : source_(source) { fill_head(); }

void PeekedStream::fill_head() {
  std::size_t size = head_.size();
  head_.resize(kHeadBytes);
  while (size < kHeadBytes && !at_end_) {
    const std::size_t count = source_.read(std::span(head_).subspan(size));
    at_end_ = count == 0;
    size += count;
  }
  head_.resize(size);
}

void PeekedStream::drop_leading_zeros() {
  // A character of UTF-16 or UTF-32 may start with up to three.
  if (!head_.starts_with(std::string(4, '\0'))) return;
  for (std::size_t dropped = 0; head_.starts_with('\0') && dropped < kMaxLeadingZeros;) {
    const std::size_t zeros = std::min(head_.find_first_not_of('\0'), head_.size());
    head_.erase(0, zeros);
    dropped += zeros;
    fill_head();
  }
}

std::size_t PeekedStream::read(std::span<char> buffer) {
  // A terminal must not be read again after its end.
  if (served_ == head_.size()) return at_end_ ? 0 : source_.read(buffer);
  const std::size_t count = head_.copy(buffer.data(), buffer.size(), served_);
  served_ += count;
  return count;
}

}  // namespace dumpdiag::input
