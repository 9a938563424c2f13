#include <algorithm>

#include "diagnose/reading/stack.hpp"
#include "dumpdiag/model/function_name.hpp"

namespace dumpdiag::diagnose {
namespace {

using model::Blocker;
using model::State;
using rules::Meaning;

/// How far out a name can still be about the wait or call at the top.
constexpr std::size_t kNearFrames = 8;

bool runs_other_code(const Meaning& meaning) {
  return meaning.contexts.has(Context::Task) || meaning.contexts.has(Context::Request) ||
         meaning.contexts.has(Context::EventLoop);
}

/// Reads one stack from the top: the primitive, the operation that packs declare around it, and the names around that.
class OperationReader {
 public:
  OperationReader(const Stack& stack, Reading& reading)
      : stack_(stack),
        posture_(stack.posture),
        meanings_(stack.meanings),
        reading_(reading),
        outline_(reading.outline) {}

  void run() {
    find_primitive();
    find_declared_operation();
    read_wait_reason();
    find_hints();
    if (posture_.is_native || reading_.primitive == Primitive::Block) refine_primitive();
    if (is_one_of(reading_.primitive, Primitive::Block, Primitive::Sleep, Primitive::Spin)) {
      read_pause();
    } else {
      read_work();
    }
  }

 private:
  std::string_view function(std::size_t at) const { return stack_.function(at); }

  /// A frame without a name is most often the futex call of a stripped C library.
  bool is_unnamed_wait() const {
    if (meanings_.empty() || function(0) != "??" || posture_.names_libc) return false;
    const auto module = stack_.symbols.text(stack_.symbols.frame(stack_.frames[0]).module);
    return module.empty() || module.starts_with("libc.") || module.starts_with("libc-") ||
           module.starts_with("libpthread") || module.starts_with("ld-");
  }

  /// The outermost wins: a socket read is built on a poll or a park.
  void find_primitive() {
    reading_.is_timed = posture_.state == State::TimedWaiting;
    for (std::uint32_t i = 0; i < meanings_.size(); ++i) {
      const Meaning& meaning = meanings_[i];
      if ((meaning.code != rules::Code::Runtime && meaning.does == Primitive::None) || runs_other_code(meaning)) break;
      if (meaning.does != Primitive::None) reading_.primitive = meaning.does;
      if (meaning.label != nullptr && !meaning.talks_to) reading_.stream = *meaning.label;
      reading_.is_timed = reading_.is_timed || meaning.hints.has(Hint::Timed) || meaning.does == Primitive::Sleep;
      reading_.call = i;
    }
    const bool is_stopped =
        is_one_of(posture_.state, State::Blocked, State::Waiting, State::TimedWaiting) || is_unnamed_wait();
    if (posture_.blocker == Blocker::Kind::ClassInit ||
        (posture_.blocker == Blocker::Kind::Enter && reading_.primitive != Primitive::Select))
      reading_.primitive = Primitive::Block;
    if (reading_.primitive == Primitive::None) reading_.primitive = is_stopped ? Primitive::Block : Primitive::Compute;
  }

  /// Whether the frame at `at` is about what happens at the top, rather than a caller of unrelated code.
  bool reaches_top(std::uint32_t at) const {
    if (outline_.application.empty() || at <= outline_.application.front()) return true;
    const auto innermost = function(outline_.application.front());
    return meanings_[at].is_application() ? model::shared_packages(innermost, function(at)) > 0
                                          : model::in_same_library(innermost, function(at));
  }

  void find_declared_operation() {
    bool is_past = false;
    for (std::uint32_t i = 0; i < meanings_.size(); ++i) {
      const Meaning& meaning = meanings_[i];
      if (meaning.resource != nullptr && meaning.waits_for == Awaited::None) note_use(i);
      if (!is_past && meaning.waits_for != Awaited::None && reaches_top(i)) note_wait(i);
      if (!is_past && meaning.talks_to && reaches_top(i)) note_far_end(i);
      if (!is_past && meaning.hints.has(Hint::Submit)) reading_.submission = i;
      is_past = is_past || runs_other_code(meaning);
    }
    if (far_end_frame_) reading_.call = *far_end_frame_;
  }

