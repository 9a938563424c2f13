// Writes pages with the built program, and opens them from the disk in headless Chromium.
"use strict";

const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const { createRequire } = require("node:module");
const os = require("node:os");
const path = require("node:path");
const { pathToFileURL } = require("node:url");

const root = path.resolve(__dirname, "../..");
const program = process.env.DUMPDIAG ?? path.join(root, "build/release/dumpdiag");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "dumpdiag-test-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

/** Loads one of package.json's packages. */
function tool(name) {
  try {
    return createRequire(path.join(root, "build/web/package.json"))(name);
  } catch (cause) {
    throw new Error(`${name} is missing: ./dev test installs it, unless DEV_NO_INSTALL is set`, { cause });
  }
}

function chromiumPath() {
  const folders = process.env.PATH.split(path.delimiter);
  const candidates = ["chromium", "chromium-browser"].flatMap((name) => folders.map((each) => path.join(each, name)));
  const found = process.env.CHROMIUM ?? candidates.find((file) => fs.existsSync(file));
  if (!found) throw new Error("chromium is not on the PATH; install it, or set CHROMIUM to its path");
  return found;
}

function launch() {
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
  return tool("playwright-core").chromium.launch({ executablePath: chromiumPath(), args: [...args, "--disable-gpu"] });
}

let fileCount = 0;

/** Returns the path of a new file. `name` must not have been used. */
function write(name, contents) {
  const file = path.join(scratch, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, contents);
  return file;
}

/** Runs a command of dumpdiag from the root of the source tree, and returns the path of its page. */
function report(...words) {
  const file = path.join(scratch, `page-${++fileCount}.html`);
  execFileSync(program, [...words, "--format", "html", "-o", file], { cwd: root, stdio: "pipe" });
  return file;
}

/** The same, for a command whose output is wanted as text. */
function output(...words) {
  return execFileSync(program, words, { cwd: root, stdio: "pipe", encoding: "utf8" });
}

/** `problems` collects whatever no page of ours may cause: a request, an error, a dialog or a breach of its policy. */
async function open(browser, file, { hash = "", ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, offline: true, ...options });
  const address = pathToFileURL(file).href;
  const problems = [];
  page.on("request", (request) => request.url().split("#")[0] === address || problems.push(request.url()));
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("console", (message) => problems.push(message.text()));
  page.on("dialog", (dialog) => problems.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  // A busy machine is no failure.
  page.setDefaultTimeout(120_000);
  await page.goto(address + hash);
  return { page, problems };
}

module.exports = { launch, open, output, report, scratch, tool, write };
