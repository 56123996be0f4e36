import { SallaApi } from './salla-api';

it.each([
  ['totalPages', () => ({ totalPages: 2 })],
  ['total and perPage', () => ({ total: 2, perPage: 1 })],
  ['links.next', (page) => ({ links: page === 1 ? { next: 'page=2' } : [] })],
  ['next', (page) => ({ next: page === 1 ? 'page=2' : null })],
])('finds the last page of a list by its %s', async (_name, paginationOf) => {
  const send = async ({ query }) => {
    const data = [{ id: query.page, quantity: 1 }];
    const body = JSON.stringify({ success: true, data, pagination: paginationOf(Number(query.page)) });
    return { outcome: 'answered', status: 200, body, allowance: 60 };
  };
  const salla = new SallaApi(send, 'live', {});
  expect([await salla.quantities('1', 1), await salla.quantities('1', 2)]).toMatchObject([
    { isLast: false },
    { isLast: true },
  ]);
});
