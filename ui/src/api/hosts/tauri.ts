// Baton's own window. The only module that talks to Tauri.
import { Channel, invoke } from "@tauri-apps/api/core";
import { getCurrentWebview } from "@tauri-apps/api/webview";
import { open, save } from "@tauri-apps/plugin-dialog";
import { openUrl } from "@tauri-apps/plugin-opener";
import type { Heard, Host } from "./host";

export const tauri: Host = {
  call: (name, input) => invoke("call", { name, input }),
  subscribe: (hear) => invoke("subscribe", { channel: new Channel<Heard>(hear) }),
  pick: async (picking) => [(await open(picking)) ?? []].flat(),
  pickSavePath: (defaultPath, filters) => save({ defaultPath, filters }),
  onFileDrag: (listener) => getCurrentWebview().onDragDropEvent((event) => listener(event.payload)),
  openLink: (url) => openUrl(url),
  notify(body) {
    invoke("plugin:notification|notify", { options: { title: "Baton", body } }).catch(() => undefined);
  },
};
