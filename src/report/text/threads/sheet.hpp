#pragma once

#include <vector>

#include "dumpdiag/describe/thread_list.hpp"
#include "report/lock_lines.hpp"
#include "report/text/page.hpp"

// The layouts of `threads` as text, each with a file of its name.
namespace dumpdiag::report {

/// One process, and how much of it to print.
struct Sheet {
  Page& page;
  const describe::ProcessThreads& process;
  std::vector<describe::Tally> tallies{};
  std::vector<const describe::FollowedThread*> threads{};  ///< those that passed the filters
  bool shows_idle = false;
  bool whole_stacks = false;
  bool verbose = false;
};

inline constexpr std::string_view kIndent = "    ";

Style style_of(describe::Occupation activity);
/// Ends a line with what a group's threads are doing.
void write_activity(const Sheet& sheet, const describe::StackGroup& group, describe::Part part);
void write_stack(const Sheet& sheet, const describe::StackGroup& group, std::span<const StackLock> locks);
void write_lock_line(const Sheet& sheet, const StackLock& lock);

/// The first few, or with --verbose all.
std::string names_of(const Sheet& sheet, const std::vector<std::uint32_t>& threads);

void write_locks(const Sheet& sheet, bool shows_uncontended);
void write_groups(const Sheet& sheet);
void write_list(const Sheet& sheet);
void write_history(const Sheet& sheet, const describe::FollowedThread& thread);

}  // namespace dumpdiag::report
