#include <algorithm>
#include <sstream>

#include "parse/parsed.hpp"
#include "support/program.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;

namespace {

const std::string kMain = "goroutine 1 [select (no cases)]:\nmain.main()\n\t/src/main.go:9 +0x25\n\n";

std::string reason_of(const Parsed& parsed, const model::Thread& goroutine) {
  return std::string(parsed.symbols().text(goroutine.wait_reason));
}

Texts go_sample_lines() {
  std::istringstream text(contents_of(source_path("samples/go-pool-exhausted/dump-1.txt")));
  Texts lines;
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  return lines;
}

}  // namespace

TEST_CASE("a goroutine has its wait, its minutes and its creator, and none of its arguments", "[parse][go]") {
  const Parsed parsed(kMain +
                      "goroutine 17 [sync.Mutex.Lock, 12 minutes, locked to thread]:\n"
                      "sync.runtime_SemacquireMutex(0xc000012344, 0x0?, 0x1)\n\t/go/sema.go:77 +0x25\n"
                      "sync.(*Mutex).lockSlow(0xc000012340)\n\t/go/mutex.go:171 +0x15d\n"
                      "shop/cart.(*Cart).Add(0xc000012300, {0x4111111111111111, 0x10})\n\t/my shop/cart.go:31 +0x24\n"
                      "shop/cart.inlined(...)\n\t/my shop/cart.go:40\n"
                      "created by main.main in goroutine 1\n\t/src/main.go:8 +0x1a\n");
  const model::Thread& goroutine = parsed.thread("goroutine 17");
  CHECK(parsed.dump().is_go);
  CHECK(reason_of(parsed, goroutine) == "sync.Mutex.Lock");
  CHECK(goroutine.waited_s == 720);
  CHECK(goroutine.parent == 1);
  CHECK(parsed.symbols().function(goroutine.created_by.value_or(0)) == "main.main");
  CHECK(parsed.frames(goroutine).at(2) == "shop/cart.(*Cart).Add /my shop/cart.go:31");
  CHECK(parsed.frames(goroutine).at(3) == "shop/cart.inlined /my shop/cart.go:40");
  CHECK_THAT(parsed.blocker("goroutine 17"), has("0xc000012340 sync.Mutex"));
  CHECK_THAT(parsed.everything(), !has("4111"));
}

TEST_CASE("SIGQUIT's dump leaves out the scheduler's stack, and ends with the registers", "[parse][go]") {
  const std::string text =
      "SIGQUIT: quit\nPC=0x46e381 m=0 sigcode=0\n\n"
      "goroutine 0 gp=0x5a0e20 m=0 mp=0x5a1400 [idle]:\n"
      "runtime.futex(0x5a1540, 0x80)\n\t/go/sys.s:557 +0x21 fp=0x7ffd0 sp=0x7ffc8 pc=0x46e381\n\n"
      "goroutine 1 gp=0xc0000061c0 m=nil [chan receive]:\n"
      "runtime.gopark(0x0?)\n\t/go/proc.go:424 +0xce fp=0xc00006 sp=0xc00005 pc=0x43e0ce\n"
      "main.main()\n\t/src/main.go:9 +0x25 fp=0xc00007 sp=0xc00006 pc=0x4a1b20\n\n";
  const Parsed whole(text + "rax    0xca\nrbx    0x0\n");
  CHECK(whole.names() == Texts{"goroutine 1"});
  CHECK(whole.dump().complete == true);
  CHECK(Parsed(text).dump().complete == false);
}

TEST_CASE("a panic that a server has logged is not a dump", "[parse][go]") {
  CHECK_THAT(refusal_of_text("http: panic serving 127.0.0.1:4: oops\ngoroutine 7 [running]:\n"
                             "panic({0x6a, 0x7b})\n\t/go/panic.go:884 +0x212\nmain.serve()\n\t/src/main.go:9 +0x25\n"
                             "created by net/http.(*Server).Serve\n\t/go/server.go:3102 +0x4db\n"),
             has("no-dump"));
}

TEST_CASE("the counted form's hidden addresses tell a send, a receive and a select", "[parse][go]") {
  const std::string sends = "2 @ 0x430 0x401 0x400 0x701 0x470\n#\t0x700\tmain.send+0x24\t/src/main.go:31\n\n";
  const Parsed parsed("goroutine profile: total 6\n" + sends +
                      "1 @ 0x430 0x411 0x410 0x711 0x470\n#\t0x710\tmain.receive+0x24\t/src/main.go:41\n\n"
                      "1 @ 0x430 0x441 0x721 0x470\n#\t0x720\tmain.choose+0x24\t/src/main.go:51\n\n"
                      "1 @ 0x731 0x470\n#\t0x730\tmain.compute+0x24\t/src/main.go:61\n\n"
                      "1 @ 0x470\n\n");
  Texts reasons;
  for (const model::Thread& goroutine : parsed.dump().threads) reasons.push_back(reason_of(parsed, goroutine));
  CHECK(reasons == Texts{"chan send", "chan send", "chan receive", "select", "", ""});
  CHECK(parsed.dump().complete == true);
  const Parsed alone("goroutine profile: total 3\n" + sends);
  CHECK(reason_of(alone, alone.dump().threads.front()) == "chan send or receive");
  CHECK(alone.dump().complete == false);
}

TEST_CASE("a goroutine dump is the same in every shape", "[parse][go]") {
  const auto shaped = [](const Texts& lines, auto shape) {
    std::string text;
    for (const std::string& line : lines) text += shape(line);
    return Parsed(text).everything();
  };
  const auto as_json = [](std::string line) {
    if (line.starts_with('\t')) line.replace(0, 1, "\\t");
    return R"({"log":")" + line + R"(\n","stream":"stderr"})" + "\n";
  };
  Texts lines = go_sample_lines();
  const std::string plain = shaped(lines, [](const std::string& line) { return line + "\n"; });
  CHECK(shaped(lines, [](const std::string& line) { return line + "\r\n"; }) == plain);
  CHECK(shaped(lines, [](const std::string& line) { return "> " + line + "\n"; }) == plain);
  CHECK(shaped(lines, [](const std::string& line) { return "Mar 03 10:00:01 web shop[71]: " + line + "\n"; }) == plain);
  CHECK(shaped(lines, as_json) == plain);
  std::ranges::reverse(lines);
  CHECK(shaped(lines, as_json) == plain);
}

TEST_CASE("goroutine dumps in one file are told apart, and a cut one is known", "[parse][go]") {
  const std::string dump = contents_of(source_path("samples/go-pool-exhausted/dump-1.txt"));
  const Parsed parsed(dump + dump + dump.substr(0, dump.find("main.saveOrder") + 20));
  REQUIRE(parsed.dumps().size() == 3);
  CHECK(parsed.names(0) == parsed.names(1));
  CHECK(parsed.warning_codes() == Texts{"cut-short"});
}
