#pragma once

#include <cstddef>
#include <vector>

#include "dumpdiag/describe/finding.hpp"

namespace dumpdiag::report::html {

/// A wait from one row of the diagram to another.
struct Arrow {
  std::size_t from = 0;
  std::size_t to = 0;
  const describe::ChainLink* link = nullptr;

  bool is_straight() const { return to == from + 1; }
};

/// A line beside the rows, which takes the arrows of equal proof that end in one row and cannot go straight.
struct Rail {
  std::vector<std::size_t> sources{};
  std::size_t target = 0;
  std::size_t top = 0;
  std::size_t bottom = 0;
  bool proven = false;
  std::size_t lane = 0;  ///< from the rows outwards
};

/// A chain as one column, which suits a phone as well as a wide screen. Waits run downwards, so a rail that runs back
/// up closes a cycle.
struct ChainLayout {
  std::vector<const describe::ChainNode*> rows{};
  std::vector<Arrow> arrows{};
  std::vector<Rail> down{};
  std::vector<Rail> up{};
  std::size_t left_out = 0;  ///< nodes, the furthest from the root
};

/// More rows than these no longer read as a picture.
inline constexpr std::size_t kMostChainRows = 12;

ChainLayout lay_out(const std::vector<describe::ChainNode>& chain);

}  // namespace dumpdiag::report::html