  /// Go shows no frame for a channel's operation. A receive or a select may wait for anything, so callers must say.
  void read_wait_reason() {
    const Meaning& reason = stack_.reason;
    if (reason.waits_for == Awaited::None || !is_one_of(reading_.primitive, Primitive::Compute, Primitive::Block))
      return;
    reading_.primitive = Primitive::Block;
    reading_.is_timed = reading_.is_timed || reason.hints.has(Hint::Timed);
    if (reading_.awaited != Awaited::None) return;
    reading_.is_on_channel = true;
    reading_.may_send = reason.hints.has(Hint::Timed) && outline_.site() && stack_.has(*outline_.site(), Hint::Put);
    if (reason.waits_for != Awaited::Item) innermost_ = reading_.awaited = reason.waits_for;
  }

  void note_use(std::uint32_t at) {
    const std::string& resource = *meanings_[at].resource;
    const bool is_inside = outline_.application.empty() || at <= outline_.application.front();
    if (is_inside && reading_.resource.empty() && reading_.awaited == Awaited::Resource) reading_.resource = resource;
    const bool lends = meanings_[at].contexts.has(Context::Holding);
    const bool is_in_use = lends ? !is_inside : is_inside || runs_other_code(meanings_[at]);
    if (is_in_use && std::ranges::count(reading_.uses, resource) == 0) reading_.uses.emplace_back(resource);
  }

  void note_wait(std::uint32_t at) {
    const Meaning& meaning = meanings_[at];
    if (is_one_of(reading_.awaited, Awaited::None, Awaited::Condition)) innermost_ = meaning.waits_for;
    if (meaning.waits_for == Awaited::Lock) lock_frame_ = at;
    if (meaning.waits_for != reading_.awaited) reading_.resource = "";
    if (meaning.waits_for != reading_.awaited || meaning.queue != nullptr) reading_.queue = meaning.queue;
    if (meaning.resource != nullptr) reading_.resource = *meaning.resource;
    reading_.awaited = meaning.waits_for;
    reading_.in_library_wait = meaning.code != rules::Code::Runtime;
    operation_frame_ = at;
  }

  void note_far_end(std::uint32_t at) {
    const Meaning& meaning = meanings_[at];
    // A method that only sounds like a client's does not make computing a call.
    if (reading_.primitive == Primitive::Compute && meaning.code == rules::Code::Unclaimed && meaning.label == nullptr)
      return;
    // A datastore's client may be built on an HTTP client, and then it is still the datastore that is slow.
    if (reading_.far_end == Cause::Database && meaning.talks_to != Cause::Database) return;
    if (meaning.talks_to != reading_.far_end) reading_.label = "";
    reading_.far_end = meaning.talks_to;
    const std::string_view label = meaning.label != nullptr ? std::string_view(*meaning.label) : "";
    if (reading_.label.empty()) reading_.label = label;
    if (reading_.label == label) far_end_frame_ = at;
  }

  /// The frames between the top and the entry, whose own name is its interface's choice or its whole life's purpose.
  std::span<const std::uint32_t> near_frames() const {
    const auto end = outline_.own.empty()
                         ? outline_.own.end()
                         : std::ranges::find(outline_.own, outline_.job().back()) + (outline_.hides_entry ? 1 : 0);
    return {outline_.own.begin(), std::min<std::size_t>(end - outline_.own.begin(), kNearFrames)};
  }

