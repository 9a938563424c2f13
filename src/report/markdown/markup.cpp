#include "report/markdown/markup.hpp"

#include <algorithm>

#include "dumpdiag/report/text.hpp"

namespace dumpdiag::report::markdown {
namespace {

constexpr auto kNowhere = std::string_view::npos;

std::size_t most_backticks(std::string_view text) {
  std::size_t most = 0;
  std::size_t run = 0;
  for (const char letter : text) {
    run = letter == '`' ? run + 1 : 0;
    most = std::max(most, run);
  }
  return most;
}

bool is_small(char letter) { return letter >= 'a' && letter <= 'z'; }
bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// Plain words and numbers are safe anywhere. A pack's or a team's text may have any others.
bool is_plain(std::string_view word) {
  const auto is_numeral = [](char letter) { return is_digit(letter) || letter == '.'; };
  if (std::ranges::all_of(word, is_numeral) && std::ranges::count(word, '.') <= 1) return true;
  if (word == "I/O") return true;
  return word.front() != '-' && std::ranges::all_of(word, [](char letter) {
           return is_small(letter) || is_capital(letter) || is_digit(letter) ||
                  std::string_view("-'%\"").find(letter) != kNowhere;
         });
}

/// Punctuation around a word stays outside its code span, unless it is part of it, as in `operator()`.
std::string word_of(std::string_view word) {
  const std::size_t start = word.starts_with('(') && word.size() > 1 ? 1 : 0;
  std::size_t end = word.find_last_not_of(".,;:") + 1;
  if (end > start + 1 && word[end - 1] == ')' && word.find('(', start) == kNowhere) --end;
  if (end <= start) return code(word);
  const std::string_view core = word.substr(start, end - start);
  if (is_plain(core)) return std::string(word);
  return std::string(word.substr(0, start)).append(code(core)).append(word.substr(end));
}

/// "1." and "2)" would start a list.
bool numbers_an_item(std::string_view word) {
  return word.size() > 1 && word.find_first_not_of("0123456789") == word.size() - 1 &&
         (word.back() == '.' || word.back() == ')');
}

/// Two code spans that touch would be read as one.
void add_apart(const std::string& markdown, std::string& text) {
  if (text.ends_with('`') && markdown.starts_with('`')) text += ' ';
  text += markdown;
}

void add_words(std::string_view rest, std::string& text) {
  // Punctuation beside a name.
  const std::size_t marks = text.empty() ? 0 : std::min(rest.find_first_not_of(".,;:)"), rest.size());
  text += rest.substr(0, marks);
  rest.remove_prefix(marks);
  while (!rest.empty()) {
    const std::string_view word = rest.substr(0, rest.find(' '));
    if (word == "(") {
      text += word;
    } else if (!word.empty()) {
      add_apart(text.empty() && numbers_an_item(word) ? code(word) : word_of(word), text);
    }
    if (word.size() < rest.size() && !text.empty() && text.back() != ' ') text += ' ';
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
  }
}

}  // namespace

std::string code(std::string_view text) {
  const std::string safe = printable(text);
  if (safe.empty()) return "";
  const std::string fence(most_backticks(safe) + 1, '`');
  // A renderer takes one space off each end.
  const bool needs_padding = safe.front() == '`' || safe.back() == '`' || (safe.front() == ' ' && safe.back() == ' ');
  const std::string padding = needs_padding ? " " : "";
  return fence + padding + safe + padding + fence;
}

std::string prose(const describe::Sentence& sentence) {
  std::string text;
  for (const describe::Piece& piece : sentence.pieces()) {
    if (piece.kind == describe::Piece::Kind::Text) {
      add_words(printable(piece.text), text);
    } else {
      add_apart(code(piece.text), text);
    }
  }
  if (text.ends_with(' ')) text.pop_back();
  return text;
}

std::string cell(std::string_view markdown) {
  std::string text;
  for (const char letter : markdown) {
    if (letter == '|') text += '\\';
    text += letter;
  }
  return text;
}

std::string block(std::span<const std::string> lines) {
  constexpr std::size_t kShortestFence = 3;
  std::string text;
  for (const std::string& line : lines) text += printable(line) + '\n';
  const std::string fence(std::max(most_backticks(text) + 1, kShortestFence), '`');
  return fence + "text\n" + text + fence + '\n';
}

}  // namespace dumpdiag::report::markdown
