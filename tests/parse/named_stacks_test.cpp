#include "parse/parsed.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;
using model::Suspicion;

TEST_CASE("a watchdog's entry gives the thread, its frames and how long it was stuck", "[parse]") {
  const auto [entry, name, seconds] = GENERATE(table<std::string, std::string, double>({
      {"<Error> <[ACTIVE] ExecuteThread: '1' for queue: 'q'> <BEA-000337> <[STUCK] ExecuteThread: '4' for queue: 'q' "
       "has "
       "been busy for \"1,720\" seconds working on the request \"GET /\nAccept: */*\n\n]\", which is more than the "
       "configured time. Stack trace:\n",
       "[STUCK] ExecuteThread: '4' for queue: 'q'", 1720},
      {"WARNING: Thread Thread[#34,vert.x-eventloop-thread-2,5,main] has been blocked for 9100 ms, time limit is 2000 "
       "ms\n"
       "io.vertx.core.VertxException: Thread blocked\n",
       "vert.x-eventloop-thread-2", 9.1},
      {"Thread [exec-1] (id=[31]) has been active for [12,000] milliseconds and may be stuck\njava.lang.Throwable\n",
       "exec-1", 12},
      {"WSVR0605W: Thread \"WebContainer : 1\" (0000002a) has been active for 600000 milliseconds and may be hung.\n",
       "WebContainer : 1", 600},
  }));
  const Parsed parsed(entry + "\tat a.B.read(B.java:1)\n\tat a.C.run(C.java:2)\n");
  CHECK(parsed.frames(name) == Texts{"a.B.read B.java:1", "a.C.run C.java:2"});
  CHECK(parsed.thread(name).stuck_s == seconds);
  CHECK(parsed.thread(name).suspicion == Suspicion::Reported);
  CHECK(parsed.dump().complete == false);
}

TEST_CASE("a warning without a stack does not get the next exception's", "[parse]") {
  CHECK_THAT(refusal_of_text("Thread Thread[loop-2,5,main] has been blocked for 2100 ms, time limit is 2000\n"
                             "java.io.IOException: reset\n\tat a.B.read(B.java:1)\n"),
             has("no-dump"));
}

TEST_CASE("Paper's list of all threads replaces the one that it reports first", "[parse]") {
  const auto entry = [](const std::string& name, const std::string& id) {
    return "[12:00:05 ERROR]: ------\n[12:00:05 ERROR]: Current Thread: " + name + "\n[12:00:05 ERROR]: \tPID: " + id +
           " | Suspended: false | Native: false | State: WAITING\n[12:00:05 ERROR]: \tThread is waiting on "
           "monitor(s):\n"
           "[12:00:05 ERROR]: \t\tLocked on:a.C.run(C.java:2)\n[12:00:05 ERROR]: \tStack:\n"
           "[12:00:05 ERROR]: \t\ta.B.get(B.java:1)\n";
  };
  const Parsed parsed(entry("Server thread", "25") + "[12:00:05 ERROR]: Entire Thread Dump:\n" +
                      entry("Reference Handler", "2") + entry("Server thread", "25"));
  CHECK(parsed.dump().threads.size() == 2);
  CHECK(parsed.frames("Server thread") == Texts{"a.B.get B.java:1"});
  CHECK(parsed.thread("Server thread").suspicion == Suspicion::Reported);
}

TEST_CASE("consoles, IDEs and GraalVM name a thread in their own ways", "[parse]") {
  const auto [text, format] = GENERATE(table<std::string, std::string>({
      {"Daemon Thread [pool 1] id=7, (WAITING)\n    a.B.get(B.java:1)\n", "ignition"},
      {"pool 1@7 daemon, prio=5, in group 'main', status: 'WAIT'\n\t  at a.B.get(B.java:1)\n", "intellij"},
      {"pool 1 [7] (WAITING)\n   a.B.get line: 1 \n", "jmx-console"},
      {"Full thread dump:\n\n\"pool 1\" #7 daemon thread=0x000055782e02d300 state=WAITING\n"
       "  i  SP 0x00007ffd3d5ff490 IP 0x000055d6adc86a3a size=144   "
       "com.oracle.svm.core.posix.headers.Pthread.wait(Pthread.java)\n"
       "  A  SP 0x00007ffd3d5ff570 IP 0x000055d6afb744be size=64    a.B.get(B.java:1)\n",
       "graalvm"},
  }));
  const Parsed parsed(text);
  CHECK(parsed.dump().format == format);
  CHECK(parsed.thread("pool 1").id == "7");
  CHECK(parsed.thread("pool 1").state == model::State::Waiting);
  REQUIRE(parsed.frames("pool 1").size() == 1);
  CHECK(parsed.frames("pool 1").front().starts_with("a.B.get "));
}

