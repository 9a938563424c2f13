// The jdk.ThreadDump events of a flight recording.
//
// A recording is chunks, each a header and events. An event is its size, its type, and its fields. The types are
// described at a chunk's end, which a crash loses, so a thread dump is known by its shape: a few numbers, and then one
// string that fills the event.

#include <algorithm>

#include "input/containers/layer.hpp"

namespace dumpdiag::input {
namespace {

constexpr std::string_view kChunkSignature{"FLR\0", 4};
constexpr std::size_t kChunkHeaderBytes = 68;
/// Enough for an event's numbers, and the first two lines of a dump.
constexpr std::size_t kEventHeadBytes = 128;

/// Seven bits to a byte, lowest first, and all eight of the ninth.
std::uint64_t take_varint(std::string_view& bytes) {
  constexpr unsigned kLastShift = 56;
  std::uint64_t value = 0;
  for (unsigned shift = 0; !bytes.empty(); shift += 7) {
    const std::uint64_t byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    if (shift == kLastShift || byte < 0x80) return value | (byte << shift);
    value |= (byte & 0x7FU) << shift;
  }
  return value;
}

/// Where the text starts in an event of `size` bytes that is a thread dump; else `size`.
std::uint64_t find_dump_text(std::string_view head, std::uint64_t size) {
  // The size, the type and the time; in some JDKs also a duration, a thread and a stack.
  constexpr int kMostNumbers = 6;
  constexpr char kUtf8String = 3;
  if (head.find("Full thread dump") == std::string_view::npos) return size;
  std::string_view rest = head;
  for (int number = 0; number < kMostNumbers; ++number) {
    take_varint(rest);
    if (!rest.starts_with(kUtf8String)) continue;
    std::string_view text = rest.substr(1);
    const std::uint64_t length = take_varint(text);
    const std::size_t start = head.size() - text.size();
    if (length == size - start) return start;
  }
  return size;
}

class FlightRecording final : public Layer {
 public:
  using Layer::Layer;

  std::optional<std::string> next_member() override {
    if (std::exchange(is_started_, true)) return std::nullopt;
    constexpr std::size_t kMajorVersionAt = 5;
    if (const auto head = peek(kChunkHeaderBytes); head.size() > kMajorVersionAt && head[kMajorVersionAt] < 2) {
      fail(name(), Skipped::Reason::NoDumpInside, "a flight recording in the format of Oracle's JDK 10 or older");
    } else if (find_next_dump()) {
      return name();
    } else if (!member_failed()) {
      fail(name(), Skipped::Reason::NoDumpInside,
           "a flight recording with no jdk.ThreadDump event: record with settings=profile, or for longer");
    }
    return std::nullopt;
  }

  std::size_t read(std::span<char> buffer) override {
    if (text_left_ == 0 && !find_next_dump()) return 0;
    const std::size_t count = peek(1).copy(buffer.data(), std::min<std::uint64_t>(buffer.size(), text_left_));
    if (count == 0) return static_cast<std::size_t>(skip(std::exchange(text_left_, 0)));
    skip(count);
    text_left_ -= count;
    return count;
  }

 private:
  bool find_next_dump() {
    while (!member_failed() && !peek(kEventHeadBytes).empty()) {
      const std::string_view head = peek(kEventHeadBytes).substr(0, kEventHeadBytes);
      std::string_view rest = head;
      const std::uint64_t size = head.starts_with(kChunkSignature) ? kChunkHeaderBytes : take_varint(rest);
      if (size == 0) {
        fail(name(), Skipped::Reason::Damaged, "an event of the flight recording has no size");
        break;
      }
      const std::uint64_t start = find_dump_text(head.substr(0, size), size);
      text_left_ = skip(start) ? size - start : 0;
      if (text_left_ > 0) return true;
    }
    return false;
  }

  /// At least `count` of the next bytes, if there are so many.
  std::string_view peek(std::size_t count) {
    constexpr std::size_t kBlockBytes = std::size_t{64} << 10;
    for (std::size_t added = 1; block_.size() - at_ < count && added > 0;) {
      block_.erase(0, std::exchange(at_, 0));
      const std::size_t size = block_.size();
      block_.resize(size + kBlockBytes);
      added = packed().bytes->read(std::span(block_).subspan(size));
      block_.resize(size + added);
    }
    return std::string_view(block_).substr(at_);
  }

  bool skip(std::uint64_t count) {
    while (count > 0 && !peek(1).empty()) {
      const std::size_t step = std::min<std::uint64_t>(count, block_.size() - at_);
      at_ += step;
      count -= step;
    }
    if (count > 0) fail(name(), Skipped::Reason::Damaged, "the flight recording ends in the middle of an event");
    return count == 0;
  }

  std::string block_;
  std::size_t at_ = 0;
  std::uint64_t text_left_ = 0;  ///< of the current dump
  bool is_started_ = false;
};

}  // namespace

std::unique_ptr<Layer> open_flight_recording(Packed& packed) {
  if (!packed.bytes->head().starts_with(kChunkSignature)) return nullptr;
  return std::make_unique<FlightRecording>(std::move(packed));
}

}  // namespace dumpdiag::input