  /// A wait is named by its wrappers and by the class that they serve, best by the method that others call.
  void find_hints() {
    std::optional<std::uint32_t> served;
    for (const auto at : near_frames()) {
      if (served && model::outer_class_of(function(at)) != model::outer_class_of(function(*served))) break;
      if (!served && !stack_.has(at, Hint::Plumbing)) served = at;
      reading_.hints.add(meanings_[at].hints);
      for (const Hint hint : {Hint::Borrow, Hint::Put, Hint::Lock, Hint::Take}) {
        if (stack_.has(at, hint) && at >= operation_frame_) std::tie(purpose_, purpose_frame_) = std::pair(hint, at);
      }
    }
    for (const auto at : near_frames()) {
      if (stack_.has(at, Hint::Transaction)) reading_.hints.add(Hint::Transaction);
    }
    const std::size_t top = outline_.own.empty() ? meanings_.size() : outline_.own.front() + 1;
    for (std::size_t i = 0; i < top; ++i) {
      if (stack_.has(i, Hint::Runaway)) reading_.hints.add(Hint::Runaway);
    }
    find_lender();
  }

  /// A pool that no pack knows waits on a queue or a future of its own, some calls inside the method that lends.
  void find_lender() {
    for (const auto at : near_frames()) {
      const auto innermost = function(*outline_.site());
      if (at < outline_.site()) continue;
      if (!model::in_same_library(function(at), innermost)) break;
      const bool is_in_other_class = model::outer_class_of(function(at)) != model::outer_class_of(innermost);
      if (stack_.has(at, Hint::Borrow) && !stack_.has(at, Hint::Lock) && is_in_other_class && at >= operation_frame_ &&
          purpose_ != Hint::Lock)
        std::tie(purpose_, purpose_frame_, has_lender_) = std::tuple(Hint::Borrow, at, true);
    }
  }

  /// Which of two hints the callers give first.
  std::optional<Hint> nearer_of(Hint first, Hint second) const {
    for (const auto at : outline_.own) {
      if (at > outline_.own.front() + kNearFrames / 2) break;
      if (stack_.has(at, second)) return second;
      if (stack_.has(at, first)) return first;
    }
    return std::nullopt;
  }

  /// One system call serves for sockets and files, for both directions, for sleeping and for being woken.
  void refine_primitive() {
    Primitive& primitive = reading_.primitive;
    const bool polls = is_one_of(primitive, Primitive::Select, Primitive::Read) && !reading_.far_end;
    const auto direction = nearer_of(Hint::Output, Hint::Input);
    const auto stream = posture_.endpoint ? posture_.endpoint : nearer_of(Hint::Socket, Hint::File);
    if (polls && purpose_ == Hint::Lock && direction != Hint::Input) {
      primitive = Primitive::Block;
    } else if (reading_.hints.has(Hint::Sleep) && reading_.awaited == Awaited::None && purpose_ != Hint::Lock &&
               (polls || (primitive == Primitive::Block && reading_.is_timed))) {
      primitive = Primitive::Sleep;
      reading_.is_timed = true;
    } else if (primitive == Primitive::Write) {
      primitive = stream == Hint::Socket ? Primitive::SocketWrite : Primitive::Disk;
    } else if (polls && stack_.has(reading_.call, Hint::Timed) && direction == Hint::Output) {
      primitive = stream == Hint::File ? Primitive::Disk : Primitive::SocketWrite;
    } else if (primitive == Primitive::Read) {
      primitive = stream == Hint::File ? Primitive::FileRead : Primitive::SocketRead;
    } else if (polls && reading_.hints.has(Hint::Input)) {
      primitive = Primitive::SocketRead;
    }
  }

  bool has_pause_frame() const {
    return is_unnamed_wait() || (!meanings_.empty() && meanings_.front().does != Primitive::None);
  }

