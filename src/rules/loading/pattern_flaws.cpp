#include "rules/loading/pattern_flaws.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <array>

// Go's functions have what would be a mistake in Java's: "net/http.(*conn).serve", "main.Cart.Total" and "io.Copy".
namespace dumpdiag::rules {
namespace {

struct Flaw {
  RE2 sign;
  std::string_view remedy;
  bool TriedOn::* excused_by = nullptr;  ///< it is no flaw in the name of one of these
};

bool is_file_pattern(const std::string& pattern) {
  static const RE2 kFile(R"(/|\.(?:so|dylib|dll|exe|[cChHsS]|cc|[ch]pp|cxx|hh|tcc|rs|go)(?:$|[.*]))");
  // A program's own module may have any plain name.
  return RE2::PartialMatch(pattern, kFile) || pattern.find_first_of(".:") == std::string::npos;
}

}  // namespace

std::string flaw_of(std::string_view pattern, TriedOn tried_on) {
  static const std::array<Flaw, 15> kFlaws{{
      // at shop.Cart.add     #3 0x00007f in cart_add
      {R"(^$|^\s|\s$|^at |^#\d|^0x[0-9a-f]+ )", "give the function's name alone, with nothing before or after it"},
      // ^shop\.Cart\..+     shop.Cart.(add|remove)
      {R"(^\^|\\[.$wd]|\.\+|\w\|\w)", "it is no regular expression: use * for any text, and a list for several names"},
      // (anonymous namespace)::spin     std::__1::mutex::lock     shop::run::h0123456789abcdef     shop::{closure#0}
      {R"(\(anonymous namespace\)|^std::__(?:1|cxx11)::|::h[0-9a-f]{16}$|\{[^}]*#|\{\{closure)",
       "native names are simplified: write it as \"dumpdiag threads\" prints it"},
      // shop.Cart.add(Cart.java:12)     shop.Cart.*(Native Method)     cart_add(int)
      {R"(\((?:Native Method|Unknown Source|[^)]*\.(?:java|kt|scala)\b)|[\w>\]] ?\(|\(\))",
       "leave out the part in brackets"},
      // shop.Cart.add:12     cart_add+0x1f     read@@GLIBC_2.2
      {R"([^:]:\d+$|\+ ?0x[0-9a-f]+$|@(?:GLIBC|plt))", "leave out the line, offset or version after the name"},
      // shop.Cart$$Lambda$7/0x0000000800c0b000.run
      {R"(Lambda[$\d]*[/+](?:0x|\d))", "leave out the lambda's address"},
      // java.base@17/java.lang.Thread.run     app//shop.Cart.add
      {R"(^[\w.-]*//|^[\w.-]+@[^/]*/|^(?:java|jdk)\.[\w.]+/|/(?:java|javax|jdk|sun|com|org)\.[a-z]+\.)",
       "leave out the module or class loader, up to the last /"},
      // java/lang/Object.wait     shop/Cart.add
      {R"(^(?:java|javax|jdk|sun|com|org)/)", "write a Java package with dots, even if the dump has slashes"},
      {R"(^(?:[a-z]\w*/)+[A-Z][\w$]*\.)", "write a Java package with dots, even if the dump has slashes",
       &TriedOn::files},
      // shop.Cart#add     shop.Cart::add
      {R"(\w#[\w*]|^\w+\.[\w.$]+::)", "put a dot between the class and its method"},
      // shop::Queue<int>::push
      {R"(<[^<>]*>::|::\w+<[^<>]+>$)", "leave out the template arguments"},
      // __libc_read     pread64, but not Go's _cgoexp_run and _rt0_amd64
      {R"(^_+(?:[^_cr.:]|c[^g.:]|r[^t.:])[^.:]*$|^[a-z]\w*64$)",
       "a C function is named without its leading underscores and a closing 64", &TriedOn::files},
      // shop.     shop::
      {R"((?:\.|::)$)", "end it with a *"},
      // com.shop.Cart     com.shop, but not the obfuscated com.shop.ab.run
      {R"(^(?:com|org|java|javax|jdk|sun|(?:io|net)\.[a-z]\w*\.[a-z]\w*)(?:(?:\.[a-z]\w*)*\.[A-Z][\w$]{2,}|(?:(?:\.[a-z]\w*)*\.[a-z]\w{2,})?\.[a-z][a-z0-9]+)$)",
       "it names no method: end it with .*", &TriedOn::classes},
      // Cart.add     Cart.*, but not the package HTTPClient.*
      {R"(^[A-Z][\w$]*\.[\w$<>][\w$<>*]*$|^[A-Z][a-z][\w$]*\.\*[\w$]*$)",
       "put the package, or \"*.\", before the class, unless the class has no package", &TriedOn::files},
  }};
  if (pattern.starts_with('[') && pattern.ends_with(']')) return "";
  // C++ allows "operator()", "operator<<" and "operator new".
  static const RE2 kOperator(R"(\boperator(?:\(\)|[^\w(.:]+))");
  std::string text(pattern);
  RE2::GlobalReplace(&text, kOperator, "op");
  tried_on.files = tried_on.files && is_file_pattern(text);
  for (const Flaw& flaw : kFlaws) {
    if ((flaw.excused_by == nullptr || !(tried_on.*flaw.excused_by)) && RE2::PartialMatch(text, flaw.sign))
      return fmt::format(R"(no frame can match "{}": {})", pattern, flaw.remedy);
  }
  return "";
}

}  // namespace dumpdiag::rules
