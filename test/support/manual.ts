import { readFileSync } from 'node:fs';

/** `page` is a path from the project's root. */
export const pageUrl = (page: string) => new URL(`../../${page}`, import.meta.url);

export function codeBlocks(page: string, language: string): string[] {
  const fenced = new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs');
  return Array.from(readFileSync(pageUrl(page), 'utf8').matchAll(fenced), ([, code]) => code);
}
