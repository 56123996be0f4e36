import { post } from './post';

it('times out while a name is still being looked up', async () => {
  const endpoint = {
    url: new URL('http://localhost/'),
    addresses: new Promise(() => undefined),
    secrets: [],
  };
  expect(await post(endpoint, 'id', '{}', AbortSignal.timeout(10))).toMatchObject({
    status: null,
    error: 'timeout',
  });
});
