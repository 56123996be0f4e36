import { resolve } from 'node:path';
import { demoInstalledFrom, THE_DEMO } from '../support/installed';

it('installs the last commit from a git URL and runs the demo', async () => {
  expect(await demoInstalledFrom(`git+file://${resolve('.')}`)).toEqual(THE_DEMO);
}, 900_000);
