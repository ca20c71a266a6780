const CONTROLS = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;
const EXCERPT_LENGTH = 60;

/** Spells out the characters that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function excerpt(text: string): string {
  return text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH).toWellFormed()}…` : text;
}

export function quoted(text: string): string {
  return JSON.stringify(excerpt(text));
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}
