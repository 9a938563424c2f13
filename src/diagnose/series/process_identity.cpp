#include "diagnose/series/process_identity.hpp"

#include <algorithm>
#include <cmath>

#include "diagnose/stages/stages.hpp"
#include "dumpdiag/model/function_name.hpp"
#include "dumpdiag/model/thread_name.hpp"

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

const model::Frame* outermost(const model::Thread& thread, const model::Symbols& symbols) {
  return thread.stack == 0 || thread.stack_cut ? nullptr : &symbols.frame(symbols.stack(thread.stack).back());
}

/// Whether what should be at one address throughout the thread's life is at another, if the dumps have such a thing.
std::optional<bool> has_moved(const model::Thread& one, const model::Thread& other, const model::Symbols& symbols) {
  // A goroutine's number is never used again.
  if (one.created_by && other.created_by) return one.created_by != other.created_by;
  if (one.address != 0 && other.address != 0) return one.address != other.address;
  // Each start of a native program has its code on other pages, and at the same places in them.
  constexpr std::uint64_t kPageSize = 4096;
  const model::Frame* first = outermost(one, symbols);
  const model::Frame* second = outermost(other, symbols);
  if (first == nullptr || second == nullptr || first->address == 0 || first->function != second->function ||
      first->address % kPageSize != second->address % kPageSize)
    return std::nullopt;
  return first->address != second->address;
}

bool has_other_main(const model::Thread& one, const model::Thread& other, const model::Symbols& symbols) {
  const auto is_main = [&](const model::Frame* frame) {
    return frame != nullptr && model::method_of(symbols.text(frame->function)) == "main";
  };
  const model::Frame* first = outermost(one, symbols);
  const model::Frame* second = outermost(other, symbols);
  // Every Go program has a main.main, but in a file of its own.
  return is_main(first) && is_main(second) &&
         (first->function != second->function ||
          (one.wait_reason != 0 && other.wait_reason != 0 && first->file != second->file));
}

}  // namespace

/// What the threads that two dumps both name have in common.
struct ProcessIdentity::Comparison {
  std::size_t same = 0;
  std::size_t different = 0;
  std::size_t other_native_ids = 0;
  std::size_t same_native_ids = 0;
  std::size_t moved = 0;
  std::size_t unmoved = 0;
  bool has_other_main = false;

  bool contradicts() const {
    // Pools replace threads under the same names, so even one thread that kept its native id counts for much.
    constexpr std::size_t kReplacedPerKept = 10;
    // Replicas that start together have the same ids and clocks, but each has its own addresses.
    return has_other_main || moved > unmoved || other_native_ids > same_native_ids * kReplacedPerKept ||
           (same_native_ids == 0 && different > same);
  }
};

bool repeats(const model::Dump& part, const model::Dump& whole) {
  const bool is_cut = part.complete == false && part.threads.size() > 1;
  if (is_cut ? part.threads.size() > whole.threads.size() : part.threads.size() != whole.threads.size()) return false;
  const auto same = [](const model::Thread& a, const model::Thread& b) {
    return a.stack == b.stack && a.cpu_ms == b.cpu_ms && a.age_s == b.age_s && a.name == b.name && a.id == b.id;
  };
  return std::equal(part.threads.begin(), part.threads.end() - (is_cut ? 1 : 0), whole.threads.begin(), same);
}

std::optional<double> uptime(const model::Dump& dump) {
  std::optional<double> oldest;
  // A dump that was cut short may lack the oldest thread.
  if (dump.complete != true) return oldest;
  for (const auto& thread : dump.threads) oldest = std::max(oldest, thread.age_s);
  return oldest;
}

ProcessIdentity::ProcessIdentity(const model::Dump& dump, const model::Symbols& symbols, const rules::RuleBook& book)
    : dump_(&dump), symbols_(&symbols), book_(&book), uptime_(uptime(dump)) {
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
  if (differ(mine.process_name, theirs.process_name) || mine.is_native != theirs.is_native ||
      mine.is_go != theirs.is_go)
    return true;
  if (mine.format == theirs.format && differ(mine.runtime, theirs.runtime)) return true;
  if (!mine.time || !theirs.time || !uptime_ || !other.uptime_) return false;
  // Containers repeat pids and thread ids, but not the moment at which they started.
  const double gap = std::abs((mine.time->seconds - *uptime_) - (theirs.time->seconds - *other.uptime_));
  constexpr double kDaylightSavingSeconds = 3600;
  return gap > kClockSlackSeconds && std::abs(gap - kDaylightSavingSeconds) > kClockSlackSeconds;
}

