#include "redact/shapes.hpp"

#include <algorithm>

#include "redact/shape.hpp"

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

std::string_view url_in(std::string_view text, std::string_view url) {
  // After a port, only a path is part of it: "tcp://das:7611-pool-3-thread-1".
  static const Shape kAfterPort(R"(^[^/]*/+[^/@]*:[\d*]+(-)[^@]*$)");
  static const Shape kThreadNumber(R"((-pool-\d+-thread-[\d*]+)$)");
  url = without_closers(text, url);
  return url.substr(0, std::min(kAfterPort.start_in(url), kThreadNumber.start_in(url)));
}

/// The last part stays, since it tells dumps, tickets and source files apart. A home by itself goes whole.
std::string_view folder_in(std::string_view text, std::string_view path) {
  static const Shape kHomeAlone(R"((?i)^((?:.*(?:home|users|settings)[/\\]+|~|/root$)[^/\\]*)$)");
  path = without_closers(text, path);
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
  const bool is_class = is_class_name(name) && std::ranges::none_of(name, is_digit);
  return is_place || is_key || is_class || std::ranges::none_of(name, is_letter) ? "" : name;
}

/// Servers put the request's path in a thread's name with nothing to mark it. A file's path starts in a known folder.
std::string_view request_in(std::string_view name, std::string_view path) {
  const std::string_view first = path.substr(1, path.find('/', 1) - 1);
  const bool is_file =
      is_one_of(" Users bin dev etc export home lib lib64 mnt opt proc root run srv sys tmp usr var ", first);
  const bool is_peer = first.find(':') != kNowhere;
  return is_file || is_peer ? "" : url_in(name, path);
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
  static const Shape kUrl(
      R"(((?:jdbc:[a-z0-9]+:|(?:jar:)?file:/|[A-Za-z][A-Za-z0-9+]*://)(?:[^\s@]{1,128}@)?[^\s"<>`]+))");
  static const Shape kUnixHome(
      R"(((?:(?:/(?:export|var|usr))?/(?:home|Users)/|\bhome/|\B~)[\w\x80-\xff][^\s/"<>:,;!]*(?: [A-Z][^\s/"]*/)?[^\s"<>:,;!]*|\B/root\b[^\s"<>:,;!]*))");
  static const Shape kWindowsHome(
      R"((?i)((?:\b[a-z]:)?\\+(?:users|documents and settings)\\+(?:[^\\"<>:]{1,40}\\)?[^\s"<>:,;!]*))");
  const auto folder = [&](std::string_view path) { return folder_in(text, path); };
  kUrl.find(text, Private::Url, parts, [&](std::string_view url) { return url_in(text, url); });
  kUnixHome.find(text, Private::Path, parts, folder);
  kWindowsHome.find(text, Private::Path, parts, folder);
}

Parts in_text(std::string_view text, const CodeNames& code) {
  static const Shape kRequest(
      R"((?:^|[^A-Za-z])(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)[ :_-]{1,3}([\w.*-]*/[^\s"<>`]+))");
  static const Shape kQuery(R"((/[^\s"<>`?]*\?[\w.-]+=[^\s"<>`]*))");
  static const Shape kMail(
      R"(([\w\x80-\xff*][\w\x80-\xff.%+*'-]*(?:@|%40)(?:[\w\x80-\xff*-]+\.)+(?:[a-z]{2,}|[A-Z]{2,}\b|(?:Com|Org|Net)\b)))");
  static const Shape kWebToken(R"(\b(eyJ[\w*-]{8,}\.[\w*-]+\.[\w*-]*))");
  static const Shape kShare(R"(\\\\([\w*][\w.*-]*)\\)");
  // "TenantImpl{id='a'}", "tenant - a", "/tenants/a" and "tenant[a]".
  static const Shape kTenant(
      R"((?i)tenants?(?:\w*[{\[(](?:id|name) ?[=:] ?|(?:[-_. ]?(?:id|name|domain))?(?: - |[/\[(]))["']?(-?[\w\x80-\xff*][\w\x80-\xff.*@-]*))");
  static const Shape kTenantNumber(R"((?i)tenant(?:[-_. ]?id)? (-?\d+)\b)");
  static const Shape kTenantWord(R"((?i)(?:^|[^<])tenant(?:[-_]id)?[-_]([a-z0-9\x80-\xff][\w\x80-\xff*-]*))");
  Parts parts;
  find_locations(text, parts);
  find_addresses(text, parts);
  find_hosts(text, code, parts);
  find_keyed(text, Source::AnyText, parts);
  if (text.find("eyJ") != kNowhere) kWebToken.find(text, Private::Secret, parts);
  if (text.find('/') != kNowhere) {
    const auto path = [&](std::string_view found) { return without_closers(text, found); };
    kRequest.find(text, Private::Url, parts, path);
    kQuery.find(text, Private::Url, parts, path);
  }
  if (text.find_first_of("@%") != kNowhere) {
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
      const std::string first = lower_case(words.substr(0, words.find_first_of("-_")));
      return is_everyday_word(first) || is_one_of(" id domain ", first) ? "" : without_role(words);
    });
  }
  return parts;
}

