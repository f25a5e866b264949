// JSON wrappers for Web Storage. If storage is blocked, values are kept in memory until the page closes.

export const STORAGE_KEY_PREFIX = "perceptron:";

class SafeStorage {
  /** The values that the browser refused to store. */
  private fallbackValues = new Map<string, unknown>();

  constructor(private getStorage: () => Storage) {}

  get<T>(key: string): T | undefined {
    try {
      if (!this.fallbackValues.has(key)) {
        return JSON.parse(this.getStorage().getItem(STORAGE_KEY_PREFIX + key)!) ?? undefined;
      }
    } catch { /* Storage is blocked, or the value is not JSON. */ }
    return this.fallbackValues.get(key) as T | undefined;
  }

  set(key: string, value: unknown): void {
    try {
      if (value === undefined) this.getStorage().removeItem(STORAGE_KEY_PREFIX + key);
      else this.getStorage().setItem(STORAGE_KEY_PREFIX + key, JSON.stringify(value));
      this.fallbackValues.delete(key);
    } catch {
      this.fallbackValues.set(key, value);
    }
  }

  listKeys(prefix: string): string[] {
    const keys = [...this.fallbackValues.keys()];
    try {
      keys.push(...Object.keys(this.getStorage()).map((key) => key.split(STORAGE_KEY_PREFIX)[1] ?? ""));
    } catch { /* Storage is blocked. */ }
    return keys.filter((key) => key.startsWith(prefix));
  }

  /** Remove the entries under `prefix` whose `expiresAt` has passed, and return the remaining keys. */
  removeExpired(prefix: string): string[] {
    return this.listKeys(prefix).filter((key) =>
      (this.get<{ expiresAt: number }>(key)?.expiresAt ?? 0) > Date.now() || this.set(key, undefined)
    );
  }
}

/** The projector is often a second screen of the host's laptop, so its preferences have separate keys. */
export const IS_PROJECTOR_PAGE = location.pathname.endsWith("/projector");

/** Tokens and drafts, which every tab shares. */
export const localStore = new SafeStorage(() => localStorage);
/** State that belongs to one tab. */
export const sessionStore = new SafeStorage(() => sessionStorage);
