#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <optional>

#include "redact/shape.hpp"

// What a key gives away: "password=x", "user: Jane Roe", "(HOST = db1)", {"token":"x"} and "Bearer x". A table says
// which keys mark what, and each kind of value has its own way to end.
namespace dumpdiag::redact::shapes {
namespace {

/// What stands between a key and its value, the surest first.
enum class Joint : std::uint8_t { None, Equals, Colon, Space };

/// The surest that `text` has, or else a space.
Joint joint_of(std::string_view text) {
  if (text.find_first_of("=%") != kNowhere) return Joint::Equals;
  return text.find_first_of(":[") != kNowhere ? Joint::Colon : Joint::Space;
}

struct Field {
  std::string_view text;
  std::size_t key = 0;
  std::size_t value = 0;
  Joint joint = Joint::Equals;

  std::string_view rest() const { return text.substr(value); }
  /// What is before the key's first word: the "(" of "(db.password=".
  std::string_view before_key() const {
    constexpr std::size_t kLongestKey = 64;
    std::size_t start = key;
    while (start > 0 && key - start < kLongestKey &&
           (is_alphanumeric(text[start - 1]) || text[start - 1] == '.' || text[start - 1] == '_'))
      --start;
    return text.substr(0, start);
  }
};

/// The start of `text` that `pattern` matches.
std::string_view leading(const RE2& pattern, std::string_view text) {
  re2::StringPiece match;
  return text.substr(
      0, pattern.Match({text.data(), text.size()}, 0, text.size(), RE2::ANCHOR_START, &match, 1) ? match.size() : 0);
}

/// What is inside the quotes or brackets that `text` starts with. They may be in a password too, before a letter.
std::optional<std::string_view> quoted(std::string_view text) {
  constexpr std::string_view kOpeners = "\"'{[(";
  constexpr std::string_view kClosers = "\"'}])";
  const std::size_t kind = text.empty() ? kNowhere : kOpeners.find(text.front());
  if (kind == kNowhere) return std::nullopt;
  for (std::size_t i = 1; i < std::min(text.size(), kLongestTrimmed); ++i) {
    if (text[i] != kClosers[kind] || text[i - 1] == '\\') continue;
    if (i + 1 == text.size() || std::string_view(" ,;.:&|-\")]}").find(text[i + 1]) != kNowhere)
      return text.substr(1, i - 1);
  }
  return std::nullopt;
}

/// How far a value with spaces goes, if its field has an end to show: "Pwd=a b;Uid=c" and "(password=a b)".
std::size_t enclosed_length(const Field& field) {
  constexpr std::size_t kLongestPhrase = 64;
  const std::string_view near = field.rest().substr(0, kLongestPhrase);
  const std::string_view before = field.before_key();
  const bool is_bracketed = !before.empty() && std::string_view("([{").find(before.back()) != kNowhere;
  const std::size_t end = near.find_first_of(is_bracketed ? ";)]}=\"" : ";=\"");
  // "; " is a sentence's.
  return end == kNowhere || near[end] == '=' || near[end] == '"' || near.substr(end).starts_with("; ") ? 0 : end;
}

/// A password may have any character, so only a space or the next key ends it.
std::string_view any_secret(const Field& field) {
  static const RE2 kScheme(R"((?i)(?:basic|bearer|digest|negotiate|ntlm|token) +)", RE2::Latin1);
  static const Shape kEnd(R"((\s|[;&,|][A-Za-z][\w .-]{0,30}=))");
  static const Shape kThreadNumber(R"(((?:-pool-\d+)?-(?:thread|worker|exec)-[\d*]+)$)");
  if (const auto inner = quoted(field.rest())) return *inner;
  const std::string_view rest = field.rest().substr(leading(kScheme, field.rest()).size());
  const std::size_t least = rest.size() == field.rest().size() ? enclosed_length(field) : 0;
  std::string_view value = rest.substr(0, least + kEnd.start_in(rest.substr(least)));
  if (value.size() > kLongestTrimmed) return value;
  value = without_closers(field.text, value);
  return value.substr(0, kThreadNumber.start_in(value));
}

std::string_view random_secret(const Field& field) {
  // Looking at the start alone keeps a long run of keys cheap.
  static const RE2 kStart(R"(["']?[\w+/=.*-]{1,64})", RE2::Latin1);
  return looks_random(leading(kStart, field.rest())) ? any_secret(field) : "";
}

std::string_view secret_value(const Field& field) {
  static const RE2 kVersion(R"(\d+(?:\.[\d*]+)+)", RE2::Latin1);
  // "token refresher" is a thread's job, "--password x" an option, and "AccessToken:1.0.2" a stream.
  if (field.joint == Joint::Space && !field.before_key().ends_with("--")) return random_secret(field);
  return field.joint == Joint::Colon && !leading(kVersion, field.rest()).empty() ? "" : any_secret(field);
}

/// "a=1; b=2"
std::string_view cookies_value(const Field& field) {
  static const RE2 kCookies(R"([\w.-]{1,64}=[^\s;]*(?:; ?[\w.-]+=[^\s;]*)*)", RE2::Latin1);
  const std::string_view cookies = leading(kCookies, field.rest());
  if (cookies.empty()) return secret_value(field);
  return cookies.size() > kLongestTrimmed ? cookies : without_closers(field.text, cookies);
}

std::string_view bearer_value(const Field& field) {
  static const RE2 kProse(R"((?i)(?:tokens?|auth[a-z]*)\b)", RE2::Latin1);
  return leading(kProse, field.rest()).empty() ? any_secret(field) : "";
}

/// The length of the next word of a name such as "Jane van der Roe" or "Roe, Jane", with what leads up to it.
std::size_t next_name_word(std::string_view name, std::string_view rest) {
  static const RE2 kCapitalised(
      R"((?:,? | (?:(?:van|von|de[rnl]?|d[aiu]|dos|l[ae]|bin|al|el) )+)(?:d')?[A-Z\x80-\xff][A-Za-z\x80-\xff'.-]*)",
      RE2::Latin1);
  // Without capitals, only the end of the field tells "jane roe" from "jane waits for a lock".
  static const RE2 kLast(R"( [a-z\x80-\xff'-]+(?:$|[\])},;|"]))", RE2::Latin1);
  std::string_view more = leading(kCapitalised, rest);
  if (more.empty() && std::ranges::all_of(name, is_letter)) more = leading(kLast, rest);
  more = without_role(more.substr(0, more.find_last_not_of("])},;|\"'") + 1));
  const std::string_view word = more.substr(more.rfind(' ') + 1);
  const std::string_view after = rest.substr(more.size());
  // "user: Jane Roe: export" has a surname, and "user: jane Region: eu" a key.
  const bool wants_surname = is_class_name(name) && name.find(' ') == kNowhere;
  const bool is_key = after.starts_with('=') || after.starts_with(" =") || (after.starts_with(':') && !wants_surname);
  const bool is_other =
      is_everyday_word(lower_case(word)) || is_one_of(" GET HEAD POST PUT PATCH DELETE OPTIONS ", word);
  return is_key || is_other || (more.starts_with(',') && !is_class_name(name)) ? 0 : more.size();
}

/// A person or a company.
std::string_view name_value(const Field& field) {
  constexpr int kMostWords = 5;
  static const RE2 kWord(R"(["']?-?[\w\x80-\xff*](?:[\w\x80-\xff.*@\\+$-]|'[A-Za-z]{2}){0,255})", RE2::Latin1);
  if (const auto inner = quoted(field.rest())) return inner->find('=') == kNowhere ? *inner : "";
  const std::string_view first = leading(kWord, field.rest());
  if (field.rest().substr(first.size()).starts_with('=')) return "";
  std::string_view name = without_role(first);
  for (int words = 1; words < kMostWords && !name.empty(); ++words) {
    // The full stop of an initial.
    const std::size_t end = name.size() + (field.rest().substr(name.size()).starts_with(". ") && words > 1 ? 1 : 0);
    const std::size_t more = next_name_word(name, field.rest().substr(end, kLongestTrimmed));
    if (more == 0) break;
    name = field.rest().substr(0, end + more);
  }
  return name.substr(name.starts_with('"') || name.starts_with('\'') ? 1 : 0);
}

