import { readFileSync } from 'node:fs';

/** `page` is a path from the project's root. */
export const pageUrl = (page: string) => new URL(`../../${page}`, import.meta.url);

/** With `mention`, only from the sections that hold that text. */
export function codeBlocks(page: string, language: string, mention = ''): string[] {
  const fenced = new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs');
  const sections = readFileSync(pageUrl(page), 'utf8').split(/^(?=## )/m);
  const text = sections.filter((section) => section.includes(mention)).join('');
  return Array.from(text.matchAll(fenced), ([, code]) => code);
}
