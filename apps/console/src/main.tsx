import '@fontsource/ibm-plex-sans-arabic/400.css';
import '@fontsource/ibm-plex-sans-arabic/600.css';
import '@mantine/core/styles.css';
import './console.css';
import { DirectionProvider, MantineProvider } from '@mantine/core';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { Router } from 'wouter';
import { queries } from './api/use-read';
import { App } from './app';
import { colours, theme } from './theme';
import { direction, language } from './words/language';

const nonce = document.querySelector<HTMLElement>('meta[name=style-nonce]')?.nonce ?? '';
// The dialog's scroll lock adds a style element, and reads its nonce from this global.
Object.assign(globalThis, { __webpack_nonce__: nonce });
Object.assign(document.documentElement, { lang: language, dir: direction });

createRoot(document.getElementById('console') as HTMLElement).render(
  <DirectionProvider initialDirection={direction}>
    <MantineProvider
      theme={theme}
      cssVariablesResolver={colours}
      forceColorScheme="light"
      getStyleNonce={() => nonce}
    >
      <QueryClientProvider client={queries}>
        <Router base="/console">
          <App />
        </Router>
      </QueryClientProvider>
    </MantineProvider>
  </DirectionProvider>,
);
