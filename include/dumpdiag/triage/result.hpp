#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "dumpdiag/redact/secrets.hpp"
#include "dumpdiag/report/batch.hpp"

namespace dumpdiag::triage {

/// The batch cannot run: a list of tickets, a file of known signatures or a file to merge cannot be used.
class BatchError : public std::runtime_error {
 public:
  BatchError(std::string code, const std::string& message) : std::runtime_error(message), code_(std::move(code)) {}
  const std::string& code() const { return code_; }

 private:
  std::string code_;
};

/// What is kept of a ticket once its dumps are gone, whether it was examined now or comes from an earlier run.
struct Result {
  report::TicketRow row{};
  std::vector<model::Warning> warnings{};
  std::string line{};         ///< of JSONL, if that was asked for
  redact::Secrets secrets{};  ///< if those were
};

/// A report with the statuses, confidences and concerns of a ticket, which is all that --fail-on asks about.
describe::Report outline_of(const report::TicketRow& row);

}  // namespace dumpdiag::triage
