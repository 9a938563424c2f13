#include "dumpdiag/rules/word_index.hpp"

#include <algorithm>
#include <array>
#include <bitset>

#include "dumpdiag/model/function_name.hpp"

namespace dumpdiag::rules {
namespace {

/// A name's words in lower case. Only generated names are longer than it has room for, and lose their end.
class Words {
 public:
  static constexpr std::size_t kMost = 16;

  // os_event_wait, waitOnLock, LWLockAcquire, recv1
  explicit Words(std::string_view name) {
    name = name.substr(0, letters_.size());
    const auto is_upper = [&](std::size_t at) { return at < name.size() && name[at] >= 'A' && name[at] <= 'Z'; };
    const auto is_lower = [&](std::size_t at) { return at < name.size() && name[at] >= 'a' && name[at] <= 'z'; };
    for (std::size_t at = 0; at < name.size() && count_ < kMost;) {
      const std::size_t start = at;
      for (; is_upper(at) && (at == start || !is_lower(at + 1)); ++at)
        letters_[at] = static_cast<char>(name[at] - 'A' + 'a');
      for (; at <= start + 1 || is_lower(at - 1); ++at) {
        if (!is_lower(at)) break;
        letters_[at] = name[at];
      }
      if (at == start) {
        ++at;
      } else {
        words_[count_++] = {&letters_[start], at - start};
      }
    }
  }
  Words(const Words&) = delete;
  Words& operator=(const Words&) = delete;
  ~Words() = default;

  std::size_t size() const { return count_; }
  std::string_view operator[](std::size_t at) const { return words_[at]; }

  /// The place of the first of `wanted` after `at`, or the number of words.
  std::size_t next_of(const std::vector<std::string>& wanted, std::size_t at) const {
    std::size_t next = at + 1;
    while (next < count_ && std::ranges::count(wanted, words_[next]) == 0) ++next;
    return next;
  }

 private:
  std::array<char, 96> letters_{};
  std::array<std::string_view, kMost> words_{};
  std::size_t count_ = 0;
};

bool counts_at(const WordRule& rule, bool is_class, bool is_first, bool is_last) {
  if (is_class) return rule.places.has(WordPlace::Class);
  return rule.places.has(WordPlace::Method) || (is_first && rule.places.has(WordPlace::First)) ||
         (is_last && rule.places.has(WordPlace::Last));
}

}  // namespace

const WordIndex::Entry* WordIndex::find(std::string_view word) const {
  const auto found =
      by_word_.find(std::hash<std::string_view>()(word), [&](std::uint32_t id) { return entries_[id].word == word; });
  return found ? &entries_[*found] : nullptr;
}

void WordIndex::add(const WordRule& rule, std::uint32_t pack) {
  for (const std::string_view word : rule.match) {
    if (find(word) == nullptr) {
      by_word_.add(std::hash<std::string_view>()(word), entries_.size());
      entries_.push_back({word, {}});
    }
    auto& uses = entries_[find(word) - entries_.data()].uses;
    // Pairs are tried first, since they take their words' own meanings away.
    uses.insert(rule.then.empty() ? uses.end() : uses.begin(), {&rule, pack});
  }
}

Flags<Hint> WordIndex::hints_in(std::string_view name, bool is_class, const std::vector<bool>& packs) const {
  const Words words(name);
  std::bitset<Words::kMost> paired;
  Flags<Hint> found;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const Entry* entry = paired[at] ? nullptr : find(words[at]);
    if (entry == nullptr) continue;
    for (const auto& [rule, pack] : entry->uses) {
      const std::size_t end = rule->then.empty() ? at : words.next_of(rule->then, at);
      if (!packs[pack] || end == words.size() || !counts_at(*rule, is_class, at == 0, end + 1 == words.size()))
        continue;
      if (end > at) paired.set(at).set(end);
      if (end > at || !paired[at]) found.add(rule->hints);
    }
  }
  return found;
}

Flags<Hint> WordIndex::hints(std::string_view function, const std::vector<bool>& packs) const {
  Flags<Hint> found = hints_in(model::source_method_of(function), false, packs);
  const std::string_view scope = model::class_of(function);
  // A C function's "class" is only its first word.
  if (scope.size() < function.size() && (function[scope.size()] == '.' || function[scope.size()] == ':'))
    found.add(hints_in(model::method_of(scope), true, packs));
  return found;
}

}  // namespace dumpdiag::rules
