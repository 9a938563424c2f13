#pragma once

#include <re2/re2.h>

#include <array>
#include <functional>

#include "redact/shapes.hpp"

// How a shape is found, and where it ends.
namespace dumpdiag::redact::shapes {

/// What is trimmed off a match is searched again, which would be slow on a very long run. All of a longer one goes.
inline constexpr std::size_t kLongestTrimmed = 1024;

/// A pattern whose first group is the private text. It takes bytes, since a file's name need not be UTF-8.
class Shape {
 public:
  explicit Shape(const char* pattern) : regex_(pattern, RE2::Latin1) {}

  /// `trim` gives the start of the group that counts, which may be nothing.
  template <typename Trim>
  void find(std::string_view text, Private kind, Parts& parts, Trim trim) const {
    std::array<re2::StringPiece, 2> groups;
    for (std::size_t from = 0; from < text.size() && regex_.Match({text.data(), text.size()}, from, text.size(),
                                                                  RE2::UNANCHORED, groups.data(), 2);) {
      const auto start = static_cast<std::size_t>(groups[1].data() - text.data());
      const std::string_view group = text.substr(start, groups[1].size());
      const std::string_view kept = group.size() > kLongestTrimmed ? group : trim(group);
      if (!kept.empty()) parts.push_back({kind, start, kept.size()});
      from = start + (kept.empty() ? groups[1].size() : kept.size());
    }
  }

  void find(std::string_view text, Private kind, Parts& parts) const { find(text, kind, parts, std::identity{}); }

  /// Where its group starts in `text`, or else the end.
  std::size_t start_in(std::string_view text) const {
    re2::StringPiece group;
    return RE2::PartialMatch({text.data(), text.size()}, regex_, &group)
               ? static_cast<std::size_t>(group.data() - text.data())
               : text.size();
  }

 private:
  RE2 regex_;
};

/// `part` of `text` without the punctuation of the sentence or the name around it. A bracket ends it only if the text
/// before has opened one, since a password may have any.
std::string_view without_closers(std::string_view text, std::string_view part);

/// A thread's name may go on after what it is about: "acme-pool-3-thread-1".
std::string_view without_role(std::string_view text);

}  // namespace dumpdiag::redact::shapes
