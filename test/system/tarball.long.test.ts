import { join } from 'node:path';
import { demoInstalledFrom, npm, THE_DEMO } from '../support/installed';
import { scratchFolder } from '../support/sanad';

it('packs to a tarball that installs outside the checkout and runs the demo', async () => {
  const folder = scratchFolder();
  const [{ filename, files }] = JSON.parse(
    (await npm('.', 'pack', '--json', '--pack-destination', folder)).stdout,
  );
  expect(files.map(({ path }) => path).filter((path) => /\btest(ing)?\b/.test(path))).toEqual([]);
  expect(await demoInstalledFrom(join(folder, filename))).toEqual(THE_DEMO);
}, 600_000);
