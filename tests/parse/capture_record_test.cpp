#include "parse/parsed.hpp"

using namespace dumpdiag::test;

namespace {

const std::string kEuStack = R"(PID 40 - process
TID 40:
#0  0x00007f0000000010 pause
#1  0x0000550000000020 main
TID 41:
#0  0x00007f0000000030 read
#1  0x00007f0000000040 clone3
)";

const std::string kRecord = R"(
dumpdiag capture format 1
pid 40
program shop
time 2026-03-02T10:15:00.250Z
tool eu-stack
whole
a-later-addition 7
columns id inner_id state age_s cpu_ms overhead_ms name
thread 40 40 S 90.00 5.5000 0.0000 shop
thread 41 41 S 89.50 12.7500 0.2500 order reader
end
)";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

const std::string kHotspot = R"(2026-03-02 11:15:00
Full thread dump OpenJDK 64-Bit Server VM (25+36 mixed mode):

"withdraw" #20 [8] prio=5 os_prio=0 tid=0x00007f0000001000 nid=8 waiting for monitor entry  [0x00007f0000002000]
   java.lang.Thread.State: BLOCKED (on object monitor)
	at Bank.withdraw(Bank.java:25)
	- waiting to lock <0x00000000f0000010> (a Account)
	- locked <0x00000000f0000020> (a Account)
	at Bank$$Lambda/0x000000009b040438.run(Unknown Source)
	at java.lang.Thread.run(java.base@25/Thread.java:1474)

JNI global refs: 4, weak refs: 0

)";

const std::string kJson =
    R"json({"threadDump": {"processId": "1", "time": "2026-03-02T10:15:00.9Z", "threadContainers": [
{"container": "<root>", "threads": [
{"tid": "20", "name": "withdraw", "state": "BLOCKED", "blockedOn": "Account@a1",
 "stack": ["Bank.withdraw(Bank.java:25)", "java.base\/java.lang.Thread.run(Thread.java:1474)"],
 "monitorsOwned": [{"depth": 0, "locks": ["Account@a2"]}]},
{"tid": "21", "virtual": true, "name": "deposit", "state": "BLOCKED", "blockedOn": "Account@a2",
 "stack": ["Bank.deposit(Bank.java:36)"], "monitorsOwned": [{"depth": 0, "locks": ["Account@a1"]}]}]}]}}
)json";

const std::string kJvmRecord = R"(
dumpdiag capture format 1
pid 900
time 2026-03-02T10:15:00.250Z
virtual-threads
thread 907 8 S 60.00 3.2500 0.0000 withdraw
end
)";

}  // namespace

TEST_CASE("a capture's record gives a native dump its time, names and CPU times", "[parse][capture]") {
  const Parsed parsed(kEuStack + kRecord);
  CHECK(parsed.dump().time->iso == "2026-03-02T10:15:00.250Z");
  CHECK(parsed.dump().complete == true);
  CHECK(parsed.names() == Texts{"shop", "order reader"});
  CHECK(parsed.thread("order reader").cpu_ms == 12.5);
  CHECK(parsed.thread("order reader").age_s == 89.5);
  CHECK(parsed.warnings().empty());
}

TEST_CASE("a record is about the dump just before it, and no other", "[parse][capture]") {
  const Parsed parsed(kEuStack + kEuStack + kRecord + replaced(kRecord, "\nwhole", "\nstopped") + kEuStack);
  REQUIRE(parsed.dumps().size() == 3);
  CHECK_FALSE(parsed.dumps()[0].time);
  CHECK(parsed.dumps()[1].time);
  CHECK_FALSE(parsed.dumps()[2].time);
  CHECK(parsed.warnings().empty());
  CHECK_THAT(refusal_of_text(kRecord), has("no-dump"));
}

TEST_CASE("a capture that was cut or trimmed gives no wrong figures", "[parse][capture]") {
  const std::string cut = kEuStack + kRecord.substr(0, kRecord.find("500 order"));
  CHECK(Parsed(cut).thread("shop").cpu_ms == 5.5);
  CHECK_FALSE(Parsed(cut).thread("LWP 41").cpu_ms);
  CHECK(Parsed(cut + "\n" + kEuStack).dumps().front().time);
  CHECK_FALSE(Parsed(kEuStack.substr(0, kEuStack.find("TID 41")) + kRecord).dump().complete.has_value());
}

TEST_CASE("a capture of a newer format is refused", "[parse][capture]") {
  CHECK_THAT(refusal_of_text(kEuStack + replaced(kRecord, "format 1", "format 2")),
             has("newer-format") && has(":9: this capture has format 2") && has("Use a newer dumpdiag"));
}

TEST_CASE("a record translates a lock owner's id from inside a container", "[parse][capture]") {
  const std::string warning =
      GENERATE(as<std::string>{}, "", "warning: Target and debugger are in different PID namespaces\n");
  const Parsed parsed(warning + R"(Thread 2 (Thread 0x7f01 (LWP 41) "waiter"):
#0  0x00007f0000000010 in pthread_mutex_lock () from /lib/libc.so.6
Thread 1 (Thread 0x7f02 (LWP 40) "holder"):
#0  0x00007f0000000020 in read () from /lib/libc.so.6
Thread 2 (Thread 0x7f01 (LWP 41) "waiter"):
waits for mutex 0x5500 held by LWP 1
[Inferior 1 (process 40) detached]
)" + replaced(replaced(kRecord, "40 40", "40 1"), "41 41", "41 2"));
  CHECK(parsed.thread("waiter").blocker->owner == 1U);
  CHECK_FALSE(parsed.thread("waiter").blocker->owner_gone);
}

TEST_CASE("a JVM's two dumps in a capture are one, with the same names for locks", "[parse][capture]") {
  const Parsed parsed(kHotspot + kJson + kJvmRecord);
  CHECK(parsed.dump().time->iso == "2026-03-02T11:15:00");
  CHECK(parsed.names() == Texts{"withdraw", "deposit"});
  CHECK(parsed.thread("withdraw").cpu_ms == 3.25);
  CHECK(parsed.thread("deposit").is_virtual);
  CHECK(parsed.holds("deposit") == Texts{"0x00000000f0000010 Account"});
  CHECK(parsed.blocker("deposit") == "enter 0x00000000f0000020 Account");
}

TEST_CASE("a thread that moved between a JVM's two dumps links no locks", "[parse][capture]") {
  const Parsed parsed(kHotspot + replaced(kJson, "Bank.java:25", "Bank.java:29") + kJvmRecord);
  CHECK(parsed.holds("deposit") == Texts{"0xa1 Account"});
  CHECK(parsed.blocker("deposit") == "enter 0xa2 Account");
}

TEST_CASE("a record says what the system knew of a thread's call, the children and the CPU limit", "[parse]") {
  const Parsed parsed(kEuStack + replaced(replaced(kRecord, "41 41 S", "41 41 D"), "end\n",
                                          "io 41 read 7 file /mnt/my orders\nio 40 splice 3 socket\nchild 50 gzip\n"
                                          "throttled 30 100\nend\n"));
  const auto& reader = parsed.thread("order reader");
  CHECK(parsed.symbols().text(reader.endpoint.name) == "/mnt/my orders");
  CHECK(reader.descriptor == 7);
  CHECK(reader.is_uninterruptible);
  CHECK(parsed.thread("shop").endpoint.kind == dumpdiag::model::Endpoint::Kind::None);
  CHECK(parsed.dump().children.at(0).name == "gzip");
  CHECK(parsed.dump().throttling.value().throttled == 30);
}
