import { Box, Group, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { ResponsiveContainer } from 'recharts';

/** They differ in lightness too, for eyes that do not tell them apart by hue. */
export const SERIES_COLOURS = ['#0b6b5c', '#e0962c'] as const;

export const AXIS = { tick: { fontSize: 12, fill: '#55625e' }, stroke: '#c5ccca' };

/** A picture of figures that the page also has in a table, which is what a screen reader and the keyboard get. */
export const Chart = ({
  label,
  series,
  height,
  children,
}: {
  label: string;
  series: [name: string, colour: string | undefined][];
  height: number;
  children: ReactNode;
}) => (
  <Stack gap="xs">
    <Group gap="md">
      {series.map(([name, colour]) => (
        <Group key={name} gap={6} fz="xs">
          <Box w={12} h={12} bdrs={3} bg={colour} /> {name}
        </Group>
      ))}
    </Group>
    <Box role="img" aria-label={label} h={height} dir="ltr">
      <ResponsiveContainer>{children}</ResponsiveContainer>
    </Box>
  </Stack>
);
