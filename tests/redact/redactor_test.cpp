#include <sstream>

#include "diagnose/corpus.hpp"
#include "diagnose/incident.hpp"
#include "dumpdiag/model/thread_name.hpp"
#include "dumpdiag/redact/redact.hpp"
#include "dumpdiag/rules/name_marker.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;

namespace {

const model::NameMarker& marker() {
  static const model::NameMarker kMarker = rules::name_marker(built_in_rules());
  return kMarker;
}

/// `text` in a report on a process with these threads.
std::string beside(const std::vector<std::string>& names, const std::string& text) {
  redact::Redactor redactor;
  for (const std::string& name : names) redactor.learn_from_name(name, marker());
  return redactor.text(text);
}

describe::Report redacted(const model::Recording& recording, describe::Report report) {
  redact::Redactor redactor;
  redactor.learn(redact::find_secrets(recording, marker()));
  redact::rewrite(report, redactor);
  return report;
}

}  // namespace

TEST_CASE("private text in a thread's name becomes a placeholder", "[redact]") {
  const auto [name, expected] = GENERATE(table<std::string, std::string>({
      {"RMI TCP Connection(4)-10.20.30.40", "RMI TCP Connection(4)-<address-1>"},
      {"http-nio-203.0.113.9-8080-exec-1", "http-nio-<address-1>-8080-exec-1"},
      {"10.0.0.1:80 to 10.0.0.12:80 to 10.0.0.1.5432", "<address-1>:80 to <address-2>:80 to <address-1>.5432"},
      {"worker.1.10.0.0.7", "worker.1.<address-1>"},
      {"ip-10-0-3-7 sync", "ip-<address-1> sync"},
      {"peer [2001:db8::1f]:443 via fe80::1%2", "peer [<address-1>]:443 via <address-2>%2"},
      {"session /0:0:0:0:0:0:0:1:50312", "session /<address-1>:50312"},
      {"addr:2001:db8:0:1::a.", "addr:<address-1>."},
      {"http-nio-0:0:0:0:0:0:0:1-8080-exec-1", "http-nio-<address-1>-8080-exec-1"},
      {"main-SendThread(zk1.prod.example.com:2181)", "main-SendThread(<host-1>:2181)"},
      {"main-SendThread(zookeeper3:2181)", "main-SendThread(<host-1>:2181)"},
      {"DB01.CORP.LOCAL and db01.corp.local", "<host-1> and <host-1>"},
      {"to kafka-0.kafka.svc.cluster.local, shop.example.co.uk", "to <host-1>, <host-2>"},
      {"I/O billing7/192.168.4.4:5672", "I/O <host-1>/<address-1>:5672"},
      {"http-nio-front.example.org-8080-exec-1", "http-nio-<host-1>-8080-exec-1"},
      {"sync-front.example.net-1", "<host-1>-1"},
      {"elasticsearch[ruby-node][write][T#1]", "elasticsearch[<host-1>][write][T#1]"},
      {"Monitor{host=mongo-a}", "Monitor{host=<host-1>}"},
      {R"(copy \\filer2\share)", R"(copy \\<host-1>\share)"},
      {"fetch (https://joe:pw@example.com:8443/a(1)?b=c).", "fetch (<url-1>)."},
      {"DataBridge-tcp://das:7611-pool-3-thread-1", "DataBridge-<url-1>-pool-3-thread-1"},
      {"pool jdbc:oracle:thin:@ora9:1521:SALES idle", "pool <url-1> idle"},
      {"dw-31 - GET /users/joe", "dw-31 - GET <url-1>"},
      {"exec-3 /find?who=joe username:joe.b", "exec-3 <url-1> username:<user-1>"},
      {"mail to joe.bloggs+x@example.museum-1", "mail to <mail-1>-1"},
      {"watch /home/joe/clients/big/app.conf", "watch <path-1>/app.conf"},
      {"watch /Users/Joe Bloggs/app.conf, /home/joe and ~joe/a", "watch <path-1>/app.conf, <path-2> and <path-3>/a"},
      {R"(watch C:\Users\Joe Bloggs\work\app.conf)", R"(watch <path-1>\app.conf)"},
      {"job tenant=globex-pool-1-thread-2", "job tenant=<tenant-1>-pool-1-thread-2"},
      {"job {tenantId='7'} pool-7", "job {tenantId='<tenant-1>'} pool-7"},
      {"tenant-globex-worker-1 api/tenants/initech/a", "tenant-<tenant-1>-worker-1 api/tenants/<tenant-2>/a"},
      {"init-TenantImpl{id='globex'} Tenant[name=initech]", "init-TenantImpl{id='<tenant-1>'} Tenant[name=<tenant-2>]"},
      {"tenant: müller.de", "tenant: <tenant-1>"},
      {"QueueInputEventDispatcher.executorService;tenant - 1;stream - A:1.0.1;receiver - 1/Receiver/B",
       "QueueInputEventDispatcher.executorService;tenant - <tenant-1>;stream - A:1.0.1;receiver - "
       "<tenant-1>/Receiver/B"},
  }));
  CHECK(beside({name}, name) == expected);
  CHECK(beside({expected}, expected) == expected);
}

