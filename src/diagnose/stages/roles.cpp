#include <algorithm>
#include <set>

#include "diagnose/stages/stages.hpp"
#include "dumpdiag/model/function_name.hpp"

namespace dumpdiag::diagnose {
namespace {

/// The packages in which some thread accepts connections.
std::set<std::string_view> listening_packages(const Process& process) {
  std::set<std::string_view> packages;
  for (const Track& track : process.tracks()) {
    const Reading& reading = process.reading(track.sightings.front());
    if (reading.primitive == Primitive::Accept && reading.outline.site())
      packages.insert(model::package_of(process.function(reading, reading.outline.site())));
  }
  return packages;
}

std::vector<Sighting> sightings_of(const Stage& stage) {
  std::vector<Sighting> all;
  for (std::uint32_t dump = 0; dump < stage.threads.size(); ++dump) {
    for (const auto thread : stage.threads[dump]) all.push_back({dump, thread});
  }
  return all;
}

/// The threads that rest in a selector are event loops, whoever wrote them, and so is any other with their entry.
bool is_event_loop(const Process& process, const std::vector<Sighting>& sightings) {
  std::set<model::TextId> loops;
  const auto entry_of = [&](const Reading& reading) { return process.function_id(reading, reading.outline.entry); };
  for (const Sighting at : sightings) {
    const Reading& reading = process.reading(at);
    // A selector some steps down is a library's way to wait for one message.
    const bool selects =
        reading.primitive == Primitive::Select && reading.signs.has(sign::kOwnLoop) && !reading.hints.has(Hint::Input);
    if ((selects && reading.at_rest() && !reading.outline.application.empty()) || reading.outline.sounds_like_loop)
      loops.insert(entry_of(reading));
  }
  return std::ranges::all_of(sightings, [&](Sighting at) {
    return process.reading(at).in(Context::EventLoop) || loops.contains(entry_of(process.reading(at)));
  });
}

bool serves_requests(const Process& process, const Stage& stage, const std::vector<Sighting>& sightings,
                     const std::set<std::string_view>& listening) {
  std::size_t sessions = 0;
  for (const Sighting at : sightings) {
    const Reading& reading = process.reading(at);
    const auto entry = process.function(reading, reading.outline.entry);
    // Workers that each accept a connection and then serve it. Native lambdas of one function all have one name, so
    // threads that start in those need not be siblings at all.
    const bool accepts_own_work = reading.primitive == Primitive::Accept && !stage.is_pool &&
                                  stage.threads[at.dump].size() > 1 && !entry.ends_with("operator()");
    if (reading.in(Context::Request) || (reading.is_handling && reading.in_job()) || accepts_own_work) return true;
    // A thread per connection waits for the next message, in code that also accepts connections.
    const bool awaits_message = !reading.in_job() && reading.primitive == Primitive::SocketRead;
    sessions += awaits_message && listening.contains(model::package_of(entry)) ? 1 : 0;
  }
  return sessions >= 2 * std::size_t{process.dump_count()};
}

}  // namespace

void assign_roles(const Process& process, std::vector<Stage>& stages) {
  const auto listening = listening_packages(process);
  for (Stage& stage : stages) {
    if (stage.definition != nullptr) stage.role = stage.definition->role;
    if (stage.role != Role::None) continue;
    const auto sightings = sightings_of(stage);
    if (is_event_loop(process, sightings)) {
      stage.role = Role::EventLoop;
    } else if (serves_requests(process, stage, sightings, listening)) {
      stage.role = Role::Request;
    }
  }
}

}  // namespace dumpdiag::diagnose
