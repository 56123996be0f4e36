import { type ComponentType, lazy, Suspense } from 'react';
import { Route, Switch } from 'wouter';
import { AttentionPage } from './attention/attention-page';
import { Page } from './parts/layout';
import { Empty, Loading } from './parts/loaded';
import { t } from './words/language';

/** Each page but the first is fetched when it is first opened. */
const GENERAL = {
  '/': AttentionPage,
  '/discrepancies/causes/:cause': lazy(() => import('./attention/cause-page')),
  '/discrepancies/:id': lazy(() => import('./attention/discrepancy-page')),
  '/status': lazy(() => import('./status/status-page')),
  '/dead-letters': lazy(() => import('./dead-letters/dead-letters-page')),
  '/dead-letters/:service/:id': lazy(() => import('./dead-letters/dead-letter-page')),
};

const OF_A_STORE = {
  '/orders': lazy(() => import('./orders/orders-page')),
  '/orders/:id': lazy(() => import('./orders/order-page')),
  '/orders/:id/move': lazy(() => import('./relocations/move-page')),
  '/stock': lazy(() => import('./stock/stock-page')),
  '/stock/balance': lazy(() => import('./stock/balance-page')),
  '/stock/unmatched': lazy(() => import('./stock/unmatched-page')),
  '/stock/counts': lazy(() => import('./stock/counts-page')),
  '/stock/counts/:id': lazy(() => import('./stock/count-page')),
  '/relocations': lazy(() => import('./relocations/relocations-page')),
  '/relocations/:id': lazy(() => import('./relocations/relocation-page')),
  '/shipments': lazy(() => import('./shipments/shipments-page')),
  '/shipments/:id': lazy(() => import('./shipments/shipment-page')),
  '/cod': lazy(() => import('./cod/cod-page')),
  '/cod/statements/:id': lazy(() => import('./cod/statement-page')),
  '/books': lazy(() => import('./books/books-page')),
  '/backfills': lazy(() => import('./backfills/backfills-page')),
  '/settings': lazy(() => import('./settings/connection-page')),
  '/settings/automation': lazy(() => import('./settings/automation-page')),
  '/settings/policies': lazy(() => import('./settings/policies-page')),
  '/settings/carriers': lazy(() => import('./settings/carriers-page')),
  '/settings/access': lazy(() => import('./settings/access-page')),
};

const Routes = ({ under, pages }: { under: string; pages: Record<string, ComponentType> }) => (
  <Suspense fallback={<Loading />}>
    <Switch>
      {Object.entries(pages).map(([path, Shown]) => (
        <Route key={path} path={under + path}>
          <Shown />
        </Route>
      ))}
      <Route>
        <Page title={t('No such page', 'الصفحة غير موجودة')}>
          <Empty>
            {t(
              'Check the address, or choose a page from the menu.',
              'تحقق من العنوان، أو اختر صفحة من القائمة.',
            )}
          </Empty>
        </Page>
      </Route>
    </Switch>
  </Suspense>
);

export const GeneralRoutes = () => <Routes under="" pages={GENERAL} />;

export const StoreRoutes = () => <Routes under="/stores/:store" pages={OF_A_STORE} />;
