// What is typed into a source's dialog. Each way of signing in keeps its own entries, and only the chosen one's are sent.
import type { MailOAuth, SourceConfig, SourceForm } from "@/api";

export type ZendeskWay = "app" | "browser" | "token";

export interface Entries {
  name: string;
  config: SourceConfig;
  /** A password or a token. */
  secret: string;
  clientSecret: string;
  /** A mailbox's app, also while a password is chosen. */
  app: MailOAuth;
  usesOAuth: boolean;
  zendeskWay: ZendeskWay;
}

export interface EntriesProps {
  entries: Entries;
  change: (changes: Partial<Entries>) => void;
  /** The source is saved, so an empty secret keeps the stored one. */
  saved: boolean;
}

function zendeskWayOf(config: SourceConfig): ZendeskWay {
  if (config.kind !== "zendesk" || config.client_credentials) return "app";
  return config.client_id && !config.email ? "browser" : "token";
}

export function newSigningSecret(): string {
  return `whsec_${btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(32))))}`;
}

export function entriesOf({ id, name, config }: SourceForm): Entries {
  const oauth = config.kind === "imap" ? config.oauth : undefined;
  return {
    name,
    config,
    secret: config.kind === "webhook" && !id ? newSigningSecret() : "",
    clientSecret: "",
    app: oauth ?? { provider: "other", flow: "browser", client_id: "" },
    usesOAuth: Boolean(oauth),
    zendeskWay: zendeskWayOf(config),
  };
}

export function formOf(entries: Entries, id: string | null): SourceForm {
  const { name, config, secret, clientSecret, app, usesOAuth, zendeskWay } = entries;
  const form = (config: SourceConfig, secret: string) => ({ id, name, config, secret: secret || null, hold: false });
  if (config.kind === "imap") {
    const mail = { ...config, smtp: config.smtp?.host ? config.smtp : null, oauth: usesOAuth ? app : undefined };
    return form(mail, usesOAuth ? clientSecret : secret);
  }
  if (config.kind === "folder") return form(config, "");
  if (config.kind === "webhook") return form(config, secret);
  if (zendeskWay === "token") return form({ ...config, client_id: null, client_credentials: false }, secret);
  const asApp = zendeskWay === "app";
  return form({ ...config, email: null, client_credentials: asApp }, asApp ? clientSecret : "");
}

/** Whether its tokens come from a person's sign-in. */
export function signsIn(config: SourceConfig): boolean {
  if (config.kind === "imap") return Boolean(config.oauth) && config.oauth?.flow !== "app";
  return config.kind === "zendesk" && zendeskWayOf(config) === "browser";
}

/** Whether a sign-in that was made with one set of settings holds for the other. */
export function sameSignIn(first: SourceConfig, second: SourceConfig): boolean {
  const basis = (config: SourceConfig) => {
    if (config.kind === "imap") return [config.imap.host, config.smtp?.host, config.oauth];
    return config.kind === "zendesk" ? [config.url, config.client_id, zendeskWayOf(config)] : [];
  };
  return JSON.stringify(basis(first)) === JSON.stringify(basis(second));
}
