#include "dumpdiag/describe/sentence.hpp"

#include <algorithm>
#include <ostream>

namespace dumpdiag::describe {

void Sentence::add(Piece piece) {
  if (piece.text.empty()) return;
  plain_ += piece.is_quoted ? '"' + piece.text + '"' : piece.text;
  if (piece.kind == Piece::Kind::Text && !pieces_.empty() && pieces_.back().kind == Piece::Kind::Text) {
    pieces_.back().text += piece.text;
  } else {
    pieces_.push_back(std::move(piece));
  }
}

bool Sentence::has(Piece::Kind kind, std::string_view text) const {
  return std::ranges::any_of(pieces_, [&](const Piece& piece) { return piece.kind == kind && piece.text == text; });
}

Sentence& Sentence::operator+=(const Sentence& more) {
  for (const Piece& piece : more.pieces_) add(piece);
  return *this;
}

std::ostream& operator<<(std::ostream& out, const Sentence& sentence) { return out << sentence.plain(); }

Sentence say_with(std::string_view form, std::initializer_list<Sentence> parts) {
  constexpr std::string_view kGap = "{}";
  Sentence sentence;
  for (const Sentence& part : parts) {
    const std::size_t gap = form.find(kGap);
    sentence += form.substr(0, gap);
    sentence += part;
    form = form.substr(std::min(gap, form.size() - kGap.size()) + kGap.size());
  }
  return sentence += form;
}

}  // namespace dumpdiag::describe
