const BEYOND_ASCII = /[^ -~]/;

/** Text as a search compares it: without case and accents. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  // Normalizing is the dear part, and most names have no need of it.
  return BEYOND_ASCII.test(lower) ? lower.normalize('NFKD').replace(/[\u0300-\u036f]/g, '') : lower;
}
