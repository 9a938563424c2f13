#include "diagnose/scene.hpp"

#include <algorithm>
#include <cmath>

#include "diagnose/stages.hpp"

namespace dumpdiag::diagnose {
namespace {

/// CPU time that a thread can gain between two dumps without running its own code: a few units of the last digit
/// printed. Finishing one request and starting another costs several times as much.
constexpr double kCpuNoiseMs = 0.03;
/// The VM also wakes one of the threads that are blocked on a monitor now and then, just to have it check.
constexpr double kBlockedCpuNoiseMs = 1;

/// `top` and `ps` count in ticks of 10 ms or more, in which a thread can do a lot without a trace.
bool has_fine_cpu_times(const model::Dump& dump) {
  return std::ranges::any_of(dump.threads, [](const model::Thread& thread) {
    return thread.cpu_ms && std::abs(std::remainder(*thread.cpu_ms, 1.0)) > 1e-4;
  });
}

const rules::Harmless* harmless_rule(const rules::Facts& facts, const model::Thread& thread, bool is_idle) {
  for (const auto* pack : facts.packs()) {
    for (const auto& rule : pack->harmless) {
      if ((is_idle || !rule.idle) && (rule.frames.empty() || facts.has_frame(thread.stack, rule.frames)) &&
          (rule.threads.empty() || rule.threads.matches(thread.name))) {
        return &rule;
      }
    }
  }
  return nullptr;
}

}  // namespace

Scene::Scene(const Series& series, const model::Symbols& symbols, const rules::RuleBook& book)
    : series_(&series),
      symbols_(&symbols),
      facts_(book, symbols, series.dumps),
      has_fine_cpu_(has_fine_cpu_times(*series.dumps.front())) {
  for (const auto* each : series.dumps) {
    auto& rows = rows_.emplace_back();
    rows.reserve(each->threads.size());
    for (const auto& one : each->threads) {
      const auto [entry, is_new] = activities_.try_emplace(posture_of(one, facts_));
      if (is_new) entry->second = classify(entry->first, facts_, symbols);
      rows.push_back({.activity = &entry->second});
    }
  }
  follow_threads();
  Staging staging = find_stages(*this);
  stages_ = std::move(staging.stages);
  for (std::size_t i = 0; i < tracks_.size(); ++i) tracks_[i].stage = staging.stage_of_track[i];
  form_crews();
}

void Scene::follow_threads() {
  /// Without ids, threads of the same name are told apart by their order.
  struct Namesakes {
    std::string_view identity;
    std::uint32_t first;
    std::uint32_t latest;
  };
  constexpr std::uint32_t kNoNamesake = 0;
  constexpr std::uint32_t kUsualDumps = 5;
  std::vector<Namesakes> all;
  model::HashIndex by_identity;
  std::vector<std::uint32_t> next_namesake;
  const auto new_track = [&] {
    tracks_.emplace_back().sightings.reserve(std::min(dump_count(), kUsualDumps));
    next_namesake.push_back(kNoNamesake);
    return static_cast<std::uint32_t>(tracks_.size() - 1);
  };
  tracks_.reserve(thread_count(0));
  for (std::uint32_t number = 0; number < dump_count(); ++number) {
    for (std::uint32_t index = 0; index < thread_count(number); ++index) {
      const model::Thread& one = thread({number, index});
      const std::string_view identity = one.id.empty() ? one.name : one.id;
      const std::size_t hash = std::hash<std::string_view>()(identity);
      std::uint32_t track = 0;
      if (const auto known = by_identity.find(hash, [&](std::uint32_t id) { return all[id].identity == identity; })) {
        Namesakes& namesakes = all[*known];
        const bool is_another = tracks_[namesakes.latest].sightings.back().dump == number;
        track = is_another ? next_namesake[namesakes.latest] : namesakes.first;
        if (is_another && track == kNoNamesake) {
          track = new_track();
          next_namesake[namesakes.latest] = track;
        }
        namesakes.latest = track;
      } else {
        track = new_track();
        by_identity.add(hash, all.size());
        all.push_back({identity, track, track});
      }
      rows_[number][index].track = track;
      tracks_[track].sightings.push_back({number, index});
    }
  }
  for (Track& each : tracks_) measure(each);
}

Progress Scene::progress(Sighting from, Sighting to) const {
  const model::Thread& before = thread(from);
  const model::Thread& after = thread(to);
  if (before.stack != after.stack && before.stack_cut == after.stack_cut) return Progress::Moving;
  if (!before.cpu_ms || !after.cpu_ms) return Progress::Unchanged;
  const double noise = before.state == model::State::Blocked ? kBlockedCpuNoiseMs : kCpuNoiseMs;
  if (*after.cpu_ms - *before.cpu_ms > noise) return Progress::Moving;
  return has_fine_cpu_ ? Progress::Still : Progress::Unchanged;
}

void Scene::measure(Track& track) const {
  const model::Thread& first = thread(track.sightings.front());
  const model::Thread& last = thread(track.sightings.back());
  const auto is_idle = [&](Sighting at) { return activity(at).occupation == Occupation::Idle; };
  track.harmless = harmless_rule(facts_, last, std::ranges::all_of(track.sightings, is_idle));
  if (track.sightings.size() < 2) return;
  if (first.cpu_ms && last.cpu_ms) track.cpu_ms = std::max(0.0, *last.cpu_ms - *first.cpu_ms);
  track.progress = Progress::Still;
  for (std::size_t i = 1; i < track.sightings.size(); ++i) {
    track.progress = std::min(track.progress, progress(track.sightings[i - 1], track.sightings[i]));
  }
}

void Scene::form_crews() {
  std::map<std::pair<std::uint32_t, model::TextId>, std::uint32_t> ids;
  for (std::uint32_t number = 0; number < dump_count(); ++number) {
    for (std::uint32_t index = 0; index < thread_count(number); ++index) {
      Row& row = rows_[number][index];
      const std::pair key(tracks_[row.track].stage, function_id(*row.activity, row.activity->outline.entry()));
      const auto [entry, is_new] = ids.try_emplace(key, static_cast<std::uint32_t>(crews_.size()));
      if (is_new) crews_.push_back({key.first, key.second, std::vector<std::vector<std::uint32_t>>(dump_count())});
      row.crew = entry->second;
      crews_[row.crew].threads[number].push_back(index);
    }
  }
}

std::optional<double> Scene::seconds(std::uint32_t from, std::uint32_t to) const {
  if (series_->seconds.empty()) return std::nullopt;
  return series_->seconds[to] - series_->seconds[from];
}

bool Scene::serves(Sighting at) const {
  if (track(at).harmless != nullptr || stage(at).role == Role::Background) return false;
  return stage(at).serves() || activity(at).in(Context::Request) || activity(at).in(Context::EventLoop);
}

bool Scene::stays_throughout(const Track& track) const {
  return dump_count() > 1 && track.sightings.size() == dump_count() && track.progress != Progress::Moving;
}

model::TextId Scene::function_id(const Activity& activity, std::optional<std::uint32_t> position) const {
  const auto frames = symbols_->stack(activity.stack);
  return position && *position < frames.size() ? symbols_->frame(frames[*position]).function : 0;
}

Load load_of(const Scene& scene, const Stage& stage, std::uint32_t dump) {
  Load load;
  for (const auto thread : stage.threads[dump]) {
    const Activity& activity = scene.activity({dump, thread});
    if (activity.occupation != Occupation::Idle) {
      ++load.busy;
    } else if (activity.resting && activity.awaited != Awaited::Condition) {
      ++load.resting;
    } else if (activity.resting || activity.is_spare() || (activity.primitive == Primitive::Accept && !stage.is_pool) ||
               stage.role == Role::EventLoop) {
      ++load.spare;
    }
  }
  return load;
}

}  // namespace dumpdiag::diagnose