const ProcessIdentity::Kinds& ProcessIdentity::kinds() const {
  if (kinds_) return *kinds_;
  const auto is_runtime = [&](model::FrameId frame) {
    return std::ranges::any_of(book_->index().find_most(symbols_->function(frame)), [](const auto* entry) {
      return entry->rule != nullptr && entry->rule->meaning.code == rules::Code::Runtime;
    });
  };
  Kinds& kinds = kinds_.emplace(Kinds{});
  std::unordered_map<model::StackId, bool> is_own;
  for (const model::Thread& thread : dump_->threads) {
    if (!thread.named) continue;
    const auto [known, is_new] = is_own.try_emplace(thread.stack);
    if (is_new) known->second = !std::ranges::all_of(symbols_->stack(thread.stack), is_runtime);
    const std::string& kind = *kinds.all.insert(model::name_without_data(thread.name)).first;
    if (known->second) kinds.own.insert(kind);
  }
  return kinds;
}

// A process may start threads or lose them, but it does not swap most of its kinds of thread for others.
bool ProcessIdentity::runs_other_code(const ProcessIdentity& other) const {
  const auto is_foreign = [](const Kinds& some, const Kinds& others) {
    const auto missing =
        std::ranges::count_if(some.own, [&](const std::string& kind) { return !others.all.contains(kind); });
    return missing > 0 && missing * 2 >= std::ssize(some.own);
  };
  const bool are_whole = dump_->complete != false && other.dump_->complete != false;
  return are_whole && dump_->format != other.dump_->format && is_foreign(kinds(), other.kinds()) &&
         is_foreign(other.kinds(), kinds());
}

std::vector<std::size_t> ProcessIdentity::marks() const {
  const std::hash<std::string_view> hash;
  std::vector<std::size_t> marks;
  if (dump_->pid) marks.push_back(*dump_->pid);
  if (!dump_->process_name.empty()) marks.push_back(hash(dump_->process_name));
  for (const auto& [name, thread] : threads_) {
    if (thread != nullptr) marks.push_back(hash(name) + hash(thread->native_id) + thread->address);
  }
  return marks;
}

ProcessIdentity::Comparison ProcessIdentity::compare_threads(const ProcessIdentity& other) const {
  Comparison found;
  for (const auto& [name, mine] : threads_) {
    const auto namesake = other.threads_.find(name);
    if (mine == nullptr || namesake == other.threads_.end() || namesake->second == nullptr) continue;
    const model::Thread& theirs = *namesake->second;
    found.has_other_main = found.has_other_main || has_other_main(*mine, theirs, *symbols_);
    const bool born_apart = mine->age_s && theirs.age_s && uptime_ && other.uptime_ &&
                            std::abs((*uptime_ - *mine->age_s) - (*other.uptime_ - *theirs.age_s)) > kAgeSlackSeconds;
    const bool other_id = dump_->format == other.dump_->format && differ(mine->id, theirs.id);
    ++(born_apart || other_id ? found.different : found.same);
    if (const auto moved = has_moved(*mine, theirs, *symbols_); moved && !other_id)
      ++(*moved ? found.moved : found.unmoved);
    if (!mine->native_id.empty() && !theirs.native_id.empty())
      ++(mine->native_id == theirs.native_id ? found.same_native_ids : found.other_native_ids);
  }
  return found;
}

Agreement ProcessIdentity::agreement(const ProcessIdentity& other) const {
  if (contradicts(other)) return {};
  const Comparison found = compare_threads(other);
  const auto lists_all = [](const model::Dump& dump) {
    return dump.complete.value_or(!dump.threads.front().native_id.empty());
  };
  const bool are_strangers =
      found.same == 0 && found.same_native_ids == 0 && lists_all(*dump_) && lists_all(*other.dump_);
  if (found.contradicts() || are_strangers || (found.unmoved == 0 && runs_other_code(other))) return {};
  const bool has_ids = found.same_native_ids > 0 || (dump_->pid && other.dump_->pid);
  return {std::max(kBenefitOfDoubt, static_cast<double>(found.same) /
                                        static_cast<double>(std::max(threads_.size(), other.threads_.size()))),
          found.unmoved > 0 ? Agreement::Proof::Addresses
          : has_ids         ? Agreement::Proof::Ids
                            : Agreement::Proof::None};
}

}  // namespace dumpdiag::diagnose
