#pragma once

#include <atomic>
#include <future>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "parse/finding/scanner.hpp"

namespace dumpdiag::parse {

/// Reads the next few large files on other threads, each into a `ParsedInput` of its own. This changes no result: a
/// file that is packed, is refused or cannot be read is left to be read in its turn.
class ReadAhead {
 public:
  /// `files` are in the order in which they will be asked for. At most `window` are read beyond the current one.
  ReadAhead(std::vector<std::string> files, std::size_t window);
  ReadAhead(const ReadAhead&) = delete;
  ReadAhead& operator=(const ReadAhead&) = delete;
  ~ReadAhead() { is_over_ = true; }

  /// Does what `scan_text` would for `source`, if that has been read ahead.
  std::optional<Yield> take(const std::string& source, ParsedInput& parsed);

 private:
  struct Part {
    ParsedInput parsed;
    std::optional<Yield> yield;
  };

  std::unique_ptr<Part> read(const std::string& file) const;
  void start_after(std::size_t place);

  std::vector<std::string> files_;
  std::map<std::string, std::size_t> places_;
  std::size_t window_;
  std::size_t next_ = 0;  ///< the first place that has not been started or passed
  std::atomic<bool> is_over_ = false;
  /// By place. It is the last member, since its end waits for threads that use the others.
  std::map<std::size_t, std::future<std::unique_ptr<Part>>> started_;
};

}  // namespace dumpdiag::parse
