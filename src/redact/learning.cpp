#include "redact/learning.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_set>

#include "dumpdiag/model/function_name.hpp"
#include "dumpdiag/model/thread_name.hpp"
#include "redact/shapes.hpp"

namespace dumpdiag::redact {
namespace {

using model::Private;
using model::PrivatePart;
using shapes::is_alphanumeric;
using shapes::is_boundary;
using shapes::is_digit;

constexpr auto kNowhere = std::string_view::npos;

/// Whether replacing `name` everywhere would spoil text that has nothing to do with it.
bool is_ambiguous(std::string_view name, Private kind, const CodeNames& code) {
  // If a password is "orders", then "<secret-1>-worker-1" would give it away.
  if (kind == Private::Secret) return !shapes::looks_random(name);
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

/// `value`, and what a stage's name may leave of it.
std::set<std::string> forms_of(std::string_view value) {
  return {std::string(value), model::pool_name(value), model::name_without_data(value)};
}

/// What people also call it: "db01" for "db01.example.com", "acme" for "acme-corp", and "Roe" for "Jane Roe".
std::vector<std::string_view> nicknames(std::string_view value, Private kind) {
  if (kind == Private::Tenant) return {value.substr(0, value.find_first_of(".-_@ "))};
  const std::string_view first = value.substr(0, value.find('.'));
  // "payments.example.com" should not cost the threads that are called "payments-1".
  if (kind == Private::Host && std::ranges::any_of(first, is_digit)) return {first};
  std::vector<std::string_view> words;
  for (std::size_t start = 0; kind == Private::User && start < value.size();) {
    const std::string_view word = value.substr(start, value.find_first_of(" ,", start) - start);
    if (start == 0 || shapes::is_class_name(word)) words.push_back(word);
    start += word.size() + 1;
  }
  return words;
}

std::size_t word_start(std::string_view text, std::size_t at) {
  while (!is_boundary(text, at)) --at;
  return at;
}

std::size_t word_end(std::string_view text, std::size_t at) {
  while (!is_boundary(text, at)) ++at;
  return at;
}

/// The word before a part, with the punctuation between; and the same in a pool's name, if that word has a digit.
std::vector<std::string> lead_ins(std::string_view text, std::size_t start) {
  constexpr std::size_t kMostPunctuation = 24;
  constexpr std::size_t kLongestWord = 64;
  std::size_t gap = start;
  while (gap > 0 && start - gap < kMostPunctuation && !is_alphanumeric(text[gap - 1])) --gap;
  const std::size_t from = gap == 0 ? 0 : word_start(text, gap - 1);
  std::vector<std::string> forms{std::string(text.substr(from, start - from))};
  const std::size_t reach = std::min(gap, kLongestWord);
  const std::string_view near = text.substr(gap - reach, reach);
  if (std::any_of(near.rbegin(), std::find_if_not(near.rbegin(), near.rend(), is_alphanumeric), is_digit))
    forms.push_back(std::string("*").append(text.substr(gap, start - gap)));
  return forms;
}

/// Notes `shown` only for where the text around it is as it is around `part`.
void note_in_place(std::string_view text, const PrivatePart& part, const std::string& shown, std::set<Secret>& names) {
  const std::string value(part.of(text));
  for (const std::string& before : lead_ins(text, part.start)) {
    // A key is enough, and a pool's name may end sooner than its threads' names.
    const bool has_key = part.kind == Private::Secret || before.find_first_of("=:") != kNowhere;
    const std::string after(has_key ? "" : text.substr(part.end(), 1));
    if (!before.empty() || (!after.empty() && after != " ")) names.insert({part.kind, value, shown, before, after});
  }
  // As a pack's label has it.
  if (part.kind == Private::Tenant && shown == value) names.insert({part.kind, value, shown, "tenant ", ""});
}

void note(std::string_view text, const PrivatePart& part, const CodeNames& code, std::set<Secret>& names) {
  const std::string value(part.of(text));
  // A pack may mark a part of a word, such as the "db01" of "db011684458363793".
  const std::size_t start = word_start(text, part.start);
  const std::string head(text.substr(start, part.start - start));
  const std::string tail(text.substr(part.end(), word_end(text, part.end()) - part.end()));
  if (!head.empty() || !tail.empty()) names.insert({part.kind, value, value, head, tail});

  const auto note_form = [&](const std::string& shown) {
    if (std::ranges::none_of(shown, is_alphanumeric) && shown != value) return;
    // "*-worker", from the host "a1b2-worker", is in the name of any pool of workers.
    const bool starts_anyhow = shown.starts_with('*') && !is_alphanumeric(shown[1]);
    if (shown.starts_with('/') && part.kind == Private::Url) {
      // The request "/orders" is not the folder in "tickets/orders".
      names.insert({part.kind, value, shown, std::string(part.start == 0 ? "" : text.substr(part.start - 1, 1))});
    } else if (starts_anyhow || is_ambiguous(shown, part.kind, code)) {
      note_in_place(text, part, shown, names);
    } else {
      names.insert({.kind = part.kind, .value = value, .shown = shown});
    }
  };
  std::ranges::for_each(forms_of(value), note_form);
  // The number that a pool's name stars may begin in the part and go on after it.
  const std::size_t number_end = std::min(text.find_first_not_of("0123456789", part.end()), text.size());
  for (const std::string& shown : forms_of(text.substr(part.start, number_end - part.start))) {
    if (number_end > part.end() && shown.ends_with('*')) note_form(shown);
  }
  for (const std::string_view nickname : nicknames(value, part.kind)) {
    if (nickname != value && !is_ambiguous(nickname, Private::Host, code))
      names.insert({.kind = part.kind, .value = value, .shown = std::string(nickname)});
  }
}

/// Threads that come and go make a stage that is called by what their names share: "to db-eu-*" for "to db-eu-a:5432"
/// and "to db-eu-b:5432". The word before it keeps the host "orders-db" from taking the stage "orders-*" as well.
void note_shared_starts(std::string_view name, const PrivatePart& part, std::set<Secret>& names) {
  constexpr int kMostCuts = 8;
  constexpr std::string_view kSeparators = " -_.:/";
  const std::string_view value = part.of(name);
  // What is left of a URL with a scheme is still one.
  if (part.start == 0 || (part.kind == Private::Url && value.find("://") != kNowhere)) return;
  const std::vector<std::string> leads = lead_ins(name, part.start);
  std::size_t cut = value.find_first_of(kSeparators, 1);
  for (int count = 0; count < kMostCuts && cut != kNowhere; ++count, cut = value.find_first_of(kSeparators, cut + 1)) {
    for (const std::string& before : leads)
      names.insert({.kind = part.kind, .shown = std::string(value.substr(0, cut + 1)).append("*"), .before = before});
  }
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
  shapes::Parts parts = marker ? marker(name) : shapes::Parts{};
  std::set<std::pair<Private, std::size_t>> marked_ends;
  for (const PrivatePart& part : parts) marked_ends.emplace(part.kind, part.end());
  // A pattern that expects a host may get an address, which has a shape and a word of its own.
  std::erase_if(parts, [&](const PrivatePart& part) {
    return part.kind == Private::Host && std::ranges::none_of(part.of(name), shapes::is_letter);
  });
  // The pack knows where the name starts, and the shape only guesses.
  std::ranges::copy_if(shapes::in_thread_name(name), std::back_inserter(parts),
                       [&](const PrivatePart& part) { return !marked_ends.contains({part.kind, part.end()}); });
  for (const PrivatePart& part : parts) {
    note(name, part, code, names);
    note_shared_starts(name, part, names);
  }
  for (const PrivatePart& part : shapes::in_text(name, code)) {
    note_with_contents(name, part, code, names);
    note_shared_starts(name, part, names);
  }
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
