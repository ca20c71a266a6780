import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';

export interface Film {
  id: string;
  title: string;
  year: number;
  /** The main genre comes first. */
  tags: string[];
}

export function readFilms(): Film[] {
  const text = readFileSync(new URL('../../sample/films.csv', import.meta.url));
  const rows = parse<Record<keyof Film, string>>(text, { columns: true });
  return rows.map(({ id, title, year, tags }) => ({ id, title, year: Number(year), tags: tags.split('|') }));
}
