#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dumpdiag/input/lines.hpp"
#include "dumpdiag/model/hash_index.hpp"
#include "parse/go/addresses.hpp"

namespace dumpdiag::parse::go {

/// A frame, or the call that created a goroutine.
struct Call {
  model::FrameId frame = 0;
  Role role = Role::Other;
  bool is_creator = false;
  std::string_view arguments{};  ///< valid until the next line is read
};

/// Calls by the two lines that they were read from. Goroutines with one stack differ only in their arguments, so the
/// usual cost of a frame is two comparisons with what followed the frame before it last time.
class CallCache {
 public:
  explicit CallCache(model::Symbols& symbols) : symbols_(symbols) {}

  /// Says that the next call is the innermost of a goroutine that waits for `reason`.
  void begin_stack(model::TextId reason) { last_ = reason % kStarts; }
  /// `head` and `place` are as the grammar gives them, after any indentation that they have in the file.
  Call find(std::string_view head, std::string_view place);
  /// If the next two lines are a call that has followed the last one before, passes them and gives that call.
  std::optional<Call> take_expected(input::Lines& lines);

 private:
  /// The first entries are no calls, but stand for wait reasons, of which a dump has a dozen.
  static constexpr std::uint32_t kStarts = 64;

  struct Entry {
    std::string head{};
    std::string place{};
    Call call{};
    std::array<std::uint32_t, 4> callers{};  ///< the entries that have followed it, latest first; 0 for none
  };

  model::Symbols& symbols_;
  std::vector<Entry> entries_ = std::vector<Entry>(kStarts);
  model::HashIndex by_text_;
  std::uint32_t last_ = 0;
};

}  // namespace dumpdiag::parse::go
