#pragma once

#include <optional>
#include <string_view>

#include "dumpdiag/model/dump.hpp"

namespace dumpdiag::parse {

/// "main" #1 prio=5 os_prio=0 cpu=63.81ms elapsed=26.71s tid=0x00007f910001a800 nid=0x2ffa runnable [0x7f90c7bfe000]
struct HotspotHeader {
  std::size_t offset = 0;  ///< where it starts in the line
  std::string_view name{};
  std::string_view fields{};  ///< all that follows the name
};

std::optional<HotspotHeader> find_hotspot_header(std::string_view line);

/// Gives `thread` the ids, times and state in a header's fields, or in a part of them. False if there were none.
bool read_hotspot_fields(std::string_view fields, model::Thread& thread);

}  // namespace dumpdiag::parse