std::string_view host_value(const Field& field) {
  static const RE2 kName(R"([\w*][\w.*-]{0,255})", RE2::Latin1);
  // A URL, a key or an IPv6 address goes on after the name, and a port ends soon.
  static const RE2 kGoesOn(R"( ?=|:[^\d* ]|:[0-9a-f]{1,4}:)", RE2::Latin1);
  const std::string_view rest = quoted(field.rest()).value_or(field.rest());
  const std::string_view name = leading(kName, rest);
  const bool is_title = field.joint == Joint::Colon && is_class_name(name) && std::ranges::none_of(name, is_digit);
  if (is_title || std::ranges::none_of(name, is_letter) || !leading(kGoesOn, rest.substr(name.size())).empty() ||
      is_one_of(" DEDICATED SHARED POOLED ", name))
    return "";
  return without_role(name);
}

/// "db1,db2" goes as one.
std::string_view hosts_value(const Field& field) {
  static const RE2 kNames(R"([A-Za-z][\w.*-]*(?:,[A-Za-z][\w.*-]*)*)", RE2::Latin1);
  const std::string_view rest = quoted(field.rest()).value_or(field.rest());
  std::string_view names = leading(kNames, rest);
  if (rest.substr(names.size()).starts_with('=')) names = names.substr(0, names.rfind(',') + 1);
  return names.find(',') == kNowhere ? host_value(field) : names.substr(0, names.find_last_not_of(',') + 1);
}

