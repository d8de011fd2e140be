// The two addresses that lead to the door, and not to a screen: a link's, and that of a failed single sign-on.
import { reloadPage } from "@/api";

const PATTERN = /^#\/(join|refused)\/([\w-]*)/;

export const doorAddress: { join?: string; refused?: string } = {};

/** Before the router sees it. The address stays until the link is used, so that a reload does no harm. */
export function takeDoorAddress(): void {
  const [, kind, value] = PATTERN.exec(location.hash) ?? [];
  if (kind === "join" || kind === "refused") doorAddress[kind] = value;
  // A link that is pasted into an open tab changes only this part.
  addEventListener("hashchange", () => PATTERN.test(location.hash) && reloadPage());
}
