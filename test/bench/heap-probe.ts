// Loaded into Sanad's process. Its resident size also counts garbage that V8 has not bothered to collect.
setInterval(() => {
  gc?.();
  const { heapUsed, external } = process.memoryUsage();
  console.log(`retained ${heapUsed + external}`);
}, 2_000).unref();

export {};