std::string_view path_value(const Field& field) {
  static const RE2 kPath(R"([\w.*-]{0,64}/[^\s"<>`]+)", RE2::Latin1);
  const std::string_view path = leading(kPath, quoted(field.rest()).value_or(field.rest()));
  if (field.joint == Joint::Colon && !path.starts_with('/')) return "";
  return path.size() > kLongestTrimmed ? path : without_closers(field.text, path);
}

class Keys {
 public:
  using Reader = std::string_view (*)(const Field&);
  /// The weakest joint that counts. A sentence may well say "in Login.getToken: 3 threads".
  struct Reach {
    Joint in_name = Joint::Colon;
    Joint in_text = Joint::None;
  };

  /// In `words`, a "_" stands for any way to join two words.
  Keys(Private kind, std::string words, Reach reach, Reader read)
      : kind_(kind), reach_(reach), read_(read), regex_(pattern_for(std::move(words)), RE2::Latin1) {}

  void find(std::string_view text, Source source, Joint surest, Parts& parts) const {
    const Joint weakest = source == Source::ThreadName ? reach_.in_name : reach_.in_text;
    if (surest > weakest) return;
    std::array<re2::StringPiece, 2> groups;
    for (std::size_t from = 0;
         regex_.Match({text.data(), text.size()}, from, text.size(), RE2::UNANCHORED, groups.data(), 2);) {
      const auto key = static_cast<std::size_t>(groups[0].data() - text.data());
      const std::string_view joint(groups[1].data(), groups[1].size());
      // In "user[joe]" the bracket is the value's.
      const Field field{text, key, key + groups[0].size() - (joint == "[" ? 1 : 0), joint_of(joint)};
      from = field.value;
      // "Token::next" is C++, and "token://a" a URL.
      const bool is_joined =
          field.joint != Joint::Colon || (!field.rest().starts_with(':') && !field.rest().starts_with("//"));
      if (field.joint > weakest || !is_joined || !starts_word(text, key)) continue;
      const std::string_view value = read_(field);
      if (value.empty()) continue;
      const auto start = static_cast<std::size_t>(value.data() - text.data());
      if (!says_nothing(value)) parts.push_back({kind_, start, value.size()});
      from = start + value.size();
    }
  }

 private:
  static std::string pattern_for(std::string words) {
    RE2::GlobalReplace(&words, "_", "[-_. ]?");
    return "(?i)(?:" + words + R"()[\d*]{0,2}["']?( *=>? *|%3D| ?: *|\[| +))";
  }

  /// The "Host" of "LDAPHost" does, and the "host" of "localhost" does not.
  static bool starts_word(std::string_view text, std::size_t at) {
    return is_boundary(text, at) || is_class_name(text.substr(at, 2));
  }

  static bool says_nothing(std::string_view value) {
    static const RE2 kBlank(R"(\*+|null|true|false|<[a-z]+-[\d*]+>)", RE2::Latin1);
    return RE2::FullMatch({value.data(), value.size()}, kBlank);
  }

  Private kind_;
  Reach reach_;
  Reader read_;
  RE2 regex_;
};

}  // namespace

bool looks_random(std::string_view value) {
  constexpr std::size_t kShortestRun = 8;
  for (std::size_t start = 0; start < value.size();) {
    const std::string_view rest = value.substr(start);
    const std::string_view run(rest.begin(), std::ranges::find_if_not(rest, is_alphanumeric));
    // "Refresher12" is a word with a number.
    const std::string_view stem = run.substr(0, run.find_last_not_of("0123456789") + 1);
    if (run.size() >= kShortestRun && std::ranges::any_of(stem, is_digit)) return true;
    start += run.size() + 1;
  }
  return false;
}

void find_keyed(std::string_view text, Source source, Parts& parts) {
  using enum Joint;
  static const std::array<Keys, 10> kKeys{{
      {Private::Secret,
       "[a-z]*(?:password|passwd|pwd|pass_phrase|passcode|secret|token|credentials?|authorization|"
       "sess(?:ion)?(?:_|[({])id|(?:api|access|account|private|secret|session|licen[cs]e|signing|encryption)_key(?:_id)"
       "?)|"
       "pass|pw|jwt|otp",
       {Space, Equals},
       secret_value},
      {Private::Secret, "cookies?", {Colon, Equals}, cookies_value},
      {Private::Secret, "bearer", {Space, Space}, bearer_value},
      {Private::Secret, "auth|session|sid|key|sig|signature", {Colon, Equals}, random_secret},
      {Private::Tenant, "[a-z]*tenants?(?:_(?:id|name|domain))?", {Colon, Colon}, name_value},
      {Private::Tenant, "(?:customer|company|organi[sz]ation)(?:_(?:id|name))?", {Equals, None}, name_value},
      {Private::User, "(?:db|pg)?(?:user|login|principal)(?:_(?:id|name))?|uid|cn", {Colon, None}, name_value},
      {Private::Host,
       "(?:db|pg)?(?:host|server|node|peer|machine)(?:_name)?|addr(?:ess)?|data source",
       {Colon, None},
       host_value},
      {Private::Host, "hosts|servers|nodes|peers", {Equals, None}, hosts_value},
      {Private::Url, "(?:request)?ur[il]|path", {Colon, Colon}, path_value},
  }};
  const Joint surest = joint_of(text);
  for (const Keys& keys : kKeys) keys.find(text, source, surest, parts);
}

}  // namespace dumpdiag::redact::shapes