TEST_CASE("a key's value goes whole, and the rest of the name stays", "[redact]") {
  const auto [name, expected] = GENERATE(table<std::string, std::string>({
      {"job password=hunter done", "job password=<secret-1> done"},
      {"Server=db1;Uid=sa;Pwd=a b)c;Pooling=true", "Server=<host-1>;Uid=<user-1>;Pwd=<secret-1>;Pooling=true"},
      {"job (db.password=a)b) [token: c]d]", "job (db.password=<secret-1>) [token: <secret-2>]"},
      {"(USER=sa)(PASSWORD=sa)", "(USER=<user-1>)(PASSWORD=<secret-1>)"},
      {R"(job {"apiKey":"a \"b","size":3})", R"(job {"apiKey":"<secret-1>","size":3})"},
      {"job Pwd={a;b=c};x=1 secret='it's'", "job Pwd={<secret-1>};x=1 secret='<secret-2>'"},
      {"apikey=k1&sessionId=77, PGPASSWORD=a,b", "apikey=<secret-1>&sessionId=<secret-2>, PGPASSWORD=<secret-3>"},
      {"cart;jsessionid=AB12.node1-pool-1-thread-2", "cart;jsessionid=<secret-1>-pool-1-thread-2"},
      {"Authorization: Basic YTpi X-Api-Key: k", "Authorization: Basic <secret-1> X-Api-Key: <secret-2>"},
      {"call Bearer abc/def== now", "call Bearer <secret-1> now"},
      {"run --password hunter token 9f8e7d6c5b4a", "run --password <secret-1> token <secret-2>"},
      {"session=9f8e7d6c5b4a key=7", "session=<secret-1> key=7"},
      {"for eyJhbGciOiJub25lIn0.e30.c2ln", "for <secret-1>"},
      {"pool jdbc:mysql://app:a)b@db1/shop idle", "pool <url-1> idle"},
      {"pool (jdbc:sqlserver://db1;password=a)b;databaseName=shop)", "pool (<url-1>)"},
      {"pool [amqp://app:a]<b@mq/v] scott/tiger@ora9:1521", "pool [<url-1>] <url-2>"},
      {"(ADDRESS = (HOST = Zebra)(PORT = 1521))(SERVER = SHARED)",
       "(ADDRESS = (HOST = <host-1>)(PORT = 1521))(SERVER = SHARED)"},
      {"remoteHost=zebra LDAPHost: okapi", "remoteHost=<host-1> LDAPHost: <host-2>"},
      {"export user: Jane Roe is running", "export user: <user-1> is running"},
      {"user: Jane Q. van der Roe Job: 7", "user: <user-1> Job: 7"},
      {"[user=O'Roe, Jane] [login=jane roe] user=joe GET", "[user=<user-1>] [login=<user-2>] user=<user-3> GET"},
      {"tenant='Globex Corp' customerId=77", "tenant='<tenant-1>' customerId=<tenant-2>"},
      {"Cookie: a=1; b=2 token[x] pwd%3Dy", "Cookie: <secret-1> token[<secret-2>] pwd%3D<secret-3>"},
      {"user: Jane Roe: hosts=zebra,okapi,n=2", "user: <user-1>: hosts=<host-1>,n=2"},
      {"X-Tenant-ID: globex for joe%40example.com", "X-Tenant-ID: <tenant-1> for <mail-1>"},
      {"exec-3/.well-known/a GET shop/b", "exec-3<url-1> GET <url-2>"},
      {"exec-3 /customers/joe/orders", "exec-3 <url-1>"},
      {"qtp1-7 - /77/joe [/a] requestURI=api/b", "qtp1-7 - <url-1> [<url-2>] requestURI=<url-3>"},
  }));
  CHECK(beside({name}, name) == expected);
  CHECK(beside({expected}, expected) == expected);
  CHECK(beside({name}, "Thread \"" + name + "\" waits.") == "Thread \"" + expected + "\" waits.");
}

