#include "dumpdiag/model/thread_name.hpp"

#include <algorithm>
#include <cctype>

namespace dumpdiag::model {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_hex_letter(char letter) { return letter >= 'a' && letter <= 'f'; }

/// Where the run of characters that pass `test` and end at `end` starts.
template <typename Test>
std::size_t start_of_run(std::string_view name, std::size_t end, Test test) {
  while (end > 0 && test(name[end - 1])) --end;
  return end;
}

/// Servers tag a thread with its state or its current job: "[STUCK] worker 3", "exec-7 [GET /cart]", "exec-7: job 12".
std::string_view without_tags(std::string_view name) {
  if (const auto close = name.find("] "); name.starts_with('[') && close != std::string_view::npos) {
    name.remove_prefix(close + 2);
  }
  for (std::size_t space = name.find(' '); space != std::string_view::npos; space = name.find(' ', space + 1)) {
    const bool after_number = space > 0 && is_digit(name[space - 1]);
    const bool opens_tag =
        space + 1 < name.size() && std::string_view("[({<|/").find(name[space + 1]) != std::string_view::npos;
    if (after_number && opens_tag) return name.substr(0, space);
    if (space > 1 && name[space - 1] == ':' && is_digit(name[space - 2])) return name.substr(0, space - 1);
  }
  return name;
}

/// Where a run of hexadecimal digits and dashes that ends at `end` starts, if it looks like a hash or a UUID.
std::size_t start_of_hash(std::string_view name, std::size_t end) {
  constexpr std::size_t kShortestHash = 7;
  constexpr std::size_t kUuidLength = 36;
  if (end >= kUuidLength) {
    const auto uuid = name.substr(end - kUuidLength, kUuidLength);
    if (uuid.find_first_not_of("0123456789abcdef-") == std::string_view::npos && std::ranges::count(uuid, '-') == 4) {
      return end - kUuidLength;
    }
  }
  const std::size_t start =
      start_of_run(name, end, [](char letter) { return is_digit(letter) || is_hex_letter(letter); });
  const bool stands_alone = start == 0 || std::isalpha(static_cast<unsigned char>(name[start - 1])) == 0;
  return end - start >= kShortestHash && stands_alone ? start : end;
}

}  // namespace

std::string pool_name(std::string_view thread_name) {
  const auto name = without_tags(thread_name);
  const auto digits_end = start_of_run(name, name.size(), [](char letter) { return !is_digit(letter); });
  if (digits_end == 0) return std::string(name);
  std::size_t end = digits_end;
  while (end < name.size() && is_hex_letter(name[end])) ++end;
  std::size_t start = start_of_hash(name, end);
  if (start == end) {
    end = digits_end;
    start = start_of_run(name, end, is_digit);
    // A peer's address is one part: "session /10.1.2.3:50312".
    const auto address =
        start_of_run(name, end, [](char letter) { return is_digit(letter) || letter == '.' || letter == ':'; });
    if (std::count(name.begin() + address, name.begin() + end, '.') == 3) start = address;
  }
  return std::string(name.substr(0, start)).append("*").append(name.substr(end));
}

std::string name_without_data(std::string_view thread_name) {
  const auto is_in_word = [](char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0; };
  std::string kept;
  for (auto at = thread_name.begin(); at != thread_name.end();) {
    const std::string_view word(at, is_in_word(*at) ? std::find_if_not(at, thread_name.end(), is_in_word) : at + 1);
    // "Worker7" keeps its letters, and "j7mns" does not.
    const std::string_view letters = word.substr(0, start_of_run(word, word.size(), is_digit));
    const bool is_id = std::ranges::any_of(letters, is_digit);
    kept.append(is_id ? "" : letters);
    // "1.0.3" is one piece of data.
    const bool goes_on = kept.size() > 1 && kept[kept.size() - 2] == '*' && !is_in_word(kept.back());
    if (letters != word || is_id) goes_on ? kept.pop_back() : kept.push_back('*');
    at = word.end();
  }
  return kept;
}

}  // namespace dumpdiag::model
