#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "dumpdiag/describe/finding.hpp"
#include "dumpdiag/rules/frame_index.hpp"

namespace dumpdiag::triage {

/// A team's notes on the problems that it has seen before. Of two entries that match, the later wins, and one for a
/// signature wins over one for a frame.
class KnownProblems {
 public:
  void add(const std::string& signature, describe::Known known);
  /// `frame` is a function's whole or short name, with "*" for any text. An empty `cause` is any.
  void add(const std::string& cause, const std::string& frame, describe::Known known);

  /// `functions` are those in the culprits' stacks.
  std::optional<describe::Known> look_up(const std::string& signature, std::string_view cause,
                                         std::span<const std::string> functions) const;
  /// Looks up every finding.
  void annotate(describe::Report& report) const;

 private:
  struct ByFrame {
    std::string cause;
    rules::FramePatterns frame;
    describe::Known known;
  };

  std::map<std::string, describe::Known> by_signature_;
  std::vector<std::shared_ptr<const ByFrame>> by_frame_;  ///< `index_` points into them
  rules::FrameIndex index_;
};

/// Reads files of known problems, as docs/triage.md describes them. Throws `BatchError`.
KnownProblems read_known(const std::vector<std::string>& paths);

}  // namespace dumpdiag::triage