TEST_CASE("the built-in packs know where products put a host", "[redact]") {
  const std::string shape = GENERATE(
      as<std::string>{}, "cluster-ClusterId{value='55ce5988be3b65186b784ac5', description='null'}-HOST:27017",
      "cluster-rtt-ClusterId{value='55ce5988be3b65186b784ac5', description='a'}-HOST:27017",
      "cluster-ClusterId{value='55ce5988be3b65186b784ac5', description='null'}-srv-HOST",
      "ActiveMQConnection[ID:HOST-40123-1684458363793-1:1] Scheduler",
      "QuartzScheduler_reports-HOST1684458363793_ClusterManager", "QuartzScheduler_reports-HOST_MisfireHandler",
      "jgroups-12,shop,HOST-46217", "Timer runner-1,HOST-46217", "TQ-Bundler-7,ejb,HOST", "RELAY,shop,HOST-46217");
  const std::string host = GENERATE(as<std::string>{}, "zebra", "Zebra01", "zebra-prod-a", "zebra7-eu2");
  const auto with = [&](const std::string& text) { return std::string(shape).replace(shape.find("HOST"), 4, text); };
  const std::string name = with(host);
  CHECK(beside({name}, name) == with("<host-1>"));
  for (const std::string& stage : {model::pool_name(name), model::name_without_data(name)})
    CHECK_THAT(beside({name}, stage), !has("ebra"));
}

TEST_CASE("a password that is a plain word is not given away by its placeholder", "[redact]") {
  CHECK(beside({"a password=orders"}, "orders-worker-1") == "orders-worker-1");
  CHECK(beside({"a token=9f8e7d6c5b4a"}, "renew-9f8e7d6c5b4a") == "renew-<secret-1>");
}

TEST_CASE("a word that is a key elsewhere hides nothing in an ordinary name", "[redact]") {
  const std::string name =
      GENERATE(as<std::string>{}, "token refresher", "password-reset-3", "Bearer token cache", "Token::next",
               "AccessToken:1.0.2", "bypass=on", "superuser=no", "Session Scavenger12", "session: 7", "password=****",
               "user=null", "Server: Accept", "Sink: orders (1/4)#0", "HTTP/1.1, (http/1.1)", "a,b,worker-1",
               "Timer-1,shop,null", "QuartzScheduler_a-b-NON_CLUSTERED_MisfireHandler");
  CHECK(beside({name}, name) == name);
  CHECK(beside({"exec-3 /orders"}, "tickets/orders/a.txt") == "tickets/orders/a.txt");
  CHECK(beside({}, "in Login.getToken: 3 threads") == "in Login.getToken: 3 threads");
}

TEST_CASE("a stage that is named for what its threads' names share keeps none of it", "[redact]") {
  CHECK(beside({"to zebra-eu-a:5432"}, "to zebra-eu-*, zebra-*") == "to <host-*>, zebra-*");
  CHECK(beside({"job /shops/zebra/a"}, "job /shops/zebra/*") == "job <url-*>");
}

