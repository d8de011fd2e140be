import { reloadPage } from "@/api/page";

/** After the user, the workspace or the server has changed, nothing of the last one may stay in memory. */
export function startAfresh(): void {
  startAt("");
}

export function startAt(hash: string): void {
  location.hash = hash;
  reloadPage();
}
