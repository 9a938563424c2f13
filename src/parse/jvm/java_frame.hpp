#pragma once

#include <optional>
#include <string_view>

#include "dumpdiag/model/symbols.hpp"

namespace dumpdiag::parse {

/// Reads a Java frame as any JVM or tool prints it, without the leading "at". Returns nothing for other text.
std::optional<model::FrameId> parse_java_frame(std::string_view text, model::Symbols& symbols);

/// A class's name with dots, and without the address that a hidden class has in one run only.
model::TextId add_class_name(std::string_view name, model::Symbols& symbols);

}  // namespace dumpdiag::parse
