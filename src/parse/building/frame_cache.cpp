#include "parse/building/frame_cache.hpp"

namespace dumpdiag::parse {

std::optional<model::FrameId> FrameCache::find(std::string_view text, Grammar grammar) {
  const auto matches = [&](std::uint32_t entry) { return entry != 0 && entries_[entry].text == text; };
  std::optional<std::uint32_t> found = entries_[last_].caller;
  if (!matches(*found)) {
    const std::size_t hash = std::hash<std::string_view>()(text);
    found = by_text_.find(hash, matches);
    if (!found) {
      const auto frame = grammar(text, symbols_);
      if (!frame) return std::nullopt;
      found = static_cast<std::uint32_t>(entries_.size());
      by_text_.add(hash, *found);
      entries_.push_back({.text = std::string(text), .frame = *frame});
    }
    entries_[last_].caller = *found;
  }
  last_ = *found;
  return entries_[last_].frame;
}

}  // namespace dumpdiag::parse
