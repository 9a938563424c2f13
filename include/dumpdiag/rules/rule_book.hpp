#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dumpdiag/rules/frame_index.hpp"
#include "dumpdiag/rules/pack.hpp"
#include "dumpdiag/rules/word_index.hpp"

namespace dumpdiag::rules {

std::span<const BuiltInFile> built_in_packs();

/// The packs of one run, indexed. Where two say different things, the later one wins.
class RuleBook {
 public:
  explicit RuleBook(std::vector<Pack> packs);

  const std::vector<Pack>& packs() const { return packs_; }
  const FrameIndex& index() const { return index_; }
  const WordIndex& words() const { return words_; }

 private:
  std::vector<Pack> packs_;
  FrameIndex index_;
  WordIndex words_;
};

/// How the user changes the built-in packs.
struct RuleOptions {
  std::vector<std::string> paths{};     ///< files, or folders of *.json; a pack replaces one of the same name
  std::vector<std::string> disabled{};  ///< names
  std::vector<std::string> settings{};  ///< PACK.VALUE=NUMBER
};

/// Throws `PackError`.
RuleBook load_rules(const RuleOptions& options = {});
/// The packs in these files, or folders of *.json, and no others. Throws `PackError` with the problems of them all.
std::vector<Pack> read_packs(const std::vector<std::string>& paths);
/// Throws `PackError`, which names the nearest, if there is none.
const Pack& pack_named(const RuleBook& book, std::string_view name);

/// What is allowed in a pack, but unlikely to be what its author meant. Each has the file and line.
std::vector<std::string> review(const Pack& pack);

}  // namespace dumpdiag::rules
