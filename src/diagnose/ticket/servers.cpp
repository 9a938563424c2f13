#include <algorithm>
#include <cmath>

#include "diagnose/roots/roots.hpp"
#include "diagnose/ticket/comparing.hpp"

namespace dumpdiag::diagnose {
namespace {

/// People dump one machine and then the next, and the clocks of the two may differ.
constexpr double kSameTimeSeconds = 300;

/// What the packs call the far end of a finding that waits outside its process.
std::string_view far_end_of(const Diagnosis& client, const Root& root) {
  if (!is_one_of(root.cause, Cause::Database, Cause::Network)) return "";
  const Process& process = client.stretch_of(root).process;
  std::map<std::string_view, std::size_t> votes;
  for (const Sighting at : culprits_of(root)) ++votes[process.reading(at).label];
  return std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
}

bool are_at_one_time(const Diagnosis& client, const Root& waiting, const Diagnosis& server, const Root& fault) {
  const auto& start = client.process.dump(waiting.span.first).time;
  const auto& end = client.process.dump(waiting.span.last).time;
  const auto& fault_start = server.process.dump(fault.span.first).time;
  const auto& fault_end = server.process.dump(fault.span.last).time;
  if (!start || !end || !fault_start || !fault_end) return true;
  // Dumps seldom name their time zone, so processes whose first dumps are whole hours apart may be in different ones.
  constexpr double kHour = 3600;
  constexpr double kMostZoneHours = 14;
  const double hours = std::round((server.process.dump(0).time.value_or(*fault_start).seconds -
                                   client.process.dump(0).time.value_or(*start).seconds) /
                                  kHour);
  const double shift = std::abs(hours) <= kMostZoneHours ? hours * kHour : 0;
  return fault_start->seconds - shift <= end->seconds + kSameTimeSeconds &&
         start->seconds <= fault_end->seconds - shift + kSameTimeSeconds;
}

/// The processes that have a finding, by what they serve.
using Servers = std::map<std::string_view, std::vector<std::size_t>>;

Servers faulty_servers(const Ticket& ticket) {
  Servers servers;
  for (std::size_t i = 0; i < ticket.processes.size(); ++i) {
    if (ticket.processes[i]->verdict.findings.empty()) continue;
    for (const auto* pack : ticket.processes[i]->process.facts().packs()) {
      for (const std::string& label : pack->serves) servers[label].push_back(i);
    }
  }
  return servers;
}

/// A client's busy pool or stuck threads are a finding once the server that they wait for has one.
template <typename FindServer>
void promote_callers(Diagnosis& client, FindServer server_for) {
  Verdict& verdict = client.verdict;
  std::set<Sighting> taken;
  for (const Root& root : verdict.findings)
    for_each_thread(root, [&](Sighting at) { taken.insert(in_whole(client.series, root, at)); });
  const auto promote = [&](const Root& candidate) {
    const auto culprits = culprits_of(candidate);
    if (culprits.empty()) return false;
    if (std::ranges::any_of(culprits, [&](Sighting at) { return taken.contains(at); })) return true;
    Root root = candidate;
    root.span = {root.moments.front().dump, root.moments.back().dump};
    root.caused_by = server_for(root);
    if (root.caused_by == nullptr) return false;
    root.signs.add(sign::kServerIsHeldUp);
    root.confidence = std::min({root.confidence, root.caused_by->verdict.confidence, Confidence::Medium});
    if (verdict.status < Status::Congested)
      std::tie(verdict.status, verdict.confidence) = std::pair(root.status, root.confidence);
    taken.insert(culprits.begin(), culprits.end());
    verdict.findings.push_back(std::move(root));
    return true;
  };
  std::erase_if(verdict.busy, promote);
  std::erase_if(verdict.stuck, promote);
}

}  // namespace

void link_to_servers(Ticket& ticket, std::span<const std::size_t> programs) {
  Servers servers = faulty_servers(ticket);
  for (std::size_t i = 0; i < ticket.processes.size(); ++i) {
    Diagnosis& client = *ticket.processes[i];
    const auto server_for = [&](const Root& root) -> const Diagnosis* {
      const std::string_view far_end = far_end_of(client, root);
      for (const auto candidate : servers[far_end]) {
        const Diagnosis& server = *ticket.processes[candidate];
        const Root& fault = server.verdict.findings.front();
        // Of two that each wait for such a server, the dumps do not say which calls which.
        if (programs[candidate] != programs[i] && far_end_of(server, fault) != far_end && fault.caused_by != &client &&
            are_at_one_time(client, root, server, fault))
          return &server;
      }
      return nullptr;
    };
    for (Root& root : client.verdict.findings) root.caused_by = server_for(root);
    promote_callers(client, server_for);
  }
}

}  // namespace dumpdiag::diagnose
