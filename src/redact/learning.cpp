#include "redact/learning.hpp"

#include <algorithm>
#include <unordered_set>

#include "dumpdiag/model/function_name.hpp"
#include "redact/shapes.hpp"

namespace dumpdiag::redact {
namespace {

using model::Private;
using model::PrivatePart;
using shapes::is_alphanumeric;
using shapes::is_digit;

constexpr auto kNowhere = std::string_view::npos;

/// Whether replacing `name` everywhere would spoil text that has nothing to do with it.
bool is_ambiguous(std::string_view name, Private kind, const CodeNames& code) {
  constexpr std::size_t kShortestWord = 3;
  // Shorter ones may be a count or a line, and are mostly a port or a pool's number.
  constexpr std::size_t kShortestNumber = 6;
  const bool is_number = std::ranges::none_of(name, shapes::is_letter);
  if (static_cast<std::size_t>(std::ranges::count_if(name, is_alphanumeric)) <
      (is_number ? kShortestNumber : kShortestWord))
    return true;
  const std::string word = shapes::lower_case(name.substr(0, name.find_last_not_of("-_*") + 1));
  // A host or an account is often called after its software, as in "kafka:9092" and "/home/oracle".
  return shapes::is_everyday_word(word) || (kind != Private::Tenant && code.contains(word));
}

/// What a pool's name leaves of `value` if the thread's last number, hash or UUID is in it.
std::vector<std::string> starred(std::string_view value) {
  constexpr std::size_t kShortestHash = 7;
  const std::size_t last = value.find_last_of("0123456789");
  if (last == kNowhere) return {};
  const auto with_star = [&](std::size_t start, std::size_t end) {
    return std::string(value.substr(0, start)).append("*").append(value.substr(end));
  };
  std::vector<std::string> forms{with_star(value.find_last_not_of("0123456789", last) + 1, last + 1)};
  const std::size_t end = std::min(value.find_first_not_of("abcdef", last + 1), value.size());
  if (const std::size_t start = value.find_last_not_of("0123456789abcdef", last) + 1; end - start >= kShortestHash)
    forms.push_back(with_star(start, end));
  if (constexpr std::size_t kUuid = 36; end >= kUuid) forms.push_back(with_star(end - kUuid, end));
  return forms;
}

/// The start of a name, by which people also call it: "db01" for "db01.example.com", and "acme" for "acme-corp".
std::string_view nickname(std::string_view value, Private kind) {
  if (kind == Private::Tenant) return value.substr(0, value.find_first_of(".-_@"));
  const std::string_view first = value.substr(0, value.find('.'));
  // "payments.example.com" should not cost the threads that are called "payments-1".
  return kind == Private::Host && std::ranges::any_of(first, is_digit) ? first : "";
}

/// The word before a part, with the punctuation between.
std::string_view lead_in(std::string_view text, std::size_t start) {
  constexpr std::size_t kLongest = 24;
  std::size_t from = start;
  while (from > 0 && start - from < kLongest && !is_alphanumeric(text[from - 1])) --from;
  while (from > 0 && start - from < kLongest && is_alphanumeric(text[from - 1])) --from;
  return text.substr(from, start - from);
}

void note(std::string_view text, const PrivatePart& part, const CodeNames& code, std::set<Secret>& names) {
  const std::string value(part.of(text));
  const auto note_form = [&](const std::string& shown) {
    if (!is_ambiguous(shown, part.kind, code)) {
      names.insert({.kind = part.kind, .value = value, .shown = shown});
      return;
    }
    const std::string before(lead_in(text, part.start));
    const std::string after(text.substr(part.end(), 1));
    if (shown != "*" && (!before.empty() || (!after.empty() && after != " ")))
      names.insert({part.kind, value, shown, before, after});
    // As a pack's label has it.
    if (part.kind == Private::Tenant && shown == value) names.insert({part.kind, value, shown, "tenant ", ""});
  };
  note_form(value);
  std::ranges::for_each(starred(value), note_form);
  if (const auto first = nickname(value, part.kind);
      !first.empty() && first != value && !is_ambiguous(first, Private::Host, code))
    names.insert({.kind = part.kind, .value = value, .shown = std::string(first)});
}

void note_with_contents(std::string_view text, const PrivatePart& part, const CodeNames& code,
                        std::set<Secret>& names) {
  for (const PrivatePart& inner : shapes::inside(text, part)) note(text, inner, code, names);
  // The others are found by their shape wherever they are. So is a host inside "exec-db.example.com-1", and there the
  // shape takes in more than its name.
  const bool is_embedded = part.kind == Private::Host && text.substr(part.end()).starts_with('-');
  if (part.kind <= Private::Host && !is_embedded) note(text, part, code, names);
}

CodeNames code_names(const model::Symbols& symbols) {
  CodeNames code;
  for (model::FrameId frame = 0; frame < symbols.frame_count(); ++frame) {
    const std::string_view function = symbols.function(frame);
    // A native "connect" is no reason to spare that word.
    if (const auto name = model::short_name(function); name.find_first_of("._:") != kNowhere) code.emplace(name);
    std::string_view package = model::package_of(function);
    while (!package.empty() && code.emplace(package).second) {
      const std::size_t dot = package.rfind('.');
      code.emplace(package.substr(dot + 1));
      package = package.substr(0, dot == kNowhere ? 0 : dot);
    }
  }
  return code;
}

}  // namespace

void note_text(std::string_view text, const CodeNames& code, std::set<Secret>& names) {
  for (const PrivatePart& part : shapes::in_text(text, code)) note_with_contents(text, part, code, names);
}

void note_thread_name(std::string_view name, const model::NameMarker& marker, const CodeNames& code,
                      std::set<Secret>& names) {
  const shapes::Parts marked = marker ? marker(name) : shapes::Parts{};
  for (const PrivatePart& part : marked) {
    // A pattern that expects a host may get an address, which has a shape and a word of its own.
    if (part.kind != Private::Host || std::ranges::any_of(part.of(name), shapes::is_letter))
      note(name, part, code, names);
  }
  for (const PrivatePart& part : shapes::in_thread_name(name)) {
    // The pack knows where the name starts, and the shape only guesses.
    const auto ends_alike = [&](const PrivatePart& each) { return each.end() == part.end(); };
    if (std::ranges::none_of(marked, ends_alike)) note(name, part, code, names);
  }
  note_text(name, code, names);
}

Secrets find_secrets(const model::Recording& recording, const model::NameMarker& marker) {
  const model::Symbols& symbols = recording.symbols;
  Secrets secrets{.code = code_names(symbols)};
  auto& [names, code] = secrets;
  std::unordered_set<std::string_view> seen;
  const auto note_name = [&](std::string_view name) {
    if (seen.insert(name).second) note_thread_name(name, marker, secrets.code, secrets.names);
  };
  for (const model::Dump& dump : recording.dumps) {
    note_text(dump.source, code, names);
    for (const std::string& host : {dump.process_name, dump.stream}) {
      if (!host.empty()) note(host + " (", {Private::Host, 0, host.size()}, code, names);
    }
    for (const auto* threads : {&dump.threads, &dump.mounted}) {
      for (const model::Thread& thread : *threads) note_name(thread.name);
    }
    std::ranges::for_each(dump.unlisted_deadlock, note_name);
  }
  for (const model::Warning& warning : recording.warnings) note_text(warning.source, code, names);
  for (model::FrameId frame = 0; frame < symbols.frame_count(); ++frame) {
    const std::string_view file = symbols.text(symbols.frame(frame).file);
    if (file.find_first_of("/\\") == kNowhere || !seen.insert(file).second) continue;
    shapes::Parts parts;
    shapes::find_locations(file, parts);
    for (const PrivatePart& part : parts) note_with_contents(file, part, code, names);
  }
  return secrets;
}

}  // namespace dumpdiag::redact
