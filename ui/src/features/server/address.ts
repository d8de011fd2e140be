/** A server's address as a person would say it. */
export function hostOf(address: string | null): string {
  return (address ?? "").replace(/^https?:\/\//, "");
}
