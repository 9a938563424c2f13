#pragma once

#include <string>
#include <vector>

#include "dumpdiag/input/sources.hpp"
#include "dumpdiag/model/dump.hpp"

namespace dumpdiag::parse {

/// The sources that gave no dump, by why not.
class SkippedSources {
 public:
  void add(const input::Skipped& skipped);
  void add_without_dump(const std::string& source, std::string_view cause);

  /// One warning for all that was merely not a dump, and one for each kind of trouble that may have hidden one.
  std::vector<model::Warning> warnings() const;
  /// The message for a run that found no dump at all.
  std::string explain_no_dump(const std::vector<std::string>& paths) const;

 private:
  struct Group {
    std::string_view code;
    std::string cause;
    std::vector<std::string> sources;
  };

  void add(std::string_view code, const std::string& cause, const std::string& source);
  /// Of every group if `code` is empty.
  std::string list(std::string_view code) const;

  std::vector<Group> groups_;
};

}  // namespace dumpdiag::parse
