#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace dumpdiag::diagnose {

/// Numbered items that turn out to belong together because they are filed under the same key.
template <typename Key>
class DisjointSets {
 public:
  std::uint32_t add() { return parents_.emplace_back(static_cast<std::uint32_t>(parents_.size())); }

  void file_under(std::uint32_t item, const Key& key) { join(item, firsts_.try_emplace(key, item).first->second); }

  void join(std::uint32_t first, std::uint32_t second) {
    first = leader(first);
    second = leader(second);
    parents_[std::max(first, second)] = std::min(first, second);
  }

  /// The earliest item of its set.
  std::uint32_t leader(std::uint32_t item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }

 private:
  std::vector<std::uint32_t> parents_;
  std::map<Key, std::uint32_t> firsts_;
};

}  // namespace dumpdiag::diagnose
