import { freshDatabaseUrl } from '@sanad/testing';
import { migration } from './migration';
import { openDatabase } from './open-database';

const FIRST = migration(
  'CreateNotes1700000000000',
  'CREATE TABLE notes (text text); INSERT INTO notes VALUES (1)',
);
const WIDER = migration('ExpandNotes1700000000001', 'ALTER TABLE notes ADD body text');
const NARROWER = migration('DropText1700000000002', 'ALTER TABLE notes DROP text');

async function notesAt(url, ...migrations) {
  const database = await openDatabase(url, { entities: [], migrations }, 1);
  return database.query('SELECT * FROM notes').finally(() => database.destroy());
}

it('migrates once when instances start together', async () => {
  const url = freshDatabaseUrl();
  expect(await Promise.all([1, 2, 3].map(() => notesAt(url, FIRST)))).toEqual(Array(3).fill([{ text: '1' }]));
});

it('opens what a newer release has only expanded, and leaves alone what it has changed', async () => {
  const url = freshDatabaseUrl();
  await notesAt(url, FIRST, WIDER);
  expect(await notesAt(url, FIRST)).toEqual([{ text: '1', body: null }]);
  await notesAt(url, FIRST, WIDER, NARROWER);
  const stray = migration('EmptyNotes1700000000003', 'DELETE FROM notes');
  await expect(notesAt(url, FIRST, stray)).rejects.toThrow(
    'a newer release of Sanad has changed it (DropText1700000000002)',
  );
  expect(await notesAt(url, FIRST, WIDER, NARROWER)).toEqual([{ body: null }]);
});
