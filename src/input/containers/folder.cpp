#include "input/containers/folder.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <set>
#include <system_error>
#include <utility>

#include "dumpdiag/input/characters.hpp"

namespace dumpdiag::input {
namespace {

/// Takes the digits that `text` starts with, and returns them without leading zeros.
std::string_view take_number(std::string_view& text) {
  while (text.starts_with('0')) text.remove_prefix(1);
  const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
  text.remove_prefix(digits.size());
  return digits;
}

std::vector<std::string> list_entries(const std::string& folder, std::error_code& error) {
  std::vector<std::string> entries;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    entries.push_back(entry->path().string());
  }
  std::ranges::sort(entries, natural_less);
  return entries;
}

}  // namespace

bool natural_less(std::string_view left, std::string_view right) {
  const bool tie_break = left < right;
  while (!left.empty() && !right.empty()) {
    if (is_digit(left.front()) && is_digit(right.front())) {
      const std::string_view first = take_number(left);
      const std::string_view second = take_number(right);
      if (first != second) return std::pair(first.size(), first) < std::pair(second.size(), second);
    } else if (left.front() != right.front()) {
      return left < right;
    } else {
      left.remove_prefix(1);
      right.remove_prefix(1);
    }
  }
  return left.empty() && right.empty() ? tie_break : left.empty();
}

std::vector<std::string> list_files(const std::string& folder, std::vector<Skipped>& skipped) {
  std::vector<std::string> files;
  std::set<std::pair<dev_t, ino_t>> seen;
  std::vector<std::string> pending{folder};  // The next path is the last.
  while (!pending.empty()) {
    std::string path = std::move(pending.back());
    pending.pop_back();
    struct stat status{};
    std::error_code error;
    if (::stat(path.c_str(), &status) != 0) {
      error.assign(errno, std::generic_category());
    } else if (!seen.emplace(status.st_dev, status.st_ino).second) {
      continue;
    } else if (S_ISREG(status.st_mode)) {
      files.push_back(path);
    } else if (S_ISDIR(status.st_mode)) {
      const std::vector<std::string> entries = list_entries(path, error);
      pending.insert(pending.end(), entries.rbegin(), entries.rend());
    } else {
      skipped.push_back({path, Skipped::Reason::Special});
    }
    if (error) skipped.push_back({path, Skipped::Reason::Unreadable, error.message()});
  }
  return files;
}

}  // namespace dumpdiag::input
