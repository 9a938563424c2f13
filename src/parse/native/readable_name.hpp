#pragma once

#include <string>
#include <string_view>

namespace dumpdiag::parse {

inline constexpr std::string_view kUnknownFunction = "??";

/// The bare path of a native function, the same whichever tool printed it: "ns::Queue::push" for
/// "void ns::Queue<int>::push[abi:cxx11](int) const", and "pthread_cond_wait" for "pthread_cond_wait@@GLIBC_2.3.2".
/// docs/reference/native-formats.md has the rules.
std::string readable_name(std::string_view printed);

}  // namespace dumpdiag::parse
