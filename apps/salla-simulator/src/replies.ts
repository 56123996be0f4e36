export interface Reply {
  status: number;
  body: object;
}

export const success = (data: unknown, status = 200, pagination?: object): Reply => ({
  status,
  body: { status, success: true, data, pagination },
});

export const failure = (status: number, message: string, atFault?: string[]): Reply => {
  const fields = atFault && Object.fromEntries(atFault.map((field) => [field, ['غير صالح']]));
  const error = { code: status === 401 ? 'Unauthorized' : 'error', message, fields };
  return { status, body: { status, success: false, error } };
};

export const invalid = (...fields: string[]): Reply => failure(422, 'alert.invalid_fields', fields);

export const NO_SUCH_ORDER = failure(404, 'المحتوى الذي تحاول الوصول اليه غير متوفر');

export const INVALID_GRANT: Reply = {
  status: 401,
  body: { error: 'invalid_grant', error_description: 'The refresh token is invalid, expired or revoked.' },
};

export function pageAsked(query: URLSearchParams, mostPerPage: number): { page: number; perPage: number } {
  return {
    page: Number(query.get('page') ?? 1),
    perPage: Math.min(Number(query.get('per_page') ?? 15), mostPerPage),
  };
}

export function pageReply(rows: object[], total: number, page: number, perPage: number): Reply {
  const totalPages = Math.ceil(total / perPage);
  // Salla's own examples link to the wrong host and page, so these lead nowhere either.
  const links = { next: 'http://localhost.invalid/?page=1' };
  return success(rows, 200, { count: rows.length, total, perPage, currentPage: page, totalPages, links });
}

export function paged<T extends object>(
  all: T[],
  query: URLSearchParams,
  show = (row: T): object => row,
): Reply {
  const { page, perPage } = pageAsked(query, 60);
  return pageReply(all.slice((page - 1) * perPage, page * perPage).map(show), all.length, page, perPage);
}
