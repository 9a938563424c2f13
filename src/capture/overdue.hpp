#pragma once

#include "capture/target/descendants.hpp"
#include "dumpdiag/capture/capture.hpp"

namespace dumpdiag::capture {

/// Takes a series of each member, in a folder of its own inside the plan's. Whatever goes wrong is a warning.
Capture capture_overdue(const Descendants& family, const Plan& plan, const Progress& progress);

}  // namespace dumpdiag::capture
