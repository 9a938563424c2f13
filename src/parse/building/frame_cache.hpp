#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dumpdiag/input/lines.hpp"
#include "dumpdiag/model/hash_index.hpp"
#include "dumpdiag/model/symbols.hpp"

namespace dumpdiag::parse {

/// Frames by the text that they were read from. Nearly every line of a dump is a frame that was seen before, and
/// mostly after the same frame as last time, so the usual cost of a line is one comparison.
class FrameCache {
 public:
  using Grammar = std::optional<model::FrameId> (*)(std::string_view text, model::Symbols& symbols);

  explicit FrameCache(model::Symbols& symbols) : symbols_(symbols) {}

  /// The frame in `text`, which `grammar` reads if it is new.
  std::optional<model::FrameId> find(std::string_view text, Grammar grammar);

  /// Notes that the frame just found was all of the current line, so that `take_expected` can recognise that line.
  void remember_line(const input::Lines& lines) {
    if (entries_[last_].line != lines.verbatim()) entries_[last_].line = lines.verbatim();
  }

  /// If the next line is, byte for byte, the one that followed the last frame before, passes it and gives its frame.
  std::optional<model::FrameId> take_expected(input::Lines& lines) {
    const std::uint32_t caller = entries_[last_].caller;
    if (!lines.pass_verbatim(entries_[caller].line)) return std::nullopt;
    last_ = caller;
    return entries_[caller].frame;
  }

 private:
  struct Entry {
    std::string text{};
    std::string line{};
    model::FrameId frame = 0;
    std::uint32_t caller = 0;  ///< the entry that followed it last time
  };

  model::Symbols& symbols_;
  std::vector<Entry> entries_{Entry{}};  ///< the first is no frame
  model::HashIndex by_text_;
  std::uint32_t last_ = 0;
};

}  // namespace dumpdiag::parse
