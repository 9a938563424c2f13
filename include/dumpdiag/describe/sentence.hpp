#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dumpdiag/model/private_part.hpp"

namespace dumpdiag::describe {

/// A run of a sentence that is all of one kind.
struct Piece {
  enum class Kind : std::uint8_t {
    Text,     ///< dumpdiag's or a pack's own words
    Setting,  ///< what a pack marks as code: a setting, a file or a command
    Thread,
    Stage,
    Function,
    Lock,     ///< its address or its class
    Process,  ///< its label
    Name,     ///< any other text from the input, such as a stream's name or a peer's address
  };

  Kind kind = Kind::Text;
  std::string text{};
  bool is_quoted = false;                   ///< in plain text
  std::optional<model::Private> privacy{};  ///< where a pack says that it is private

  bool operator==(const Piece&) const = default;
};

/// Words that know which of them are names, so that no format has to look for those.
class Sentence {
 public:
  Sentence() = default;
  // NOLINTBEGIN(*-explicit-constructor): it stands in for a string, both ways
  Sentence(std::string text) { add({.text = std::move(text)}); }
  Sentence(std::string_view text) : Sentence(std::string(text)) {}
  Sentence(const char* text) : Sentence(std::string(text)) {}
  Sentence(Piece piece) { add(std::move(piece)); }
  operator const std::string&() const { return plain_; }
  // NOLINTEND(*-explicit-constructor)

  const std::vector<Piece>& pieces() const { return pieces_; }
  const std::string& plain() const { return plain_; }
  bool empty() const { return plain_.empty(); }
  bool has(Piece::Kind kind, std::string_view text) const;

  Sentence& operator+=(const Sentence& more);
  bool operator==(const Sentence& other) const { return plain_ == other.plain_; }

  /// With `change` made to each piece.
  template <typename Change>
  Sentence with(Change change) const {
    Sentence changed;
    for (Piece piece : pieces_) {
      change(piece);
      changed.add(std::move(piece));
    }
    return changed;
  }

 private:
  void add(Piece piece);

  std::vector<Piece> pieces_;
  std::string plain_;
};

std::ostream& operator<<(std::ostream& out, const Sentence& sentence);

/// `form` with the next of `parts` in place of each "{}".
Sentence say_with(std::string_view form, std::initializer_list<Sentence> parts);

template <typename... Parts>
Sentence say(std::string_view form, const Parts&... parts) {
  const auto words_for = []<typename Part>(const Part& part) -> Sentence {
    if constexpr (std::integral<Part>) {
      return std::to_string(part);
    } else {
      return part;
    }
  };
  return say_with(form, {words_for(parts)...});
}

}  // namespace dumpdiag::describe
