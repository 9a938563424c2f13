#pragma once

#include <span>

#include "input/records/record.hpp"

namespace dumpdiag::input {

/// Tells from lines, taken one by one, whether their stacks are upside down.
class Direction {
 public:
  void see(std::string_view line);
  /// Above 0 for the order in which they were printed, and below it for the reverse.
  std::ptrdiff_t lead() const { return lead_; }

 private:
  enum class Kind : std::uint8_t { Other, Edge, Goroutine, Top, Frame, Outermost };

  static Kind kind_of(std::string_view line);

  std::ptrdiff_t lead_ = 0;
  Kind before_last_ = Kind::Other;
  Kind last_ = Kind::Other;
};

/// Puts one stream's records in the order in which they were printed.
void put_in_order(std::span<Record> records);

}  // namespace dumpdiag::input
