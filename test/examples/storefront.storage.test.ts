import getPort from 'get-port';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { startShop } from '../../examples/storefront/backend.js';
import { filmSample } from '../../src/demo/film-sample.js';
import { loadDemoGraph } from '../../src/demo/load-demo-graph.js';
import { startApi } from '../support/api.js';
import { eventually, openPage } from '../support/browser.js';
import { hasChromium } from '../support/chromium.js';
import { codeBlocks } from '../support/manual.js';
import { wipeDatabase } from '../support/neo4j.js';

const secret = 'a-secret-for-the-storefront-of-32-chars';
let api: Awaited<ReturnType<typeof startApi>>;
let shop: Awaited<ReturnType<typeof startShop>>;

beforeAll(async () => {
  await wipeDatabase();
  const port = await getPort({ host: '127.0.0.1' });
  api = await startApi({ access: { jwtSecret: secret, origins: [`http://127.0.0.1:${port}`] } });
  await loadDemoGraph(api.ramble, filmSample(Date.now()));
  shop = await startShop({ endpoint: `${api.url}/graphql`, secret, port });
});
afterAll(() => Promise.all([shop.close(), api.close()]));

const open = () => openPage(shop.url, { origins: [api.url], viewport: { width: 1280, height: 640 } });
const shelf = (page: Page, name) => page.getByRole('region', { name });
const titlesOn = (page: Page, name) => shelf(page, name).locator('.poster strong').allTextContents();
const firstPage = async (page: Page, name) => (await titlesOn(page, name)).slice(0, 12);

async function expected(request) {
  const { entries } = await (await api.ramble.read()).recommend({ first: 12, ...request });
  return entries.map(({ item }) => item.title);
}

it('keeps a visitor by a cookie that they cannot choose', async () => {
  const visit = (cookie = '') => fetch(`${shop.url}/session`, { method: 'POST', headers: { cookie } });
  const first = await visit();
  const { visitor, token } = await first.json();
  expect(await api.as(token).query('{ viewer { id } }')).toEqual({ viewer: { id: visitor } });
  expect((await (await visit(first.headers.get('set-cookie').split(';')[0])).json()).visitor).toBe(visitor);
  expect((await (await visit(`visitor=${visitor}`)).json()).visitor).not.toBe(visitor);
  const [header, claims, signature] = token.split('.');
  const asCookie = `${header}.${claims}.${Buffer.from(signature, 'base64url').toString('base64').replace(/=+$/, '')}`;
  expect((await (await visit(`visitor=${encodeURIComponent(asCookie)}`)).json()).visitor).toMatch(/^visitor-/);
});

it("runs the manual's query and mutation with the shop's token", async () => {
  const [forYou, setLike] = codeBlocks('docs/frontends.md', 'graphql');
  const { visitor, token } = await (await fetch(`${shop.url}/session`, { method: 'POST' })).json();
  const { recordEvents } = await api.as(token).query(setLike, { user: visitor, item: 'alien', retract: false });
  expect(recordEvents.items).toEqual([{ id: 'alien', viewerKinds: ['like'] }]);
  const { recommendations } = await api.as(token).query(forYou);
  expect(recommendations.edges[0].reasons[0].text).toContain('Alien');
});

describe.skipIf(!hasChromium())('the storefront', () => {
  it('scrolls on without repeating a film, and keeps its length through a like', async () => {
    const page = await open();
    await eventually(async () => {
      await page.mouse.wheel(0, 3000);
      return (await titlesOn(page, 'For you')).length;
    }).toBeGreaterThanOrEqual(48);
    const titles = await titlesOn(page, 'For you');
    expect(titles).toEqual(await expected({ first: titles.length }));

    await page.getByRole('button', { name: `Like ${titles[40]}`, exact: true }).click();
    await eventually(() => titlesOn(page, 'For you')).not.toContain(titles[40]);
    const after = await titlesOn(page, 'For you');
    expect(after.length).toBeGreaterThanOrEqual(titles.length);
    expect(new Set(after).size).toBe(after.length);
  });

  it('has a like that changes the list, survives a reload, and can be taken back', async () => {
    const page = await open();
    const strangers = await expected({});
    await eventually(() => firstPage(page, 'For you')).toEqual(strangers);
    const { visitor } = await (await page.request.post(`${shop.url}/session`)).json();

    const name = `Like ${strangers[0]}`;
    await page.getByRole('button', { name, exact: true, pressed: false }).click();
    await eventually(() => titlesOn(page, 'Your likes')).toEqual([strangers[0]]);
    const personal = await expected({ user: visitor });
    expect(personal).not.toEqual(strangers);
    await eventually(() => firstPage(page, 'For you')).toEqual(personal);

    await page.reload();
    await eventually(() => firstPage(page, 'For you')).toEqual(personal);
    await page.getByRole('button', { name, exact: true, pressed: true }).click();
    await eventually(() => titlesOn(page, 'Your likes')).toEqual([]);
    await eventually(() => firstPage(page, 'For you')).toEqual(await expected({ user: visitor }));
    await page.getByRole('button', { name, exact: true, pressed: false }).waitFor();

    await page.goto(`${shop.url}/#film=alien`);
    await page.getByRole('button', { name: 'Like Alien', exact: true, pressed: false }).click();
    await page.getByRole('button', { name: 'Like Alien', exact: true, pressed: true }).waitFor();
  });

  it('says that a like was not saved when the token cannot be renewed', async () => {
    const page = await open();
    const like = shelf(page, 'For you').getByRole('button').first();
    await like.waitFor();
    await page.clock.setFixedTime(Date.now() + 3_600_000);
    await page.context().setOffline(true);
    await like.click();
    await page.getByText('That was not saved').waitFor();
  });

  it('shows similar films, and leaves the home page its own list and reasons', async () => {
    const page = await open();
    const reason = shelf(page, 'For you').locator('li p').first();
    const before = await reason.textContent();
    await page.goto(`${shop.url}/#film=alien`);
    await eventually(() => firstPage(page, 'Similar films')).toEqual(await expected({ items: ['alien'] }));
    expect(await shelf(page, 'Similar films').locator('li p').first().textContent()).toContain('Alien');

    // Offline, the home page can only come from Apollo's cache.
    await page.context().setOffline(true);
    await page.goBack();
    await eventually(() => firstPage(page, 'For you')).toEqual(await expected({}));
    expect(await reason.textContent()).toBe(before);
  });
});
