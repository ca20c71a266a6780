import { expect, test } from 'vitest';
import { filmSample, TASTES } from '../../src/demo/film-sample.js';

const NOW = Date.UTC(2025, 0, 1);
const sample = filmSample(NOW);

test('the sample is the same whenever it is made, apart from its times', () => {
  const later = filmSample(NOW + 1000);
  expect({ ...later, events: later.events.map((event) => ({ ...event, at: Number(event.at) - 1000 })) }).toEqual(
    sample,
  );
});

test('every film has its own id, a year and tags, and some viewers', () => {
  expect(new Set(sample.items.map(({ id }) => id)).size).toBe(sample.items.length);
  const watched = new Set(sample.events.map(({ item }) => item));
  for (const { id, tags, properties } of sample.items) {
    expect(properties?.year, id).toBeGreaterThan(1920);
    expect(
      tags?.some((tag) => TASTES.includes(tag)),
      id,
    ).toBe(true);
    expect(watched.has(id), id).toBe(true);
  }
});

test('events are of mixed kinds and in the past, and nobody follows themselves', () => {
  expect(new Set(sample.events.map(({ kind }) => kind))).toEqual(new Set(['view', 'like', 'rating', 'purchase']));
  expect(sample.events.filter(({ at }) => !(Number(at) < NOW))).toEqual([]);
  expect(sample.follows.filter(({ user, followee }) => user === followee)).toEqual([]);
});
