#pragma once

#include <string_view>
#include <vector>

#include "dumpdiag/model/hash_index.hpp"
#include "dumpdiag/rules/pack.hpp"

namespace dumpdiag::rules {

/// Reads a function's name as words, so that readCommand, read_command and ReadCommand say the same.
class WordIndex {
 public:
  /// `rule` must outlive the index.
  void add(const WordRule& rule, std::uint32_t pack);

  /// What the words of `function` suggest, by the packs that are marked in `packs`.
  Flags<Hint> hints(std::string_view function, const std::vector<bool>& packs) const;

 private:
  struct Use {
    const WordRule* rule;
    std::uint32_t pack;
  };
  struct Entry {
    std::string_view word;
    std::vector<Use> uses;
  };

  const Entry* find(std::string_view word) const;
  Flags<Hint> hints_in(std::string_view name, bool is_class, const std::vector<bool>& packs) const;

  std::vector<Entry> entries_;
  model::HashIndex by_word_;
};

}  // namespace dumpdiag::rules
