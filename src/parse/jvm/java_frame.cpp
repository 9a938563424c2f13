#include "parse/jvm/java_frame.hpp"

#include <algorithm>
#include <string>

#include "parse/tokens.hpp"

namespace dumpdiag::parse {
namespace {

// Foo$$Lambda$107/0x00000001001ab440     HotSpot; a decimal hash on JDK 8
// Foo$$Lambda$107+0x00000001001ab440     jhsdb
// Foo$$Lambda$107.00000000D4A1C2F0       OpenJ9
std::string_view without_address(std::string_view type) {
  const auto last = std::find_if(type.rbegin(), type.rend(), [](char c) { return c == '/' || c == '+' || c == '.'; });
  if (last == type.rend()) return type;
  const auto mark = static_cast<std::size_t>(type.rend() - last - 1);
  std::string_view address = type.substr(mark + 1);
  const bool is_hidden = address.empty() || is_digit(address.front()) || type.substr(0, mark).ends_with("$Lambda");
  consume(address, "0x");
  return is_hidden && std::ranges::all_of(address, is_hex_digit) ? type.substr(0, mark) : type;
}

// app//com.acme.Shop     java.base@17.0.2/java.lang.Thread     but all of java/lang/Thread
std::string_view without_module(std::string_view type) {
  const std::size_t slash = type.rfind('/');
  if (slash == kNowhere) return type;
  const std::string_view last = type.substr(slash + 1);
  return contains(last, ".") || type.substr(0, slash).ends_with('/') ? last : type;
}

bool is_no_part_of_a_name(char c) { return c == ' ' || c == '\t' || c == '"' || c == ':' || c == '=' || c == ','; }

std::string dotted(std::string_view name) {
  std::string result(name);
  std::ranges::replace(result, '/', '.');
  return result;
}

// (long, int) @bci=59, line=155 (Interpreted frame)
// (long, int) bci:59 line:155 (Interpreted frame)
void read_bytecode_place(std::string_view place, model::Frame& frame) {
  const std::string_view line = after(place.substr(place.find(')')), "line");
  frame.line = static_cast<std::uint32_t>(line.empty() ? 0 : to_integer(line.substr(1)).value_or(0));
  frame.native = line.empty() && (contains(place, "bci=0 ") || contains(place, "bci:0 "));
}

// (java.base@17.0.2/Thread.java:840)     (Native Method)     (Unknown Source)
// (Object.java:189(Compiled Code))       OpenJ9
// (Ljava/lang/Object;J)V(Lock.java:12)   JRockit
void read_source_place(std::string_view place, model::Frame& frame, model::Symbols& symbols) {
  frame.native = contains(place, "Native Method") || place.ends_with("Native");
  std::string_view source = place.substr(1);
  if (const std::size_t close = source.find(')'); close != kNowhere && source.find('(') > close) {
    const std::string_view result = first_word(source.substr(close + 1));
    if (!result.empty() && contains(result, "(")) source = after(source.substr(close), "(");
  }
  source = source.substr(0, std::min(source.find('('), source.find(')')));
  source.remove_prefix(source.rfind('/') + 1);
  const std::string_view file = before(source, ":");
  if ((!contains(file, ".") && !contains(source, ":")) || file == "Bytecode PC") return;
  if (file != "Unknown Source") frame.file = symbols.add_text(file);
  frame.line = static_cast<std::uint32_t>(to_integer(after(source, ":")).value_or(0));
}

}  // namespace

std::optional<model::FrameId> parse_java_frame(std::string_view text, model::Symbols& symbols) {
  const std::size_t open = text.find('(');
  const std::size_t dot = text.substr(0, open).rfind('.');
  if (open == kNowhere || dot == kNowhere) return std::nullopt;
  const std::string_view type = without_module(without_address(text.substr(0, dot)));
  std::string_view method = trim(text.substr(dot + 1, open - dot - 1));
  const std::string_view place = text.substr(open);
  // A web page takes <init> for a tag and hides it.
  const bool is_hidden = method.empty() && contains(place, ".java:");
  if (is_hidden) method = "<init>";
  if (type.empty() || method.empty() || std::ranges::any_of(type, is_no_part_of_a_name)) return std::nullopt;
  // Kotlin allows spaces in a method's name.
  if (contains(method, " ") && !contains(place, ".kt:")) return std::nullopt;

  const std::string_view as_printed(type.begin(), text.begin() + open);
  const bool is_plain = !is_hidden && as_printed.size() == type.size() + 1 + method.size() && !contains(type, "/");
  model::Frame frame{.function = is_plain ? symbols.add_text(as_printed)
                                          : symbols.add_text(dotted(type) + '.' + std::string(method))};
  if (place.ends_with("(Native method)")) {
    frame.native = true;
  } else if (contains(place, ") @bci=") || contains(place, ") bci:")) {
    read_bytecode_place(place, frame);
  } else {
    read_source_place(place, frame, symbols);
  }
  return symbols.add_frame(frame);
}

model::TextId add_class_name(std::string_view name, model::Symbols& symbols) {
  name = without_address(name);
  return contains(name, "/") ? symbols.add_text(dotted(name)) : symbols.add_text(name);
}

}  // namespace dumpdiag::parse
