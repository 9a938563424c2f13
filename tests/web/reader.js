// What the tests of the pages share: the browser, the samples, and what a reader does and sees.
"use strict";

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { after, before } = require("node:test");

const { launch, open, tool } = require("./browser.js");

const CONGESTED = "samples/wso2-slow-insert";
const DEADLOCKED = "samples/jetty-deadlock";
const HEALTHY = "samples/jetty-healthy";
const NATIVE = "tests/lab/native/scenarios/fleetd-three-locks";
const PHONE = { width: 360, height: 740 };

let browser;

/** Keeps a browser open for the tests of a suite. */
function useBrowser() {
  before(async () => (browser = await launch()));
  after(() => browser.close());
}

async function inPage(file, options, look) {
  const { page, problems } = await open(browser, file, options);
  try {
    await look(page, problems);
    assert.deepEqual(problems, []);
  } finally {
    await page.close();
  }
}

const texts = (page, selector) => page.locator(selector).allInnerTexts();
const text = (page, selector) => page.locator(selector).first().innerText();
const style = (page, selector, property) =>
  page.$eval(selector, (element, name) => getComputedStyle(element)[name], property);
const focused = (page) => page.evaluate(() => document.activeElement.innerText);
const search = (page, words) => page.fill("input[type=search]:visible", words);

/** Waits until the page has followed the change of address, which it hears of later than the click. */
async function follow(page, act) {
  await page.evaluate(() => {
    window.followed = new Promise((resolve) => addEventListener("hashchange", () => resolve(), { once: true }));
  });
  await act();
  await page.evaluate(() => window.followed);
}

async function assertAccessible(page) {
  await page.evaluate(tool("axe-core").source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
}

async function assertValid(file) {
  const { HtmlValidate } = tool("html-validate");
  const { results } = await new HtmlValidate(require("./html-validate.json")).validateFile(file);
  assert.deepEqual(
    results.flatMap(({ messages }) => messages.map(({ line, message }) => `${line}: ${message}`)),
    [],
  );
}

async function assertFitsPhone(page) {
  await page.setViewportSize(PHONE);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
}

/** Waits until the page has noted how far it is scrolled, and returns that. */
async function settledScroll(page) {
  await page.waitForFunction(() => history.state.scroll === scrollY);
  return page.evaluate(() => scrollY);
}

/** Prints on A4, and returns the text of each sheet. What runs over the edge of a sheet is not in it. */
async function sheets(page) {
  const input = await page.pdf({ format: "A4", margin: { top: "1cm", right: "1cm", bottom: "1cm", left: "1cm" } });
  return execFileSync("pdftotext", ["-layout", "-", "-"], { input, encoding: "utf8" }).split("\f");
}

module.exports = {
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
  settledScroll,
  sheets,
  style,
  text,
  texts,
  useBrowser,
};
