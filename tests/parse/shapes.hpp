#pragma once

#include <re2/re2.h>

#include <functional>
#include <sstream>

#include "parse/parsed.hpp"

// One small dump, and ways to put it into other shapes.
namespace dumpdiag::test::shapes {

inline const std::string kDump = R"(4426:
2026-03-02 10:15:00
Full thread dump OpenJDK 64-Bit Server VM (17.0.2+8 mixed mode):

"main" #1 prio=5 os_prio=0 cpu=63.81ms elapsed=26.71s tid=0x00007f910001a800 nid=0x64 waiting for monitor entry  [0x7f90]
   java.lang.Thread.State: BLOCKED (on object monitor)
	at com.acme.Shop.<init>(Shop.java:17)
	- waiting to lock <0x00000000b5702b80> (a com.acme.Stock)
	at java.lang.Thread.run(java.base@17.0.2/Thread.java:840)

"café's dispatcher - tenant 1234 - stream of orders & refunds - receiver of the first region" #2 daemon prio=5 tid=0x2 nid=0x65 runnable
   java.lang.Thread.State: WAITING (parking)
	at jdk.internal.misc.Unsafe.park(java.base@17.0.2-internal-build/Native Method)
	- parking to wait for  <0x00000000b5702b90> (a java.util.concurrent.locks.ReentrantLock$NonfairSync)
	at java.util.concurrent.locks.AbstractQueuedSynchronizer.acquire(AbstractQueuedSynchronizer.java:715)
	- locked <0x00000000b5702b80> (a com.acme.Stock)

JNI global refs: 15, weak refs: 0
)";

inline const std::string kLog =
    "2026-03-02 10:15:00,120 ERROR [worker-3] Request failed\njava.io.IOException: reset\n\tat "
    "com.acme.Api.call(Api.java:31)\n";

inline std::string replace(std::string text, const std::string& pattern, const std::string& rewrite) {
  RE2::GlobalReplace(&text, RE2("(?m)" + pattern), rewrite);
  return text;
}

inline std::string each_line(const std::function<std::string(const std::string& line, int number)>& change) {
  std::istringstream lines(kDump);
  std::string result;
  int number = 0;
  for (std::string line; std::getline(lines, line);) result += change(line, ++number) + '\n';
  return result;
}

inline void check_same(const std::string& shape) {
  static const std::string clean = Parsed(kDump).everything();
  INFO(shape.substr(0, kDump.size()));
  CHECK(Parsed(shape).everything() == clean);
}

}  // namespace dumpdiag::test::shapes