TEST_CASE("today's IntelliJ names a monitor's owner", "[parse]") {
  const Parsed parsed(R"("a@653" prio=5 tid=0xd nid=NA waiting for monitor entry
  java.lang.Thread.State: BLOCKED
	 blocks c@655
	 waiting for b@654 to release lock on <0x293> (a java.lang.String)
	  at a.B.get(B.java:26)

"b@654" prio=5 tid=0xe nid=NA runnable
  java.lang.Thread.State: RUNNABLE
	  at a.B.put(B.java:30)
)");
  CHECK(parsed.blocker("a@653") == "enter 0x293 java.lang.String of b@654");
  CHECK(parsed.frames("a@653").size() == 1);
}

TEST_CASE("Spark's and Ignition's JSON have frames and locks as strings", "[parse]") {
  const Parsed parsed(GENERATE(
      R"j([{"threadId":1,"threadName":"a","threadState":"BLOCKED","stackTrace":{"elems":["a.B.get(B.java:1)\n"]},)j"
      R"j("blockedByThreadId":2,"blockedByLock":"Lock(a.B@12})","holdingLocks":[]},{"threadId":2,"threadName":"b",)j"
      R"j("threadState":"RUNNABLE","stackTrace":{"elems":["a.B.put(B.java:2) => holding Monitor(a.B@12)"]},)j"
      R"j("blockedByLock":"","holdingLocks":["Monitor(a.B@12})"]}])j",
      R"j({"version":"8.1","threads":[{"name":"a","id":1,"state":"BLOCKED","waitingFor":{"lock":"a.B@12","owner":2},)j"
      R"j("stacktrace":["a.B.get(B.java:1)"]},{"name":"b","id":2,"state":"RUNNABLE","lockedMonitors":[{"lock":"a.B@12",)j"
      R"j("frame":"a.B.put(B.java:2)"}],"stacktrace":["a.B.put(B.java:2)"]}]})j"));
  CHECK(parsed.blocker("a") == "enter 0x12 a.B of b");
  CHECK(parsed.holds("b") == Texts{"0x12 a.B"});
  CHECK(parsed.frames("b") == Texts{"a.B.put B.java:2"});
}

TEST_CASE("OpenJ9's jstack is whole, and its javacore has unmounted threads", "[parse]") {
  const Parsed jstack(
      "2026-03-02T10:15:05.123456\nVirtual machine: 4711 JVM information:\nJRE 17 Linux amd64-64-Bit\n"
      "OpenJ9   - b0699311c7\n\n\"main\" prio=5 Id=1 RUNNABLE\n\tat a.B.get(B.java:1)\n");
  CHECK(jstack.dump().pid == 4711U);
  CHECK(jstack.dump().time.has_value());
  CHECK(jstack.warning_codes().empty());

  const Parsed core(R"(3XMTHREADINFO      "main" J9VMThread:0x0000000030005800, state:R, prio=5
1XMVTHDINFO    Unmounted Threads
3XMVTHDINFO        "order-7" J9VMContinuation:0x0000000C6ACD5920, java/lang/Thread:0x00000003FFD8C168
3XMVTHDINFO1             Type: Virtual
4XESTACKTRACE                at a/B.get(B.java:1)
3XMVTHDINFO        "worker-1" J9VMContinuation:0x0000010023CE46F0, java/lang/Thread:0x00000000E111E110
3XMVTHDINFO1             Type: Carrier, J9VMThread:0x0000000030DC5400
4XESTACKTRACE                at a/B.run(B.java:1)
)");
  CHECK(core.names() == Texts{"main", "order-7"});
  CHECK(core.thread("order-7").is_virtual);
  CHECK(core.frames("order-7") == Texts{"a.B.get B.java:1"});
}

TEST_CASE("Spring Boot's text has held locks with a capital", "[parse]") {
  const Parsed parsed(
      "\"main\" - Thread t@1\n   java.lang.Thread.State: RUNNABLE\n\tat a.B.get(B.java:1)\n\n"
      "   Locked ownable synchronizers:\n\t- Locked <5cba6f7f> (a a.Lock)\n");
  CHECK(parsed.holds("main") == Texts{"0x5cba6f7f a.Lock"});
}

TEST_CASE("a stack that is pasted without its header is read, but an exception's trace is not", "[parse]") {
  const std::string frames = "\tat a.B.get(B.java:1)\n\tat a.C.run(C.java:2)\n";
  for (const char* before : {"", "It hangs here:\n", "   java.lang.Thread.State: RUNNABLE\n"}) {
    const Parsed parsed(before + frames);
    CHECK(parsed.frames(parsed.dump().threads.at(0)).size() == 2);
    CHECK(parsed.dump().threads.at(0).suspicion == Suspicion::Pasted);
  }
  std::string log;
  for (int line = 0; line < 40; ++line) log += "10:15:00 INFO order placed\n";
  const std::string with_cause = frames + "Caused by: a.B\n" + frames;
  for (const std::string& text : {"java.io.IOException: reset\n" + frames, "a.Timeout: 5 s\n" + frames, frames + log,
                                  with_cause, frames + "\t... 12 more\n"}) {
    INFO(text);
    CHECK_THAT(refusal_of_text(text), has("no-dump"));
  }
}
