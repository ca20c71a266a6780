import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { refusal } from '../refusal.js';

export interface StoredFile {
  readonly path: string;
  readonly size: number;
  readonly gzipped: boolean;
}

/** The file's bytes, unpacked if need be. */
export async function* readBytes(file: StoredFile, onFraction?: (fraction: number) => void): AsyncGenerator<Buffer> {
  const stored = createReadStream(file.path);
  const bytes = file.gzipped ? pipeline(stored, createGunzip({ chunkSize: 65_536 }), () => {}) : stored;
  try {
    for await (const chunk of bytes) {
      yield chunk;
      onFraction?.(stored.bytesRead / file.size);
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw code?.startsWith('Z_') ? refusal(`The gzip archive is truncated or damaged (${message}).`) : error;
  }
}
