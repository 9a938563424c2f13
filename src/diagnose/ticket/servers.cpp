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

/// What holds a server's clients up: its finding, or else a pool that is only known to be full.
const Root* fault_of(const Verdict& verdict) {
  if (!verdict.findings.empty()) return &verdict.findings.front();
  return verdict.busy.empty() ? nullptr : &verdict.busy.front();
}

/// The processes that have such a fault, by what they serve.
using Servers = std::map<std::string_view, std::vector<std::size_t>>;

Servers faulty_servers(const Ticket& ticket) {
  Servers servers;
  for (std::size_t i = 0; i < ticket.processes.size(); ++i) {
    if (fault_of(ticket.processes[i]->verdict) == nullptr) continue;
    for (const auto* pack : ticket.processes[i]->process.facts().packs()) {
      for (const std::string& label : pack->serves) servers[label].push_back(i);
    }
  }
  return servers;
}

/// How many of the threads that a server has held up cannot be serving this client, or the other way round.
std::size_t mismatch_of(const Root& calls, const Root& fault) {
  const std::size_t callers = calls.moments.back().culprits.size();
  const std::size_t held = fault.moments.back().culprits.size() + fault.moments.back().victims.size();
  return std::max(callers, held) - std::min(callers, held);
}

void add_finding(Verdict& verdict, Root root, const Sign& sign, Confidence at_most) {
  root.signs.add(sign);
  root.confidence = std::min({root.confidence, at_most, Confidence::Medium});
  if (verdict.status < Status::Congested)
    std::tie(verdict.status, verdict.confidence) = std::pair(root.status, root.confidence);
  verdict.findings.push_back(std::move(root));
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
    root.caused_by = server_for(root);
    if (root.caused_by == nullptr || root.caused_by->verdict.findings.empty()) return false;
    const Confidence servers = root.caused_by->verdict.confidence;
    add_finding(verdict, std::move(root), sign::kServerIsHeldUp, servers);
    taken.insert(culprits.begin(), culprits.end());
    return true;
  };
  std::erase_if(verdict.busy, promote);
  std::erase_if(verdict.stuck, promote);
}

}  // namespace

void link_to_servers(Ticket& ticket, std::span<const std::size_t> programs) {
  Servers servers = faulty_servers(ticket);
  const auto server_for = [&](std::size_t caller, const Root& root) -> Diagnosis* {
    const Diagnosis& client = *ticket.processes[caller];
    const std::string_view far_end = far_end_of(client, root);
    for (const auto candidate : servers[far_end]) {
      Diagnosis& server = *ticket.processes[candidate];
      const Root& fault = *fault_of(server.verdict);
      // Of two that each wait for such a server, the dumps do not say which calls which.
      if (programs[candidate] != programs[caller] && far_end_of(server, fault) != far_end &&
          fault.caused_by != &client && are_at_one_time(client, root, server, fault))
        return &server;
    }
    return nullptr;
  };
  // Two processes may each serve what the other waits for, so the link whose numbers agree best is made first.
  std::vector<std::tuple<std::size_t, std::size_t, std::size_t>> calls;
  for (std::size_t i = 0; i < ticket.processes.size(); ++i) {
    const auto& findings = ticket.processes[i]->verdict.findings;
    for (std::size_t place = 0; place < findings.size(); ++place) {
      if (const Diagnosis* server = server_for(i, findings[place]))
        calls.emplace_back(mismatch_of(findings[place], *fault_of(server->verdict)), i, place);
    }
  }
  std::ranges::sort(calls);
  for (const auto& [mismatch, i, place] : calls) {
    Root& root = ticket.processes[i]->verdict.findings[place];
    Diagnosis* server = server_for(i, root);
    if (server == nullptr) continue;
    if (Verdict& verdict = server->verdict; verdict.findings.empty()) {
      add_finding(verdict, std::move(verdict.busy.front()), sign::kClientsAreHeldUp, root.confidence);
      verdict.busy.erase(verdict.busy.begin());
    }
    root.caused_by = server;
  }
  for (std::size_t i = 0; i < ticket.processes.size(); ++i)
    promote_callers(*ticket.processes[i], [&](const Root& root) { return server_for(i, root); });
}

}  // namespace dumpdiag::diagnose