TEST_CASE("packages, versions, files, times and settings are not mistaken for hosts or addresses", "[redact]") {
  const std::string name = GENERATE(
      as<std::string>{}, "java.io", "java.net.Socket", "sun.nio.ch", "sun.nio.ch.Net.poll", "com.sun.org.apache.Parser",
      "io.netty.channel.local", "org.shop.internal", "shop.internal.Cart", "akka.io", "pool-org.shop.io-1",
      "Logger.info", "shop.Logger.info", "Cart.java:1234", "main.cc:1234", "lib.rs", "run.sh", "setup.py",
      "libssl.so.1.0.2.1", "dump-1.txt:4830", "README.md", "server.xml", "max.poll.interval.ms", "group.instance.id",
      "weblogic.kernel.Default", "OrderStream:1.0.2", "v1.2.3.4", "version 10.3.6.1", "ojdbc-11.2.0.4.jar",
      "12.2.1.4.0", "12.2.1.0", "5.1.3.2-SNAPSHOT", "1.8.0.292", "17.0.2+8", "2026-10-12-20-30", "12:30:45",
      "2026-12-25T05:24:19+01:00", "add::face", "Db1::add", "std::vector", "tid:4711", "Worker@com.shop.Cart",
      "Cart@1a2b3c", "java.base@17.0.2", "tenant-worker-1", "TenantContext.get", "/opt/app/src/main.c",
      "/opt/rootless/a", "I/O dispatcher 1", "ExecuteThread: '0' for queue: 'default'");
  CHECK(beside({name}, name) == name);
}

TEST_CASE("a name that one thread gives away goes from all other text", "[redact]") {
  CHECK(beside({"a tenant=globex-corp"}, "GlobexOrders, globex_2, GLOBEX-CORP, globexx") ==
        "<tenant-1>Orders, <tenant-1>_2, <tenant-1>, globexx");
  CHECK(beside({"to db01.example.com"}, "db01-dump.txt, db012, exec-db01.example.com-3") ==
        "<host-1>-dump.txt, db012, exec-<host-1>-3");
  CHECK(beside({"http://ledger9/a", "/home/jbloggs/a"}, "ledger9 for jbloggs") == "<host-1> for <user-1>");
}

TEST_CASE("a name that is also a number or a common word goes only where it is that name", "[redact]") {
  CHECK(beside({"a tenant=3"}, "tenant=3 is tenant 3, in 3 of 3 dumps") ==
        "tenant=<tenant-1> is tenant <tenant-1>, in 3 of 3 dumps");
  CHECK(beside({"to database:5432"}, "\"to database:*\" is waiting on the database") ==
        "\"to <host-1>:*\" is waiting on the database");
}

TEST_CASE("a pool's name keeps no part of what its threads' names hide", "[redact]") {
  const auto [name, secret] = GENERATE(table<std::string, std::string>({
      {"to zebra01.example.com", "zebra"},
      {"to zebra7:5432", "zebra"},
      {"host=zebra7", "zebra"},
      {"elasticsearch[zebra-7][main]", "zebra"},
      {"tenant=zebra42", "zebra"},
      {"tenant=42zebra", "zebra"},
      {"user=zebra-3fa85f64", "zebra"},
      {"user=zebra_123e4567-e89b-12d3-a456-426614174000", "zebra"},
      {"zebra7@example.com", "zebra"},
      {"http://zebra/a7", "zebra"},
      {"/home/zebra7", "zebra"},
      {"ip-10-77-3-7", "77"},
      {"to 2001:77::5", "77"},
      {"to 10.77.3.7:80x", "77"},
      {"to 10.77.3.7.1.2", "77"},
      {"to zebra1-eu2:5432", "zebra"},
      {"job password: zebra7 [a]", "zebra"},
      {"job7 token: 7zebra", "zebra"},
      {"job-7 - /zebra", "zebra"},
      {"job /zebra/7/a/8", "zebra"},
      {"job-7 user: Jane Zebra", "Zebra"},
  }));
  INFO(name);
  REQUIRE_THAT(model::pool_name(name), has("*"));
  CHECK_THAT(beside({name}, model::pool_name(name)), !has(secret));
  CHECK_THAT(beside({name}, model::name_without_data(name)), !has(secret));
}

TEST_CASE("a pool's name has its member's placeholder, or else one that stands for several", "[redact]") {
  CHECK(beside({"tenant=shop1"}, "tenant=shop1 tenant=shop*") == "tenant=<tenant-1> tenant=<tenant-1>");
  CHECK(beside({"tenant=shop1", "tenant=shop2"}, "tenant=shop2 tenant=shop*") == "tenant=<tenant-1> tenant=<tenant-*>");
}

