// Back, a reload and a copied address return to the reader's place.
"use strict";

const assert = require("node:assert/strict");
const { describe, test } = require("node:test");

const { report, write } = require("./browser.js");
const { convoy } = require("./dumps.js");
const { follow, inPage, search, settledScroll, text, texts, useBrowser } = require("./reader.js");

/** All that a reader has chosen, as it shows. */
async function placeIn(page) {
  const controls = await page.$$eval("input, select", (all) => all.map((each) => `${each.value} ${each.checked}`));
  const views = await texts(page, ".matches, .pager span, .timeline th, .flame .stage, .group[open], .history caption");
  return { controls, views };
}

describe("the address", () => {
  useBrowser();
  const dumps = convoy(
    50,
    (index) => `${index % 2 === 0 ? "web" : "job"}-${index}`,
    (index) => [`shop.Step${index}.run(Step.java:7)`],
  );
  const file = report("analyze", write("steps.txt", dumps));

  test("keeps the filters, the pages, the zoom and the open groups", () =>
    inPage(file, {}, async (page) => {
      await page.click(".culprits summary");
      await search(page, "shop.Step");
      await page.selectOption("[name=state]", "blocked");
      await page.selectOption("[name=dump]", "2");
      await page.check("[value=idle]");
      await page.selectOption("[name=order]", "name");
      await page.click('[aria-label="Next threads"]');
      await page.check("[name=all-frames]");
      await page.click(".flame .stage >> nth=2");
      await page.click('[aria-label="Next groups"]');
      await page.click(".group summary >> nth=1");
      await follow(page, () => page.click(".members a"));
      await page.click(".group summary >> nth=4");
      await page.waitForURL(/open=\d+,\d+/);
      const scroll = await settledScroll(page);
      const place = await placeIn(page);
      const hash = new URL(page.url()).hash;
      const assertReturned = async () => {
        assert.deepEqual(await placeIn(page), place);
        assert.equal(await page.evaluate(() => scrollY), scroll);
      };

      await page.reload();
      await assertReturned();
      await follow(page, () => page.$eval(".stages th a", (link) => link.click()));
      assert.equal(await page.inputValue("[name=text]"), "");
      await follow(page, () => page.goBack());
      await assertReturned();
      await page.goto("about:blank");
      await page.goBack();
      await assertReturned();
      await inPage(file, { hash }, async (copy) => assert.deepEqual(await placeIn(copy), place));
    }));

  test("keeps a search through a link to a section, and typing adds nothing to the history", () =>
    inPage(file, {}, async (page) => {
      const length = await page.evaluate(() => history.length);
      await page.locator("[name=text]").pressSequentially("web-1");
      assert.equal(await page.evaluate(() => history.length), length);
      await follow(page, () => page.click(".sections >> text=Flame graph"));
      assert.equal(new URL(page.url()).hash, "#p1-flame?q=web-1");
    }));

  test("is taken for what it is worth when it has been edited", () =>
    inPage(
      file,
      { hash: "#p9-g0?stage=99&state=x&dump=77&rows=99&groups=-1&open=a,999&thread=1,999&zoom=9,9,9&from=%" },
      async (page) => {
        assert.match(await text(page, ".matches"), /^50 of 50 threads/);
        assert.equal(new URL(page.url()).hash, "#p9-g0?process=p1");
      },
    ));
});
