#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "dumpdiag/redact/secrets.hpp"

namespace dumpdiag::redact {

/// Replaces private text with placeholders such as "<host-2>", numbered in the order in which it first replaces them.
/// It finds that text by its shape, and by the names that it has learnt so far. See docs/redaction.md.
class Redactor {
 public:
  void learn(Secrets secrets);
  /// For text whose dumps are not at hand.
  void learn_from_name(std::string_view thread_name, const model::NameMarker& marker);
  void learn_from_text(std::string_view text);

  /// A name, a path or a sentence.
  std::string text(std::string_view text);
  /// A frame's file or module, whose last part is kept, since "main.cc" and "libssl.so.1.0.2.1" are nobody's secret.
  std::string file(std::string_view file);
  /// A function is kept, but for any path or URL that a compiler has put in its name.
  std::string function(std::string_view function);
  /// For text that is known to be private as a whole.
  std::string placeholder(model::Private kind, std::string_view value);

 private:
  /// What to do with text that is a key of `known_`.
  struct Known {
    model::Private kind = model::Private::Tenant;
    std::string value{};  ///< empty if the text stands for several
    std::size_t before = 0;
    std::size_t after = 0;
    bool is_whole = false;
  };
  struct Match {
    model::PrivatePart part{};
    std::optional<std::string_view> value{};  ///< if not the text itself
  };

  void add(const Secret& secret);
  std::vector<Match> known_in(std::string_view text) const;
  const std::pair<const std::string, Known>* longest_known(std::string_view text, std::string_view lowered,
                                                           std::size_t start) const;
  std::string replaced(std::string_view text, std::vector<Match> matches);

  CodeNames code_;
  std::map<std::string, Known, std::less<>> known_;  ///< by lower-case text
  std::unordered_map<std::string, std::string> placeholders_;
  std::array<std::size_t, model::Vocabulary<model::Private>::kWords.size()> counts_{};
};

}  // namespace dumpdiag::redact
