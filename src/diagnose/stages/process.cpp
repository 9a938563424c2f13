#include "dumpdiag/diagnose/process.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "diagnose/stages/stages.hpp"

namespace dumpdiag::diagnose {
namespace {

/// A loop has a place or two where it rests. A function under which threads rest in this many is a start-up wrapper.
constexpr std::size_t kWrappedLoops = 3;

/// Debug symbols give the C library's frames a source file, and a name to the function that starts a thread.
bool names_libc(const model::Dump& dump, const rules::Facts& facts, const model::Symbols& symbols) {
  const auto is_private = [&](model::FrameId id) {
    const rules::Meaning& meaning = facts.meaning(symbols.frame(id).function);
    return meaning.code == rules::Code::Runtime &&
           (meaning.hints.has(Hint::Launch) || (meaning.does == Primitive::Select && symbols.frame(id).file != 0));
  };
  return dump.is_native && std::ranges::any_of(dump.threads, [&](const model::Thread& thread) {
           return std::ranges::any_of(symbols.stack(thread.stack), is_private);
         });
}

std::optional<Hint> endpoint_of(const model::Thread& thread) {
  constexpr int kLastStandardStream = 2;
  const auto [kind, operation, name] = thread.endpoint;
  // A service's standard output is a socket, but no network.
  if (kind == model::Endpoint::Kind::File ||
      (kind != model::Endpoint::Kind::None && thread.descriptor <= kLastStandardStream))
    return Hint::File;
  if (kind == model::Endpoint::Kind::Socket) return Hint::Socket;
  // Threads rest in reading a pipe or a device just as in reading a socket.
  const bool may_rest = operation == model::Endpoint::Operation::Read && thread.suspicion == model::Suspicion::None;
  return kind == model::Endpoint::Kind::None || may_rest ? std::nullopt : std::optional(Hint::File);
}

}  // namespace

Process::Process(const Series& series, const model::Symbols& symbols, const rules::RuleBook& book, const Rests& rests)
    : series_(&series), symbols_(&symbols), facts_(book, symbols, series.dumps) {
  read_stacks();
  compare_with_baseline(rests);
  look_past_wrappers();
  follow_threads();
  Staging staging = find_stages(*this);
  stages_ = std::move(staging.stages);
  for (std::size_t i = 0; i < tracks_.size(); ++i) tracks_[i].stage = staging.stage_of_track[i];
  form_groups();
  compare_with_siblings();
  assign_roles(*this, stages_);
  for (Stage& each : stages_) {
    if (is_go()) find_bounds(*this, each);
  }
  count_loads();
}

void Process::read_stacks() {
  const bool has_libc_names = names_libc(dump(0), facts_, *symbols_);
  for (const auto* each : series_->dumps) {
    whole_dumps_ += each->complete != false ? 1 : 0;
    auto& rows = rows_.emplace_back();
    rows.reserve(each->threads.size());
    for (const auto& one : each->threads) {
      Posture posture{.stack = one.stack,
                      .state = one.state,
                      .reason = one.wait_reason,
                      .endpoint = endpoint_of(one),
                      // Go's runtime reports a thread only when the whole program has come to a stop.
                      .is_overdue = one.suspicion == model::Suspicion::Overdue ||
                                    (each->is_go && one.suspicion == model::Suspicion::Reported),
                      .is_native = each->is_native,
                      .names_libc = has_libc_names};
      has_wait_times_ = has_wait_times_ || one.waited_s;
      if (one.blocker) posture.blocker = one.blocker->kind;
      for (const auto& held : one.holds) {
        if (facts_.meaning(held.lock.type).talks_to == Cause::Process) posture.stream = Cause::Process;
      }
      const auto [entry, is_new] = readings_.try_emplace(posture);
      if (is_new) entry->second = read_stack(posture, facts_, *symbols_);
      rows.push_back({.reading = &entry->second});
    }
  }
}

void Process::compare_with_baseline(const Rests& rests) {
  if (rests.empty()) return;
  std::map<std::string, std::vector<Reading*>> by_path;
  for (auto& [posture, reading] : readings_) {
    if (std::string path = path_of(reading); rests.contains(path)) by_path[std::move(path)].push_back(&reading);
  }
  std::unordered_map<const Reading*, std::size_t> sightings;
  for (const auto& rows : rows_) {
    for (const Row& row : rows) ++sightings[row.reading];
  }
  for (const auto& [path, readings] : by_path) {
    std::size_t count = 0;
    for (const Reading* reading : readings) count += sightings[reading];
    // Far more threads than rest there when all is well are a pile-up.
    const bool is_usual = count <= 2 * rests.at(path) * dump_count();
    for (Reading* reading : readings) reading->signs.add(sign::kRestsInBaseline, is_usual && !reading->at_rest());
  }
}

// The pthread_create wrapper of a server, or the base class of all its threads, says nothing about any of them.
void Process::look_past_wrappers() {
  std::unordered_map<model::TextId, std::set<model::TextId>> resting_under;
  for (const auto& [posture, reading] : readings_) {
    const auto& own = reading.outline.own;
    // A goroutine's own loop is its innermost frame, where a thread's has a wait inside it.
    for (std::size_t i = is_go() ? 1 : 2; i < own.size() && !reading.in_job(); ++i)
      resting_under[function_id(reading, own[i])].insert(function_id(reading, own[i - 1]));
  }
  std::erase_if(resting_under, [](const auto& entry) { return entry.second.size() < kWrappedLoops; });
  if (resting_under.empty()) return;
  for (auto& [posture, each] : readings_) {
    const Reading& reading = each;
    const auto step_in = [&](std::span<const std::uint32_t> frames, std::optional<std::uint32_t>& end) {
      auto at = std::ranges::find(frames, end);
      const auto wraps = [&](auto frame) {
        return frame != frames.begin() && resting_under.contains(function_id(reading, *frame));
      };
      // In Go one closure often recovers from panics around another that counts the goroutines.
      while (wraps(at) || (is_go() && at != frames.begin() && wraps(at - 1))) end = *--at;
    };
    if (reading.outline.own.empty()) continue;
    step_in(reading.outline.own, each.outline.start);
    step_in(reading.outline.code(), each.outline.entry);
  }
}

void Process::form_groups() {
  std::map<std::pair<std::uint32_t, model::TextId>, std::uint32_t> ids;
  for (std::uint32_t number = 0; number < dump_count(); ++number) {
    for (std::uint32_t index = 0; index < thread_count(number); ++index) {
      Row& row = rows_[number][index];
      const std::pair key(tracks_[row.track].stage, function_id(*row.reading, row.reading->outline.entry));
      const auto [entry, is_new] = ids.try_emplace(key, static_cast<std::uint32_t>(groups_.size()));
      if (is_new) groups_.push_back({key.first, key.second});
      row.group = entry->second;
      groups_[row.group].sightings.push_back({number, index});
    }
  }
}

void Process::compare_with_siblings() {
  for (const ThreadGroup& group : groups_) {
    const auto rests = [&](Sighting at) { return reading(at).at_rest(); };
    if (group.entry == 0 || std::ranges::none_of(group.sightings, rests)) continue;
    for (const Sighting at : group.sightings) {
      Reading& other = *rows_[at.dump][at.thread].reading;
      // A worker may get its connection in one place and that connection's next request in another.
      const bool may_rest_too = other.signs.has(sign::kRestWord) ||
                                (other.primitive == Primitive::SocketRead && !other.signs.has(sign::kManySteps));
      if (other.stance() == Stance::Unsure && !may_rest_too && !other.signs.has(sign::kLeftItsRest))
        other.signs.add(sign::kLeftItsRest);
    }
  }
}

void Process::count_loads() {
  loads_.reserve(stages_.size() * dump_count());
  for (const Stage& stage : stages_) {
    for (std::uint32_t number = 0; number < dump_count(); ++number) {
      Load& load = loads_.emplace_back();
      for (const auto index : stage.threads[number]) {
        const Reading& one = reading({number, index});
        const bool feeds_pool = stage.is_pool && stage.role != Role::EventLoop &&
                                is_one_of(one.primitive, Primitive::Accept, Primitive::Select);
        if (one.in_job()) {
          ++load.busy;
        } else if (!feeds_pool && one.primitive != Primitive::None) {
          ++load.spare;
        }
      }
    }
  }
}

std::optional<double> Process::seconds(std::uint32_t from, std::uint32_t to) const {
  if (series_->seconds.empty()) return std::nullopt;
  return series_->seconds[to] - series_->seconds[from];
}

bool Process::serves(Sighting at) const {
  if (track(at).harmless != nullptr || stage(at).role == Role::Background) return false;
  return stage(at).serves() || reading(at).in(Context::Request) || reading(at).in(Context::EventLoop);
}

bool Process::has_namesake(Sighting at) const {
  // Most reports name a few threads, which costs less than sorting thousands.
  constexpr std::size_t kSearchesBeforeSorting = 32;
  const auto& threads = dump(at.dump).threads;
  auto& [searches, sorted] = names_[at.dump];
  if (++searches < kSearchesBeforeSorting)
    return std::ranges::count(threads, thread(at).name, &model::Thread::name) > 1;
  if (sorted.empty()) {
    for (const model::Thread& each : threads) sorted.emplace_back(each.name);
    std::ranges::sort(sorted);
  }
  return std::ranges::equal_range(sorted, std::string_view(thread(at).name)).size() > 1;
}

model::TextId Process::function_id(const Reading& reading, std::optional<std::uint32_t> position) const {
  const auto frames = symbols_->stack(reading.stack);
  return position && *position < frames.size() ? symbols_->frame(frames[*position]).function : 0;
}

bool Process::has_function(const Reading& reading, model::TextId function) const {
  return std::ranges::any_of(symbols_->stack(reading.stack),
                             [&](model::FrameId id) { return symbols_->frame(id).function == function; });
}

std::string Process::path_of(const Reading& reading) const {
  std::string path;
  for (const auto position : reading.outline.own) path.append(function(reading, position)).push_back('\n');
  return path.append(model::word(reading.cause));
}

}  // namespace dumpdiag::diagnose
