/**
 * Define browser globals for modules that read them on import. Import such modules dynamically, after this call.
 * Deno runs each test file in its own isolate, so the globals need no cleanup.
 */
export function stubGlobals(valuesByName: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(valuesByName)) {
    Object.defineProperty(globalThis, name, { value, configurable: true });
  }
}