  void read_pause() {
    // A thread that has been notified takes its monitor back, and is still at the end of that wait.
    const bool is_waking = !posture_.is_native && has_pause_frame() && reading_.awaited == Awaited::Item;
    const bool wants_monitor = (posture_.blocker == Blocker::Kind::Enter &&
                                (posture_.state == State::Blocked || !lock_frame_) && !is_waking) ||
                               (posture_.state == State::Blocked && !has_pause_frame());
    if (posture_.blocker == Blocker::Kind::ClassInit) {
      wait(Awaited::ClassInit, std::nullopt);
    } else if (is_one_of(reading_.awaited, Awaited::Task, Awaited::Work)) {
      return;
    } else if (wants_monitor) {
      wait(Awaited::Lock, std::nullopt);
    } else if (innermost_ == Awaited::Lock && reading_.awaited != Awaited::Item) {
      wait(Awaited::Lock, lock_frame_);
    } else if (reading_.primitive != Primitive::Block && reading_.awaited == Awaited::None) {
      const Cause pause = reading_.primitive == Primitive::Spin ? Cause::Cpu : Cause::Sleep;
      reading_.cause = reading_.far_end == Cause::Database ? Cause::Database : pause;
    } else if (const Awaited awaited = purpose(); awaited == Awaited::Reply) {
      wait(awaited, operation_frame_);
      reading_.call = far_end_frame_.value_or(reading_.call);
      reading_.cause = reading_.far_end.value_or(Cause::Network);
    } else {
      const bool is_named =
          is_one_of(awaited, Awaited::Resource, Awaited::Lock) && (has_lender_ || awaited == Awaited::Lock);
      wait(awaited, is_named ? std::max(operation_frame_, purpose_frame_) : operation_frame_);
    }
  }

  /// What a wait is for once the names of the methods around it are taken into account.
  Awaited purpose() const {
    const Awaited awaited = reading_.awaited == Awaited::None ? Awaited::Condition : reading_.awaited;
    // A closure is named after the function that made it, and a loop for all that it ever does.
    if (reading_.is_on_channel && !reading_.far_end) {
      const bool is_for_job = awaited == Awaited::Space || reading_.in(Context::Request) || reading_.in(Context::Job);
      return purpose_ == Hint::Borrow && is_for_job ? Awaited::Resource : awaited;
    }
    const bool is_bare = awaited == Awaited::Condition || (awaited == Awaited::Resource && !reading_.in_library_wait);
    // An embedded database has its locks in this process.
    if (is_bare && purpose_ == Hint::Lock && (!reading_.far_end || reading_.hints.has(Hint::Transaction)))
      return Awaited::Lock;
    if (reading_.far_end && is_one_of(awaited, Awaited::Condition, Awaited::Item, Awaited::Future, Awaited::Signal))
      return Awaited::Reply;
    // A pool is another class than its client. What a worker's loop gets from its own class, or straight from a queue,
    // is its next job.
    if (purpose_ == Hint::Borrow && is_one_of(awaited, Awaited::Condition, Awaited::Item)) {
      const std::uint32_t entry = outline_.job().back();
      const bool takes_in_loop =
          awaited == Awaited::Item && *purpose_frame_ + 1 == entry && stack_.has(entry, Hint::Entry);
      const bool is_own =
          takes_in_loop || model::class_of(function(*purpose_frame_)) == model::class_of(function(entry));
      return is_own && !reading_.in(Context::Request) ? Awaited::Item : Awaited::Resource;
    }
    if (awaited == Awaited::Future && has_lender_ && reading_.in_library_wait) return Awaited::Resource;
    if (awaited == Awaited::Condition && purpose_ == Hint::Put) return Awaited::Space;
    if (is_bare && purpose_ == Hint::Take && (awaited == Awaited::Condition || !reading_.in(Context::Request)))
      return Awaited::Item;
    return awaited;
  }

