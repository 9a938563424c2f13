#include "input/records/prefixes.hpp"

#include <set>

#include "dumpdiag/input/prefix.hpp"

namespace dumpdiag::input {
namespace {

/// "10:15:00.120", "2026-03-02T10:15:00Z" or "1772446500", as against a pod's or a process's number.
bool is_clock(std::string_view token) {
  constexpr std::size_t kEpochDigits = 10;
  return is_digit(token.front()) && (token.find_first_of(":/-,") != std::string_view::npos ||
                                     std::ranges::count(token, '.') == 1 || token.size() >= kEpochDigits);
}

std::string_view shape_of(std::string_view token) { return is_number_token(token) ? "0" : token; }

/// A number at one place of one shape. A counter never comes back to a value, but interleaved pods' numbers do.
class Course {
 public:
  void see(std::string_view value) {
    if (value != last_ && !comes_back_) comes_back_ = !seen_.emplace(value).second;
    last_ = value;
  }
  bool comes_back() const { return comes_back_; }

 private:
  std::set<std::string, std::less<>> seen_;
  std::string last_;
  bool comes_back_ = false;
};

template <typename Visit>
void for_each_token(std::string_view prefix, Visit visit) {
  prefix = trim(prefix);
  for (std::size_t place = 0; !prefix.empty(); ++place) {
    const std::string_view before = prefix;
    const std::string_view token = take_token(prefix);
    visit(place, token, before.substr(0, before.size() - prefix.size()));
  }
}

}  // namespace

std::string without_clock(std::string_view prefix) {
  std::string rest;
  for_each_token(prefix, [&](std::size_t /*place*/, std::string_view token, std::string_view with_spaces) {
    if (!is_clock(token)) rest += with_spaces;
  });
  return rest;
}

void Prefixes::learn(std::string_view prefix) {
  std::size_t node = 0;
  for_each_token(prefix, [&](std::size_t /*place*/, std::string_view token, std::string_view /*with_spaces*/) {
    node = nodes_[node].next.try_emplace(std::string(shape_of(token)), nodes_.size()).first->second;
    if (node == nodes_.size()) nodes_.emplace_back();
  });
  nodes_[node].ends_shape = node != 0;
}

Prefixes::Match Prefixes::match(std::string_view line, std::size_t least_stack_lines) const {
  Match longest;
  std::string_view rest = line.substr(trim(line).data() - line.data());
  for (std::size_t node = 0; !trim(rest).empty() && !nodes_[node].next.empty();) {
    const std::string_view token = take_token(rest);
    const auto next = nodes_[node].next.find(shape_of(token));
    if (next == nodes_[node].next.end()) break;
    node = next->second;
    if (nodes_[node].ends_shape && nodes_[node].stack_lines >= least_stack_lines)
      longest = {node, static_cast<std::size_t>(token.data() + token.size() - line.data())};
  }
  return longest;
}

bool Prefixes::strip(Records& records) {
  // A longer one is a message, which happens to quote a header.
  constexpr std::size_t kLongestPrefix = 512;
  const auto is_one_line = [](const Record& record) { return trim(record.text).find('\n') == std::string_view::npos; };
  for (const Record& record : records) {
    if (!landmarks_.has_cue(record.text) || !is_one_line(record)) continue;
    const std::size_t size = landmarks_.find_opening(record.text).value_or(0);
    if (size <= kLongestPrefix) learn(std::string_view(record.text).substr(0, size));
  }
  for (const Record& record : records) {
    std::string_view text = record.text;
    const Match found = match(text, 0);
    text = trim(text.substr(found.size));
    if (found.node != 0 && (is_stack_line(text) || text.starts_with("#011"))) ++nodes_[found.node].stack_lines;
  }

  std::vector<Match> matches;
  std::map<std::pair<std::size_t, std::size_t>, Course> courses;
  for (const Record& record : records) {
    const Match found = matches.emplace_back(is_one_line(record) ? match(record.text, 1) : Match());
    for_each_token(std::string_view(record.text).substr(0, found.size), [&](std::size_t place, auto token, auto) {
      if (is_number_token(token) && !is_clock(token)) courses[{found.node, place}].see(token);
    });
  }
  for (std::size_t i = 0; i < records.size(); ++i) {
    Record& record = records[i];
    const bool has_time = !record.time.empty();
    for_each_token(std::string_view(record.text).substr(0, matches[i].size),
                   [&](std::size_t place, auto token, auto whole) {
                     if (is_clock(token)) {
                       if (!has_time) record.time += token;
                     } else if (!is_number_token(token) || courses[{matches[i].node, place}].comes_back()) {
                       record.stream += whole;
                     }
                   });
    // Lines with a prefix and lines without are different streams, even if the prefix is only a time.
    if (matches[i].node != 0) record.stream += ' ';
    record.text.erase(0, matches[i].size);
  }
  return std::ranges::any_of(matches, [](const Match& each) { return each.node != 0; });
}

}  // namespace dumpdiag::input
