#include <algorithm>

#include "redact/shapes.hpp"

// A host, a package, a file and a setting are all words with dots between. Only the first and last tell them apart.
namespace dumpdiag::redact::shapes {
namespace {

/// No package, file or method ends in these.
constexpr std::string_view kSureDomains = " com org edu gov mil localdomain arpa ";
/// These end a host unless the rest says otherwise.
constexpr std::string_view kLikelyDomains =
    " net io biz cloud local internal intern corp lan intranet intra svc consul invalid xyz"
    " ae ai ar au br ca ch cl cn co cz de dk es eu fi fr gr hk hu ie il jp kr lk lu mx nl nz ph pt ro ru sa se sg sk "
    "th tr tv tw ua uk us vn za ";
/// These are words or file extensions too, and count only after two more labels.
constexpr std::string_view kPossibleDomains =
    " app dev test prod example home private info int tech online site at be in it me my no pl ";
/// A package's name is a domain backwards.
constexpr std::string_view kPackageRoots = " com org net io java javax jakarta jdk sun scala kotlin akka ";

constexpr std::string_view kFileExtensions =
    " txt log out err json jsonl xml csv html md dump tdump jstack bt zip gz tgz xz zst bz2 tar 7z jar war ear "
    "class"
    " java kt scala groovy clj jsp js py rb go rs c cc cpp cxx h hh hpp tcc s so properties yaml yml conf ";

bool is_label_letter(char letter) { return is_alphanumeric(letter) || letter == '-' || letter == '_' || letter == '*'; }

std::vector<std::string_view> labels_of(std::string_view name) {
  std::vector<std::string_view> labels;
  for (std::size_t start = 0; start <= name.size();) {
    labels.push_back(name.substr(start, name.find('.', start) - start));
    start += labels.back().size() + 1;
  }
  return labels;
}

/// How much of the dotted `name` is a host; 0 if none. More may follow a host, as in "db.example.com-worker-1" and
/// "db.example.com.log".
std::size_t host_length(std::string_view name, const CodeNames& code) {
  const auto labels = labels_of(name);
  const std::string_view root = labels.front().substr(labels.front().find_last_of("-_") + 1);
  bool is_last = true;
  for (std::size_t i = labels.size() - 1; i > 0; --i) {
    const std::string_view ending = labels[i].substr(0, labels[i].find_first_of("-_*"));
    const std::string domain = lower_case(ending);
    const std::string_view host = name.substr(0, static_cast<std::size_t>(ending.data() - name.data()) + ending.size());
    const bool is_sure = is_one_of(kSureDomains, domain) && root != "com" && root != "org";
    const bool is_likely = (is_one_of(kLikelyDomains, domain) || (i > 1 && is_one_of(kPossibleDomains, domain))) &&
                           (is_last || ending.size() < labels[i].size()) && !is_one_of(kPackageRoots, root) &&
                           !is_class_name(labels[i - 1]);
    if ((is_sure || is_likely) && !is_class_name(ending)) return code.contains(host) ? 0 : host.size();
    is_last = is_last && (is_file_extension(domain) || ending.empty() || is_digit(ending.front()));
  }
  return 0;
}

}  // namespace

bool is_class_name(std::string_view word) {
  return !word.empty() && is_capital(word.front()) &&
         std::ranges::any_of(word, [](char letter) { return letter >= 'a' && letter <= 'z'; });
}

bool is_package(std::string_view name) {
  const std::string_view root = name.substr(0, name.find('.'));
  return is_one_of(kPackageRoots, root) && !is_one_of(kSureDomains, name.substr(name.rfind('.') + 1));
}

bool is_file_extension(std::string_view word) { return is_one_of(kFileExtensions, word); }

void find_hosts(std::string_view text, const CodeNames& code, Parts& parts) {
  for (std::size_t dot = text.find('.'); dot != kNowhere;) {
    std::size_t start = dot;
    while (start > 0 && is_label_letter(text[start - 1])) --start;
    while (start < dot && (text[start] == '-' || text[start] == '_')) ++start;
    std::size_t end = dot;
    const auto goes_on = [&] {
      return text[end] == '.' ? end + 1 < text.size() && is_label_letter(text[end + 1]) : is_label_letter(text[end]);
    };
    while (start < dot && end < text.size() && goes_on()) ++end;
    if (end > dot) {
      if (const std::size_t length = host_length(text.substr(start, end - start), code); length > 0)
        parts.push_back({Private::Host, start, length});
    }
    dot = text.find('.', end + 1);
  }
}

}  // namespace dumpdiag::redact::shapes
