// A browser's requests to the server that it was loaded from.
import type { ApiError, Fault, SessionInfo } from "../generated";
import { reloadPage } from "../page";

/** Tabs share one cookie, so each says which workspace it shows. */
let shown: SessionInfo | undefined;

export function addressOf(route: string, query: Record<string, string> = {}): string {
  return `${route}?${new URLSearchParams(shown ? { ...query, workspace: shown.workspace.id } : query)}`;
}

export function keepTo(session: SessionInfo): void {
  // Another tab has signed in as someone else.
  if (shown && shown.user.id !== session.user.id) reloadPage();
  shown ??= session;
}

function failure(kind: ApiError["kind"], fault: Fault): ApiError {
  return { kind, fault, message: "", fields: {} };
}

/** The server hangs up on a body over `mostBytes`, and a browser would not show its reason. */
export async function post(address: string, body: Blob, mostBytes: number): Promise<[unknown, Headers]> {
  if (body.size > mostBytes) throw failure("too_large", { code: "too_large", bytes: mostBytes });
  const response = await fetch(address, { method: "POST", body }).catch(() => {
    throw failure("unreachable", { code: "server_unreached", host: location.hostname, port: portOf(location) });
  });
  const answer: Partial<ApiError> | null | undefined = await response.json().catch(() => undefined);
  if (response.ok && answer !== undefined) return [answer, response.headers];
  if (answer?.kind) throw answer;
  throw failure("unreachable", { code: "not_baton", host: location.host, status: response.status });
}

function portOf({ port, protocol }: Location): number {
  return Number(port) || (protocol === "https:" ? 443 : 80);
}
