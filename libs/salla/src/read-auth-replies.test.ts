import { readRefreshReply } from './read-auth-replies';

const NOW = new Date('2026-03-01T09:00:00Z');
const read = (status, body) =>
  readRefreshReply(status, typeof body === 'string' ? body : JSON.stringify(body), NOW);
const PAIR = { access_token: 'a', refresh_token: 'r' };

it.each([{ expires: NOW.getTime() / 1000 + 3_600 }, { expires: 3_600 }, { expires_in: '3600' }])(
  'reads the expiry in %j',
  (expiry) => {
    const granted = { outcome: 'granted', grant: { ...PAIR, expires_at: '2026-03-01T10:00:00.000Z' } };
    expect([read(200, { ...PAIR, ...expiry }), read(200, { data: { ...PAIR, ...expiry } })]).toEqual([
      granted,
      granted,
    ]);
  },
);

it.each([
  [400, { error: 'invalid_grant' }, 'refused'],
  [401, { error: 'invalid_client' }, 'unspent'],
  [429, '', 'unspent'],
  [400, { error: 'invalid_request' }, 'unknown'],
  [502, '<html>', 'unknown'],
  [200, '{"access_token": "a', 'unknown'],
  [200, { access_token: 'two words' }, 'unknown'],
])('takes %i with %j as %s', (status, body, outcome) => {
  expect(read(status, body).outcome).toBe(outcome);
});
