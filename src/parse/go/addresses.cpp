#include "parse/go/addresses.hpp"

#include <utility>

#include "parse/native/native_dump.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::go {
namespace {

constexpr std::string_view kMutexType = "sync.Mutex";

constexpr auto kWaitFunctions = std::to_array<std::pair<std::string_view, Role>>({
    {"runtime.semacquire1", Role::Semaphore},
    {"sync.runtime_Semacquire", Role::Semaphore},
    {"sync.runtime_SemacquireMutex", Role::Semaphore},
    {"sync.runtime_SemacquireRWMutex", Role::Semaphore},
    {"sync.runtime_SemacquireRWMutexR", Role::Semaphore},
    {"sync.runtime_SemacquireWaitGroup", Role::Semaphore},
    {"sync.runtime_notifyListWait", Role::Semaphore},
    {"sync.(*Mutex).lockSlow", Role::Mutex},
    {"sync.(*Mutex).Lock", Role::Mutex},
    {"sync.(*RWMutex).Lock", Role::WriteLock},
    {"sync.(*RWMutex).RLock", Role::ReadLock},
    {"sync.(*WaitGroup).Wait", Role::WaitGroup},
    {"sync.(*Cond).Wait", Role::Cond},
    {"runtime.chansend", Role::Channel},
    {"runtime.chansend1", Role::Channel},
    {"runtime.chanrecv", Role::Channel},
    {"runtime.chanrecv1", Role::Channel},
    {"runtime.chanrecv2", Role::Channel},
});

struct LockLayout {
  std::string_view type;
  std::uint64_t semaphore_offset = 0;
};

/// The layouts have been the same since Go 1.13, but for that of a WaitGroup on a 32-bit machine, whose receiver is
/// always printed.
LockLayout layout_of(Role role) {
  switch (role) {
    case Role::Mutex: return {kMutexType, 4};
    case Role::WriteLock: return {"sync.RWMutex", 8};
    case Role::ReadLock: return {"sync.RWMutex", 12};
    case Role::WaitGroup: return {"sync.WaitGroup", 8};
    case Role::Cond: return {"sync.Cond", 16};
    default: return {"chan", 0};
  }
}

// 0xc0003da1e0, 0x1)     but not "0xc0003da1e0?", which is whatever was left in that slot, nor "{0xc0003da1e0, 0x1}"
std::uint64_t first_address(std::string_view arguments) {
  if (!arguments.starts_with("0x")) return 0;
  constexpr std::size_t kPastLongest = std::string_view("0x7fffffffffff").size() + 1;
  std::uint64_t value = 0;
  std::size_t at = 2;
  for (; at < std::min(arguments.size(), kPastLongest) && is_hex_digit(arguments[at]); ++at) {
    // A letter's low four bits count from 1, and only a letter has bit 6.
    const auto digit = std::uint64_t{static_cast<unsigned char>(arguments[at])};
    value = (value << 4U) | ((digit & 0xFU) + 9 * (digit >> 6U));
  }
  // No system maps the first 64 KiB, and an object with a lock or a pointer in it is aligned.
  constexpr std::uint64_t kLowestAddress = 0x10000;
  const bool is_sure = at < std::min(arguments.size(), kPastLongest) && (arguments[at] == ',' || arguments[at] == ')');
  return is_sure && value >= kLowestAddress && value % 4 == 0 ? value : 0;
}

// main.(*Shop).sell     but not the closure main.(*Shop).sell.func1, nor main.(*List[...]).Push, whose first argument
// may be the compiler's dictionary
bool takes_pointer_receiver(std::string_view function) {
  const std::size_t close = function.rfind(").");
  return close != kNowhere && contains(function, ".(*") && !contains(function, "[") &&
         function.find_first_of(".-", close + 2) == kNowhere;
}

}  // namespace

Role role_of(std::string_view function) {
  const bool is_internal = function.starts_with("internal/");
  // Go 1.24 moved the Mutex.
  if (function.starts_with("internal/sync.")) consume(function, "internal/");
  for (const auto& [name, role] : kWaitFunctions) {
    if (function == name) return role;
  }
  if (function.starts_with("runtime.") || function.starts_with("sync.")) return Role::Runtime;
  return !is_internal && takes_pointer_receiver(function) ? Role::Receiver : Role::Other;
}

void Addresses::see_receiver(std::string_view arguments, std::size_t depth) {
  if (object_count_ == kMaxObjects) return;
  if (const std::uint64_t address = first_address(arguments); address != 0)
    objects_[object_count_++] = {static_cast<std::uint32_t>(depth), address};
}

void Addresses::see_wait(Role role, std::string_view arguments) {
  const std::uint64_t address = first_address(arguments);
  if (role == Role::Semaphore) {
    if (semaphore_ == 0) semaphore_ = address;
    return;
  }
  // A writer that is behind another writer waits for the Mutex with which an RWMutex begins.
  const bool is_same_lock = role == wait_ || (wait_ == Role::Mutex && role == Role::WriteLock);
  if (wait_ != Role::Other && !is_same_lock) return;
  wait_ = role;
  if (lock_ == 0) lock_ = address;
  if (lock_ == 0 && semaphore_ != 0) lock_ = semaphore_ - layout_of(role).semaphore_offset;
}

void Addresses::give_to(model::Thread& goroutine, model::Symbols& symbols) const {
  goroutine.objects.assign(objects_.data(), objects_.data() + object_count_);
  // One that has been woken is still in the same frames.
  if (lock_ == 0 || goroutine.state == model::State::Runnable) return;
  goroutine.blocker = model::Blocker{.kind = model::Blocker::Kind::Park, .lock = native_lock(lock_, symbols)};
  goroutine.blocker->lock.type = symbols.add_text(layout_of(wait_).type);
}

void StaleArguments::see(std::string_view arguments) {
  has_braces_ = has_braces_ || contains(arguments, "{");
  has_marks_ = has_marks_ || contains(arguments, "?");
}

void StaleArguments::remove_from(model::Dump& dump, const model::Symbols& symbols) const {
  if (!has_braces_ || has_marks_) return;
  for (model::Thread& goroutine : dump.threads) {
    goroutine.objects = {};
    // lockSlow needs its receiver after the wait, so that one is saved.
    if (goroutine.blocker && symbols.text(goroutine.blocker->lock.type) != kMutexType) goroutine.blocker.reset();
  }
}

}  // namespace dumpdiag::parse::go
