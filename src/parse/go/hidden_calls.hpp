#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "dumpdiag/model/dump.hpp"

namespace dumpdiag::parse::go {

/// The counted form has no wait reasons, and leaves out the runtime's innermost frames. But it lists their addresses,
/// which tell a goroutine that runs from one in a select, a send or a receive.
class HiddenCalls {
 public:
  /// The record stands for `count` goroutines from the dump's `first`.
  void begin_record(std::size_t first, std::size_t count, std::string_view addresses);
  void see_first_frame(std::string_view address);
  void give_reasons(model::Dump& dump, model::Symbols& symbols) const;

 private:
  /// gopark, selectgo
  static constexpr std::size_t kInSelect = 2;
  /// gopark, chansend, chansend1; or the same with chanrecv
  static constexpr std::size_t kInChannel = 3;

  struct Record {
    std::size_t first = 0;
    std::size_t count = 0;
    std::array<std::uint64_t, kInChannel + 1> addresses{};
    std::size_t hidden = 0;
  };

  std::uint64_t find_park() const;

  std::vector<Record> records_;
};

}  // namespace dumpdiag::parse::go
