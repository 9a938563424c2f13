#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "diagnose/ticket/comparing.hpp"

namespace dumpdiag::diagnose {
namespace {

/// Replicas differ in little more than the pools that one has had no need to start.
constexpr double kReplicaLikeness = 0.7;
/// The user says that a baseline is of this program, so it only has to be plausible.
constexpr double kBaselineLikeness = 0.25;

std::vector<Series> series_in_scope(const model::Recording& recording, const rules::RuleBook& book, const Scope& scope,
                                    std::vector<model::Warning>& warnings) {
  std::vector<Series> kept;
  std::uint32_t most = 0;
  for (const Series& series : find_series(recording, book, warnings)) {
    most = std::max(most, series.total);
    if (scope.first_dump <= series.total) {
      kept.push_back(slice(series, scope.first_dump - 1, std::min(scope.last_dump, series.total) - 1));
    } else {
      warnings.push_back(
          {"outside-range",
           fmt::format("{}: this process has no dump {}, so it is left out", series.label, scope.first_dump),
           series.dumps.front()->source});
    }
  }
  if (kept.empty())
    throw std::invalid_argument(fmt::format("there is no dump {}; the last is {}", scope.first_dump, most));
  return kept;
}

/// One process of the user's baseline.
struct WellProcess {
  Profile profile;
  Rests rests;
};

std::vector<WellProcess> read_baseline(const model::Recording& baseline, const rules::RuleBook& book,
                                       std::vector<model::Warning>& warnings) {
  warnings.insert(warnings.end(), baseline.warnings.begin(), baseline.warnings.end());
  std::vector<WellProcess> all;
  for (Series& series : find_series(baseline, book, warnings)) {
    const Stretch well(std::move(series), baseline.symbols, book, {});
    all.push_back({profile_of(well), rests_in(well.process)});
    if (judge(well, book, std::nullopt).status < Status::Congested) continue;
    warnings.push_back({"baseline-not-quiet",
                        fmt::format("{}: this baseline has a finding of its own. What stands still in it is taken as "
                                    "normal, so check that the program was well then",
                                    well.series.label),
                        well.process.dump(0).source});
  }
  return all;
}

std::optional<Baseline> baseline_for(const Profile& profile, std::span<const WellProcess> well) {
  double best = kBaselineLikeness;
  for (const WellProcess& each : well) best = std::max(best, likeness(profile, each.profile));
  Baseline baseline;
  std::vector<const Profile*> alike;
  for (const WellProcess& each : well) {
    if (likeness(profile, each.profile) < std::max(kBaselineLikeness, best * kReplicaLikeness)) continue;
    alike.push_back(&each.profile);
    for (const auto& [path, count] : each.rests) baseline.rests[path] = std::max(baseline.rests[path], count);
  }
  if (alike.empty()) return std::nullopt;
  baseline.usual = median_of(alike);
  return baseline;
}

/// Two applications on the same server have the same threads, but are not seen at work in the same packages.
bool are_replicas(const Profile& one, const Profile& other) {
  const auto is_shared = [&](const std::string& package) { return other.packages.contains(package); };
  return likeness(one, other) >= kReplicaLikeness &&
         (one.packages.empty() || other.packages.empty() || std::ranges::any_of(one.packages, is_shared));
}

/// Gives replicas each other as a baseline, unless they have the user's. Returns a number for each one's program.
std::vector<std::size_t> compare_replicas(Ticket& ticket, std::span<const Profile> profiles) {
  // No ticket has so many programs, and comparing with no more of them keeps the time linear.
  constexpr std::size_t kMostPrograms = 100;
  std::vector<std::vector<const Profile*>> programs;
  std::vector<std::size_t> numbers;
  for (const Profile& profile : profiles) {
    const auto latest = std::span(programs).last(std::min(programs.size(), kMostPrograms));
    const auto same =
        std::ranges::find_if(latest, [&](const auto& replicas) { return are_replicas(profile, *replicas.front()); });
    numbers.push_back(programs.size() - (latest.end() - same));
    programs.resize(std::max(programs.size(), numbers.back() + 1));
    programs[numbers.back()].push_back(&profile);
  }
  for (const auto& replicas : programs) {
    if (replicas.size() < 2) continue;
    const Baseline baseline{.usual = median_of(replicas), .peers = replicas.size() - 1};
    for (const Profile* replica : replicas) {
      if (auto& own = ticket.processes[replica - profiles.data()]->baseline; !own) own = baseline;
    }
  }
  return numbers;
}

/// The most serious verdict, or that of the server which explains it.
std::size_t find_foremost(const Ticket& ticket) {
  const auto first_finding = [](const Diagnosis& process) {
    return process.verdict.findings.empty() ? nullptr : &process.verdict.findings.front();
  };
  const Diagnosis* foremost =
      std::ranges::max_element(ticket.processes, {}, [&](const auto& process) {
        const Root* root = first_finding(*process);
        const Verdict& verdict = process->verdict;
        // Of quiet processes, the one with something to look at.
        const bool is_quiet = verdict.status < Status::Inconclusive;
        return std::tuple(!is_quiet, is_quiet && verdict.concern_count() > 0, is_quiet && process->stands_out(),
                          seriousness(verdict.status, verdict.confidence, root == nullptr || root->span.is_ongoing));
      })->get();
  // Three servers may call each other in a ring.
  for (std::size_t steps = 0; steps < ticket.processes.size(); ++steps) {
    if (const Root* root = first_finding(*foremost); root != nullptr && root->caused_by != nullptr)
      foremost = root->caused_by;
  }
  return std::ranges::find(ticket.processes, foremost, &std::unique_ptr<Diagnosis>::get) - ticket.processes.begin();
}

}  // namespace

Ticket diagnose_ticket(const model::Recording& recording, const rules::RuleBook& book, const Scope& scope) {
  Ticket ticket{.warnings = recording.warnings};
  const auto all_series = series_in_scope(recording, book, scope, ticket.warnings);
  const auto well =
      scope.baseline != nullptr ? read_baseline(*scope.baseline, book, ticket.warnings) : std::vector<WellProcess>();
  std::vector<Profile> profiles;
  for (const Series& series : all_series) {
    auto& process =
        ticket.processes.emplace_back(std::make_unique<Diagnosis>(series, recording.symbols, book, Rests()));
    if (all_series.size() == 1 && well.empty()) break;
    profiles.push_back(profile_of(*process));
    if (auto baseline = baseline_for(profiles.back(), well)) {
      process = std::make_unique<Diagnosis>(series, recording.symbols, book, baseline->rests);
      process->changes = changes_between(baseline->usual, profiles.back());
      process->baseline = std::move(baseline);
    } else if (!well.empty()) {
      ticket.warnings.push_back(
          {"baseline-unrelated",
           fmt::format("{}: the baseline is of another program, so it is not used for this process", series.label),
           series.dumps.front()->source});
    }
  }
  const auto programs = compare_replicas(ticket, profiles);
  for (std::size_t i = 0; i < ticket.processes.size(); ++i) {
    Diagnosis& process = *ticket.processes[i];
    process.verdict = judge(process, book, process.baseline);
    if (process.baseline && process.baseline->peers > 0)
      process.changes = changes_between(process.baseline->usual, profiles[i]);
    if (process.verdict.status < Status::Inconclusive && process.stands_out())
      process.verdict.confidence = std::min(process.verdict.confidence, Confidence::Medium);
  }
  if (ticket.processes.size() > 1) link_to_servers(ticket, programs);
  link_to_children(ticket);
  ticket.foremost = find_foremost(ticket);
  return ticket;
}

}  // namespace dumpdiag::diagnose
