// The overview of many tickets.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { describe, test } = require("node:test");

const { output, report, write } = require("./browser.js");
const { convoy } = require("./dumps.js");
const {
  CONGESTED,
  DEADLOCKED,
  HEALTHY,
  assertAccessible,
  assertFitsPhone,
  assertValid,
  follow,
  inPage,
  search,
  sheets,
  text,
  texts,
  useBrowser,
} = require("./reader.js");

const TICKETS = [HEALTHY, CONGESTED, DEADLOCKED, "no-such-ticket"];

/** As the first release wrote it: with no span, concerns or "known" in its verdict. */
const OLD_LINE = {
  schema_version: 1,
  tool_version: "0.1.0",
  ticket: "T-7",
  dump_count: 3,
  verdict: {
    process: "T-7/dump-1.txt",
    status: "congested",
    cause: "database",
    confidence: "high",
    summary: "The dispatcher is in a PostgreSQL call.",
    stage: "Dispatcher",
    signature: "1-5e7c9295946585b5",
    chain: [
      {
        id: "n1",
        stage: "Transport",
        thread_count: 5,
        stage_size: 6,
        activity: "waiting",
        detail: "blocked",
        waits_on: [{ id: "n2", kind: "queue", link: "inferred" }],
      },
      {
        id: "n2",
        stage: "Dispatcher",
        thread_count: 1,
        stage_size: 5,
        activity: "working",
        detail: "reading from 10.1.2.3",
        waits_on: [],
      },
    ],
    evidence: [{ text: "It calls https://db7.example.com/orders in every dump.", source: "T-7/dump-1.txt", line: 483 }],
    advice: ["Write to jdoe@example.com.", "More threads only delay the stall."],
    avoid: ["More threads only delay the stall."],
  },
  also: [],
  known: null,
  warnings: [],
};

const listed = async (page) => (await texts(page, ".tickets tbody th")).map((cell) => cell.split(/\s/)[0]);

describe("a batch", () => {
  useBrowser();

  test("the overview of a batch counts, groups, filters and pages its tickets", async () => {
    const dumps = convoy(
      9,
      (index) => `http-${index}`,
      () => [],
    );
    const tickets = Array.from({ length: 60 }, (_, index) => write(`batch/ticket-${index}.txt`, dumps));
    const file = report("triage", HEALTHY, ...tickets, DEADLOCKED, "no-such-ticket");
    await assertValid(file);
    await inPage(file, { colorScheme: "dark" }, async (page) => {
      assert.equal(await text(page, "h1"), "61 of 63 tickets are congested or deadlocked");
      assert.equal(await text(page, ".tickets .status"), "DEADLOCKED");
      assert.equal(await page.locator(".tickets tbody").count(), 50);
      await follow(page, () => page.click(".problems .size a"));
      assert.match(await text(page, ".matches"), /^60 of 63 tickets/);
      await page.click('[aria-label="Next tickets"]');
      assert.equal(await page.locator(".tickets tbody").count(), 10);
      await assertAccessible(page);
      await page.reload();
      assert.equal(await text(page, ".pager span"), "51–60 of 60 tickets");
      await follow(page, () => page.click(".counts .error a"));
      assert.deepEqual(await texts(page, ".tickets tbody th"), ["no-such-ticket"]);
      await assertFitsPhone(page);
    });
    await inPage(file, { javaScriptEnabled: false }, async (page) =>
      assert.equal(await page.locator(".tickets tbody:visible").count(), 63),
    );
  });

  test("a ticket opens to its chain, evidence and advice, with or without scripts, and on paper", async () => {
    const file = report("triage", ...TICKETS);
    const { verdict } = JSON.parse(output("triage", "--format", "jsonl", CONGESTED));
    const openTicket = async (page) => {
      assert.equal(await page.locator(".opening .node:visible").count(), 0);
      await page.click("[data-status=congested] summary");
      assert.deepEqual(
        await texts(page, ".node:visible strong"),
        verdict.chain.map(({ stage }) => stage),
      );
      const details = await text(page, "details[open]");
      for (const sentence of [...verdict.advice, ...verdict.evidence.map((each) => each.text)])
        assert.ok(details.includes(sentence), sentence);
    };
    await inPage(file, { javaScriptEnabled: false }, openTicket);
    await inPage(file, {}, async (page) => {
      await openTicket(page);
      await assertAccessible(page);
      assert.equal((await sheets(page)).join("").match(/Chain, evidence and advice/g).length, 1);
      await assertFitsPhone(page);
    });
  });

  test("a merged line of the first release opens too, and --redact reaches what it opens to", async () => {
    const lines = write("old.jsonl", `${JSON.stringify(OLD_LINE)}\n`);
    await inPage(report("triage", "--merge", lines), { hash: "#tickets?open=1" }, async (page) => {
      assert.match(await text(page, ".nodes"), /Transport\s+5 of 6 threads\s+blocked\s+waits for 2 \(queue\) inferred/);
      assert.deepEqual(await texts(page, ".avoid"), OLD_LINE.verdict.avoid);
      assert.match(await text(page, "details[open]"), /10\.1\.2\.3[^]*jdoe[^]*db7.*dump-1\.txt:483/);
    });
    const redacted = fs.readFileSync(report("triage", "--merge", "--redact", lines), "utf8");
    assert.match(redacted, /reading from &lt;address-1&gt;/);
    assert.doesNotMatch(redacted, /10\.1\.2\.3|jdoe|db7/);
  });

  test("columns sort, several statuses can be chosen, and the address keeps it all", () =>
    inPage(report("triage", ...TICKETS), {}, async (page) => {
      assert.deepEqual(await listed(page), [DEADLOCKED, CONGESTED, "no-such-ticket", HEALTHY]);
      await page.click("thead >> text=Ticket");
      assert.deepEqual(await listed(page), ["no-such-ticket", DEADLOCKED, HEALTHY, CONGESTED]);
      await page.click("thead >> text=Ticket");
      assert.match(await text(page, "[aria-sort=descending]"), /^Ticket/);
      for (const status of ["deadlocked", "healthy", "error"]) await page.check(`[value=${status}]`);
      await search(page, "jetty");
      await page.click("[data-status=deadlocked] summary");
      await page.waitForURL(/#\?q=jetty&status=deadlocked,error,healthy&sort=-ticket&open=1$/);

      const assertReturned = async () => {
        assert.deepEqual(await listed(page), [HEALTHY, DEADLOCKED]);
        assert.ok(await page.isVisible("[data-status=deadlocked] .nodes"));
      };
      await page.reload();
      await assertReturned();
      await follow(page, () => page.click(".counts .congested a"));
      assert.deepEqual(await listed(page), [CONGESTED]);
      await follow(page, () => page.goBack());
      await assertReturned();
    }));
});
