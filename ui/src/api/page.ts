// Loading more of the page's code, and loading the page anew. The two never overlap: WebKit can hang for good when a
// reload cuts an import short.
import { whenCodeCanLoad } from "./connection";

const importing = new Set<Promise<unknown>>();
let isLeaving = false;

export async function loadCode<Module>(load: () => Promise<Module>): Promise<Module> {
  await whenCodeCanLoad();
  if (isLeaving) return new Promise(() => {});
  const loading = load();
  importing.add(loading);
  return loading.finally(() => importing.delete(loading));
}

/** What the page shows goes at once, since it may be the last user's. */
export function reloadPage(): void {
  isLeaving = true;
  document.body.hidden = true;
  void Promise.allSettled(importing).then(() => location.reload());
}
