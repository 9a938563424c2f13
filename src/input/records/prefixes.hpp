#pragma once

#include <map>

#include "dumpdiag/input/landmarks.hpp"
#include "input/records/record.hpp"

namespace dumpdiag::input {

/// `prefix` without its dates and times.
std::string without_clock(std::string_view prefix);

/// Reads what stands before every line of a dump as a record's time and stream.
///
///     Mar 02 10:15:00 app01 java[4312]:     [pod/orders-0/app]
///
/// A prefix is whatever precedes a heading or a header. Prefixes of one shape differ only in their numbers.
class Prefixes {
 public:
  explicit Prefixes(const Landmarks& landmarks) : landmarks_(landmarks) {}

  /// Takes the prefixes off. Those that only a message's first line has are left on. False if there were none.
  bool strip(Records& records);

 private:
  /// In a tree of tokens, of which each path from the root is a shape.
  struct Node {
    std::map<std::string, std::size_t, std::less<>> next{};
    bool ends_shape = false;
    std::size_t stack_lines = 0;  ///< that have it
  };
  struct Match {
    std::size_t node = 0;  ///< the root, if there is no prefix
    std::size_t size = 0;
  };

  void learn(std::string_view prefix);
  Match match(std::string_view line, std::size_t least_stack_lines) const;

  const Landmarks& landmarks_;
  std::vector<Node> nodes_{Node{}};
};

}  // namespace dumpdiag::input
