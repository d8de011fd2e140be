// Starts the UI: preferences and input guards, the first paint, and then what that does not need.
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { queryClient, reportFailedActions, reportFailedUploads, startFileDrops } from "./api";
import { App } from "./app/App";
import { takeDoorAddress } from "./app/doorAddress";
import { firstAnswers } from "./app/firstAnswers";
import { startKeyboard } from "./app/keyboard";
import { router } from "./app/router";
import { toast } from "./kit";
import { loadPastPaint } from "./kit/deferred";
import { keepFocus } from "./kit/focusKeeper";
import { startPreferences } from "./kit/preferences";
import "./styles/index.css";

startPreferences();
startKeyboard();
keepFocus();
reportFailedActions(toast.error);
reportFailedUploads(toast.error);
startFileDrops().catch(toast.error);
for (const { key, output } of await firstAnswers) queryClient.setQueryData(key, output);
takeDoorAddress();
// Otherwise the first paint would be an empty frame.
await router.load();

const root = document.getElementById("root");
if (root) flushSync(() => createRoot(root).render(<App />));
requestAnimationFrame(() => setTimeout(loadPastPaint));
