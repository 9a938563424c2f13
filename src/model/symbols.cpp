#include "dumpdiag/model/symbols.hpp"

#include <algorithm>

namespace dumpdiag::model {
namespace {

/// The id of the item in `items` that `matches`, after adding `make()` if there is none.
template <typename Items, typename Matches, typename Make>
std::uint32_t intern(Items& items, HashIndex& index, std::size_t hash, const Matches& matches, const Make& make) {
  if (const auto known = index.find(hash, [&](std::uint32_t id) { return matches(items[id]); })) return *known;
  index.add(hash, items.size());
  items.push_back(make());
  return static_cast<std::uint32_t>(items.size() - 1);
}

template <typename Item>
const Item* keep(std::span<const Item> items, std::vector<std::vector<Item>>& blocks) {
  constexpr std::size_t kBlockBytes = std::size_t{32} << 10U;
  if (blocks.empty() || blocks.back().capacity() - blocks.back().size() < items.size())
    blocks.emplace_back().reserve(std::max(items.size(), kBlockBytes / sizeof(Item)));
  std::vector<Item>& block = blocks.back();
  block.insert(block.end(), items.begin(), items.end());
  return block.data() + block.size() - items.size();
}

}  // namespace

Symbols::Symbols() {
  add_text("");
  add_stack({});
}

TextId Symbols::add_text(std::string_view text) {
  return intern(
      texts_, text_ids_, std::hash<std::string_view>()(text), [&](std::string_view known) { return known == text; },
      [&] { return std::string_view(keep<char>(text, text_blocks_), text.size()); });
}

FrameId Symbols::add_frame(const Frame& frame) {
  constexpr std::size_t kPrime = 1'000'003;
  return intern(
      frames_, frame_ids_, ((frame.function * kPrime) + frame.line) * kPrime + frame.file + frame.address,
      [&](const Frame& known) { return known == frame; }, [&] { return frame; });
}

StackId Symbols::add_stack(std::span<const FrameId> frames) {
  const std::string_view bytes(reinterpret_cast<const char*>(frames.data()), frames.size_bytes());
  return intern(
      stacks_, stack_ids_, std::hash<std::string_view>()(bytes),
      [&](std::span<const FrameId> known) { return std::ranges::equal(known, frames); },
      [&] { return std::span(keep(frames, stack_blocks_), frames.size()); });
}

Symbols::NewIds Symbols::add_all(const Symbols& other) {
  NewIds ids;
  for (const std::string_view text : other.texts_) ids.texts.push_back(add_text(text));
  ids.frames.reserve(other.frames_.size());
  for (Frame frame : other.frames_) {
    for (TextId* text : {&frame.function, &frame.file, &frame.module}) *text = ids.texts[*text];
    ids.frames.push_back(add_frame(frame));
  }
  std::vector<FrameId> frames;
  for (const std::span<const FrameId> stack : other.stacks_) {
    frames.resize(stack.size());
    std::ranges::transform(stack, frames.begin(), [&](FrameId frame) { return ids.frames[frame]; });
    ids.stacks.push_back(add_stack(frames));
  }
  return ids;
}

}  // namespace dumpdiag::model
