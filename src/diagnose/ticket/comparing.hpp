#pragma once

#include "dumpdiag/diagnose/diagnosis.hpp"

namespace dumpdiag::diagnose {

/// Where threads stay in dumps of a program that is well.
Rests rests_in(const Process& well);

/// The share of their kinds of thread and resting code that two processes have in common, from 0 to 1.
double likeness(const Profile& one, const Profile& other);

/// Each figure's median, or the lower of the middle two, so that a minority in trouble does not move it.
Profile median_of(std::span<const Profile* const> profiles);

std::vector<Change> changes_between(const Profile& usual, const Profile& now);

/// Points each finding that waits on another process of the ticket to it, if that has a finding at the time. Processes
/// with the same number in `programs` are replicas.
void link_to_servers(Ticket& ticket, std::span<const std::size_t> programs);

/// Points what a process merely waits for at the finding of a process that it has started.
void link_to_children(Ticket& ticket);

}  // namespace dumpdiag::diagnose
