#pragma once

#include <vector>

#include "dumpdiag/model/dump.hpp"
#include "parse/building/owners.hpp"

namespace dumpdiag::parse {

/// A dump that runs into one end of its text, as both parts do where a log was rotated in the middle of it.
struct Piece {
  std::size_t dump = 0;  ///< in the recording
  bool has_start = false;
  bool has_end = false;
  std::uint64_t last_line = 0;
  std::vector<Ownership> ownerships{};  ///< of its deadlock report, which may be about the other part's threads
};

/// Joins the pieces that can only be each other's. Of the others, it drops the rest of a stack whose top is lost.
void join_pieces(const std::vector<Piece>& pieces, model::Recording& recording);

}  // namespace dumpdiag::parse
