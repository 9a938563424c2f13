#include "report/html/chain_layout.hpp"

#include <algorithm>
#include <span>
#include <tuple>

namespace dumpdiag::report::html {
namespace {

using describe::ChainNode;

bool waits_on(const ChainNode& waiter, const ChainNode& releaser) {
  return std::ranges::count(waiter.waits_on, releaser.id, &describe::ChainLink::id) > 0;
}

/// Built from the root upwards. Each row is one that waits for the row below, if there is one, and for none still to
/// come: so most arrows go straight, and only a cycle's go up.
std::vector<const ChainNode*> in_order(std::span<const ChainNode> nodes) {
  std::vector<const ChainNode*> rest;
  rest.reserve(nodes.size());
  for (const ChainNode& node : nodes) rest.push_back(&node);
  std::ranges::reverse(rest);
  std::vector<const ChainNode*> rows;
  while (!rest.empty()) {
    const auto fitness = [&](const ChainNode* node) {
      const auto is_awaited = [&](const ChainNode* other) { return other != node && waits_on(*node, *other); };
      return std::tuple(node->is_root, std::ranges::none_of(rest, is_awaited),
                        !rows.empty() && waits_on(*node, *rows.back()));
    };
    const auto next = std::ranges::max_element(rest, {}, fitness);
    rows.push_back(*next);
    rest.erase(next);
  }
  std::ranges::reverse(rows);
  return rows;
}

void join_rail(std::vector<Rail>& rails, const Arrow& arrow) {
  const auto fits = [&](const Rail& rail) { return rail.target == arrow.to && rail.proven == arrow.link->proven; };
  auto rail = std::ranges::find_if(rails, fits);
  if (rail == rails.end())
    rail = rails.insert(rail, {.target = arrow.to, .top = arrow.to, .bottom = arrow.to, .proven = arrow.link->proven});
  rail->sources.push_back(arrow.from);
  rail->top = std::min(rail->top, arrow.from);
  rail->bottom = std::max(rail->bottom, arrow.from);
}

/// Short rails get the inner lanes, so that fewer lines cross.
void assign_lanes(std::vector<Rail>& rails) {
  std::ranges::stable_sort(rails, {}, [](const Rail& rail) { return rail.bottom - rail.top; });
  for (auto rail = rails.begin(); rail != rails.end(); ++rail) {
    const auto is_in_way = [&](const Rail& other) {
      return other.lane == rail->lane && other.top <= rail->bottom && rail->top <= other.bottom;
    };
    while (std::any_of(rails.begin(), rail, is_in_way)) ++rail->lane;
  }
}

}  // namespace

ChainLayout lay_out(const std::vector<ChainNode>& chain) {
  const std::size_t shown = std::min(chain.size(), kMostChainRows);
  ChainLayout layout{.rows = in_order(std::span(chain).last(shown)), .left_out = chain.size() - shown};
  for (std::size_t from = 0; from < shown; ++from) {
    for (const describe::ChainLink& link : layout.rows[from]->waits_on) {
      const auto target = std::ranges::find(layout.rows, link.id, &ChainNode::id);
      if (target == layout.rows.end()) continue;
      const Arrow arrow{from, static_cast<std::size_t>(target - layout.rows.begin()), &link};
      layout.arrows.push_back(arrow);
      if (!arrow.is_straight()) join_rail(arrow.to > from ? layout.down : layout.up, arrow);
    }
  }
  assign_lanes(layout.down);
  assign_lanes(layout.up);
  return layout;
}

}  // namespace dumpdiag::report::html
