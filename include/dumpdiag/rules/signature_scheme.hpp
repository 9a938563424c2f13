#pragma once

#include <string_view>

#include "dumpdiag/rules/pack.hpp"

namespace dumpdiag::rules {

/// Whose code a function is, for signatures. People store those, so this goes by a fixed list and not by the packs,
/// which grow with each release and which users can change.
Code code_for_signature(std::string_view function);

/// That list, as in rules/signature/scheme-1.json.
BuiltInFile signature_scheme_file();

}  // namespace dumpdiag::rules
