/**
 * In place of `table` in a FROM clause: the rows of store $1 whose `column` is among the texts $2, each found by its
 * index. Given `= ANY ($2)`, the planner scans all of a store that has grown since the table's statistics were taken.
 */
export const lookedUp = (table: string, column: string): string => `(
  SELECT found.* FROM (SELECT DISTINCT unnest($2::text[])) AS wanted (key),
  LATERAL (SELECT * FROM ${table} WHERE store_id = $1 AND ${column} = wanted.key OFFSET 0) AS found
) AS ${table}`;
