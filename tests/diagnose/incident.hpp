#pragma once

#include <functional>
#include <string>
#include <vector>

#include "dumpdiag/describe/describe.hpp"
#include "support/catch.hpp"

// Builds the dumps of an incident in a few lines. A stack is written innermost first, as "a.B.f:12 a.B.g:30".
namespace dumpdiag::test {

// Tops of stacks.
inline const std::string kPark = "jdk.internal.misc.Unsafe.park java.util.concurrent.locks.LockSupport.park ";
inline const std::string kWait = "java.lang.Object.wait ";
inline const std::string kSleep = "java.lang.Thread.sleep ";
inline const std::string kRead = "sun.nio.ch.Net.poll sun.nio.ch.NioSocketImpl.read ";
inline const std::string kWrite = "java.io.FileOutputStream.writeBytes ";
inline const std::string kSelect = "sun.nio.ch.EPoll.wait sun.nio.ch.SelectorImpl.select ";
inline const std::string kAccept = "sun.nio.ch.Net.accept java.net.ServerSocket.accept ";
inline const std::string kQuery = kRead + "org.postgresql.jdbc.PgPreparedStatement.executeQuery ";
inline const std::string kLock = kPark + "java.util.concurrent.locks.ReentrantLock.lock ";
inline const std::string kReadLock = kPark + "java.util.concurrent.locks.ReentrantReadWriteLock$ReadLock.lock ";
inline const std::string kWriteLock = kPark + "java.util.concurrent.locks.ReentrantReadWriteLock$WriteLock.lock ";
inline const std::string kPermit = kPark + "java.util.concurrent.Semaphore.acquire ";
inline const std::string kPut = kPark + "java.util.concurrent.ArrayBlockingQueue.put ";
inline const std::string kTake = kPark + "java.util.concurrent.ArrayBlockingQueue.take ";
inline const std::string kGet = kPark + "java.util.concurrent.FutureTask.get ";
inline const std::string kLatch = kPark + "java.util.concurrent.CountDownLatch.await ";
// Bottoms.
inline const std::string kThread = " java.lang.Thread.run";
inline const std::string kTask =
    " java.util.concurrent.FutureTask.run java.util.concurrent.ThreadPoolExecutor.runWorker" + kThread;
inline const std::string kScheduled =
    " java.util.concurrent.ScheduledThreadPoolExecutor$ScheduledFutureTask.run" + kTask;
inline const std::string kRequest = " javax.servlet.http.HttpServlet.service" + kTask;
inline const std::string kSpare =
    kTake + "java.util.concurrent.ThreadPoolExecutor.getTask java.util.concurrent.ThreadPoolExecutor.runWorker" +
    kThread;

/// Threads that are alike. A "#" in the name is replaced by a number, which goes on counting through a dump.
class Threads {
 public:
  Threads(std::string name, int count, std::string stack)
      : name_(std::move(name)), count_(count), stack_(std::move(stack)) {}

  Threads& blocked_on(const std::string& monitor) { return stopped(model::Blocker::Kind::Enter, monitor); }
  Threads& parked_on(const std::string& object) { return stopped(model::Blocker::Kind::Park, object); }
  /// `name` may be empty, as on JDK 8.
  Threads& awaiting_class(const std::string& name) { return stopped(model::Blocker::Kind::ClassInit, name); }
  Threads& holding(const std::string& lock);
  Threads& timed();
  Threads& is_virtual();
  /// CPU time gained from one dump to the next. Once any thread has this, the others stand still.
  Threads& using_cpu(double ms);

 private:
  friend class Incident;
  Threads& stopped(model::Blocker::Kind kind, const std::string& object);

  std::string name_;
  int count_;
  std::string stack_;
  std::optional<model::Blocker::Kind> blocker_;
  std::string object_;
  std::vector<std::string> holds_;
  bool timed_ = false;
  bool virtual_ = false;
  std::optional<double> cpu_ms_;
};

using Snapshot = std::vector<Threads>;

/// Whole dumps of one process, five seconds apart.
class Incident {
 public:
  explicit Incident(const std::vector<Snapshot>& dumps);
  /// The same threads in each of `count` dumps.
  explicit Incident(const Snapshot& threads, std::size_t count = 3) : Incident(std::vector(count, threads)) {}

  Incident& with_each_dump(const std::function<void(model::Dump&)>& change);
  Incident& with_pack(const std::string& json);

  describe::Report report() const;
  describe::Finding verdict() const { return report().verdict; }
  /// "congested database: worker-1 worker-2", or "healthy". Many culprits are "worker-1 and 7 more".
  std::string outcome() const;
  std::string confidence() const { return std::string(model::word(verdict().confidence)); }
  /// The advice, the evidence and the notes on what is harmless, each as one text.
  std::string advice() const;
  std::string evidence() const;
  std::string notes() const;

  model::Recording& recording() { return recording_; }

 private:
  model::Thread thread_of(const Threads& spec, const std::string& name);

  model::Recording recording_;
  std::string pack_;
};

/// The built-in packs, loaded once.
const rules::RuleBook& built_in_rules();

}  // namespace dumpdiag::test
