#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "dumpdiag/model/dump.hpp"

// The lines that the gdb script in docs/reference/native-formats.md prints after the stacks.
namespace dumpdiag::parse {

/// What the script read from one waiter's registers and from the memory they point to. It may be garbage.
struct OwnerLine {
  std::string waiter{};  ///< a thread's id
  std::uint64_t lock = 0;
  std::uint64_t owner = 0;  ///< an LWP; 0 for none
  bool is_rwlock = false;
};

std::optional<OwnerLine> read_owner_line(std::string_view line, std::string_view waiter);

/// Gives the waiters their locks and owners, and the owners their `holds`, where the stacks bear the lines out.
void apply_owner_lines(std::span<const OwnerLine> lines, model::Dump& dump, model::Symbols& symbols);

}  // namespace dumpdiag::parse
