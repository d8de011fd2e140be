// Chromium by Playwright, for the black-box tests. Each line of stdin is a step as JSON, and gets one line in answer.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const [executablePath, helpersFile, patienceMs] = process.argv.slice(2);
const helpers = readFileSync(helpersFile, "utf8");
const browser = await chromium.launch({ executablePath, args: ["--disable-quic", "--no-proxy-server"] });
const page = await browser.newPage({ viewport: { width: 1360, height: 860 }, locale: "en-US" });
page.setDefaultTimeout(Number(patienceMs));

const problems = [];
page.on("pageerror", (error) => problems.push(String(error)));
page.on("console", (message) => message.text().includes("Content Security Policy") && problems.push(message.text()));

const applied = (body, ...values) => `(function () { ${body}\n})(...${JSON.stringify(values)})`;

/** Finds as the window's tests do, and again if the page replaces the element. */
async function actOn(finder, target, act) {
  for (const until = Date.now() + Number(patienceMs); Date.now() < until; await page.waitForTimeout(50)) {
    try {
      const element = (await page.evaluateHandle(applied(helpers, finder, target))).asElement();
      if (element) return await act(element);
    } catch {}
  }
  throw new Error(`nothing took the step at ${target}`);
}

const steps = {
  open: async (url) => void (await page.goto(url)),
  js: (body) => page.evaluate(applied(body)),
  // A slow navigation would make a click that took effect look as if it had failed.
  click: (finder, target) => actOn(finder, target, (element) => element.click({ timeout: 2000, noWaitAfter: true })),
  fill: (finder, target, text) => actOn(finder, target, (element) => element.fill(text, { timeout: 2000 })),
  press: (keys) => page.keyboard.press(keys),
  type: (text) => page.keyboard.type(text),
  async upload(target, path) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), steps.click("byText", target)]);
    await chooser.setFiles(path);
  },
  async download(target) {
    const [download] = await Promise.all([page.waitForEvent("download"), steps.click("byText", target)]);
    return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
  },
  problems: () => problems,
};

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...values] = JSON.parse(line);
  try {
    console.log(JSON.stringify({ value: await steps[name](...values) }));
  } catch (error) {
    console.log(JSON.stringify({ error: String(error) }));
  }
}
await browser.close();
