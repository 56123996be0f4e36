import type { WriteStream } from 'node:fs';
import { open } from 'node:fs/promises';

const OWNER_ONLY = 0o600;

/** For customers' details and secrets. A file that exists keeps its mode when it is opened, so the mode is set again. */
export async function openPrivateFile(path: string): Promise<WriteStream> {
  const file = await open(path, 'w', OWNER_ONLY);
  // A terminal or a pipe, such as /dev/stdout, is not ours to change.
  if ((await file.stat()).isFile()) await file.chmod(OWNER_ONLY);
  return file.createWriteStream();
}
