#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dumpdiag/describe/thread_list.hpp"

// The lock lines of a stack, as people read them. assets/locks.js does the same for the page's filters.
namespace dumpdiag::report {

/// "waiting to lock", in HotSpot's words.
std::string_view lock_verb(const describe::LockLine& line);

/// A thread in a dump.
struct StackSample {
  std::uint32_t thread = 0;
  const describe::Appearance* seen = nullptr;
};

/// What several threads say under one frame about objects of one class.
struct StackLock {
  std::optional<std::uint32_t> frame{};
  std::vector<std::string_view> ids{};
  std::string text{};  ///< "- locked <0xfc6c0e20> (a shop.Cart)", or "- locked <6 addresses> (a shop.Cart)"
};

/// The lines of `samples`, which have one stack. Those with no frame come last.
std::vector<StackLock> stack_locks(const describe::ProcessThreads& process, std::span<const StackSample> samples);

}  // namespace dumpdiag::report
