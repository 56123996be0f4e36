import { NodeProcess } from '@sanad/testing';
import { type Arena, SANAD } from '../contestants';
import { median, peakMegabytes, timed } from '../measure';
import { SECRET } from '../workload';
import { Rig } from './rig';

const BALANCES = 10_000;
const RUNS = 5;

/** Each balance's movements lie scattered among the others', as sales leave them. */
async function fill({ inventory }: Rig, movements: number): Promise<void> {
  await inventory.query(`
    INSERT INTO movements SELECT 'a', 'item-' || n % ${BALANCES}, 'main', n / ${BALANCES} + 1, 2, 2 * (n / ${BALANCES} + 1),
      0, 0, 0, 0, 0, now(), now(), false, 'receipt', 'bench', 'note ' || n
    FROM generate_series(0, ${movements - 1}) AS n;
    UPDATE balances SET on_hand = ${(2 * movements) / BALANCES}, last_seq = ${movements / BALANCES}`);
  await inventory.query('VACUUM ANALYZE balances, movements');
}

/** The whole `sanad stock reconcile`, from its start to its exit, against a plain sum on an open connection. */
export async function benchReconcile(arena: Arena): Promise<void> {
  console.log(
    "| Movements | SUM (ms) | Reconcile (ms) | Ratio | Sanad's peak memory (MB) |\n|---|---|---|---|---|",
  );
  for (const movements of [1_000_000, 4_000_000]) {
    await Rig.run(arena, 'embedded', async (rig) => {
      await rig.addStore(
        'a',
        Array.from({ length: BALANCES }, (_, n) => `item-${n}`),
        0,
      );
      await fill(rig, movements);
      const reconcile = async (): Promise<void> => {
        const command = new NodeProcess([SANAD, 'stock', 'reconcile', '--data', rig.data], {
          SANAD_ADMIN_KEY: SECRET,
        });
        if ((await command.exited) !== 0 || !command.stdout.includes(`Movements: ${movements}.`))
          throw new Error(`Reconcile failed: ${command.stdout.slice(0, 500)}${command.stderr}`);
      };
      const [sums, reconciles]: [number[], number[]] = [[], []];
      for (let run = 0; run < RUNS; run++) {
        sums.push(
          await timed(() =>
            rig.inventory.query('SELECT item, location, sum(delta) FROM movements GROUP BY 1, 2'),
          ),
        );
        reconciles.push(await timed(reconcile));
      }
      const [sumMs, reconcileMs] = [median(sums), median(reconciles)];
      const cells = [
        movements,
        sumMs.toFixed(0),
        reconcileMs.toFixed(0),
        `${(reconcileMs / sumMs).toFixed(1)}×`,
      ];
      console.log(`| ${cells.join(' | ')} | ${peakMegabytes(rig.process).toFixed(0)} |`);
    });
  }
}
