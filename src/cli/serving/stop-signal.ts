/** Resolves at SIGINT or SIGTERM. Later ones are ignored, because under npm one Ctrl-C arrives twice. */
export function stopSignal(): Promise<void> {
  return new Promise((resolve) => process.on('SIGINT', () => resolve()).on('SIGTERM', () => resolve()));
}
