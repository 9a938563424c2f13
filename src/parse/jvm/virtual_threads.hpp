#pragma once

#include "dumpdiag/model/dump.hpp"

namespace dumpdiag::parse {

/// Gives a JVM's ordinary dump the virtual threads of the JSON dump that was taken right after it.
void add_virtual_threads(model::Dump& dump, const model::Dump& json, const model::Symbols& symbols);

}  // namespace dumpdiag::parse
