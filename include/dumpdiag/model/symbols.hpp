#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dumpdiag/model/hash_index.hpp"

namespace dumpdiag::model {

/// Dense indexes into `Symbols`. Text 0 is the empty string, and stack 0 is the empty stack.
using TextId = std::uint32_t;
using FrameId = std::uint32_t;
using StackId = std::uint32_t;

/// One call on a stack. `function` is `package.Class.method`, or a native name without arguments.
struct Frame {
  TextId function = 0;
  TextId file = 0;
  std::uint32_t line = 0;     ///< 0 when the dump gives none
  bool native = false;        ///< a Java method that is implemented outside Java
  TextId module = 0;          ///< the base name of a native frame's library or program, where the dump gives it
  std::uint64_t address = 0;  ///< a native frame's return address or program counter; 0 when the dump gives none

  bool operator==(const Frame&) const = default;
};

/// Every distinct text, frame and stack of a run, stored once. Thousands of threads share a few dozen stacks, so
/// memory follows the variety of the input rather than its size, and work on a stack is done once.
class Symbols {
 public:
  Symbols();
  Symbols(Symbols&&) noexcept = default;
  Symbols& operator=(Symbols&&) = default;
  Symbols(const Symbols&) = delete;  // It is large.
  Symbols& operator=(const Symbols&) = delete;
  ~Symbols() = default;

  TextId add_text(std::string_view text);
  FrameId add_frame(const Frame& frame);
  /// `frames` is innermost first.
  StackId add_stack(std::span<const FrameId> frames);

  /// By the ids in the symbols that were added.
  struct NewIds {
    std::vector<TextId> texts;
    std::vector<FrameId> frames;
    std::vector<StackId> stacks;
  };
  /// Adds everything in `other`, in the order in which it was added there.
  NewIds add_all(const Symbols& other);

  std::string_view text(TextId id) const { return texts_[id]; }
  const Frame& frame(FrameId id) const { return frames_[id]; }
  std::span<const FrameId> stack(StackId id) const { return stacks_[id]; }
  std::string_view function(FrameId id) const { return text(frame(id).function); }

  std::size_t text_count() const { return texts_.size(); }
  std::size_t frame_count() const { return frames_.size(); }
  std::size_t stack_count() const { return stacks_.size(); }

 private:
  /// What the views below point into. A block never grows past its first capacity, so it never moves.
  std::vector<std::vector<char>> text_blocks_;
  std::vector<std::vector<FrameId>> stack_blocks_;
  std::vector<std::string_view> texts_;
  std::vector<Frame> frames_;
  std::vector<std::span<const FrameId>> stacks_;
  HashIndex text_ids_;
  HashIndex frame_ids_;
  HashIndex stack_ids_;
};

}  // namespace dumpdiag::model
