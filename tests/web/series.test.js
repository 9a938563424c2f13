// A series with more dumps than fit side by side.
"use strict";

const assert = require("node:assert/strict");
const { describe, test } = require("node:test");

const { report, write } = require("./browser.js");
const { episode } = require("./dumps.js");
const {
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

const numbersIn = (words) => [...words.matchAll(/Dump\s+(\d+)/g)].map(([, number]) => Number(number));
const columns = async (page, table) => numbersIn(await text(page, `${table}:visible thead`));
const run = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

describe("a long series", () => {
  useBrowser();
  const dumps = write("episode.txt", episode(30, 19, 23));
  const file = report("analyze", dumps);

  test("opens on its incident, and its overview leads to the other dumps", async () => {
    await assertValid(file);
    await inPage(file, {}, async (page) => {
      const assertShows = async (first, last) => {
        for (const table of [".stages", ".timeline"]) assert.deepEqual(await columns(page, table), run(first, last));
      };
      await assertShows(18, 25);
      assert.match(await text(page, ".matches"), /^9 of 9 threads in dumps 19–23/);
      assert.match(await text(page, ".group .size"), /by dump 1 · 1 · 1 · 1 · 1$/);
      const bars = await page.locator(".overview title").allTextContents();
      assert.deepEqual(numbersIn(bars.join()), run(1, 30));
      assert.deepEqual(
        numbersIn(bars.filter((bar) => bar.endsWith("1 working, 8 waiting; held up")).join()),
        run(19, 23),
      );
      await assertAccessible(page);

      await follow(page, () => page.click('.overview [aria-label="Dumps 2 to 9"]'));
      await assertShows(2, 9);
      await page.click('[aria-label="Later dumps in the timeline"]');
      await page.reload();
      await assertShows(10, 17);
      await page.check("[value=idle]");
      await page.selectOption("[name=dump]", "30");
      await assertShows(26, 30);
      await assertFitsPhone(page);
    });
  });

  test("says when the matches are outside the incident, and a link still reaches them", () =>
    inPage(file, {}, async (page) => {
      await follow(page, () => page.click(".cell.idle"));
      assert.match(await text(page, ".group[open] .stack"), /getTask/);
      await page.click("text=Clear the filters");
      await search(page, "getTask");
      await page.click("text=Show the matches of every activity and dump");
      assert.match(await text(page, ".matches"), /^9 of 9 threads, in 1 stack group/);
    }));

  test("keeps the dumps' numbers when only some are analysed", () =>
    inPage(report("analyze", "--dumps", "11-30", dumps), {}, async (page) => {
      assert.deepEqual(await columns(page, ".timeline"), run(18, 25));
      assert.match(await text(page, ".matches"), /in dumps 19–23/);
    }));

  test("has every band without scripts", () =>
    inPage(file, { javaScriptEnabled: false }, async (page) =>
      assert.deepEqual(numbersIn((await texts(page, ".stages:visible thead")).join()), run(1, 30)),
    ));

  test("loses no column on paper", () =>
    inPage(file, {}, async (page) => {
      const paper = (await sheets(page)).join("");
      const [, stages, timeline] = /^\s*Stages$([^]*)^\s*Timeline$([^]*)^\s*Flame graph$/m.exec(paper);
      for (const table of [stages, timeline]) assert.deepEqual([...new Set(numbersIn(table))], run(1, 30));
      assert.equal(timeline.match(/#\d/g).length, 9 * 30);
      assert.deepEqual(await columns(page, ".timeline"), run(18, 25));
    }));
});
