#include <algorithm>

#include "diagnose/ticket/comparing.hpp"

namespace dumpdiag::diagnose {

void link_to_children(Ticket& ticket) {
  std::map<std::uint64_t, const Diagnosis*> by_pid;
  for (const auto& process : ticket.processes) {
    if (process->series.pid) by_pid.emplace(*process->series.pid, process.get());
  }
  for (const auto& parent : ticket.processes) {
    const Diagnosis* likeliest = nullptr;
    for (const model::ChildProcess& child : parent->series.dumps.back()->children) {
      const auto found = by_pid.find(child.pid);
      if (found != by_pid.end() && found->second != parent.get() &&
          (likeliest == nullptr || found->second->verdict.status > likeliest->verdict.status))
        likeliest = found->second;
    }
    for (Root& root : parent->verdict.findings) {
      // A launcher waits for its child in many ways: by its id, its output, a latch, or a sleep between looks.
      const bool reads_pipe = std::ranges::any_of(root.moments.back().culprits, [&](std::uint32_t thread) {
        const model::Endpoint endpoint =
            parent->stretch_of(root).process.thread({root.moments.back().dump, thread}).endpoint;
        return endpoint.kind == model::Endpoint::Kind::Pipe && endpoint.operation == model::Endpoint::Operation::Read;
      });
      if (likeliest == nullptr ||
          !(reads_pipe || is_one_of(root.cause, Cause::Process, Cause::MissingSignal, Cause::Sleep, Cause::Unknown)))
        continue;
      if (likeliest->verdict.status >= Status::Congested) root.caused_by = likeliest;
    }
  }
}

}  // namespace dumpdiag::diagnose
