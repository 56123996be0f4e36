// Loaded into Sanad's process, for a benchmark that times some of its work first.
process.once('SIGUSR2', () => void import('./heap-probe.js'));
