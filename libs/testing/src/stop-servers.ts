export = function stopServers(): Promise<void> {
  return globalThis.stopTestServers();
};