Parts in_thread_name(std::string_view name) {
  static const Shape kWithPort(
      R"((?:^|[^\w.*-])[-_.]*([A-Za-z0-9][\w.*-]*):(?:2[125]|80|389|443|465|587|636|993|[1-9]\d{3,4}|\*)(?:$|[^A-Za-z0-9.]|\.$|\.\D))");
  // InetAddress.toString, and the same as Tomcat encodes it.
  static const Shape kWithAddress(
      R"(([A-Za-z](?:[\w.-]*\w)?)(?:/|%2F)(?:\d+\.\d+\.\d+\.\d+|\*$|\[?[0-9a-f]+:[0-9a-f]*:|<unresolved>))");
  // "scott/tiger@db1:1521" and "app:pw@tcp(db1:3306)", which have no scheme to make them URLs.
  static const Shape kLogin(R"((?:^|[\s=(\[])([\w.*-]+[:/][^\s@/][^\s@]{0,64}@(?:tcp\(|//|[\w.*-]+:[\d*])[^\s"<>`]*))");
  static const Shape kBarePath(
      R"((?:^|[\s\[({<=:,;|'"#@-]|(?:exec|thread|worker)-[\d*]+)(/(?:\.?[A-Za-z_~%\x80-\xff]|[\d*][\w*-]*/)[^\s"<>`]*))");
  Parts parts;
  find_keyed(name, Source::ThreadName, parts);
  if (name.find_first_of(":/%") == kNowhere) return parts;
  kWithPort.find(name, Private::Host, parts, host_before_port);
  kWithAddress.find(name, Private::Host, parts);
  kLogin.find(name, Private::Url, parts, [&](std::string_view login) { return url_in(name, login); });
  kBarePath.find(name, Private::Url, parts, [&](std::string_view path) { return request_in(name, path); });
  return parts;
}

Parts inside(std::string_view text, const PrivatePart& part) {
  static const Shape kUrlHost(R"(^[^/]*//(?:[^/]*@)?([A-Za-z][\w.-]*))");
  static const Shape kOwner(R"((?i)(?:(?:home|users|settings)[/\\]+|^~)([^/\\]+))");
  static const Shape kMailbox(R"(^([^@]+)(?:@|%40))");
  const std::string_view whole = part.of(text);
  Parts parts;
  if (part.kind == Private::Url) kUrlHost.find(whole, Private::Host, parts);
  if (part.kind == Private::Path) kOwner.find(whole, Private::User, parts);
  if (part.kind == Private::Mail) kMailbox.find(whole, Private::User, parts);
  for (PrivatePart& each : parts) each.start += part.start;
  return parts;
}

}  // namespace dumpdiag::redact::shapes
