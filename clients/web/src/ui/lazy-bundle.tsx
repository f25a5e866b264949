// Loads the bundles that are not in a player's first load: their scripts, stylesheets and messages.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { restoreFocus } from "../a11y/focus.ts";
import { manifest } from "../browser/manifest.ts";
import { sessionStore } from "../browser/storage.ts";
import { language } from "../i18n/locale.ts";
import { addMessages, t } from "../i18n/translate.ts";

const RETRY_DELAY_MS = 1000;
const MAX_RETRY_DELAY_MS = 15_000;
const DOWNLOAD_TIMEOUT_MS = 30_000;

const IMPORTERS_BY_BUNDLE = {
  /**
   * The player's code is in the first load, as are its messages unless the page was served in another
   * language.
   */
  player: () => Promise.resolve({}),
  activities: () => import("../app/bundles/activities.ts"),
  check: () => import("../app/bundles/check.ts"),
  host: () => import("../app/bundles/host.ts"),
  projector: () => import("../app/bundles/projector.ts"),
};
type BundleName = keyof typeof IMPORTERS_BY_BUNDLE;
export type Bundle<N extends BundleName> = Awaited<ReturnType<typeof IMPORTERS_BY_BUNDLE[N]>>;

const loadedBundles: Partial<Record<BundleName, unknown>> = manifest.language === language
  ? { player: {} }
  : {};
const pendingLoads: Partial<Record<BundleName, Promise<void>>> = {};

/**
 * An error that only a reload fixes: the server runs another release, or the browser cached a failed import.
 */
class StaleBundleError extends Error {}

async function fetchText(url: string, signal: AbortSignal): Promise<string> {
  const response = await fetch(url, { signal });
  if (!response.ok) {
    throw response.status === 404 ? new StaleBundleError() : new Error(`GET ${url}: ${response.status}`);
  }
  return response.text();
}

function addStylesheet(href: string): Promise<unknown> {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  return new Promise((onload, onerror) => document.head.append(Object.assign(link, { onload, onerror })));
}

/**
 * Load bundle `name`. Its files are first fetched into the HTTP cache, because `fetch` runs in parallel and,
 * unlike `import()`, can be retried.
 */
async function loadBundle(name: BundleName): Promise<void> {
  const files = manifest.filesByBundle[name] ?? [];
  const abortController = new AbortController();
  setTimeout(() => abortController.abort(), DOWNLOAD_TIMEOUT_MS);
  const urls = [`assets/${name}.${language}-${manifest.catalogueHash}.json`, ...files];
  const [messagesJson] = await Promise.all(urls.map((url) => fetchText(url, abortController.signal)));
  addMessages(JSON.parse(messagesJson));
  await Promise.all(files.filter((file) => file.endsWith(".css")).map(addStylesheet));
  loadedBundles[name] = await IMPORTERS_BY_BUNDLE[name]().catch(() => Promise.reject(new StaleBundleError()));
  if (name !== "player") sessionStore.set("reloads", undefined);
}

/**
 * Load bundle `name`, retrying until it succeeds, and call `onChange` after each attempt. Return a function
 * that cancels the retries.
 */
function loadWithRetry(name: BundleName, onChange: (error?: unknown) => void): () => void {
  let isActive = true, timer: ReturnType<typeof setTimeout>;
  const attemptLoad = () =>
    (pendingLoads[name] ??= loadBundle(name).finally(() => delete pendingLoads[name])).then(
      () => isActive && onChange(),
      (error) => {
        if (!isActive) return;
        timer = setTimeout(
          attemptLoad,
          Math.min(MAX_RETRY_DELAY_MS, RETRY_DELAY_MS * 2 ** (sessionStore.get<number>("reloads") ?? 0)),
        );
        onChange(error);
      },
    );
  if (!loadedBundles[name]) attemptLoad();
  return () => (isActive = false, clearTimeout(timer));
}

/** Load bundle `name` when the browser is idle, so that a later network failure does not affect it. */
export function usePrefetchBundle(name: BundleName, isEnabled: boolean): void {
  useEffect(() => {
    if (!isEnabled) return;
    let cancelLoad = () => {};
    const startLoad = () =>
      void (cancelLoad = loadWithRetry(name, (error) => error instanceof StaleBundleError && cancelLoad()));
    // Safari has no idle callbacks.
    if ("requestIdleCallback" in globalThis) requestIdleCallback(startLoad, { timeout: 2 * RETRY_DELAY_MS });
    else setTimeout(startLoad, RETRY_DELAY_MS);
    return () => cancelLoad();
  }, [isEnabled]);
}

type Props<N extends BundleName> = {
  name: N;
  render: (bundle: Bundle<N>) => ComponentChildren;
  /** Render the placeholder that is shown until the bundle has loaded. */
  renderFallback?: (text: string, hasFailed: boolean) => ComponentChildren;
};

/** Loads bundle `name`, and passes its exports to `render`. */
export function LazyBundle<N extends BundleName>({ name, render, renderFallback }: Props<N>) {
  const [failureCount, setFailureCount] = useState(0);
  const [, rerender] = useState({});
  const bundle = loadedBundles[name] as Bundle<N> | undefined;
  const [wasMissingAtMount] = useState(!bundle);

  useLayoutEffect(() => {
    let staleErrorCount = 0;
    return loadWithRetry(name, async (error) => {
      if (!error) return rerender({});
      setFailureCount((count) => count + 1);
      // Reload only from the second stale error on, which follows a retry delay, and only if the server
      // responds: otherwise the browser would show its error page.
      if (
        error instanceof StaleBundleError && staleErrorCount++ &&
        await fetch(location.href).then(({ ok }) => ok, () => false)
      ) {
        sessionStore.set("reloads", (sessionStore.get<number>("reloads") ?? 0) + 1);
        location.reload();
      }
    });
  }, [name]);
  // The page's call to `restoreFocus` ran before this bundle's inputs existed.
  useLayoutEffect(() => void (wasMissingAtMount && bundle && restoreFocus()), [bundle]);

  return (
    <>
      {bundle
        ? render(bundle)
        : renderFallback?.(t(failureCount ? "link.no-screen" : "link.loading"), failureCount > 0)}
    </>
  );
}
