// Finding threads by what a reader pastes from a dump.
"use strict";

const assert = require("node:assert/strict");
const { describe, test } = require("node:test");

const { report, write } = require("./browser.js");
const { mixture } = require("./dumps.js");
const { assertAccessible, follow, inPage, search, text, texts, useBrowser } = require("./reader.js");

const DEEP = Array.from({ length: 60 }, (_, layer) => `shop.Layer${layer}.pass(Layer${layer}.java:1)`);
const CALLERS = [
  [],
  ["java.util.HashMap.forEach(java.base@11.0.11/HashMap.java:133)"],
  ["java.util.HashMap.forEach(java.base@11.0.11/HashMap.java:1336)"],
  ["jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(java.base@11.0.11/Native Method)"],
  ["shop.Till$$Lambda$41/0x0000000800c0a840.call(Unknown Source)"],
  ["app//shop.Shelf.stock(Shelf.java:5)", "- locked <0x00000000e0000050> (a shop.Shelf)"],
  ["app//shop.Shelf.stock(Shelf.java:5)", "- locked <0x00000000e0000060> (a shop.Shelf)"],
  DEEP,
];

const names = (page) => texts(page, ".timeline tbody th:visible");

describe("search", () => {
  useBrowser();
  const file = report("analyze", write("mixture.txt", mixture(CALLERS)));

  const assertFinds = (cases) =>
    inPage(file, {}, async (page) => {
      for (const [pasted, ...found] of cases) {
        await search(page, pasted);
        assert.deepEqual(await names(page), found, pasted);
      }
    });

  test("a frame is found as any dump writes it", () =>
    assertFinds([
      ["\tat java.util.HashMap.forEach(java.base@11.0.11/HashMap.java:133)", "web-1"],
      ["at java.base@11.0.11/java.util.HashMap.forEach(HashMap.java:1336)", "web-2"],
      ["at java/util/HashMap.forEach(HashMap.java:133(Compiled Code))", "web-1"],
      ["java.base@11.0.11/HashMap.java:1336", "web-2"],
      ["HashMap.forEach(Hash", "web-1", "web-2"],
      ["at java.util.HashMap.forEach(java.base@11.0.11/Native Method)"],
      [`at ${CALLERS[3][0]}`, "web-3"],
      [`at ${CALLERS[4][0]}`, "web-4"],
      [`at ${CALLERS[5][0]} ~[shop.jar:1.0]`, "web-5", "web-6"],
      ["/api/shelf"],
    ]));

  test("a thread is found by any of its ids, even if it is idle, and one kind of id is not taken for another", () =>
    assertFinds([
      ["#18", "web-2"],
      ["Id=18", "web-2"],
      ["nid=0x5812", "web-2"],
      ["0x5812", "web-2"],
      ["22546", "web-2"],
      ["tid=0x00007f0000000012", "web-2"],
      ['"web-2" #18 prio=5 os_prio=0 tid=0x00007f0000000012 nid=0x5812 runnable  [0x12]', "web-2"],
      ['"web-2"', "web-2"],
      ["#24", "spare"],
      ["nid=18"],
      ["#22546"],
    ]));

  test("a lock is found by its address, with or without the line around it", () =>
    assertFinds([
      ["0x00000000e0000050", "web-5"],
      ["0xe0000050", "web-5"],
      ["e0000060", "web-6"],
      ["\t- waiting to lock <0x00000000e0000060> (a shop.Shelf)", "web-6"],
      ["shop.Shelf@e0000060", "web-6"],
      ["<0x00000000d0000020>", "spare"],
    ]));

  test("a debugger's frame is found with its number, address and arguments", () =>
    inPage(report("analyze", "samples/native-slow-reader"), { hash: "#p1-g1" }, async (page) => {
      const [, name, place] = /^(\S+) \((\S+:\d+)\)$/.exec(await text(page, ".group[open] .stack .application"));
      await search(page, `#3  0x000055d0c0de1234 in ${name} (self=0x5500) at ${place}`);
      assert.deepEqual(await texts(page, ".group[open] .stack mark"), [name]);
    }));

  test("a stack has its lock lines, and an address leads to all who hold or want the lock", () =>
    inPage(file, {}, async (page) => {
      await search(page, "Shelf.stock");
      assert.deepEqual((await texts(page, ".group[open] .stack li")).slice(0, 4), [
        "shop.Cart.total (Cart.java:10)",
        "- waiting to lock <0x00000000c0000010> (a shop.Cart)",
        "shop.Shelf.stock (Shelf.java:5)",
        "- locked <2 addresses> (a shop.Shelf)",
      ]);
      await follow(page, () => page.click(".members >> text=web-6"));
      for (const part of [".history", ".group[open] .stack"])
        assert.match(await text(page, part), /- locked <0x00000000e0000060> \(a shop\.Shelf\)/);
      await assertAccessible(page);
      await follow(page, () => page.click(".group[open] .stack .lock a"));
      assert.equal((await names(page)).length, CALLERS.length);
      await search(page, "no such thing");
      await follow(page, () => page.click("#p1-locks th a"));
      assert.equal((await names(page)).length, CALLERS.length);
    }));

  test("the filter by state offers the states that the dumps have", () =>
    inPage(file, {}, async (page) => {
      const states = await page.locator("[name=state] option").allTextContents();
      assert.deepEqual(states, ["Any state", "RUNNABLE", "BLOCKED", "WAITING"]);
      await page.selectOption("[name=state]", "runnable");
      assert.deepEqual(await names(page), ["web-0"]);
      await page.selectOption("[name=state]", "waiting");
      await page.click(".widen");
      assert.deepEqual(await names(page), ["spare"]);
    }));

  test("the flame graph scrolls to the match, and draws it even if it is a library's", () =>
    inPage(file, {}, async (page) => {
      for (const [pasted, label] of [
        ["at shop.Layer2.pass(Layer2.java:1)", "Layer2.pass"],
        ["at shop.Layer59.pass(Layer59.java:1)", "Layer59.pass"],
        ["at java.lang.Thread.run(java.base@11.0.11/Thread.java:840)", "Thread.run"],
      ]) {
        await search(page, pasted);
        assert.deepEqual(await texts(page, ".flame .match"), [label]);
        const view = await page.locator(".flame-view").boundingBox();
        const match = await page.locator(".flame .match").boundingBox();
        assert.ok(view.y <= match.y && match.y + match.height <= view.y + view.height, pasted);
      }
    }));
});
