// Gives anything thrown the shape of a backend error: a kind for the headline, and a fault as detail.
import type { ApiError } from "./generated";

export function toApiError(thrown: unknown): ApiError {
  const known: Partial<ApiError> = typeof thrown === "object" && thrown !== null ? thrown : { message: String(thrown) };
  const message = known.message ?? "";
  const fault = known.fault ?? { code: "verbatim", text: message };
  return { kind: known.kind ?? "internal", message, fields: known.fields ?? {}, fault };
}

/** The server or the database is away. The sidebar says so, and it mends by itself. */
export function isOutage(thrown: unknown): boolean {
  const { kind } = toApiError(thrown);
  return kind === "unreachable" || kind === "database_unavailable";
}
