import type { Reply, Route, RouteInput } from '@sanad/contracts/api';
import { QueryClient, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useState } from 'react';
import { call } from './client';

const POLL_MS = 4_000;

/** For what is costly to work out. */
export const SLOW_POLL_MS = 30_000;

export const queries = new QueryClient({
  // The next poll is the retry. The gateway may be on this machine, so the browser's "offline" says nothing of it.
  defaultOptions: { queries: { retry: false, networkMode: 'always' } },
});

/** Kept fresh while the tab is in view. A null input reads nothing. */
export function useRead<R extends Route & `GET ${string}`>(
  route: R,
  input: RouteInput<R> | null,
  pollMs: number | false = POLL_MS,
): UseQueryResult<Reply<R>> {
  return useQuery({
    queryKey: [route, input],
    queryFn: () => call(route, input as RouteInput<R>),
    enabled: input !== null,
    refetchInterval: pollMs,
    refetchOnWindowFocus: pollMs !== false,
  });
}

export const readAgain = (): Promise<void> => queries.invalidateQueries();

/** A read with no data drops its error while it is tried again. This keeps it until there is an answer, so nothing flickers. */
export function useFailure({ error, isFetching }: UseQueryResult): Error | null {
  const [kept, keep] = useState(error);
  if (error !== kept && (error || !isFetching)) keep(error);
  return error ?? (isFetching ? kept : null);
}
