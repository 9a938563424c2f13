#pragma once

#include "dumpdiag/describe/thread_list.hpp"
#include "dumpdiag/diagnose/diagnosis.hpp"

// The engine's results, which this part puts into words.

namespace dumpdiag::describe {

using diagnose::Absence;
using diagnose::Diagnosis;
using diagnose::is_one_of;
using diagnose::Link;
using diagnose::Moment;
using diagnose::Process;
using diagnose::Progress;
using diagnose::Quiet;
using diagnose::Reading;
using diagnose::Rival;
using diagnose::Root;
using diagnose::Series;
using diagnose::Sighting;
using diagnose::Sign;
using diagnose::Signs;
using diagnose::Stage;
using diagnose::Stretch;
using diagnose::Track;
using diagnose::Verdict;
using diagnose::Wait;
using diagnose::WaitGraph;
using model::Cause;
using model::Symptom;
using rules::Awaited;
using rules::Primitive;
namespace sign = diagnose::sign;

ThreadList thread_list_of(const diagnose::Ticket& ticket);

}  // namespace dumpdiag::describe
