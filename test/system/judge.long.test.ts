import { torture } from '../support/torture';

// A seed fixes the faults and not each race, so a safeguard gets a few seeds to be missed in.
it.each([
  ['inbox', 'embedded', /came twice|and the audit trail has/],
  ['commit', 'embedded', /were acknowledged, and the audit trail has/],
  ['stamps', 'embedded', /ordersNeverGoBack/],
  ['read', 'embedded', /(refunds|relocations)GoOnce/],
  ['fencing', 'kafka', /(refunds|relocations)GoOnce/],
])(
  'fails a Sanad without its %s safeguard',
  async (safeguard, bus, complaint) => {
    let run;
    for (let seed = 1; seed <= 4 && !complaint.test(run?.printed); seed++)
      run = await torture(`--seed ${seed} --bus ${bus} --without ${safeguard}`);
    expect(run).toEqual({ code: 1, printed: expect.stringMatching(complaint) });
  },
  1_800_000,
);
