#include "dumpdiag/rules/frame_index.hpp"

#include <algorithm>

#include "dumpdiag/model/function_name.hpp"

namespace dumpdiag::rules {
namespace {

/// Methods are filed under their first letters, so that "*.read*" is found as quickly as "*.read".
constexpr std::size_t kMethodKeyLength = 3;

bool is_boundary(char letter) {
  return letter == '.' || letter == ':' || letter == '$' || letter == '_' || letter == '/' || letter == '[';
}

/// A hash that grows a letter at a time, so that one pass gives those of all of a name's starts.
constexpr std::size_t extended(std::size_t hash, char letter) { return hash * 33 + static_cast<unsigned char>(letter); }
constexpr std::size_t kStartSeed = 1;
constexpr std::size_t kMethodSeed = 1U << 20U;

std::size_t hash_of(std::string_view key, std::size_t seed) {
  for (const char letter : key) seed = extended(seed, letter);
  return seed;
}

}  // namespace

bool FrameIndex::Glob::matches(std::string_view function) const {
  if (middle.empty()) return function == start;
  // Most patterns in a file differ from a function in the last letter of one of their ends.
  if (function.size() < entry.literal_size || (!end.empty() && end.back() != function.back()) ||
      (!start.empty() && start.back() != function[start.size() - 1]) || !function.ends_with(end) ||
      !function.starts_with(start)) {
    return false;
  }
  function = function.substr(start.size(), function.size() - start.size() - end.size());
  for (std::string_view rest = middle.substr(1); !rest.empty();) {
    const auto piece = rest.substr(0, rest.find('*'));
    const auto found = function.find(piece);
    if (found == std::string_view::npos) return false;
    function.remove_prefix(found + piece.size());
    rest.remove_prefix(piece.size() + 1);
  }
  return true;
}

std::vector<FrameIndex::Glob>& FrameIndex::file_for(std::string_view key, std::size_t hash) {
  if (const auto known = by_key_.find(hash, [&](std::uint32_t id) { return files_[id].key == key; }))
    return files_[*known].globs;
  by_key_.add(hash, files_.size());
  return files_.emplace_back(File{key, {}}).globs;
}

void FrameIndex::add(const FramePatterns& list, const FrameRule* rule, std::uint32_t pack) {
  for (const std::string_view pattern : list) {
    const auto literal_size = static_cast<std::uint32_t>(pattern.size() - std::ranges::count(pattern, '*'));
    Glob glob{.entry = {pattern, &list, rule, pack, literal_size},
              .start = pattern.substr(0, pattern.find('*')),
              .middle = {},
              .end = {}};
    std::string_view start = glob.start;
    if (start != pattern) {
      glob.end = pattern.substr(pattern.rfind('*') + 1);
      glob.middle = pattern.substr(start.size(), pattern.size() - start.size() - glob.end.size());
      while (!start.empty() && !is_boundary(start.back())) start.remove_suffix(1);
    }
    const auto method = model::method_of(pattern);
    const auto method_key = method.substr(0, kMethodKeyLength);
    if (!start.empty()) {
      file_for(start, hash_of(start, kStartSeed)).push_back(glob);
    } else if (method != pattern && !method.empty() && method_key.find('*') == std::string_view::npos) {
      file_for(method_key, hash_of(method_key, kMethodSeed)).push_back(glob);
    } else if (rule != nullptr) {
      unfiled_rules_.resize(std::max<std::size_t>(unfiled_rules_.size(), pack + 1));
      unfiled_rules_[pack].push_back(glob);
    } else {
      unfiled_.push_back(glob);
    }
  }
}

void FrameIndex::add_matches(const std::vector<Glob>& globs, std::string_view function,
                             std::vector<const Entry*>& found) {
  constexpr std::size_t kUsualMatches = 4;
  for (const Glob& glob : globs) {
    if (!glob.matches(function)) continue;
    found.reserve(kUsualMatches);
    found.push_back(&glob.entry);
  }
}

std::vector<const FrameIndex::Entry*> FrameIndex::find(std::string_view function) const {
  auto found = find_most(function);
  for (const auto& globs : unfiled_rules_) add_matches(globs, function, found);
  return found;
}

void FrameIndex::add_rest(std::string_view function, const std::vector<bool>& packs,
                          std::vector<const Entry*>& found) const {
  for (std::size_t pack = 0; pack < unfiled_rules_.size(); ++pack) {
    if (!unfiled_rules_[pack].empty() && packs[pack]) add_matches(unfiled_rules_[pack], function, found);
  }
}

std::vector<const FrameIndex::Entry*> FrameIndex::find_most(std::string_view function) const {
  std::vector<const Entry*> found;
  const auto try_key = [&](std::string_view key, std::size_t hash) {
    if (const auto file = by_key_.find(hash, [&](std::uint32_t id) { return files_[id].key == key; }))
      add_matches(files_[*file].globs, function, found);
  };
  std::size_t hash = kStartSeed;
  for (std::size_t i = 0; i < function.size(); ++i) {
    hash = extended(hash, function[i]);
    if (is_boundary(function[i]) || i + 1 == function.size()) try_key(function.substr(0, i + 1), hash);
  }
  const auto method_key = model::method_of(function).substr(0, kMethodKeyLength);
  try_key(method_key, hash_of(method_key, kMethodSeed));
  add_matches(unfiled_, function, found);
  return found;
}

}  // namespace dumpdiag::rules
