#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "dumpdiag/report/batch.hpp"
#include "dumpdiag/report/secrets.hpp"

namespace dumpdiag::triage {

/// The batch cannot run: a list of tickets, a file of known signatures or a file to merge cannot be used.
class BatchError : public std::runtime_error {
 public:
  BatchError(std::string code, const std::string& message) : std::runtime_error(message), code_(std::move(code)) {}
  const std::string& code() const { return code_; }

 private:
  std::string code_;
};

/// How a verdict or a finding stands, which is all that --fail-on asks.
struct Grade {
  describe::Status status = describe::Status::Inconclusive;
  describe::Confidence confidence = describe::Confidence::Low;
};

/// What is kept of a ticket once its dumps are gone, whether it was examined now or comes from an earlier run.
struct Result {
  report::TicketRow row{};
  std::vector<Grade> grades{};  ///< of every process's verdict and findings
  std::vector<model::Warning> warnings{};
  std::string line{};         ///< of JSONL, if that was asked for
  report::Secrets secrets{};  ///< if those were
};

/// `describe::has_status`, for a result.
bool has_status(const Result& result, const std::vector<describe::Status>& statuses, describe::Confidence least);

}  // namespace dumpdiag::triage
