// The page of an analysis in a real browser. tests/report/html_test.cpp names the suites to run.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const zlib = require("node:zlib");
const { describe, test } = require("node:test");

const { report, scratch, write } = require("./browser.js");
const { convoy, crowd } = require("./dumps.js");
const {
  CONGESTED,
  DEADLOCKED,
  HEALTHY,
  NATIVE,
  PHONE,
  assertAccessible,
  assertFitsPhone,
  assertValid,
  focused,
  follow,
  inPage,
  search,
  sheets,
  style,
  text,
  texts,
  useBrowser,
} = require("./reader.js");

describe("pages", () => {
  useBrowser();

  for (const [dumps, status, colorScheme] of [
    [CONGESTED, "CONGESTED", "light"],
    [DEADLOCKED, "DEADLOCKED", "dark"],
    [HEALTHY, "HEALTHY", "light"],
    [NATIVE, "DEADLOCKED", "light"],
    ["samples/wso2-dead-dispatcher", "CONGESTED", "dark"],
    ["samples/wso2-no-input", "IDLE", "dark"],
  ]) {
    test(`${dumps} has a valid and accessible page with every view, in ${colorScheme}`, async () => {
      const file = report("analyze", dumps);
      await assertValid(file);
      await inPage(file, { colorScheme, hash: "#p1-g1" }, async (page) => {
        assert.equal(await text(page, ".status"), status);
        for (const view of [".stages .bar", ".timeline .cell", ".flame button", ".group[open] .stack li"])
          assert.ok(await page.locator(view).first().isVisible(), view);
        await assertAccessible(page);
        await assertFitsPhone(page);
      });
    });
  }

  test("without scripts the verdict is on the first screen, and the chain, stages and stack are there", () =>
    inPage(report("analyze", CONGESTED), { javaScriptEnabled: false, viewport: PHONE }, async (page) => {
      const lead = await page.locator(".lead").boundingBox();
      assert.ok(lead.y + lead.height < PHONE.height);
      assert.match(await text(page, "h1"), /Stream dispatcher/);
      assert.match(await text(page, ".node.culprit"), /PgPreparedStatement/);
      assert.match(await text(page, ".stages"), /10 waiting/);
      assert.match(await page.locator(".culprits").textContent(), /DBHandler\.addEvent/);
      assert.deepEqual(await texts(page, ".sections a:visible"), ["Verdict", "Stages", "Dumps"]);
      const target = await page.locator(".place a").first().getAttribute("href");
      assert.match(await text(page, target), /need scripts/);
    }));

  test("the policy refuses styles, scripts and files that are not the page's own", async () => {
    const own = fs.readFileSync(report("analyze", HEALTHY), "utf8");
    write("other.js", "document.title = 'changed'");
    const added = `<style>h1 { display: none }</style><script>document.title = "changed"</script>
      <script src="other.js"></script><main>`;
    await inPage(write("tampered.html", own.replace("<main>", added)), {}, async (page, problems) => {
      assert.notEqual(await page.title(), "changed");
      assert.ok(await page.isVisible("h1"));
      await assert.rejects(
        page.evaluate(() => (document.body.innerHTML = "<b>markup</b>")),
        /TrustedHTML/,
      );
      assert.ok(problems.splice(0).filter((problem) => /Content Security Policy/.test(problem)).length >= 3);
    });
  });

  test("proven and inferred links differ in line, head and word", () =>
    inPage(report("analyze", CONGESTED), {}, async (page) => {
      assert.deepEqual(await texts(page, ".chain .proof"), ["proven", "inferred", "inferred"]);
      assert.equal(await style(page, ".chain g.proven", "strokeDasharray"), "none");
      assert.notEqual(await style(page, ".chain g.inferred", "strokeDasharray"), "none");
      assert.notEqual(await style(page, "g.proven .head", "fill"), await style(page, "g.inferred .head", "fill"));
    }));

  test("a cycle is drawn from its last member back to its first, at any width", () =>
    inPage(report("analyze", DEADLOCKED), { viewport: PHONE }, async (page) => {
      const boxes = (selector) =>
        page.$$eval(selector, (all) => all.map((each) => each.getBoundingClientRect().toJSON()));
      const members = await boxes(".node.culprit");
      const pieces = await boxes(".rails.right line");
      const [head] = await boxes(".rails.right .head");
      assert.equal(members.length, 3);
      assert.ok(members[0].top < head.top && head.bottom < members[0].bottom);
      assert.ok(Math.abs(head.left - members[0].right) < 3);
      assert.ok(members[2].top < pieces[2].bottom && pieces[2].bottom < members[2].bottom);
      for (const i of [0, 1]) assert.ok(Math.abs(pieces[i].bottom - pieces[i + 1].top) < 3);
    }));

  test("evidence leads to its thread's stack, even past a filter, and Back returns", () =>
    inPage(report("analyze", CONGESTED), {}, async (page) => {
      await search(page, "no such thing");
      const place = await text(page, ".facts .place a");
      await follow(page, () => page.click(".facts .place a"));
      assert.match(await focused(page), /PostgreSQL/);
      assert.match(await text(page, ".group[open] .stack"), /DBHandler\.addEvent/);
      assert.ok((await texts(page, ".history th")).includes(place));
      // Nothing that sticks to the top of the window may cover it.
      const filters = await page.locator(".filters").boundingBox();
      const summary = await page.locator(".group[open] summary").boundingBox();
      assert.ok(summary.y >= filters.y + filters.height && summary.y < 900);
      await follow(page, () => page.goBack());
      await page.waitForFunction(() => document.querySelector(".facts").getBoundingClientRect().top > 0);
    }));

  test("a stage leads to its threads, and a waiting thread to the one that it waits for", () =>
    inPage(report("analyze", DEADLOCKED), {}, async (page) => {
      await follow(page, () => page.click(".stages >> text=notification-*"));
      assert.match(await text(page, ".matches"), /^11 of 55 threads/);
      await follow(page, () => page.click(".chain >> text=price-refresh-1"));
      await follow(page, () => page.click(".members >> text=price-refresh-1"));
      await follow(page, () => page.click(".history >> text=order-dispatch-1"));
      assert.match(await text(page, ".group[open] .stack"), /^com\.acme\.warehouse\.Inventory\.reserve/);
    }));

  test("one search narrows all three views, and says when only idle threads match", () =>
    inPage(report("analyze", CONGESTED), {}, async (page) => {
      assert.match(await text(page, ".matches"), /^17 of 45 threads, in 4 stack groups/);
      await search(page, "DBHandler.addEvent(DBHandler.java:123)");
      assert.equal(await page.locator(".timeline tbody tr").count(), 1);
      assert.deepEqual((await texts(page, ".flame .stage")).slice(1), ["Stream dispatcher"]);
      await search(page, "executebatch");
      assert.ok((await texts(page, ".group .stack mark")).includes("executeBatch"));

      await search(page, "pool-23-");
      assert.match(await text(page, ".matches"), /^None of the 45 threads/);
      await page.click(".widen");
      assert.match(await text(page, ".matches"), /^6 of 45 threads/);
    }));

  test("the flame graph's widths follow the counts, and it zooms", () =>
    inPage(report("analyze", CONGESTED), {}, async (page) => {
      const widthOf = async (name) => (await page.locator(`.flame >> text="${name}"`).boundingBox()).width;
      const whole = await widthOf("All chosen threads");
      assert.ok(Math.abs((await widthOf("DataBridge core")) - (whole * 10) / 17) < 1);
      await page.click('.flame >> text="Stream dispatcher"');
      assert.equal(await widthOf("DBHandler.addEvent"), whole);
      assert.equal(await page.locator('.flame >> text="Thread.run"').count(), 0);
      await page.check("[name=all-frames]");
      assert.equal(await page.locator('.flame >> text="Thread.run"').count(), 3);
    }));

  test("the keyboard reaches every view, and the focus always shows", () =>
    inPage(report("analyze", DEADLOCKED), {}, async (page) => {
      const press = async (...keys) => {
        for (const key of keys) await page.keyboard.press(key);
      };
      const isOn = (selector) => page.evaluate((each) => document.activeElement.matches(each), selector);
      const tabTo = async (selector) => {
        for (let stops = 0; !(await isOn(selector)); stops++) {
          assert.ok(stops < 40, `${selector} is out of reach`);
          await press("Tab");
          assert.equal(await style(page, ":focus", "outlineStyle"), "solid");
        }
      };
      await tabTo(".cell");
      await press("ArrowDown", "ArrowRight");
      assert.ok(await isOn("tr:nth-child(2) td:nth-child(3) .cell"));
      await press("Tab");
      assert.ok(!(await isOn(".cell")));

      await tabTo(".flame button");
      await press("ArrowDown", "ArrowRight", "Enter");
      assert.deepEqual((await texts(page, ".flame .stage")).slice(1), [await focused(page)]);
      await press("ArrowUp", "Enter");
      assert.equal(await page.locator(".flame .stage").count(), 5);

      await tabTo(".group summary");
      await press("Enter");
      await page.waitForSelector(".group[open] .stack");
      await press("/", "q", "t", "p");
      assert.match(await text(page, ".matches"), /^12 of 55 threads/);
    }));

  test("the theme follows the system until the reader changes it, and paper is light and has the stack", () =>
    inPage(report("analyze", CONGESTED), { colorScheme: "dark" }, async (page) => {
      const dark = await style(page, ".banner", "backgroundColor");
      await page.click("#theme");
      const light = await style(page, ".banner", "backgroundColor");
      assert.notEqual(light, dark);
      await page.click("#theme");
      assert.equal(await style(page, ".banner", "backgroundColor"), dark);

      await page.emulateMedia({ media: "print" });
      assert.equal(await style(page, ".banner", "backgroundColor"), light);
      assert.ok(!(await page.isVisible(".sections")));
      await page.evaluate(() => addEventListener("beforeprint", () => (window.onPaper = document.body.innerText)));
      await page.pdf();
      assert.match(await page.evaluate(() => window.onPaper), /SocketInputStream\.socketRead0/);
      assert.ok(!(await page.isVisible(".culprits .stack")));
    }));

  test("of several processes the most serious is first, and each has its own threads", async () => {
    const file = report("analyze", HEALTHY, DEADLOCKED);
    await assertValid(file);
    await inPage(file, {}, async (page) => {
      assert.deepEqual(await texts(page, ".banner .status:visible"), ["DEADLOCKED"]);
      assert.match(await text(page, ".matches:visible"), /of 55 threads/);
      await follow(page, () => page.click(".processes >> text=healthy"));
      assert.deepEqual(await texts(page, ".banner .status:visible"), ["HEALTHY"]);
      assert.match(await text(page, ".matches:visible"), /of 71 threads/);
      await assertAccessible(page);
    });
  });

  test("each process's name heads its verdict, with the warnings about its input, on screen and on paper", async () => {
    const whole = fs.readFileSync(path.join(__dirname, "../..", CONGESTED, "dump-1.txt"), "utf8");
    write("several/cut.txt", whole.slice(0, whole.length / 2));
    write("several/refused.txt", "ptrace: Operation not permitted.\n");
    write("several/damaged.gz", zlib.gzipSync("no dump").subarray(0, 12));
    const file = report("analyze", DEADLOCKED, path.dirname(write("several/notes.txt", "no dump")));
    await assertValid(file);
    await inPage(file, {}, async (page) => {
      const [name, banner, warnings, chain] = await Promise.all(
        [".process-name", ".banner", ".warnings", ".chain"].map((each) => page.locator(each).first().boundingBox()),
      );
      assert.ok(name.y < banner.y && banner.y < warnings.y && warnings.y < chain.y && chain.y < 900);
      assert.match(await text(page, "#p1 .process-name"), /jetty-deadlock/);
      assert.match(await text(page, "#p1 .warnings"), /^3 warnings[^]*notes\.txt/);
      assert.doesNotMatch(await text(page, "#p1 .warnings"), /cut\.txt/);

      const paper = await sheets(page);
      const firsts = paper.filter((sheet) => /^\s*Process /m.test(sheet));
      assert.match(firsts[0], /Process \S*jetty-deadlock[^]*DEADLOCKED[^]*3 warnings/);
      assert.match(firsts[1], /^\s*Process \S*cut\.txt[^]*4 warnings/);
      assert.equal(paper.join("").match(/^\s*Timeline$/gm).length, 2);
      assert.ok(!(await page.isVisible("#p2")));

      await follow(page, () => page.click('.processes [href="#p2"]'));
      assert.match(await text(page, "#p2 .warnings li"), /cut\.txt/);
      await follow(page, () => page.click("#p2 .warnings a"));
      assert.equal(await page.locator("#warnings li").count(), 4);
      await page.reload();
      assert.ok(await page.isVisible("#p2"));
      await assertAccessible(page);
    });
  });

  test("names of threads, frames and files stay text", async () => {
    const markup = "</script><!--<script>alert`1`</script><img src=x onerror=alert`2`>{{content}}";
    const dumps = convoy(
      9,
      (index) => `${markup}-${index}`,
      () => ["shop.<img>.<!--(<script>.java:1)"],
    );
    write(`awkward/<b>"'&amp;.txt`, dumps);
    const folder = path.join(scratch, "awkward");
    fs.writeFileSync(Buffer.from(`${folder}/<i>\xff\x1b.log`, "latin1"), "no dump");
    await inPage(report("analyze", folder), { hash: "#p1-g1-t1" }, async (page) => {
      for (const selector of ["h1", ".chain", ".stages", ".timeline", ".flame", ".members", ".history caption"])
        assert.ok((await text(page, selector)).includes(markup), selector);
      assert.ok((await page.title()).includes(markup));
      assert.match(await text(page, ".group .stack"), /<img>\.<!-- \(<script>\.java:1\)/);
      for (const selector of ["#p1-dumps .dumps", ".history"])
        assert.match(await text(page, selector), /<b>"'&amp;\.txt/);
      assert.match(await text(page, ".warnings"), /<i>\uFFFD\\x1b\.log/);
      assert.equal(await page.locator("img, i").count(), 0);
      await assertFitsPhone(page);
    });
    await inPage(report("triage", folder, `${folder}/"><img src=x>`), {}, async (page) => {
      assert.ok((await text(page, ".tickets")).includes(markup));
      assert.match(await text(page, ".tickets"), /"><img src=x>/);
      assert.equal(await page.locator("img").count(), 0);
    });
  });

  test("--redact reaches the page and its data, and the links still lead to their threads", async () => {
    const nameOf = (index) => `tenant=globex to db7.example.com:5432 from 10.1.2.3 worker-${index}`;
    const dumps = write(
      "from/db7.example.com/dumps.txt",
      convoy(9, nameOf, () => ["shop.Job.run(/home/jdoe/Job.java:1)"]),
    );
    const secrets = /globex|db7|10\.1\.2\.3|jdoe/;
    for (const command of ["analyze", "triage"]) {
      assert.match(fs.readFileSync(report(command, dumps), "utf8"), secrets);
      assert.doesNotMatch(fs.readFileSync(report(command, "--redact", dumps), "utf8"), secrets);
    }
    await inPage(report("analyze", "--redact", dumps), {}, async (page) => {
      await follow(page, () => page.click(".facts .place a"));
      assert.match(
        await text(page, ".history caption"),
        /^tenant=<tenant-1> to <host-\d>:5432 from <address-1> worker-0/,
      );
      await follow(page, () => page.click(".stages th a"));
      assert.match(await text(page, ".matches"), /^9 of 9 threads/);
    });
  });

  test("20,000 threads with as many stacks are all in reach, on a page that stays small", () =>
    inPage(report("analyze", write("crowd.txt", crowd(20_000))), {}, async (page) => {
      assert.match(await text(page, ".matches"), /^20,000 of 20,000 threads, in 20,000 stack groups/);
      assert.ok((await page.locator("*").count()) < 6000);
      await page.click('[aria-label="Next threads"]');
      assert.equal(await text(page, '.pager:has([aria-label="Next threads"]) span'), "21–40 of 20,000 threads");
      await follow(page, () => page.evaluate(() => (location.hash = "#p1-g19999")));
      assert.match(await focused(page), /#19999/);
      // So many threads are drawn only once the typing pauses.
      await search(page, "pool-2");
      await page.waitForFunction(() => document.querySelectorAll(".flame .stage").length === 12);
      await search(page, "Step12345.");
      assert.deepEqual(await texts(page, ".timeline tbody th"), ["pool-26-thread-12346"]);
    }));
});
