#include "redact/shapes.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>

namespace dumpdiag::redact::shapes {
namespace {

using model::PrivatePart;

constexpr std::string_view kEverydayWords =
    " acceptor admin all and any api app application are async aware backend background batch behind blocked broker "
    "build busy but cache call"
    " can check client cluster config connection console consumer context controller core data database default dev "
    "dispatcher dump dumps"
    " event every exec executor file for from gateway handler has host http https idle input its job leader listener "
    "loader local lock log"
    " main manager master monitor name network node none not null one only other pid pool port primary process prod "
    "producer proxy query"
    " queue reader remote replica request restart root same scheduler server service session stack stage stream system "
    "task tcp tenant test"
    " that the this thread threads tid time timer true false unknown user wait waiting web with work worker writer "
    "www ";

/// A pattern whose first group is the private text. It takes bytes, since a file's name need not be UTF-8.
class Shape {
 public:
  explicit Shape(const char* pattern) : regex_(pattern, RE2::Latin1) {}

  /// `trim` gives the start of the group that counts, which may be nothing.
  template <typename Trim>
  void find(std::string_view text, Private kind, Parts& parts, Trim trim) const {
    std::array<re2::StringPiece, 2> groups;
    for (std::size_t from = 0; from < text.size() && regex_.Match({text.data(), text.size()}, from, text.size(),
                                                                  RE2::UNANCHORED, groups.data(), 2);) {
      const auto start = static_cast<std::size_t>(groups[1].data() - text.data());
      // What is trimmed off is searched again, which would be slow on a very long run. All of that goes.
      constexpr std::size_t kLongestTrimmed = 1024;
      const std::string_view group = text.substr(start, groups[1].size());
      const std::string_view kept = group.size() > kLongestTrimmed ? group : trim(group);
      if (!kept.empty()) parts.push_back({kind, start, kept.size()});
      from = start + (kept.empty() ? groups[1].size() : kept.size());
    }
  }

  void find(std::string_view text, Private kind, Parts& parts) const { find(text, kind, parts, std::identity{}); }

  /// Where its group starts in `text`, or else the end.
  std::size_t start_in(std::string_view text) const {
    re2::StringPiece group;
    return RE2::PartialMatch({text.data(), text.size()}, regex_, &group)
               ? static_cast<std::size_t>(group.data() - text.data())
               : text.size();
  }

