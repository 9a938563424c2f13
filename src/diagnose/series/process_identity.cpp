#include "diagnose/series/process_identity.hpp"

#include <algorithm>
#include <cmath>

namespace dumpdiag::diagnose {
namespace {

/// Long-lived threads are listed first or last, depending on the VM, and this many from each end are plenty.
constexpr std::size_t kSampledThreads = 100;
/// Time stamps have whole seconds, and are printed before the wait for a safepoint.
constexpr double kClockSlackSeconds = 5;
/// The gap between two threads' ages never changes, apart from the time that printing the dump takes.
constexpr double kAgeSlackSeconds = 1;
/// Excerpts may have no thread in common and still be of one process.
constexpr double kBenefitOfDoubt = 0.01;

bool differ(const std::string& first, const std::string& second) {
  return !first.empty() && !second.empty() && first != second;
}

}  // namespace

std::optional<double> uptime(const model::Dump& dump) {
  std::optional<double> oldest;
  // A dump that was cut short may lack the oldest thread.
  if (dump.complete != true) return oldest;
  for (const auto& thread : dump.threads) oldest = std::max(oldest, thread.age_s);
  return oldest;
}

ProcessIdentity::ProcessIdentity(const model::Dump& dump) : dump_(&dump), uptime_(uptime(dump)) {
  for (std::size_t i = 0; i < dump.threads.size(); ++i) {
    if (i >= kSampledThreads && i + kSampledThreads < dump.threads.size()) continue;
    // Native threads inherit their names, so those say little.
    const model::Thread& thread = dump.threads[i];
    const auto [entry, is_new] =
        threads_.try_emplace(dump.is_native && !thread.id.empty() ? thread.id : thread.name, &thread);
    if (!is_new) entry->second = nullptr;
  }
}

bool ProcessIdentity::contradicts(const ProcessIdentity& other) const {
  const model::Dump& mine = *dump_;
  const model::Dump& theirs = *other.dump_;
  if (mine.pid && theirs.pid && mine.pid != theirs.pid) return true;
  if (differ(mine.process_name, theirs.process_name) || mine.is_native != theirs.is_native) return true;
  if (mine.format == theirs.format && differ(mine.runtime, theirs.runtime)) return true;
  if (!mine.time || !theirs.time || !uptime_ || !other.uptime_) return false;
  // Containers repeat pids and thread ids, but not the moment at which they started.
  const double gap = std::abs((mine.time->seconds - *uptime_) - (theirs.time->seconds - *other.uptime_));
  constexpr double kDaylightSavingSeconds = 3600;
  return gap > kClockSlackSeconds && std::abs(gap - kDaylightSavingSeconds) > kClockSlackSeconds;
}

double ProcessIdentity::agreement(const ProcessIdentity& other) const {
  if (contradicts(other)) return 0;
  std::size_t same = 0;
  std::size_t different = 0;
  std::size_t other_native_ids = 0;
  std::size_t same_native_ids = 0;
  std::size_t moved = 0;
  std::size_t unmoved = 0;
  for (const auto& [name, mine] : threads_) {
    const auto found = other.threads_.find(name);
    if (mine == nullptr || found == other.threads_.end() || found->second == nullptr) continue;
    const model::Thread& theirs = *found->second;
    const bool born_apart = mine->age_s && theirs.age_s && uptime_ && other.uptime_ &&
                            std::abs((*uptime_ - *mine->age_s) - (*other.uptime_ - *theirs.age_s)) > kAgeSlackSeconds;
    const bool other_id = dump_->format == other.dump_->format && differ(mine->id, theirs.id);
    ++(born_apart || other_id ? different : same);
    if (!other_id && mine->address != 0 && theirs.address != 0) ++(mine->address == theirs.address ? unmoved : moved);
    if (!mine->native_id.empty() && !theirs.native_id.empty()) {
      ++(mine->native_id == theirs.native_id ? same_native_ids : other_native_ids);
    }
  }
  // Replicas that start together have the same ids and clocks, but each has its own addresses.
  if (moved > unmoved) return 0;
  // Pools replace threads under the same names, so even one thread that kept its native id counts for much.
  constexpr std::size_t kReplacedPerKept = 10;
  if (other_native_ids > same_native_ids * kReplacedPerKept) return 0;
  if (same_native_ids == 0 && different > same) return 0;
  const auto lists_all = [](const model::Dump& dump) {
    return dump.complete.value_or(!dump.threads.front().native_id.empty());
  };
  if (same == 0 && same_native_ids == 0 && lists_all(*dump_) && lists_all(*other.dump_)) return 0;
  return std::max(kBenefitOfDoubt,
                  static_cast<double>(same) / static_cast<double>(std::max(threads_.size(), other.threads_.size())));
}

}  // namespace dumpdiag::diagnose
