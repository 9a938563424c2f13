#include "diagnose/waits/kinship.hpp"

#include <algorithm>

#include "dumpdiag/model/function_name.hpp"

namespace dumpdiag::diagnose {
namespace {

/// Enough to see past a wrapper or two, and too few to reach the frames that all of a program's threads share.
constexpr std::size_t kEndFrames = 3;

double weight_of(const Sign* degree) { return degree == nullptr ? 0 : degree->weight; }

const Sign* degree_of(const Suspects& suspects, std::string_view first, std::string_view second) {
  if (first.empty() || second.empty()) return nullptr;
  // The same function in both is code that all threads share, not a tie between these two.
  if (first != second && model::outer_class_of(first) == model::outer_class_of(second)) {
    const bool is_lambda = model::method_of(second) != model::source_method_of(second);
    const bool is_same_class = model::class_or_prefix_of(first) == model::class_or_prefix_of(second);
    if (is_same_class && is_lambda && model::source_method_of(first) == model::source_method_of(second))
      return &sign::kSameMethod;
    if ((is_same_class || !suspects.process.dump(0).is_native) && !suspects.is_common(model::class_or_prefix_of(first)))
      return is_same_class ? &sign::kSameClass : &sign::kNestedClass;
    if (is_same_class) return &sign::kSamePackage;
  }
  const std::string_view package = model::package_of(first);
  // C has no packages, and all its functions are simply the program's.
  if (package == model::package_of(second)) return package.empty() ? &sign::kSameProgram : &sign::kSamePackage;
  const std::size_t shared = model::shared_packages(first, second);
  if (shared == 0) return nullptr;
  return shared > 2 ? &sign::kNearPackage : &sign::kSameProgram;
}

/// The first few of `frames` from `end` inwards.
std::span<const std::uint32_t> first_steps(std::span<const std::uint32_t> frames, std::optional<std::uint32_t> end) {
  frames = {frames.begin(), std::ranges::upper_bound(frames, end)};
  return frames.last(std::min(frames.size(), kEndFrames));
}

}  // namespace

Kinship kinship(const Suspects& suspects, const Reading& waiter, const Reading& suspect) {
  const auto closest = [&](std::span<const std::uint32_t> waiting, std::span<const std::uint32_t> working) {
    const Sign* best = nullptr;
    for (const auto mine : waiting) {
      for (const auto theirs : working) {
        const Sign* degree =
            degree_of(suspects, suspects.process.function(waiter, mine), suspects.process.function(suspect, theirs));
        if (weight_of(degree) > weight_of(best)) best = degree;
      }
    }
    return best;
  };
  const Outline& mine = waiter.outline;
  const Outline& theirs = suspect.outline;
  if (mine.own.empty()) return {};
  Kinship found{closest(mine.job().subspan(mine.wrappers, std::min(mine.depth - mine.wrappers, kEndFrames)),
                        first_steps(theirs.code(), theirs.entry))};
  if (mine.own.front() == mine.code().front()) return found;
  found.is_behind_library = found.degree != nullptr && waiter.in_library_wait;
  // Libraries share an organisation, such as a foundation's, without knowing each other.
  const auto library = suspects.process.function(waiter, mine.own.front());
  const auto outer = first_steps(theirs.own, theirs.start);
  if (std::ranges::none_of(
          outer, [&](auto at) { return model::in_same_library(library, suspects.process.function(suspect, at)); }))
    return found;
  const Sign* by_library = closest({mine.own.data(), 1}, outer);
  if (weight_of(by_library) < sign::kSamePackage.weight) by_library = &sign::kSamePackage;
  return by_library->weight > found.score() ? Kinship{by_library} : found;
}

bool calls_into(const Suspects& suspects, const Reading& waiter, const Reading& suspect) {
  const Process& process = suspects.process;
  const auto site = process.function(waiter, waiter.outline.site());
  const double theirs = weight_of(degree_of(suspects, site, process.function(suspect, suspect.outline.entry)));
  const auto own_entry = process.function(waiter, waiter.outline.entry);
  const double own = site == own_entry ? sign::kSameClass.weight : weight_of(degree_of(suspects, site, own_entry));
  return theirs >= sign::kSamePackage.weight && theirs > own;
}

}  // namespace dumpdiag::diagnose
