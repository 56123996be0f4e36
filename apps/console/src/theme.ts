import { createTheme, type CSSVariablesResolver } from '@mantine/core';

const fontFamily = '"IBM Plex Sans Arabic", system-ui, sans-serif';

export const theme = createTheme({
  fontFamily,
  headings: {
    fontFamily,
    fontWeight: '600',
    sizes: { h1: { fontSize: '1.5rem' }, h2: { fontSize: '1.0625rem' }, h3: { fontSize: '1rem' } },
  },
  colors: {
    palm: [
      '#eaf7f3',
      '#d3ede5',
      '#a6dbcb',
      '#74c6ae',
      '#45ae91',
      '#1f9277',
      '#0b6b5c',
      '#08574b',
      '#06453c',
      '#04352e',
    ],
  },
  primaryColor: 'palm',
  defaultRadius: 'md',
  respectReducedMotion: true,
  components: {
    Paper: { defaultProps: { withBorder: true } },
    Anchor: { defaultProps: { inherit: true } },
    // Nearly every field is needed, so the optional ones say so instead.
    InputWrapper: { styles: { required: { display: 'none' } } },
  },
});

/** The library's own greys and reds are too faint to read. */
export const colours: CSSVariablesResolver = () => ({
  variables: {},
  dark: {},
  light: {
    '--mantine-color-text': '#1b2623',
    '--mantine-color-dimmed': '#55625e',
    '--mantine-color-placeholder': '#66726e',
    '--mantine-color-error': '#a8231a',
    '--mantine-color-red-filled': '#b3261e',
    '--mantine-color-red-filled-hover': '#921e17',
  },
});
