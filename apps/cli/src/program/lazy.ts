type Action = (...args: never[]) => unknown;

/** An action whose module is loaded only when it runs, so that one command does not pay for loading all the others. */
export const lazy =
  <Name extends string, Module extends Record<Name, Action>>(load: () => Promise<Module>, name: Name) =>
  async (...args: Parameters<Module[Name]>): Promise<void> => {
    await (await load())[name](...args);
  };
