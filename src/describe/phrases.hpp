#pragma once

#include <string>
#include <vector>

#include "describe/diagnosis.hpp"

// The pieces of English that do not depend on a product.
namespace dumpdiag::describe {

/// "1 thread", "2 threads"
std::string counted(std::size_t count, std::string_view noun);
std::string capitalised(std::string text);
/// For a sentence that becomes a clause. A name such as "JobQueue.put" keeps its capital.
std::string uncapitalised(std::string text);
/// "a, b and c"
std::string listed(const std::vector<std::string>& items);
std::string quoted_name(std::string_view name);

/// For a headline: "waiting on the database".
std::string_view cause_phrase(Cause cause);
/// After "is": "in a PostgreSQL call".
std::string work_phrase(Cause cause, const Reading& reading);
/// After "is": "blocked putting into a stream's queue".
std::string wait_phrase(const Process& process, Sighting at, Awaited kind);
/// For JSON: "monitor", "queue".
std::string_view wait_word(const Process& process, Sighting at, Awaited kind);
/// " (11 s)", or nothing if the dumps have no clock.
std::string span_phrase(const Process& process, std::uint32_t first, std::uint32_t last);
/// "3 dumps", "dumps 9 to 15 of 24"
std::string dumps_phrase(const Series& series);
/// "in 3 of 3 dumps (11 s)"
std::string seen_phrase(const Process& process, const Root& root);

/// What the thread's pack calls it, if anything.
std::optional<std::string> pack_label(const Process& process, Sighting at);
/// Its name in quotes, with its id if another thread has the same name. A nameless one has only its id.
std::string thread_name(const Process& process, Sighting at);
/// Its pack's label, or else "thread" and its name.
std::string thread_phrase(const Process& process, Sighting at);
/// As a word before "threads": in quotes, unless a pack gave the name.
std::string stage_phrase(const Stage& stage);
/// "PgStatement.execute"
std::string call_name(const Process& process, const Reading& reading);

Place place_of(const Process& process, Sighting at);

}  // namespace dumpdiag::describe
