import { Container } from '@mantine/core';
import { useSessionStorage } from '@mantine/hooks';
import type { Caller } from '@sanad/contracts/api';
import { useEffect } from 'react';
import { useLocation, useRoute } from 'wouter';
import { Refusal } from './api/client';
import { useFailure, useRead } from './api/use-read';
import { CrashGuard } from './frame/crash-guard';
import { Frame } from './frame/frame';
import { Dialogs } from './parts/dialog';
import { Loaded } from './parts/loaded';
import { GeneralRoutes, StoreRoutes } from './routes';
import { AcceptInvitation } from './session/accept-invitation';
import { Me } from './session/me';
import { SignIn } from './session/sign-in';
import { CurrentStore } from './session/store';

export function App() {
  const [here] = useLocation();
  const me = useRead('GET /v1/me', here === '/sign-in' || here === '/invitation' ? null : {});
  const failure = useFailure(me);
  if (here === '/invitation') return <AcceptInvitation />;
  if (here === '/sign-in' || (failure instanceof Refusal && failure.status === 401)) return <SignIn />;
  if (me.data) return <SignedIn me={me.data} />;
  return (
    <Container component="main" py="xl">
      <Loaded read={me}>{() => null}</Loaded>
    </Container>
  );
}

/** The store is the one in the address; or else the key's, the last one visited, or the first. */
function SignedIn({ me }: { me: Caller }) {
  const [here] = useLocation();
  const named = useRoute('/stores/:id/*?')[1]?.id;
  const [last, setLast] = useSessionStorage<string | undefined>({
    key: 'sanad.store',
    getInitialValueInEffect: false,
  });
  const known = named ?? me.store ?? last;
  const first = useRead('GET /v1/stores', known ? null : { query: { limit: 1 } });
  const id = known ?? first.data?.data[0]?.id;
  const store = useRead('GET /v1/stores/{store}', id ? { path: { store: id } } : null);
  const visited = store.data?.id;
  useEffect(() => {
    if (visited) setLast(visited);
  }, [visited, setLast]);

  return (
    <Me value={me}>
      <CurrentStore value={store.data ?? null}>
        <Dialogs>
          <Frame>
            <CrashGuard key={here}>
              {!named ? (
                <GeneralRoutes />
              ) : store.data ? (
                <StoreRoutes />
              ) : (
                <Loaded read={store}>{() => null}</Loaded>
              )}
            </CrashGuard>
          </Frame>
        </Dialogs>
      </CurrentStore>
    </Me>
  );
}
