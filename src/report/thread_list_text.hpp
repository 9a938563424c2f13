#pragma once

#include <span>
#include <string>

#include "dumpdiag/describe/thread_list.hpp"

// Pieces of a thread list as people read them.
namespace dumpdiag::report {

/// "Cart.total (Cart.java:12)", or for a frame with no symbol "?? (libshop.so 0x7f3a)".
std::string frame_text(const describe::ListedFrame& frame);

/// "1 thread", "2 threads"
std::string counted(std::size_t count, std::string_view noun);

/// "45 threads in 3 dumps (11 s)"
std::string extent_text(const describe::ProcessThreads& process);

/// "0.25 ms", "180 ms", "4.2 s"
std::string duration_text(double milliseconds);

/// "a, b and 3 more"
std::string names_text(const describe::ProcessThreads& process, std::span<const std::uint32_t> threads,
                       std::size_t most);

/// One lock over all the dumps.
struct LockRow {
  const describe::ListedLock* worst = nullptr;  ///< in the dump where it has most waiters
  std::size_t contended = 0;                    ///< in so many dumps
};

/// Most contended first. A lock that the collector moves has a row for each address.
std::vector<LockRow> lock_rows(const describe::ProcessThreads& process);

/// The places in a stack that say most about it, in order: its top, the operation, and the application's frames.
std::vector<std::uint32_t> telling_frames(const describe::ProcessThreads& process, const describe::StackGroup& group);

}  // namespace dumpdiag::report
