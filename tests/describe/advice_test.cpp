#include "diagnose/incident.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;

namespace {

std::string where_in(const Incident& incident) {
  return incident.verdict().where.value_or(describe::Where()).frame.function;
}

/// One thread with a monitor, and a line behind it.
Snapshot line_behind(const std::string& stack) {
  return {Threads("web-#", 1, stack + " a.Cache.get" + kRequest).holding("a.Cache@1"),
          Threads("web-#", 9, "a.Cache.get" + kRequest).blocked_on("a.Cache@1")};
}

}  // namespace

TEST_CASE("a chain counts apart the threads that wait in different places", "[describe]") {
  const Incident incident({Threads("web-#", 1, kQuery + "a.Stock.load" + kRequest).holding("a.Stock@1"),
                           Threads("web-#", 6, "a.Stock.left" + kRequest).blocked_on("a.Stock@1"),
                           Threads("web-#", 5, "a.Stock.price" + kRequest).blocked_on("a.Stock@1")});
  std::string rows;
  for (const auto& node : incident.verdict().chain)
    rows += std::to_string(node.thread_count) + " " + node.detail.plain() + "\n";
  CHECK_THAT(rows, has("6 blocked on a monitor in Stock.left\n") && has("5 blocked on a monitor in Stock.price\n"));
}

TEST_CASE("a deadlock inside one pool names each member with what it holds and wants", "[describe]") {
  const auto verdict =
      Incident({Threads("web-#", 1, "a.Bank.pay" + kRequest).holding("a.Account@1").blocked_on("a.Account@2"),
                Threads("web-#", 1, "a.Bank.pay" + kRequest).holding("a.Account@2").blocked_on("a.Account@1")})
          .verdict();
  REQUIRE(verdict.cycle.size() == 2);
  CHECK(verdict.chain.size() == 2);
  CHECK(verdict.cycle[0].holds == verdict.cycle[1].wants);
  CHECK(verdict.cycle[1].holds == verdict.cycle[0].wants);
  CHECK(verdict.cycle[0].holds != verdict.cycle[0].wants);
  CHECK_THAT(verdict.cycle[0].text.plain() + verdict.cycle[1].text.plain(),
             has("\"web-1\" holds") && has("\"web-2\" holds"));
}

TEST_CASE("the place of a finding is not code that only passes the work on", "[describe]") {
  const std::string in_agent = "java.net.Inet4AddressImpl.getHostByAddr io.opentelemetry.Peer.name ";
  CHECK(where_in(Incident({Threads(
            "web-#", 10, in_agent + "javax.servlet.http.HttpServlet.service a.AuditFilter.doFilter" + kTask)})) ==
        "io.opentelemetry.Peer.name");
  CHECK(where_in(Incident(line_behind(kSleep + "a.Util.sleepQuietly a.Ids.reserve"))) == "a.Ids.reserve");

  const auto computing_in = [](const std::string& top) { return line_behind(top + " a.Script.interpret"); };
  CHECK(where_in(Incident({computing_in("a.Text.format"), computing_in("a.Sum.add"), computing_in("a.Text.trim")})) ==
        "a.Script.interpret");
}

TEST_CASE("a loop in a map, and a write to the console, are named", "[describe]") {
  const Incident looping(line_behind("java.util.HashMap.getEntry java.util.HashMap.get a.Registry.find"));
  CHECK_THAT(looping.verdict().summary, has("in HashMap.get under Registry.find"));
  CHECK_THAT(looping.advice(), has("ConcurrentHashMap"));

  const std::string write = kWrite + "java.io.FileOutputStream.write ";
  CHECK_THAT(Incident(line_behind(write + "java.io.BufferedOutputStream.flush java.io.PrintStream.write a.Audit.log"))
                 .verdict()
                 .summary,
             has("standard output or error"));
  CHECK_THAT(Incident(line_behind(write + "a.Audit.log")).verdict().summary, !has("standard"));
}

TEST_CASE("only CPU times show that a restart would end a wait", "[describe]") {
  Snapshot threads = line_behind(kQuery + "a.Orders.insert");
  CHECK_THAT(Incident(threads).verdict().restart, !has("ends this wait"));
  threads.front().using_cpu(0);
  CHECK_THAT(Incident(threads).verdict().restart, has("ends this wait"));
}

TEST_CASE("lock owners are asked for only if the dumps lack them", "[describe]") {
  Incident incident({Threads("web-#", 10, kLock + "a.Cache.get" + kRequest)}, 1);
  CHECK_THAT(incident.with_each_dump([](model::Dump& dump) { dump.lists_synchronizers = false; }).advice(),
             has("Thread.print -l"));
  CHECK_THAT(incident.with_each_dump([](model::Dump& dump) { dump.lists_synchronizers = true; }).advice(), !has("-l"));
}

TEST_CASE("a server whose loops use CPU is not idle, though no dump catches a job", "[describe]") {
  const auto with_cpu = [](double ms) {
    return Incident({Threads("loop-#", 16, kSelect + "io.netty.channel.nio.NioEventLoop.run" + kThread).using_cpu(ms)});
  };
  CHECK(with_cpu(40).outcome() == "healthy");
  CHECK_THAT(with_cpu(40).evidence(), has("13% of a core"));
  CHECK(with_cpu(2).outcome() == "idle");
}

TEST_CASE("advice on pinning fits the JDK", "[describe]") {
  const auto advice_on = [](const std::string& runtime) {
    return Incident({Threads("request-#", 4,
                             "java.lang.VirtualThread.parkOnCarrierThread " + kRead +
                                 "a.Feed.fetch java.lang.VirtualThread.run")
                         .is_virtual(),
                     Threads("carrier-#", 4,
                             "java.lang.VirtualThread.runContinuation java.util.concurrent.ForkJoinWorkerThread.run")})
        .with_each_dump([&](model::Dump& dump) { dump.runtime = runtime; })
        .advice();
  };
  CHECK_THAT(advice_on("21.0.2+13"), has("Move to JDK 24"));
  CHECK_THAT(advice_on("25+36"), has("native frame") && !has("synchronized"));
  CHECK_THAT(advice_on("OpenJDK 64-Bit Server VM (24.0.1+9 mixed mode)"), has("native frame"));
}

TEST_CASE("Tomcat's slow clients get the time-out of their protocol", "[describe]") {
  const auto advice_on = [](const std::string& wait) {
    return Incident(
               {Threads("http-nio-80-exec-#", 10,
                        kWait + wait + " a.Page.render org.apache.catalina.connector.CoyoteAdapter.service" + kTask)})
        .advice();
  };
  CHECK_THAT(advice_on("org.apache.coyote.http2.Stream$StandardStreamInputBuffer.doRead"),
             has("streamReadTimeout") && !has("connectionTimeout"));
  CHECK_THAT(advice_on("org.apache.coyote.http2.WindowAllocationManager.waitForStream"), has("streamWriteTimeout"));
  CHECK_THAT(advice_on("org.apache.tomcat.websocket.WsRemoteEndpointImplBase.sendMessageBlock"),
             has("BLOCKING_SEND_TIMEOUT"));
}

TEST_CASE("a connection leak is called that", "[describe]") {
  const auto verdict =
      Incident(
          {Threads("web-#", 10, kPermit + "com.zaxxer.hikari.pool.HikariPool.getConnection a.Orders.find" + kRequest)})
          .verdict();
  CHECK_THAT(verdict.headline, has("connection leak"));
  CHECK_THAT(verdict.summary, has("connection leak"));
}
