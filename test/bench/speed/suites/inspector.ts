import { launchChromium } from '../../../support/chromium.js';
import { secondsOf } from '../measure.js';
import { figure, row } from '../report.js';

/** From an empty tab to the overview's counts and charts, in a real browser. */
export async function inspector(server) {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    const first = await secondsOf(async () => {
      await page.goto(server.url);
      await page.getByText('Data health').waitFor();
    });
    const rest = await secondsOf(() => page.waitForFunction(() => !document.querySelector('[aria-busy=true]')));
    row("the inspector's first view", `${figure(first)} s`, `with every chart ${figure(first + rest)} s`);
  } finally {
    await browser.close();
  }
}
