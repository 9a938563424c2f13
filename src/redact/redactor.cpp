#include "dumpdiag/redact/redactor.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "redact/learning.hpp"
#include "redact/shapes.hpp"

namespace dumpdiag::redact {
namespace {

using model::Private;
using model::PrivatePart;
using shapes::is_alphanumeric;
using shapes::is_boundary;

/// Marks the packages and functions that `text` names. They stay, as they do in a stack.
std::vector<bool> code_in(std::string_view text, const CodeNames& code) {
  const auto is_part = [](char letter) {
    return is_alphanumeric(letter) || std::string_view("._$:").find(letter) != std::string_view::npos;
  };
  std::vector<bool> is_code(text.size());
  for (std::size_t start = 0; start < text.size(); ++start) {
    std::size_t end = start;
    while (end < text.size() && is_part(text[end])) ++end;
    std::string_view name = text.substr(start, end - start);
    name = name.substr(0, name.find_last_not_of(".:") + 1);
    // Of a class, it is the package that is known.
    const std::size_t dot = name.rfind('.');
    if (dot != std::string_view::npos && shapes::is_capital(name[dot + 1]) && !code.contains(name))
      name = name.substr(0, dot);
    if (name.find_first_of("._:") != std::string_view::npos && code.contains(name))
      std::fill_n(is_code.begin() + static_cast<std::ptrdiff_t>(start), name.size(), true);
    start = end;
  }
  return is_code;
}

}  // namespace

void Redactor::learn(Secrets secrets) {
  code_.merge(secrets.code);
  for (const Secret& secret : secrets.names) add(secret);
}

void Redactor::learn_from_name(std::string_view thread_name, const model::NameMarker& marker) {
  Secrets secrets;
  note_thread_name(thread_name, marker, code_, secrets.names);
  learn(std::move(secrets));
}

void Redactor::learn_from_text(std::string_view text) {
  Secrets secrets;
  note_text(text, code_, secrets.names);
  learn(std::move(secrets));
}

void Redactor::add(const Secret& secret) {
  const Known fresh{secret.kind, shapes::lower_case(secret.value), secret.before.size(), secret.after.size(),
                    secret.shown == secret.value};
  Known& known =
      known_.try_emplace(shapes::lower_case(secret.before + secret.shown + secret.after), fresh).first->second;
  if (known.is_whole) return;
  if (fresh.is_whole) known = fresh;
  if (known.value != fresh.value) known.value.clear();
}

std::string Redactor::text(std::string_view text) {
  std::vector<Match> matches = known_in(text);
  std::map<std::size_t, std::size_t> known_hosts;
  for (const Match& match : matches) {
    if (match.part.kind == Private::Host) known_hosts.emplace(match.part.end(), match.part.start);
  }
  for (const PrivatePart& part : shapes::in_text(text, code_)) {
    // In "exec-db.example.com-1" only a name that is known from elsewhere shows where the host starts.
    const auto known = part.kind == Private::Host ? known_hosts.find(part.end()) : known_hosts.end();
    const bool is_known = known != known_hosts.end() && known->second > part.start && text[known->second - 1] == '-' &&
                          text.substr(part.end()).starts_with('-') &&
                          text.substr(part.start, known->second - part.start).find('.') == std::string_view::npos;
    if (!is_known) matches.push_back({part});
  }
  if (matches.empty()) return std::string(text);
  const std::vector<bool> is_code = code_in(text, code_);
  std::erase_if(matches, [&](const Match& match) {
    return match.part.kind != Private::Secret && is_code[match.part.start] && is_code[match.part.end() - 1];
  });
  return replaced(text, std::move(matches));
}

std::string Redactor::file(std::string_view file) {
  const std::size_t last = file.find_last_of("/\\");
  if (last == std::string_view::npos) return std::string(file);
  // The slash lets a folder's shape end where it would in the whole path.
  std::string folder = text(std::string(file.substr(0, last + 1)).append("_"));
  if (folder.ends_with('_')) return folder.replace(folder.size() - 1, 1, file.substr(last + 1));
  return folder.append(file.substr(last));
}

std::string Redactor::function(std::string_view function) {
  if (function.find_first_of("/\\") == std::string_view::npos) return std::string(function);
  shapes::Parts parts;
  shapes::find_locations(function, parts);
  std::vector<Match> matches;
  matches.reserve(parts.size());
  for (const PrivatePart& part : parts) matches.push_back({part});
  return replaced(function, std::move(matches));
}

std::vector<Redactor::Match> Redactor::known_in(std::string_view text) const {
  std::vector<Match> matches;
  if (known_.empty()) return matches;
  const std::string lowered = shapes::lower_case(text);
  for (std::size_t start = 0; start < text.size(); ++start) {
    const auto* entry = is_boundary(text, start) ? longest_known(text, lowered, start) : nullptr;
    if (entry == nullptr) continue;
    const auto& [key, known] = *entry;
    matches.push_back({{known.kind, start + known.before, key.size() - known.before - known.after}, known.value});
    // A long value may repeat its own start, and be compared again from each place.
    if (constexpr std::size_t kLongestOverlap = 64; key.size() > kLongestOverlap) start += key.size() - kLongestOverlap;
  }
  return matches;
}

/// The greatest key that is not above the text either starts it, or shows how much of the text a key can still share.
const std::pair<const std::string, Redactor::Known>* Redactor::longest_known(std::string_view text,
                                                                             std::string_view lowered,
                                                                             std::size_t start) const {
  for (std::string_view rest = lowered.substr(start); !rest.empty();) {
    auto entry = known_.upper_bound(rest);
    if (entry == known_.begin()) break;
    const std::string& key = (--entry)->first;
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(key, rest).in1 - key.begin());
    if (shared == key.size() && is_boundary(text, start + shared)) return &*entry;
    rest = rest.substr(0, std::min(shared, key.size() - 1));
  }
  return nullptr;
}

std::string Redactor::replaced(std::string_view text, std::vector<Match> matches) {
  std::ranges::stable_sort(matches, [](const Match& a, const Match& b) {
    return a.part.start != b.part.start ? a.part.start < b.part.start : a.part.size > b.part.size;
  });
  std::string result;
  std::size_t done = 0;
  for (const auto& [part, value] : matches) {
    if (part.end() <= done) continue;
    // Where two overlap, the first one's placeholder stands for both.
    if (part.start >= done)
      result.append(text.substr(done, part.start - done)).append(placeholder(part.kind, value.value_or(part.of(text))));
    done = part.end();
  }
  return result.append(text.substr(done));
}

std::string Redactor::placeholder(Private kind, std::string_view value) {
  if (value.empty()) return fmt::format("<{}-*>", model::word(kind));
  // One placeholder for both would tell that a password is its user's name.
  std::string& placeholder = placeholders_[(kind == Private::Secret ? "s" : "n") + shapes::lower_case(value)];
  if (placeholder.empty())
    placeholder = fmt::format("<{}-{}>", model::word(kind), ++counts_[static_cast<std::size_t>(kind)]);
  return placeholder;
}

}  // namespace dumpdiag::redact
