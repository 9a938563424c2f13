#pragma once

#include <string>

#include <vector>

#include "dumpdiag/input/sources.hpp"

namespace dumpdiag::input {

/// The regular files under `folder` in natural order. Symbolic links are followed, but nothing is listed twice.
/// Adds what cannot be read, or would block, to `skipped`.
std::vector<std::string> list_files(const std::string& folder, std::vector<Skipped>& skipped);

}  // namespace dumpdiag::input
