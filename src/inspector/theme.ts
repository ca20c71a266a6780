import { sharedValue } from './shared-value.js';

const STORED = 'ramble-theme';
const systemDark = matchMedia('(prefers-color-scheme: dark)');

/** The system's, until the user chooses. */
export const theme = sharedValue<'light' | 'dark'>('light');

export function toggleTheme(): void {
  localStorage.setItem(STORED, theme.get() === 'dark' ? 'light' : 'dark');
  applyTheme();
}

function applyTheme(): void {
  const chosen = localStorage.getItem(STORED);
  const scheme = (chosen ? chosen === 'dark' : systemDark.matches) ? 'dark' : 'light';
  document.documentElement.style.colorScheme = scheme;
  theme.set(scheme);
}

systemDark.addEventListener('change', applyTheme);
applyTheme();
