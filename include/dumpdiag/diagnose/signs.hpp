#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "dumpdiag/model/vocabulary.hpp"

// The one table of signs. Each question that the dumps leave open is settled by adding up the weights of the signs that
// hold. A weight means something only beside the others of its question.

namespace dumpdiag::diagnose {

/// What a claim rests on, weakest first.
enum class Basis : std::uint8_t { Shape, Names, Series, Pack, Dump };

struct Sign {
  std::string_view name;
  double weight;
  Basis basis;
  std::string_view sentence;  ///< for `describe`, which fills in its variables; the engine never reads it
};

/// The signs that hold for one answer.
class Signs {
 public:
  void add(const Sign& sign, bool holds = true) {
    if (!holds) return;
    all_.push_back(&sign);
    score_ += sign.weight;
  }

  const std::vector<const Sign*>& all() const { return all_; }
  double score() const { return score_; }
  bool has(const Sign& sign) const { return std::ranges::count(all_, &sign) > 0; }

  /// The strongest basis among the signs in favour.
  Basis basis() const {
    Basis best = Basis::Shape;
    for (const Sign* sign : all_) best = sign->weight > 0 ? std::max(best, sign->basis) : best;
    return best;
  }

 private:
  std::vector<const Sign*> all_;
  double score_ = 0;
};

// clang-format off
namespace sign {
using enum Basis;

// Is a thread at rest, or in a job?
inline constexpr double kInJobFrom = 2;
inline constexpr double kAtRestUpTo = -3;

inline constexpr Sign kRestsInBaseline{"rests-in-baseline", -30, Series, "Threads rest here in the baseline, when the program is well"};
inline constexpr Sign kWaitsForWork{"waits-for-work", -10, Pack, "A pack says that this is where it waits for work"};
inline constexpr Sign kNobodyRestsHere{"nobody-rests-here", 10, Pack, "Nobody rests in such a call"};
inline constexpr Sign kRestWord{"rest-word", -5, Names, "The telling name nearest the wait is one for resting"};
inline constexpr Sign kTakes{"takes", -4, Pack, "It takes from a queue"};
inline constexpr Sign kSelects{"selects", -3, Pack, "It waits for I/O events"};
inline constexpr Sign kOnChannel{"on-channel", -4, Pack, "Outside a request, a receive or a select is how a goroutine waits for work"};
inline constexpr Sign kOwnLoop{"own-loop", -2, Shape, "It waits in the code that started it, with no step between"};
inline constexpr Sign kLibrarysOwn{"librarys-own", -1.5, Shape, "It is a library's own thread"};
inline constexpr Sign kReads{"reads", -0.5, Shape, "A read is also how a connection waits for its next request"};
inline constexpr Sign kInRequest{"in-request", 6, Pack, "It is inside a request, an event or a test"};
inline constexpr Sign kShouldHaveEnded{"should-have-ended", 6, Dump, "It is the main thread of a command that should have ended"};
inline constexpr Sign kInClient{"in-client", 4, Pack, "It is inside a client's call"};
inline constexpr Sign kJobWord{"job-word", 3, Names, "The telling name nearest the wait is one for work"};
inline constexpr Sign kAwaitsResult{"awaits-result", 2, Pack, "It waits for a task's result, a permit or a child process"};
inline constexpr Sign kLeftItsRest{"left-its-rest", 1.5, Series, "Its siblings rest elsewhere in the same loop"};
inline constexpr Sign kInTask{"in-task", 1, Pack, "A pool's task waits for others"};
inline constexpr Sign kDispatched{"dispatched", 1, Names, "A caller's name says that it hands out work"};
inline constexpr Sign kManySteps{"many-steps", 1, Shape, "It is several steps away from its entry"};

// Who can end a wait? The rival with the highest score is believed, as far as it leads the next.
inline constexpr double kSureLead = 3;
inline constexpr double kClearLead = 1;

// Nobody in particular: it is idle by design, it waits for something unseen, or whoever should end it is gone.
inline constexpr Sign kMayRest{"may-rest", 4.75, Shape, "An idle loop could wait in this way too"};
inline constexpr Sign kTakesTurns{"takes-turns", 12, Shape, "A sibling waits for work inside the method that takes the lock"};
inline constexpr Sign kChildrenRest{"children-rest", 7, Dump, "Each waiter has started a thread that waits for its connection's next message, as in a tunnel"};
inline constexpr Sign kUnseen{"unseen", 2.5, Shape, "Nothing in the dump shows who can end this wait"};
inline constexpr Sign kGetsThrough{"gets-through", 1, Series, "Waiters do get through"};
inline constexpr Sign kCallsOut{"calls-out", 2, Pack, "It is up to another process to end this wait"};
inline constexpr Sign kRemoteWords{"remote-words", 3, Names, "The names around {wait} speak of a remote answer"};
inline constexpr Sign kNoHolder{"no-holder", 3, Shape, "The waiters ask for {thing} in {wait}, and no thread is seen to hold one"};
inline constexpr Sign kNoConsumer{"no-consumer", 3, Shape, "No thread is left that could be draining this queue"};
inline constexpr Sign kNoSignaller{"no-signaller", 3, Shape, "No thread is working towards what {wait} waits for"};
inline constexpr Sign kNobodyGetsThrough{"nobody-gets-through", 1, Series, "No waiter is seen to get through"};
inline constexpr Sign kSomebodyReleases{"somebody-releases", -4, Series, "Waiters get through, so somebody lets them"};
inline constexpr Sign kMayBeCutOff{"may-be-cut-off", 2, Dump, "The dumps are cut short, so the thread that they wait for may be in the missing part"};
inline constexpr Sign kIdleSession{"idle-session", 2, Series, "A session waits for its client throughout, and may have a transaction open"};
inline constexpr Sign kNoDrainer{"no-drainer", 7, Pack, "The stage that drains this queue has no thread"};
inline constexpr Sign kDrainersIdle{"drainers-idle", 4.5, Pack, "The threads that drain this queue are idle"};
inline constexpr Sign kDrainerLeft{"drainer-left", 12, Pack, "One consumer has left its loop and gone back to its pool"};

// A holder.
inline constexpr Sign kUsesIt{"uses-it", 8, Pack, "The pool's connections or permits are held by the threads that are seen using one"};
inline constexpr Sign kPastTheCall{"past-the-call", 8, Shape, "The waiters ask for {thing} in {wait}, and the holder is further on in that method"};
inline constexpr Sign kHoldsOneAlready{"holds-one-already", 5.5, Shape, "The threads that have a connection or permit are waiting for a second"};
inline constexpr Sign kLoadsIt{"loads-it", 8, Pack, "The waiters are in {wait}, and so is the thread that loads the value"};
inline constexpr Sign kInSameMethod{"in-same-method", 5.5, Shape, "The waiters are in {wait}, and so is a thread at work, as if it loaded a value for them all"};
inline constexpr Sign kInitialises{"initialises", 8, Dump, "The waiters need a class to be initialised, and the threads that they wait for are in static initialisers"};
inline constexpr Sign kClaimedTheClass{"claimed-the-class", 4, Shape, "No other thread is in that class's initialiser, so one that waits for its superclass has claimed it"};
inline constexpr Sign kInGuardedClass{"in-guarded-class", 4.5, Names, "The waiters ask for {thing} in {wait}, and the holder is in another method of that class"};
inline constexpr Sign kInLendingClass{"in-lending-class", 2.75, Names, "The waiters ask for {thing} in {wait}, and the holder is in another method of that class"};
inline constexpr Sign kPastInCaller{"past-in-caller", 3, Shape, "The holder, now in {suspect}, is past the call that leads to {wait}"};
inline constexpr Sign kFurtherOn{"further-on", 2.5, Shape, "The holder has come the same way as the waiters, and is further on"};
inline constexpr Sign kStuckAsLong{"stuck-as-long", 3.5, Series, "No thread is seen to hold {thing}, but {suspect} is related code and has been stuck for as long"};
inline constexpr Sign kBusySession{"busy-session", 5.75, Series, "Another session is inside a statement for as long as they wait"};
inline constexpr Sign kAlreadyInside{"already-inside", 4.25, Names, "No other thread can be holding the lock, and this one asks for it from inside the same class; a lock that was never released would look the same"};
inline constexpr Sign kSameObject{"same-object", 1.5, Dump, "The holder is already inside another method of the object that has the lock"};
inline constexpr Sign kCrossedLocks{"crossed-locks", 4.125, Shape, "No thread at work can be holding the lock, which leaves those that wait for another"};
inline constexpr Sign kSameNumber{"same-number", 1, Shape, "Their number is the same in each dump"};
inline constexpr Sign kNumberVaries{"number-varies", -4, Series, "Their number varies, as that of holders would not"};
inline constexpr Sign kTooMany{"too-many", -2, Shape, "They are as many as the waiters"};

// A consumer, or a thread that runs the awaited task.
inline constexpr Sign kDeclared{"declared", 8, Pack, "This stage drains that queue"};
inline constexpr Sign kOthersIdle{"others-idle", 1, Series, "The other {stage} threads are seen idle, so the full queue is not theirs"};
inline constexpr Sign kWhichOne{"which-one", -3.5, Series, "Each has a queue of its own, and several may have the full one"};
inline constexpr Sign kSameMethod{"same-method", 8, Names, "{suspect} was written inside the method that waits for it"};
inline constexpr Sign kSameClass{"same-class", 6, Names, "{suspect} is in the same class as the code that waits, {wait}"};
inline constexpr Sign kNestedClass{"nested-class", 5.5, Names, "{suspect} is nested in the same class as the code that waits, {wait}"};
inline constexpr Sign kSamePackage{"same-package", 4, Names, "{suspect} is in the same package as the code that waits, {wait}"};
inline constexpr Sign kNearPackage{"near-package", 3, Names, "{suspect} is in the same module as the code that waits, {wait}"};
inline constexpr Sign kSameProgram{"same-program", 2, Names, "{suspect} is part of the same program as {wait}"};
inline constexpr Sign kBehindLibrary{"behind-library", -2, Names, "The library that waits usually brings its own threads"};
inline constexpr Sign kStartedByWaiter{"started-by-waiter", 6, Dump, "{suspect} is as old as the thread that joins it"};
inline constexpr Sign kChildOfWaiter{"child-of-waiter", 6, Dump, "{suspect} was started by a thread that waits in {wait}"};
inline constexpr Sign kServesTheCall{"serves-the-call", 6.5, Names, "The process calls itself: a request in {stage} is for the same method as {wait}"};
inline constexpr Sign kLockedOut{"locked-out", 4, Dump, "A thread waits in {wait} with a lock held, which the threads that could end that wait need first"};
inline constexpr Sign kInCallback{"in-callback", 6.5, Pack, "The client library's I/O thread is in a callback, so it reads no replies"};
inline constexpr Sign kAtWork{"at-work", 2, Shape, "It is in a job"};
inline constexpr Sign kMayBeResting{"may-be-resting", -1, Shape, "It may be resting"};
inline constexpr Sign kTimedJob{"timed-job", -2, Pack, "It is a timed job"};
inline constexpr Sign kAlwaysThere{"always-there", 1, Series, "It is at work whenever they wait"};
inline constexpr Sign kOftenAway{"often-away", -4, Series, "In many of the dumps they wait without it"};
inline constexpr Sign kInStep{"in-step", 1.5, Series, "It moves, or stands still, as the waiters do"};
inline constexpr Sign kOutOfStep{"out-of-step", -1.5, Series, "It moves while the waiters stand still, or the other way round"};
inline constexpr Sign kNoSpareThread{"no-spare-thread", 2, Shape, "Its stage has no idle thread"};
inline constexpr Sign kSameKindOfFuture{"same-kind-of-future", 1.5, Pack, "It runs the kind of future that they wait for"};
inline constexpr Sign kSiblingsTake{"siblings-take", 1, Series, "Its siblings take from a queue"};
inline constexpr Sign kNeighbour{"neighbour", 0.25, Names, "It was started with the waiters, or is named like them"};
inline constexpr Sign kOwnPool{"own-pool", 2.25, Shape, "Every thread of the pool waits, so the tasks that they wait for may be queued behind them"};
inline constexpr Sign kWholePoolStill{"whole-pool-still", 5.25, Series, "None of the pool's threads gets anywhere"};
inline constexpr Sign kSubmitsToItself{"submits-to-itself", 5.5, Names, "Every thread of the pool is handing over a task through the code that made its own; places that were never given back would look the same"};
inline constexpr Sign kCrossedQueues{"crossed-queues", 4.5, Shape, "Only stages that are blocked on the other full queue are left to drain this one; a consumer that has died would look much the same"};

// Does a root hold work up, or is the process only busy?
inline constexpr double kFindingFrom = 4;
inline constexpr double kSureFindingFrom = 5;

// What one dump shows. Only the heaviest of these counts.
inline constexpr Sign kFullQueue{"full-queue", 6, Dump, "A full queue blocks its producers"};
inline constexpr Sign kCrowd{"crowd", 6, Dump, "A crowd of threads is in line"};
inline constexpr Sign kBlockedLoop{"blocked-loop", 6, Pack, "While an event loop is in a call, all its connections wait"};
inline constexpr Sign kLine{"line", 5, Dump, "A line has formed behind a call that blocks"};
inline constexpr Sign kHalfTheStage{"half-the-stage", 5, Dump, "Half of a stage is in line"};
inline constexpr Sign kFullRequestPool{"full-request-pool", 5, Dump, "New work waits outside the full pool, where a dump cannot see it"};
inline constexpr Sign kEmptyPool{"empty-pool", 4.5, Dump, "A pool has nothing left to lend"};
inline constexpr Sign kMostOfThePool{"most-of-the-pool", 3, Dump, "Most of a request pool is in one operation"};
inline constexpr Sign kPileUp{"pile-up", 4, Dump, "Nearly every open connection has a request in this one operation"};
inline constexpr Sign kRequestBehindCall{"request-behind-call", 4, Dump, "In the only dump, a request waits its turn behind a call that blocks"};
inline constexpr Sign kFullPool{"full-pool", 3, Dump, "The pool has no idle thread, so any further work waits outside it"};
// What whoever supplied the stacks has seen.
inline constexpr Sign kReportedStuck{"reported-stuck", 5, Dump, "A watchdog reports the thread as stuck"};
inline constexpr Sign kOverdue{"overdue", 4, Dump, "The command was in this step when its time ran out"};
inline constexpr Sign kPickedOut{"picked-out", 4, Shape, "This stack comes without the rest of its dump, so it is read as a suspect. A stack alone cannot show that its thread is stuck"};
// What the series shows.
inline constexpr Sign kStandsStill{"stands-still", 3, Series, "A thread stays in one call, as its CPU time or its runtime shows"};
inline constexpr Sign kCrawls{"crawls", 3, Series, "A thread is in one disk call in every dump, and uses too little CPU time to be through many"};
inline constexpr Sign kSameStack{"same-stack", 2, Series, "A thread has the same stack in every dump"};
inline constexpr Sign kNeverFinishes{"never-finishes", 2, Series, "A thread computes in one operation in every dump"};
inline constexpr Sign kMayBeChance{"may-be-chance", -3, Series, "Other threads pass through that step so often that this may be chance"};
inline constexpr Sign kOneOperation{"one-operation", 1, Series, "They are in one operation throughout"};
inline constexpr Sign kChangingStacks{"changing-stacks", -2, Series, "They are in many different operations"};
inline constexpr Sign kMakesProgress{"makes-progress", -1, Series, "They get from one call to the next"};
inline constexpr Sign kShortWaits{"short-waits", -3, Series, "The waiters use so much CPU time that each wait must be short"};
inline constexpr Sign kNothingMoves{"nothing-moves", 1, Series, "No other thread gets anywhere either"};
inline constexpr Sign kTakesTurnsWithOthers{"takes-turns-with-others", 0, Series, "In the other dumps something else holds up the same stage, so the backlog never clears"};
// What a baseline shows, or the ticket's other processes.
inline constexpr Sign kUnusual{"unusual", 4, Series, "Several times as many threads are there as is usual for this program"};
inline constexpr Sign kSameLoad{"same-load", 1, Series, "Their CPU time shows that they have no more work than usual, so each job takes longer"};
inline constexpr Sign kServerIsHeldUp{"server-is-held-up", 4, Pack, "By itself this could be ordinary load, but a server for such calls is held up at the same time"};
inline constexpr Sign kClientsAreHeldUp{"clients-are-held-up", 4, Pack, "By itself this could be ordinary load, but a client of such a server is held up at the same time"};
// Who waits for it, out of sight.
inline constexpr Sign kCritical{"critical", 4, Pack, "Only this thread does that job, so all such work waits while it does"};
inline constexpr Sign kRequestWaits{"request-waits", 2, Pack, "Requests or messages wait for this work where a dump cannot see them"};
inline constexpr Sign kIsTheProcess{"is-the-process", 2, Pack, "This is the job that the process runs for, so the process cannot go on without it"};
inline constexpr Sign kWaitsInLine{"waits-in-line", 2, Dump, "A thread waits its turn throughout"};
inline constexpr Sign kManyStuck{"many-stuck", 2, Series, "A crowd of threads is stuck in the same way"};
inline constexpr Sign kRunaway{"runaway", 2, Pack, "This code is known to run away"};
inline constexpr Sign kShouldBeBrief{"should-be-brief", 1, Pack, "Such a call is meant to be brief"};
inline constexpr Sign kBackground{"background", -2, Pack, "It is a timed or background job"};
inline constexpr Sign kBatch{"batch", -3, Shape, "A batch is meant to compute on all its threads"};

// Is a cycle a deadlock?
inline constexpr double kDeadlockFrom = 2;

inline constexpr Sign kProvenCycle{"proven-cycle", 6, Dump, "The dump names every owner in the cycle"};
inline constexpr Sign kFirmLinks{"firm-links", 3, Series, "No link of the cycle has a close rival"};
inline constexpr Sign kNobodyMoves{"nobody-moves", 3, Series, "No member of the cycle moves between dumps"};
inline constexpr Sign kRestsOnNames{"rests-on-names", -2, Names, "A link rests on no more than a shared package or program"};
inline constexpr Sign kMemberMayRest{"member-may-rest", -3, Shape, "A member's stack does not show it to be in a job"};
inline constexpr Sign kTimeOut{"time-out", -1, Dump, "A member waits with a time-out"};

}  // namespace sign
// clang-format on

}  // namespace dumpdiag::diagnose

template <>
struct dumpdiag::model::Vocabulary<dumpdiag::diagnose::Basis> {
  static constexpr auto kWords = words("shape", "names", "series", "pack", "dump");
};
