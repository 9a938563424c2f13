#include "cli/common/redaction.hpp"

#include "dumpdiag/rules/name_marker.hpp"

namespace dumpdiag::cli {

void add_redact(Options& command, Arguments& arguments) {
  command.flag({"--redact", "", "Replace hosts, addresses, URLs, users, tenants, passwords and tokens"},
               arguments.redact);
}

redact::Redactor& redactor() {
  static redact::Redactor only;
  return only;
}

void learn_secrets(const Arguments& arguments, const model::Recording& recording, const rules::RuleBook& book) {
  if (arguments.redact) redactor().learn(redact::find_secrets(recording, rules::name_marker(book)));
}

std::string redacted(const Arguments& arguments, std::string_view message) {
  if (!arguments.redact) return std::string(message);
  redactor().learn_from_text(message);
  return redactor().text(message);
}

}  // namespace dumpdiag::cli
