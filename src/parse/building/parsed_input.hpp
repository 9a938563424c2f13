#pragma once

#include <vector>

#include "dumpdiag/model/dump.hpp"
#include "parse/building/frame_cache.hpp"
#include "parse/companions/cpu_tables.hpp"
#include "parse/finding/split_dumps.hpp"
#include "parse/native/owner_lines.hpp"

namespace dumpdiag::parse {

/// What the texts of one run add up to.
struct ParsedInput {
  model::Recording recording;
  FrameCache frames{recording.symbols};
  std::vector<CpuTable> cpu_tables;
  std::vector<Piece> pieces;
  std::size_t thread_count = 0;
  std::size_t dumps_at_last_record = 0;     ///< a capture's record is about the dumps after these, in its own text
  std::vector<OwnerLine> last_owner_lines;  ///< of the latest gdb dump, as printed, for its record to translate

  /// Moves in what was read apart from later texts. Does nothing and returns false if that would pass a limit.
  bool absorb(ParsedInput& later);
};

}  // namespace dumpdiag::parse