TEST_CASE("code stays, and a source file loses only its private folders", "[redact]") {
  redact::Redactor redactor;
  Incident incident({Threads("tenant=globex", 1, "globex.orders.io.Globex.run"), Threads("to orders:5432", 1, kSpare)});
  redactor.learn(redact::find_secrets(incident.recording(), marker()));
  CHECK(redactor.text("globex in Globex.run, globex.orders.io and globex.orders.io.Cart; orders-1, to orders:5432") ==
        "<tenant-1> in Globex.run, globex.orders.io and globex.orders.io.Cart; orders-1, to <host-1>:5432");
  CHECK(redactor.function("globex.com.Cart.add") == "globex.com.Cart.add");
  CHECK(redactor.function("run<(lambda at /home/joe/src/a.cc:3:5)>") == "run<(lambda at <path-1>/a.cc:3:5)>");
  CHECK(redactor.file("/home/joe/src/example.io") == "<path-1>/example.io");
  CHECK(redactor.file("/srv/globex/main.c") == "/srv/<tenant-1>/main.c");
  CHECK(redactor.file("https://example.com/js/app.js") == "<url-1>/app.js");
}

TEST_CASE("a pack marks what is private in its product's names", "[redact]") {
  Incident incident({Threads("sorter-umbrella-#", 4, kQuery + "mail.Sorter.sort" + kRequest)});
  const std::string pack =
      GENERATE(as<std::string>{}, R"("redact": "^sorter-(?P<tenant>[a-z]+)-")",
               R"("stages": {"id": "s", "name": "Sorter of {tenant}", "threads": "^sorter-(?P<tenant>[a-z]+)-"})");
  std::vector<rules::Pack> packs;
  packs.push_back(rules::read_pack(R"({"format": 1, "name": "mail", )" + pack + "}", "mail.json"));
  redact::Redactor redactor;
  redactor.learn(redact::find_secrets(incident.recording(), rules::name_marker(rules::RuleBook(std::move(packs)))));
  CHECK(redactor.text("Sorter of umbrella, sorter-umbrella-*") == "Sorter of <tenant-1>, sorter-<tenant-1>-*");
  CHECK_THROWS_WITH(rules::read_pack(R"x({"format": 1, "name": "a", "redact": "(?P<tenent>a)"})x", "a.json"),
                    has("\"tenant\""));
  CHECK_THROWS_WITH(rules::read_pack(R"x({"format": 1, "name": "a", "redact": "(a)"})x", "a.json"), has("named group"));
}

TEST_CASE("redaction changes no recording's verdict, code or advice", "[redact]") {
  const std::string folder = GENERATE(from_range(recorded_cases()));
  INFO(folder);
  const model::Recording recording = read_case(folder);
  const describe::Report report = describe::report_on(recording, built_in_rules());
  const auto kept_of = [](const describe::Finding& finding) {
    std::ostringstream kept;
    kept << model::word(finding.status) << (finding.cause ? model::word(*finding.cause) : "") << finding.signature
         << finding.owner;
    for (const describe::Sentence& sentence : all_advice(finding))
      kept << sentence.plain().substr(0, sentence.plain().find(" the server at "));
    for (const auto& node : finding.chain) kept << node.detail;
    for (const auto& group : finding.culprits) {
      for (const auto& frame : group.stack) kept << frame->function << frame->file.substr(frame->file.rfind('/') + 1);
    }
    return kept.str();
  };
  CHECK(kept_of(redacted(recording, report).verdict) == kept_of(report.verdict));
}

TEST_CASE("no sentence of a built-in pack looks private", "[redact]") {
  redact::Redactor redactor;
  for (const rules::Pack& pack : built_in_rules().packs()) {
    for (const rules::Diagnosis& diagnosis : pack.diagnoses) {
      for (const auto& sentences :
           {diagnosis.advice, diagnosis.avoid, {diagnosis.summary, diagnosis.owner, diagnosis.restart}}) {
        for (const std::string& sentence : sentences) CHECK(redactor.text(sentence) == sentence);
      }
    }
  }
}