 private:
  RE2 regex_;
};

/// Without the punctuation of the sentence or the name around it.
std::string_view without_closers(std::string_view text) {
  constexpr std::string_view kOpeners = "([{";
  constexpr std::string_view kClosers = ")]}";
  std::array<std::size_t, kOpeners.size()> depths{};
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (const auto kind = kOpeners.find(text[i]); kind != kNowhere) ++depths[kind];
    if (const auto kind = kClosers.find(text[i]); kind != kNowhere && depths[kind]-- == 0) text = text.substr(0, i);
  }
  return text.substr(0, text.find_last_not_of(".,;:'") + 1);
}

/// A thread's name may go on after what it is about: "acme-pool-3-thread-1".
std::string_view without_role(std::string_view text) {
  static const Shape kRole(
      R"((?i)([-_.](?:pool|thread|worker|exec|executor|scheduler|consumer|producer|dispatcher|handler|task))(?:[-_.#\d*]|$))");
  text = text.substr(0, kRole.start_in(text));
  return text.substr(0, text.find_last_not_of(".-_") + 1);
}

std::string_view url_in(std::string_view text) {
  // After a port, only a path is part of it: "tcp://das:7611-pool-3-thread-1".
  static const Shape kAfterPort(R"(^[^/]*/+[^/@]*:[\d*]+(-)[^@]*$)");
  static const Shape kThreadNumber(R"((-pool-\d+-thread-[\d*]+)$)");
  text = without_closers(text);
  return text.substr(0, std::min(kAfterPort.start_in(text), kThreadNumber.start_in(text)));
}

/// The last part stays, since it tells dumps, tickets and source files apart. A home by itself goes whole.
std::string_view folder_in(std::string_view path) {
  static const Shape kHomeAlone(R"((?i)^((?:.*(?:home|users|settings)[/\\]+|~|/root$)[^/\\]*)$)");
  path = without_closers(path);
  path = path.substr(0, path.find_last_not_of("/\\") + 1);
  const std::string_view folder = path.substr(0, path.find_last_of("/\\"));
  return kHomeAlone.start_in(path) == 0 ? path : folder;
}

/// "dump.txt:483" is a place, and "tid:4711" a number.
std::string_view host_before_port(std::string_view name) {
  const bool is_place = name.find('.') != kNowhere && is_file_extension(lower_case(name.substr(name.rfind('.') + 1)));
  const std::string word = lower_case(name.substr(name.find_last_of("-_.") + 1));
  const bool is_key = is_one_of(
      " addr address ip id pid tid nid port thread worker pool task job session connection partition shard queue ",
      word);
  return is_place || is_key || is_class_name(name) ? "" : name;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) {
    if (is_capital(letter)) letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lowered;
}

bool is_everyday_word(std::string_view word) { return is_one_of(kEverydayWords, word); }

void find_locations(std::string_view text, Parts& parts) {
  if (text.find_first_of("/\\:") == kNowhere) return;
  static const Shape kUrl(R"(((?:jdbc:[a-z0-9]+:|(?:jar:)?file:/|[A-Za-z][A-Za-z0-9+]*://)[^\s"<>`]+))");
  static const Shape kUnixHome(
      R"(((?:(?:/(?:export|var|usr))?/(?:home|Users)/|\bhome/|\B~)[\w\x80-\xff][^\s/"<>:,;!]*(?: [A-Z][^\s/"]*/)?[^\s"<>:,;!]*|\B/root\b[^\s"<>:,;!]*))");
  static const Shape kWindowsHome(
      R"((?i)((?:\b[a-z]:)?\\+(?:users|documents and settings)\\+(?:[^\\"<>:]{1,40}\\)?[^\s"<>:,;!]*))");
  kUrl.find(text, Private::Url, parts, url_in);
  kUnixHome.find(text, Private::Path, parts, folder_in);
  kWindowsHome.find(text, Private::Path, parts, folder_in);
}

Parts in_text(std::string_view text, const CodeNames& code) {
  static const Shape kRequest(
      R"((?:\b(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)[ :]|(?i:\bur[il]|\bpath) ?[=:] ?)(/[^\s"<>`]+))");
  static const Shape kQuery(R"((/[^\s"<>`?]*\?[\w.-]+=[^\s"<>`]*))");
  static const Shape kMail(R"(([\w\x80-\xff*][\w\x80-\xff.%+*'-]*@(?:[\w\x80-\xff*-]+\.)+(?:[a-z]{2,}|[A-Z]{2,}\b)))");
  static const Shape kShare(R"(\\\\([\w*][\w.*-]*)\\)");
  // The key is quoted in JSON, and the value in many a toString().
  static const Shape kTenant(
      R"((?i)tenants?(?:\w*[{\[(](?:id|name)|[-_. ]?(?:id|name|domain))?["']?(?: ?[=:] ?| - |[/\[(])["']?(-?[\w\x80-\xff*][\w\x80-\xff.*@-]*))");
  static const Shape kTenantNumber(R"((?i)tenant(?:[-_. ]?id)? (-?\d+)\b)");
  static const Shape kTenantWord(R"((?i)(?:^|[^<])tenant(?:[-_]id)?[-_]([a-z0-9\x80-\xff][\w\x80-\xff*-]*))");
  Parts parts;
  find_locations(text, parts);
  find_addresses(text, parts);
  find_hosts(text, code, parts);
  if (text.find('/') != kNowhere) {
    kRequest.find(text, Private::Url, parts, without_closers);
    kQuery.find(text, Private::Url, parts, without_closers);
  }
  if (text.find('@') != kNowhere) {
    // "Worker@com.shop.Cart" is an object.
    kMail.find(text, Private::Mail, parts,
               [](std::string_view mail) { return is_package(mail.substr(mail.find('@') + 1)) ? "" : mail; });
  }
  if (text.find('\\') != kNowhere) kShare.find(text, Private::Host, parts);
  if (lower_case(text).find("tenant") != kNowhere) {
    kTenant.find(text, Private::Tenant, parts,
                 [](std::string_view value) { return value == "id" || value == "name" ? "" : without_role(value); });
    kTenantNumber.find(text, Private::Tenant, parts);
    // "tenant-acme-3", but not "tenant-worker-3".
    kTenantWord.find(text, Private::Tenant, parts, [](std::string_view words) {
      return is_everyday_word(lower_case(words.substr(0, words.find_first_of("-_")))) ? "" : without_role(words);
    });
  }
  return parts;
}

Parts in_thread_name(std::string_view name) {
  static const Shape kWithPort(R"((?:^|[^\w.-])([A-Za-z][\w.-]*):(?:80|443|[1-9]\d{3,4})(?:$|[^\w.]))");
  // InetAddress.toString, and the same as Tomcat encodes it.
  static const Shape kWithAddress(
      R"(([A-Za-z](?:[\w.-]*\w)?)(?:/|%2F)(?:\d+\.\d+\.\d+\.\d+|\[?[0-9a-f]+:[0-9a-f]*:|<unresolved>))");
  static const Shape kHost(R"((?i)\b(?:host|hostname|server|node|peer)(?:=|: ?)["']?([a-z][\w.-]*))");
  static const Shape kUser(
      R"((?i)\b(?:user|user_?name|user_?id|login|principal)(?:=|: ?)["']?([\w\x80-\xff][\w\x80-\xff.@\\-]*))");
  Parts parts;
  if (name.find_first_of(":=/%") == kNowhere) return parts;
  kWithPort.find(name, Private::Host, parts, host_before_port);
  kWithAddress.find(name, Private::Host, parts);
  kHost.find(name, Private::Host, parts,
             [](std::string_view host) { return is_class_name(host) ? "" : without_role(host); });
  kUser.find(name, Private::User, parts, without_role);
  return parts;
}

Parts inside(std::string_view text, const PrivatePart& part) {
  static const Shape kUrlHost(R"(^[^/]*//(?:[^/]*@)?([A-Za-z][\w.-]*))");
  static const Shape kOwner(R"((?i)(?:(?:home|users|settings)[/\\]+|^~)([^/\\]+))");
  static const Shape kMailbox(R"(^([^@]+)@)");
  const std::string_view whole = part.of(text);
  Parts parts;
  if (part.kind == Private::Url) kUrlHost.find(whole, Private::Host, parts);
  if (part.kind == Private::Path) kOwner.find(whole, Private::User, parts);
  if (part.kind == Private::Mail) kMailbox.find(whole, Private::User, parts);
  for (PrivatePart& each : parts) each.start += part.start;
  return parts;
}

}  // namespace dumpdiag::redact::shapes
