// A browser on a team's server.
import type { SessionInfo } from "../generated";
import type { Heard, Host } from "./host";
import { addressOf, keepTo, post } from "./http";
import { onFileDrag, pick } from "./uploads";

const MOST_CALL_BYTES = 8 * 2 ** 20;
const RETRY_MS = 1000;
/** The server says something every 10 s. */
const SILENCE_MS = 20_000;

async function call(name: string, input: unknown): Promise<unknown> {
  const body = new Blob([JSON.stringify(input)], { type: "application/json" });
  const [output, headers] = await post(addressOf(`/api/call/${name}`), body, MOST_CALL_BYTES);
  if (name === "session.get") keepTo(output as SessionInfo);
  const download = headers.get("baton-download");
  if (download) Object.assign(document.createElement("a"), { href: addressOf(download), download: "" }).click();
  return output;
}

function listen(hear: (heard: Heard) => void): void {
  const socket = new WebSocket(location.origin.replace("http", "ws") + addressOf("/api/socket"));
  // A dead line gives no `close` for minutes.
  const giveUp = () => {
    clearTimeout(silence);
    socket.onclose = null;
    socket.onmessage = null;
    socket.close();
    hear({ type: "lost" });
    setTimeout(listen, RETRY_MS, hear);
  };
  let silence = setTimeout(giveUp, SILENCE_MS);
  socket.onclose = giveUp;
  socket.onmessage = ({ data }: MessageEvent<string>) => {
    clearTimeout(silence);
    silence = setTimeout(giveUp, SILENCE_MS);
    hear(JSON.parse(data));
  };
}

export const browser: Host = {
  call,
  subscribe: async (hear) => listen(hear),
  pick,
  pickSavePath: async (suggestedName) => `download:${suggestedName}`,
  onFileDrag,
  async openLink(url) {
    if (/^(https?|mailto):/i.test(url)) window.open(url, "_blank", "noopener,noreferrer");
  },
  notify(body) {
    if (window.Notification?.permission === "granted") new Notification("Baton", { body });
  },
};
