#pragma once

#include "dumpdiag/diagnose/verdict.hpp"

namespace dumpdiag::diagnose {

/// So many threads in one place are no coincidence, however large their pool.
inline constexpr std::size_t kCrowdSize = 8;

/// A line of this many behind a call that blocks is a queue, where two may have arrived together.
inline constexpr std::size_t kLineLength = 3;

/// A full pool still has the odd thread between two tasks, or one in reserve, so nine in ten count as all.
inline bool fills(std::size_t busy, std::size_t size) { return busy > 1 && busy * 10 >= size * 9; }

/// How many false finds chance may be expected to produce, for each that is believed.
inline constexpr double kChance = 0.02;

/// Any call outlasts dumps that are taken in one breath.
inline constexpr double kOneBreathSeconds = 2;

/// By dump and thread.
using Explained = std::vector<std::vector<bool>>;

/// Wherever the waits lead: threads at work, cycles, and waits that nobody ends. Most are momentary.
std::vector<Root> chain_ends(const Process& process, const Waits& waits);

// The victims of the others are outside the dump.

/// Each stage's threads at work, as far as no finding explains them.
std::vector<Root> busy_stages(const Process& process, const Waits& waits, const Explained& explained);
/// Threads that are in one call of a job in every dump.
std::vector<Root> lasting_calls(const Process& process, const Waits& waits, const Explained& explained);
/// Threads at work that a watchdog reported or somebody pasted.
std::vector<Root> suspected_work(const Process& process, const Waits& waits, const Explained& explained);
/// Far more threads in one function than is usual for the program under such a load, with any that they wait for.
std::vector<Root> unusual_work(const Stretch& stretch, const Profile& usual, const Explained& explained);
/// Virtual threads that wait without giving up their carriers, until none is left.
std::optional<Root> pinned_carriers(const Process& process);
/// Collector threads that get most of the CPU time.
std::optional<Root> garbage_collection(const Process& process, const Waits& waits);
/// Consumers that stay away from a call for longer than a pack allows.
std::vector<Root> missed_deadlines(const Process& process);

/// The absences of every thread that is seen in such a call, in order for each thread. Between calls a consumer has
/// no frame of its library, so that is the only way to know one.
std::vector<Absence> find_absences(const Process& process);

/// Fills in the victims and links of a moment that has its culprits, by following the links backwards.
void trace_victims(const WaitGraph& graph, Moment& moment);

/// A root of threads at work that nobody in the dumps waits for.
Root root_of(const Process& process, Symptom symptom, std::vector<Sighting> culprits);

/// Sets the root's cause to that of most of its culprits over all dumps, and keeps only those.
void settle_cause(const Process& process, Root& root);

/// Whether most of these threads compute in one operation, however the tops of their stacks move.
bool compute_in_one_operation(const Process& process, std::span<const Sighting> sightings);

/// Whether it is one of many goroutines that were each left on a channel. They cost memory, but no work waits for them.
bool is_leaked(const Process& process, const Link& link, Sighting waiter);

/// The sign that the root holds work up in this dump, if there is one. Any busy system has some thread waiting for
/// another.
const Sign* backlog_in(const Process& process, const Waits& waits, const Root& root, const Moment& moment);

/// Adds what the series shows of a root: whether its threads get anywhere, and who waits for them out of sight.
/// `moving` are the tracks that are seen in a job and get somewhere.
void weigh_course(const Process& process, const Waits& waits, std::span<const std::uint32_t> moving, Root& root);

/// The sign that the root's threads were singled out as stuck before they came here, if there is one.
const Sign* suspicion_of(const Process& process, const Root& root);

/// Whether it is in the same disk call in every dump, with next to no CPU time: each call then takes a long time.
bool crawls(const Process& process, const Track& track);

/// How many dumps have the root or would have: one that was cut short may just have lost it.
std::size_t witnesses(const Process& process, const Root& root);

std::vector<Sighting> culprits_of(const Root& root);

}  // namespace dumpdiag::diagnose
