import { Table, VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';
import { t } from '../words/language';

/** A null heading is for a row's buttons. */
export type Column<Row> = [heading: string | null, cell: (row: Row) => ReactNode, kind?: 'figure'];

export function Rows<Row>({ rows, columns }: { rows: Row[]; columns: Column<Row>[] }) {
  const kindOf = ([heading, , kind]: Column<Row>): string | undefined =>
    heading === null ? 'buttons' : kind;
  return (
    <Table className="rows" verticalSpacing="xs">
      <Table.Thead>
        <Table.Tr>
          {columns.map((column) => (
            <Table.Th key={column[0]} data-kind={kindOf(column)}>
              {column[0] ?? <VisuallyHidden>{t('Actions', 'الإجراءات')}</VisuallyHidden>}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map((row, at) => (
          <Table.Tr key={idOf(row) ?? at}>
            {columns.map((column) => (
              <Table.Td key={column[0]} data-label={column[0] ?? ''} data-kind={kindOf(column)}>
                <div>{column[1](row)}</div>
              </Table.Td>
            ))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

/** So that the keyboard's focus stays with its row when a newer one arrives above it. */
const idOf = (row: unknown): string | undefined => (row as { id?: string }).id;
