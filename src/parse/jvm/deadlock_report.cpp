#include "parse/jvm/deadlock_report.hpp"

#include "parse/tokens.hpp"

namespace dumpdiag::parse {

std::optional<std::string_view> deadlock_member(std::string_view line) {
  if (!line.starts_with('"') || !line.ends_with("\":")) return std::nullopt;
  return quoted(line);
}

bool DeadlockReport::take(std::string_view line) {
  if (line.starts_with(kTitle)) return is_open_ = true;
  if (!is_open_) return false;
  if (const auto name = deadlock_member(line)) {
    statement_ = {.waiter = {std::string(*name)}, .in_deadlock_report = true};
  } else if (consume(line, "waiting to lock")) {
    // waiting to lock monitor 0x00007fdc0c00e560 (object 0x00000000fe1ffa40, a com.acme.Account),
    // waiting to lock Monitor@0x00007fdc0c00e560 (Object@0x00000000fe1ffa40, a com/acme/Account),
    const std::string_view object = after(line, "bject");
    statement_.blocker.lock =
        builder_.lock(object.substr(object.starts_with('@') ? 1 : 0), before(after(object, ", a "), ")"));
  } else if (consume(line, "waiting for ownable synchronizer")) {
    // waiting for ownable synchronizer 0x0000000cad01a128, (a java.util.concurrent.locks.ReentrantLock$NonfairSync),
    statement_.blocker = {.kind = model::Blocker::Kind::Park,
                          .lock = builder_.lock(line, before(after(line, "(a "), ")"))};
  } else if (contains(line, "which is held by")) {
    // which is held by "worker-2"     in JNI, which is held by "worker-2"
    statement_.owner.name = quoted(line);
    builder_.add_ownership(statement_);
  } else if (line.starts_with("Java stack information") || line.starts_with("Found ")) {
    is_open_ = false;
  } else {
    return line.starts_with("===");
  }
  return true;
}

}  // namespace dumpdiag::parse
