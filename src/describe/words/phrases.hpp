#pragma once

#include <string>

#include "describe/diagnosis.hpp"
#include "describe/words/grammar.hpp"

// What to call threads, stages, locks and what they do, whatever the product.
namespace dumpdiag::describe {

/// For a headline: "waiting on the database".
std::string_view cause_phrase(Cause cause);
/// After "is": "in a PostgreSQL call".
std::string work_phrase(Cause cause, const Reading& reading);
/// After "is": "blocked on a full queue".
Sentence brief_wait_phrase(const Process& process, Sighting at, Awaited kind);
/// The same, with the function where that is news: "blocked on a full queue in Feed.push".
Sentence wait_phrase(const Process& process, Sighting at, Awaited kind);
/// For JSON: "monitor", "queue".
std::string_view wait_word(const Process& process, Sighting at, Awaited kind);
/// " (11 s)", or nothing if the dumps have no clock.
std::string span_phrase(const Process& process, std::uint32_t first, std::uint32_t last);
/// "3 dumps", "dumps 9 to 15 of 24"
std::string dumps_phrase(const Series& series);
/// "in 3 of 3 dumps (11 s)"
std::string seen_phrase(const Process& process, const Root& root);

/// The named groups of its stage's pattern, as the thread's name fills them.
Words captures_of(const Process& process, Sighting at);
/// What the thread's pack calls it, if anything.
Sentence pack_label(const Process& process, Sighting at);
/// Its name in quotes, with its id if another thread has the same name. A nameless one has only its id.
Sentence thread_name(const Process& process, Sighting at);
/// Its pack's label, or else "thread" and its name.
Sentence thread_phrase(const Process& process, Sighting at);
Sentence stage_name(const Stage& stage);
/// As a word before "threads": in quotes, unless a pack gave the name.
Sentence stage_phrase(const Stage& stage);
/// "PgStatement.execute"
Sentence call_name(const Process& process, const Reading& reading);
/// The function that a reader would say the thread is in.
Sentence site_name(const Process& process, const Reading& reading);
/// "the Inventory monitor 0x00000007c1a2b3c8", for the lock that a thread waits for; "a lock" if the dump has none.
Sentence awaited_lock_phrase(const Process& process, Sighting at);

Place place_of(const Process& process, Sighting at);
ThreadRef reference_to(const Process& process, Sighting at);

}  // namespace dumpdiag::describe
