const MISSING = /^(null|none|nil|nan|nat|n\/?a|#n\/a|<na>|undefined|\\N|-)$/i;
const DATABASE_BLANK = /^(|\\N|NULL|#N\/A)$/;

/** Whether trimmed text is blank, or one of the words that programs write for a blank. */
export function isMissing(text: string): boolean {
  return text === '' || MISSING.test(text);
}

/** The blanks that are safe to assume among words, where "None" and "Nan" may be names. */
export function isDatabaseBlank(text: string): boolean {
  return DATABASE_BLANK.test(text);
}
