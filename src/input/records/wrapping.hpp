#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace dumpdiag::input {

/// How a terminal or `fold` broke lines at a column.
class Wrapping {
 public:
  /// The wrapping that the stacks in `sample` show, if any.
  static std::optional<Wrapping> find(std::string_view sample);

  /// What goes between a line so far, which ends in `piece`, and `next`, if that is more of it.
  std::optional<std::string_view> joint(std::string_view so_far, std::string_view piece, std::string_view next) const;

 private:
  Wrapping(std::size_t width, std::size_t tab_width) : width_(width), tab_width_(tab_width) {}

  std::size_t width_;
  std::size_t tab_width_;
};

}  // namespace dumpdiag::input
