#include "describe/words/grammar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "dumpdiag/model/function_name.hpp"
#include "dumpdiag/rules/text_template.hpp"

namespace dumpdiag::describe {
namespace {

/// Moves the first letter of a sentence's own words from the alphabet that starts at `from` to that at `to`.
Sentence with_first_letter(const Sentence& sentence, char from, char to) {
  bool is_first = true;
  return sentence.with([&](Piece& piece) {
    char& letter = piece.text.front();
    if (std::exchange(is_first, false) && piece.kind == Piece::Kind::Text && letter >= from &&
        letter <= from + ('z' - 'a'))
      letter = static_cast<char>(letter - from + to);
  });
}

Sentence with_settings(std::string_view text) {
  Sentence sentence;
  for (auto open = text.find('`'); open != std::string_view::npos; open = text.find('`')) {
    const auto close = text.find('`', open + 1);
    if (close == std::string_view::npos) break;
    sentence += text.substr(0, open);
    sentence += Piece{Piece::Kind::Setting, std::string(text.substr(open + 1, close - open - 1))};
    text.remove_prefix(close + 1);
  }
  return sentence += text;
}

}  // namespace

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string with_article(std::string_view noun) {
  // An initialism is read letter by letter.
  const bool is_initialism = noun.size() > 1 && noun[1] >= '0' && noun[1] <= 'Z';
  const std::string_view vowel_sounds = is_initialism ? "AEFHILMNORSX" : "AEIOUaeiou";
  return fmt::format("{} {}", noun.find_first_of(vowel_sounds) == 0 ? "an" : "a", noun);
}

Sentence capitalised(const Sentence& sentence) { return with_first_letter(sentence, 'a', 'A'); }
Sentence uncapitalised(const Sentence& sentence) { return with_first_letter(sentence, 'A', 'a'); }

Sentence listed(const std::vector<Sentence>& items) {
  Sentence list;
  for (const Sentence& item : items) {
    if (!list.empty()) list += &item == &items.back() ? " and " : ", ";
    list += item;
  }
  return list;
}

Sentence quoted_name(Piece::Kind kind, std::string_view name) { return Piece{kind, std::string(name), true}; }

Sentence function_name(std::string_view function) {
  return Piece{Piece::Kind::Function, std::string(model::short_name(function))};
}

Sentence filled(std::string_view form, const Words& words) {
  Sentence sentence;
  std::size_t done = 0;
  for (const auto name : rules::variables_in(form)) {
    const auto value = words.find(name);
    if (value == words.end()) return {};
    const auto open = static_cast<std::size_t>(name.data() - form.data()) - 1;
    sentence += with_settings(form.substr(done, open - done));
    sentence += value->second;
    done = open + name.size() + 2;
  }
  return sentence += with_settings(form.substr(done));
}

}  // namespace dumpdiag::describe
