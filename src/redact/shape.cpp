#include "redact/shape.hpp"

#include <algorithm>

namespace dumpdiag::redact::shapes {
namespace {

struct Unpaired {
  std::size_t openers = 0;
  std::vector<std::size_t> closers{};
};

Unpaired unpaired_in(std::string_view text, std::string_view pair) {
  Unpaired found;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == pair.front()) ++found.openers;
    if (text[i] != pair.back()) continue;
    if (found.openers == 0) {
      found.closers.push_back(i);
    } else {
      --found.openers;
    }
  }
  return found;
}

}  // namespace

std::string_view without_closers(std::string_view text, std::string_view part) {
  constexpr std::size_t kFarthestOpener = 256;
  if (part.empty()) return part;
  std::string_view before = text.substr(0, static_cast<std::size_t>(part.data() - text.data()));
  before.remove_prefix(before.size() - std::min(before.size(), kFarthestOpener));
  // A URL's password comes before its "@".
  const std::size_t login = part.find("//") == kNowhere && !part.starts_with("jdbc:") ? 0 : part.find('@') + 1;
  std::size_t end = part.size();
  for (const std::string_view pair : {"()", "[]", "{}"}) {
    const std::vector<std::size_t> closers = unpaired_in(part.substr(login), pair).closers;
    const std::size_t outer = closers.empty() ? 0 : std::min(closers.size(), unpaired_in(before, pair).openers);
    if (outer > 0) end = std::min(end, login + closers[closers.size() - outer]);
  }
  part = part.substr(0, end);
  return part.substr(0, part.find_last_not_of(".,;:'\"") + 1);
}

std::string_view without_role(std::string_view text) {
  static const Shape kRole(
      R"((?i)([-_.](?:pool|thread|worker|exec|executor|scheduler|consumer|producer|dispatcher|handler|task))(?:[-_.#\d*]|$))");
  text = text.substr(0, kRole.start_in(text));
  return text.substr(0, text.find_last_not_of(".-_") + 1);
}

}  // namespace dumpdiag::redact::shapes
