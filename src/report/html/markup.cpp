#include "report/html/markup.hpp"

#include "dumpdiag/report/text.hpp"

namespace dumpdiag::report::html {

std::string escaped(std::string_view text) {
  std::string safe;
  safe.reserve(text.size());
  for (const char byte : printable(text)) {
    switch (byte) {
      case '&': safe += "&amp;"; break;
      case '<': safe += "&lt;"; break;
      case '>': safe += "&gt;"; break;
      case '"': safe += "&quot;"; break;
      default: safe += byte;
    }
  }
  return safe;
}

std::string marked_up(const describe::Sentence& sentence) {
  using enum describe::Piece::Kind;
  std::string html;
  for (const describe::Piece& piece : sentence.pieces()) {
    const std::string text = escaped(describe::Sentence(piece).plain());
    html += model::is_one_of(piece.kind, Function, Lock, Setting) ? "<code>" + text + "</code>" : text;
  }
  return html;
}

// Entities mean nothing in a script element, where "</script" and "<!--" still do. JSON has "<" only inside strings.
void Markup::json(std::string_view text) {
  for (auto at = text.find('<'); at != std::string_view::npos; at = text.find('<')) {
    out_ << text.substr(0, at) << "\\u003c";
    text.remove_prefix(at + 1);
  }
  out_ << text;
}

}  // namespace dumpdiag::report::html
