export const DEFAULT_HOST = '127.0.0.1';

const LOOPBACK = /^(([\w-]+\.)*localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i;

/** Whether a host name or address, without a port, can only mean this machine. */
export function isLoopback(host: string): boolean {
  return LOOPBACK.test(host);
}
