#pragma once

#include <map>
#include <string>
#include <vector>

#include "dumpdiag/diagnose/reading.hpp"
#include "dumpdiag/diagnose/series.hpp"

// Step 3. A process's threads, followed across its dumps and grouped into stages.

namespace dumpdiag::diagnose {

using rules::Role;

/// One thread in one dump of the series.
struct Sighting {
  std::uint32_t dump = 0;
  std::uint32_t thread = 0;

  auto operator<=>(const Sighting&) const = default;
};

/// Whether a thread got anywhere between dumps.
enum class Progress : std::uint8_t {
  Moving,     ///< its stack changed, or it used CPU
  Unchanged,  ///< the same stack, and no CPU times or only what waking up costs; it may have left and come back
  Still,      ///< the same stack and no CPU
};

/// One thread across the dumps.
struct Track {
  std::vector<Sighting> sightings{};
  std::uint32_t stage = 0;
  Progress progress = Progress::Unchanged;
  std::optional<double> cpu_ms{};  ///< used between its first sighting and its last
  const rules::Harmless* harmless = nullptr;
};

/// Threads with one job, usually a pool.
struct Stage {
  std::string name{};
  const rules::Stage* definition = nullptr;  ///< null if it was found by name and entry frames
  Role role = Role::None;
  bool is_pool = false;       ///< its threads take tasks from an executor
  bool is_unbounded = false;  ///< each piece of work gets a new goroutine, so it is never full
  bool piles_up = false;      ///< it has ever more goroutines, or more than a pool would, and serves no requests
  std::vector<std::vector<std::uint32_t>> threads{};  ///< by dump

  /// Whether people or other programs are waiting whenever its threads are.
  bool serves() const { return is_one_of(role, Role::Request, Role::EventLoop, Role::Critical); }
};

/// The threads of one stage that run the same code: a pool may serve several kinds of job.
struct ThreadGroup {
  std::uint32_t stage = 0;
  model::TextId entry = 0;
  std::vector<Sighting> sightings{};  ///< in order
};

/// How much of a stage is in use in one dump. Threads that only accept or select for their pool are left out.
struct Load {
  std::size_t busy = 0;
  std::size_t spare = 0;

  std::size_t size() const { return busy + spare; }
};

/// How many threads rest on each stack when the program is well, by `Process::path_of`.
using Rests = std::map<std::string, std::size_t>;

/// One process after steps 1 to 3, which is all that the later steps look at.
class Process {
 public:
  Process(const Series& series, const model::Symbols& symbols, const rules::RuleBook& book, const Rests& rests);

  const Series& series() const { return *series_; }
  const model::Symbols& symbols() const { return *symbols_; }
  const rules::Facts& facts() const { return facts_; }
  const std::vector<Track>& tracks() const { return tracks_; }
  const std::vector<Stage>& stages() const { return stages_; }
  const std::vector<ThreadGroup>& groups() const { return groups_; }

  std::uint32_t dump_count() const { return static_cast<std::uint32_t>(series_->dumps.size()); }
  const model::Dump& dump(std::uint32_t number) const { return *series_->dumps[number]; }
  bool is_go() const { return dump(0).is_go; }
  /// Whether that dump only counts the goroutines on each stack, so that none can be followed.
  bool is_counted(std::uint32_t number = 0) const { return is_go() && thread({number, 0}).id.empty(); }
  /// Whether anything shows what lasts: a second dump, or a runtime that says how long threads have waited.
  bool shows_course() const { return dump_count() > 1 || has_wait_times_; }
  /// Of those that are not known to lack threads.
  std::size_t whole_dump_count() const { return whole_dumps_; }
  std::uint32_t thread_count(std::uint32_t number) const { return static_cast<std::uint32_t>(rows_[number].size()); }
  /// Between two dumps, if they have a clock.
  std::optional<double> seconds(std::uint32_t from, std::uint32_t to) const;

  const model::Thread& thread(Sighting at) const { return dump(at.dump).threads[at.thread]; }
  const Reading& reading(Sighting at) const { return *rows_[at.dump][at.thread].reading; }
  std::uint32_t track_id(Sighting at) const { return rows_[at.dump][at.thread].track; }
  std::uint32_t group_id(Sighting at) const { return rows_[at.dump][at.thread].group; }
  const Track& track(Sighting at) const { return tracks_[track_id(at)]; }
  const Stage& stage(Sighting at) const { return stages_[track(at).stage]; }
  Load load(std::uint32_t stage, std::uint32_t dump) const { return loads_[std::size_t{stage} * dump_count() + dump]; }

  /// Between two sightings of one thread.
  Progress progress(Sighting from, Sighting to) const;
  /// Whether someone outside the process waits while this thread does.
  bool serves(Sighting at) const;
  /// Whether another thread of its dump has the same name.
  bool has_namesake(Sighting at) const;
  /// Whether it is in several dumps, and missing from none that is whole; or has waited long in the only one.
  bool is_there_throughout(const Track& track) const;
  /// Whether it is there throughout, on one stack, with no sign of progress.
  bool stays_throughout(const Track& track) const;

  const model::Frame& frame(const Reading& reading, std::uint32_t position) const {
    return symbols_->frame(symbols_->stack(reading.stack)[position]);
  }
  /// The function at `position` in the reading's stack; the empty text for no position.
  model::TextId function_id(const Reading& reading, std::optional<std::uint32_t> position) const;
  std::string_view function(const Reading& reading, std::optional<std::uint32_t> position) const {
    return symbols_->text(function_id(reading, position));
  }
  bool has_function(const Reading& reading, model::TextId function) const;
  /// The program's own functions in a stack, as text that is the same in another run.
  std::string path_of(const Reading& reading) const;

 private:
  struct Row {
    Reading* reading = nullptr;
    std::uint32_t track = 0;
    std::uint32_t group = 0;
  };

  void read_stacks();
  void compare_with_baseline(const Rests& rests);
  void look_past_wrappers();
  void follow_threads();
  void note_children();
  Progress goroutine_progress(Sighting from, Sighting to) const;
  void measure(Track& track) const;
  void form_groups();
  void compare_with_siblings();
  void count_loads();

  const Series* series_;
  const model::Symbols* symbols_;
  rules::Facts facts_;
  bool has_fine_cpu_ = false;
  bool has_wait_times_ = false;
  std::size_t whole_dumps_ = 0;
  std::map<Posture, Reading> readings_;
  std::vector<std::vector<Row>> rows_;
  std::vector<Track> tracks_;
  std::vector<Stage> stages_;
  std::vector<ThreadGroup> groups_;
  std::vector<Load> loads_;
  /// By dump and goroutine: the dump in which the newest of its children is first seen.
  std::vector<std::vector<std::optional<std::uint32_t>>> newest_child_;
  /// For each dump: how often its names were searched, and once that is often, all of them in order.
  mutable std::map<std::uint32_t, std::pair<std::size_t, std::vector<std::string_view>>> names_;
};

/// Its id as its children name it.
std::uint64_t goroutine_number(const model::Thread& goroutine);

/// The values for a stage's templates, taken from one of its threads.
rules::Variables stage_variables(const rules::Stage& definition, std::string_view thread_name);

}  // namespace dumpdiag::diagnose
