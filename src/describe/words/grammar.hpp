#pragma once

#include <map>
#include <vector>

#include "dumpdiag/describe/sentence.hpp"

// Putting sentences together, whatever they are about.
namespace dumpdiag::describe {

/// "1 thread", "2 threads"
std::string counted(std::size_t count, std::string_view noun);
/// "an HTTP", "a JDBC"
std::string with_article(std::string_view noun);
/// A name keeps its case, in both.
Sentence capitalised(const Sentence& sentence);
Sentence uncapitalised(const Sentence& sentence);
/// "a, b and c"
Sentence listed(const std::vector<Sentence>& items);

Sentence quoted_name(Piece::Kind kind, std::string_view name);
/// "Cart.total" for "com.shop.Cart.total".
Sentence function_name(std::string_view function);

using Words = std::map<std::string, Sentence, std::less<>>;

/// A pack's template with its variables filled in; empty if one has no value. Text in backticks is a setting.
Sentence filled(std::string_view form, const Words& words);

}  // namespace dumpdiag::describe
