#include <algorithm>
#include <cmath>

#include "diagnose/ticket/comparing.hpp"

namespace dumpdiag::diagnose {
namespace {

/// How far apart two figures must be, since no two series are alike.
struct Margin {
  double difference;
  double ratio;
};

constexpr Margin kInFunctionMargin{2, 3};
constexpr Margin kThreadsMargin{4, 1.5};
constexpr Margin kCoresMargin{0.25, 3};

void note_change(std::vector<Change>& changes, Change change, Margin margin) {
  const auto [least, most] = std::minmax(change.before, change.now);
  // A thread that is always there, and never was, needs no margin; nor does one that has gone. Averages are inexact.
  constexpr double kAlways = 0.999;
  const bool comes_or_goes = change.of != Change::Of::Cores && least == 0 && most > kAlways;
  if (comes_or_goes || (most - least >= margin.difference && most >= least * margin.ratio))
    changes.push_back(std::move(change));
}

void compare_kinds(const Profile::Kind& before, const Profile::Kind& now, std::vector<Change>& changes) {
  const std::string& stage = now.name.empty() ? before.name : now.name;
  note_change(changes, {Change::Of::Threads, stage, "", before.threads, now.threads}, kThreadsMargin);
  if (before.cores && now.cores)
    note_change(changes, {Change::Of::Cores, stage, "", *before.cores, *now.cores}, kCoresMargin);
  std::map<std::string, std::pair<double, double>> functions;
  for (const auto& [function, threads] : before.in_job) functions[function].first = threads;
  for (const auto& [function, threads] : now.in_job) functions[function].second = threads;
  for (const auto& [function, threads] : functions)
    note_change(changes, {Change::Of::ThreadsInFunction, stage, function, threads.first, threads.second},
                kInFunctionMargin);
}

}  // namespace

std::vector<Change> changes_between(const Profile& usual, const Profile& now) {
  std::vector<Change> changes;
  for (const auto& [key, kind] : now.kinds) {
    const auto before = usual.kinds.find(key);
    compare_kinds(before == usual.kinds.end() ? Profile::Kind() : before->second, kind, changes);
  }
  for (const auto& [key, kind] : usual.kinds) {
    if (!now.kinds.contains(key)) compare_kinds(kind, {}, changes);
  }
  // Where threads have piled up says most, and then what burns CPU.
  std::ranges::stable_sort(changes, std::greater{}, [](const Change& change) {
    return std::tuple(change.is_more_work(), change.of == Change::Of::ThreadsInFunction && change.is_more_work(),
                      std::abs(change.now - change.before));
  });
  return changes;
}

}  // namespace dumpdiag::diagnose
