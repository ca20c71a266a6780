/** A column's name without its case, punctuation, accents, or type as in `user_id:token`. */
export function plainName(name: string): string {
  return name
    .replace(/:(token|float)(_seq)?$/, '')
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}
