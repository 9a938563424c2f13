#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dumpdiag/model/vocabulary.hpp"

namespace dumpdiag::rules {

/// A pack's parsed text.
struct PackDocument {
  std::string_view text;
  std::string file;
  std::shared_ptr<const nlohmann::json> root;
  bool is_trusted = false;  ///< known to be right, so no time is spent on checks or on naming places
};

/// Throws `PackError` if `text` is not JSON with comments.
PackDocument parse_document(std::string_view text, const std::string& file);
PackDocument parse_trusted_document(std::string_view text, const std::string& file);

/// A place in a pack's JSON, which may be absent. Each accessor throws a `PackError` that names the file, the line and
/// the place if it finds another type, and gives an empty result for an absent place.
class PackNode {
 public:
  explicit PackNode(const PackDocument& document);

  bool present() const { return value_ != nullptr; }
  PackNode operator[](std::string_view key) const;
  PackNode required(std::string_view key) const;
  void allow_only(std::initializer_list<std::string_view> known) const;
  std::vector<std::string> keys() const;
  /// The items of a list. Any other value counts as a list of one.
  std::vector<PackNode> items() const;

  std::string text() const;
  std::vector<std::string> texts() const;
  double number() const;
  std::uint32_t whole_number(std::uint32_t least, std::uint32_t most) const;
  bool flag() const;

  template <typename Enum>
  Enum word() const {
    return present() ? static_cast<Enum>(choice(model::Vocabulary<Enum>::kWords)) : Enum{};
  }

  /// "pack.json:12: stages[2].threads: reason"
  std::string located(const std::string& reason) const;
  [[noreturn]] void fail(const std::string& reason) const;
  /// Fails because `found` is none of `known`, and suggests the nearest.
  [[noreturn]] void fail_unknown(std::string_view what, std::string_view found,
                                 std::span<const std::string_view> known) const;

 private:
  PackNode(const PackDocument* document, const nlohmann::json* value, std::string place);
  std::size_t choice(std::span<const std::string_view> known) const;
  void expect(bool is_right, std::string_view type) const;

  const PackDocument* document_;
  const nlohmann::json* value_;
  std::string place_;  ///< such as stages[2].threads
};

/// The item whose `key` is the node's text, or null for an absent node.
template <typename Item>
const Item* reference(const PackNode& node, std::string_view what, const std::vector<Item>& items,
                      std::string Item::* key) {
  if (!node.present()) return nullptr;
  std::vector<std::string_view> known;
  known.reserve(items.size());
  for (const auto& item : items) {
    if (item.*key == node.text()) return &item;
    known.emplace_back(item.*key);
  }
  node.fail_unknown(what, node.text(), known);
}

/// Gathers a pack's problems, so that its author can mend several at a time.
class Problems {
 public:
  /// Whether `step` ended without a `PackError`. Throws what it has, once that is more than anyone would read.
  bool attempt(const std::function<void()>& step);
  void throw_any() const;

 private:
  std::vector<std::string> problems_;
};

/// "; did you mean ...?" for the nearest of `known`, or a list of them all if none is near.
std::string suggestion(std::string_view found, std::span<const std::string_view> known);

}  // namespace dumpdiag::rules