  /// `operation` is the frame that waits, if there is one apart from the primitive.
  void wait(Awaited awaited, std::optional<std::uint32_t> operation) {
    const bool is_monitor = awaited == Awaited::Lock && !operation;
    reading_.in_library_wait = reading_.in_library_wait && awaited != Awaited::Lock;
    if (awaited == Awaited::Lock) {
      const std::string* kind = operation ? meanings_[*operation].resource : nullptr;
      reading_.resource = kind != nullptr ? std::string_view(*kind) : "";
      if (operation && (operation != lock_frame_ || meanings_[*operation].code != rules::Code::Runtime) &&
          posture_.blocker != Blocker::Kind::Enter)
        reading_.resource = kOwnLock;
    }
    reading_.awaited = awaited;
    if (operation) reading_.call = *operation;
    for (const auto at : outline_.own) {
      const bool only_fetches =
          !is_monitor && (stack_.has(at, Hint::Borrow) || stack_.has(at, Hint::Lock) ||
                          (awaited != Awaited::Lock && posture_.is_native && at < outline_.site()));
      if ((operation && at <= *operation) || (only_fetches && at != outline_.entry)) continue;
      reading_.acquirer = at;
      break;
    }
    if (is_monitor && !has_pause_frame() && !meanings_.empty()) reading_.acquirer = reading_.call = 0;
  }

  /// An event loop's own reads and writes never block.
  bool is_loops_own_io() const {
    if (outline_.own.empty()) return outline_.loop.has_value();
    const std::uint32_t top = outline_.own.front();
    if (posture_.is_native) {
      return !reading_.far_end && !stack_.has(reading_.call, Hint::Timed) &&
             (outline_.loop || outline_.sounds_like_loop);
    }
    return outline_.loop && !meanings_[top].is_application() &&
           model::shared_packages(function(top), function(*outline_.loop)) > 0;
  }

  void read_work() {
    const Primitive primitive = reading_.primitive;
    const bool in_take =
        reading_.awaited == Awaited::Task || (innermost_ == Awaited::Item && !reading_.in_library_wait);
    // Whatever a thread that waits for work reads or computes is part of the wait. Its writes and look-ups are not.
    const bool is_output =
        is_one_of(primitive, Primitive::Disk, Primitive::Dns, Primitive::SocketWrite, Primitive::Connect);
    if (!is_output && (reading_.awaited == Awaited::Work || (primitive == Primitive::Compute && in_take))) {
      reading_.awaited = std::min(reading_.awaited, Awaited::Work);
      return;
    }
    reading_.awaited = Awaited::None;
    const bool in_database = reading_.far_end == Cause::Database;
    switch (primitive) {
      case Primitive::Accept: break;
      case Primitive::Select: reading_.cause = reading_.far_end.value_or(Cause::Network); break;
      case Primitive::SocketRead:
      case Primitive::SocketWrite:
      case Primitive::Connect:
        reading_.cause = is_loops_own_io() ? Cause::Cpu : reading_.far_end.value_or(Cause::Network);
        break;
      case Primitive::FileRead:
      case Primitive::Disk:
        reading_.cause = in_database ? Cause::Database : posture_.stream.value_or(Cause::Disk);
        break;
      case Primitive::Dns: reading_.cause = Cause::Dns; break;
      case Primitive::Process: reading_.cause = Cause::Process; break;
      default:
        reading_.is_opaque =
            stack_.symbols.frame(stack_.frames.front()).native && meanings_.front().code != rules::Code::Runtime;
        reading_.cause = in_database ? Cause::Database : Cause::Cpu;
    }
  }

  const Stack& stack_;
  const Posture& posture_;
  const std::vector<Meaning>& meanings_;
  Reading& reading_;
  const Outline& outline_;
  Awaited innermost_ = Awaited::None;
  std::optional<std::uint32_t> operation_frame_;
  std::optional<std::uint32_t> lock_frame_;
  std::optional<std::uint32_t> far_end_frame_;
  std::optional<Hint> purpose_;  ///< what names say the wait is for
  std::optional<std::uint32_t> purpose_frame_;
  bool has_lender_ = false;
};

}  // namespace

void read_operation(const Stack& stack, Reading& reading) { OperationReader(stack, reading).run(); }

}  // namespace dumpdiag::diagnose
