/** The step's connection dies before it commits: the first time that it is reached, and then at seeded times. */
export async function crashAt(sanad, step, [service, write, condition]) {
  await sanad.sql(
    service,
    `CREATE SEQUENCE reached_${step};
     CREATE FUNCTION crash_${step}() RETURNS trigger LANGUAGE plpgsql AS $$
       DECLARE turn bigint;
       BEGIN
         -- One draw for a transaction, however many rows it has.
         IF current_setting('drawn.${step}', true) = 'yes' THEN RETURN NEW; END IF;
         PERFORM set_config('drawn.${step}', 'yes', true);
         turn := nextval('reached_${step}');
         IF turn = 1 OR hashtext('${step}' || turn) % 5 = 0 THEN
           PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(5);
         END IF;
         RETURN NEW;
       END $$;
     CREATE TRIGGER crash_${step} AFTER ${write} FOR EACH ROW WHEN (${condition}) EXECUTE FUNCTION crash_${step}()`,
  );
}

export async function expectReached(sanad, steps) {
  for (const [step, [service]] of Object.entries(steps))
    expect([step, await sanad.sql(service, `SELECT is_called FROM reached_${step}`)]).toEqual([
      step,
      [{ is_called: true }],
    ]);
}

export const tally = (values) =>
  values.reduce((counts, value) => ({ ...counts, [value]: (counts[value] ?? 0) + 1 }), {});
