/** A server's address as a person would say it. */
export function hostOf(address: string | null): string {
  return (address ?? "").replace(/^https?:\/\//, "");
}

/** A link or an address as it was typed. Only this computer is asked without TLS. */
export function withScheme(typed: string): string {
  const address = typed.trim();
  if (address.includes("://")) return address;
  return `${/^(localhost|127\.0\.0\.1|\[::1\])([:/]|$)/.test(address) ? "http" : "https"}://${address}`;
}
