#pragma once

#include <string_view>

#include "parse/building/dump_builder.hpp"

namespace dumpdiag::parse {

/// The name in a line like `"worker-1":`, which heads each member of HotSpot's deadlock report.
std::optional<std::string_view> deadlock_member(std::string_view line);

/// Reads who waits for whom in HotSpot's deadlock report. Without `jstack -l`, nothing else names the owner of a
/// java.util.concurrent lock.
class DeadlockReport {
 public:
  static constexpr std::string_view kTitle = "Found one Java-level deadlock";

  explicit DeadlockReport(DumpBuilder& builder) : builder_(builder) {}

  /// False if `line` is no part of a report's first half, which ends where the members' stacks start.
  bool take(std::string_view line);

 private:
  DumpBuilder& builder_;
  Ownership statement_;
  bool is_open_ = false;
};

}  // namespace dumpdiag::parse
