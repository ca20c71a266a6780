const MISSING = /^(null|none|nil|nan|nat|n\/?a|#n\/a|<na>|undefined|\\N|-)$/i;

/** Whether trimmed text is blank, or one of the words that programs write for a blank. */
export function isMissing(text: string): boolean {
  return text === '' || MISSING.test(text);
}
