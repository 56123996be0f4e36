import { BlockList } from 'node:net';
import { whyRefused } from './targets';

// These only judge text. Nothing is resolved or sent.

it.each([
  ...[
    '127.0.0.1',
    '0.0.0.0',
    '10.1.2.3',
    '172.16.0.1',
    '192.168.1.1',
    '169.254.1.1',
    '100.64.0.1',
    '224.0.0.1',
    '255.255.255.255',
  ],
  ...[
    '::1',
    '::',
    'fe80::1',
    'fd00::1',
    'fec0::1',
    '::ffff:10.0.0.1',
    '::a00:1',
    '64:ff9b::a00:1',
    '2002:a00:1::',
  ],
])('refuses %s', (address) => {
  expect(whyRefused(address, true, new BlockList())).toMatch(/^is not a public address/);
});

it.each(['93.184.216.34', '::ffff:93.184.216.34', '2a00:1450::1'])('takes %s over TLS only', (address) => {
  expect([whyRefused(address, true, new BlockList()), whyRefused(address, false, new BlockList())]).toEqual([
    null,
    'must be https',
  ]);
});

it("takes the operator's networks, and nothing beside them", () => {
  const allowed = new BlockList();
  allowed.addSubnet('10.1.0.0', 16);
  allowed.addAddress('fd00::1', 'ipv6');
  const isTaken = (address) => whyRefused(address, false, allowed) === null;
  expect(['10.1.9.9', '::ffff:10.1.0.1', 'fd00::1', '10.2.0.1', 'fd00::2'].map(isTaken)).toEqual([
    true,
    true,
    true,
    false,
    false,
  ]);
});
