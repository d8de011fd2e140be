// A chat's exchanges, and the field to add one. The chat screen and the studio's test chat share it.
import clsx from "clsx";
import { ArrowUp, Square, X } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { type ChatExchange, call, skipToken, useAction, useCall } from "@/api";
import { ErrorNote, IconButton, useKept } from "@/kit";
import { useTranslation } from "@/locales";
import { Exchange } from "./Exchange";
import { useNewPhotos } from "./Photos";

const NEAR_BOTTOM_PX = 60;

interface ConversationProps {
  chatId: string | undefined;
  onStarted: (chatId: string) => void;
  welcome: ReactNode;
  /** A new chat talks to the studio's draft, once this has saved it. */
  saveDraft?: () => Promise<unknown>;
  autoFocus?: boolean;
}

/** While a message is typed. A failure is left for that message to report. */
function warmConnection(): void {
  call("providers.warm", null).catch(() => {});
}

/** Follows the bottom as the content grows, but only for a reader who is there. */
function Following({ children }: { children: ReactNode }) {
  const scroller = useRef<HTMLDivElement>(null);
  const atBottom = useRef(true);
  useEffect(() => {
    const box = scroller.current;
    const observer = new ResizeObserver(() => atBottom.current && box?.scrollTo({ top: box.scrollHeight }));
    if (box?.firstElementChild) observer.observe(box.firstElementChild);
    return () => observer.disconnect();
  }, []);
  return (
    <div
      ref={scroller}
      role="log"
      className="min-h-0 flex-1 overflow-y-auto"
      onScroll={({ currentTarget: box }) => {
        atBottom.current = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_BOTTOM_PX;
      }}
    >
      <div className="mx-auto flex max-w-180 flex-col gap-4 p-4">{children}</div>
    </div>
  );
}

export function Conversation({ chatId, onStarted, welcome, saveDraft, autoFocus }: ConversationProps) {
  const { t } = useTranslation();
  const chat = useCall("chats.get", chatId ? { id: chatId } : skipToken);
  const exchanges = chat.data?.exchanges ?? [];
  const [editedId, setEditedId] = useState<string | null>(null);
  const edited = exchanges.find(({ id }) => id === editedId);
  // An edit has a text of its own, so that it does not displace a message that is half typed.
  const name = `chat/${edited?.id ?? chatId ?? (saveDraft ? "test" : "new")}`;
  const typed = useKept<string>(name);
  const composer = useRef<HTMLDivElement>(null);
  const photos = useNewPhotos(name, composer);
  const text = typed.value ?? edited?.text ?? "";
  const field = useRef<HTMLTextAreaElement>(null);
  const send = useAction("chats.send", {
    onSuccess: onStarted,
    onMutate: saveDraft,
    onError: undefined,
  });
  const stop = useAction("chats.stop");
  const running = exchanges.find(({ status }) => status === "running");
  const post = (text: string, replaces: string | null, photos?: string[]) =>
    send.mutateAsync({ chat_id: chatId ?? null, draft: Boolean(saveDraft), text, replaces, photos });
  const retry = ({ id, text }: ChatExchange) => send.isPending || post(text, id).catch(() => undefined);
  const submit = () => {
    if (!text.trim() || send.isPending) return;
    typed.set(null);
    photos.clear();
    setEditedId(null);
    post(text, edited?.id ?? null, photos.paths.length > 0 ? photos.paths : undefined).catch(() => {
      photos.add(photos.paths);
      typed.set([text, typed.read()].filter(Boolean).join("\n"));
      setEditedId(editedId);
    });
  };
  const edit = ({ id }: ChatExchange) => {
    setEditedId(id);
    field.current?.focus();
  };
  useEffect(() => {
    if (autoFocus && !chatId) field.current?.focus();
  }, [autoFocus, chatId]);
  return (
    <>
      {chatId ? (
        <Following key={chatId}>
          <ErrorNote error={chat.error} />
          {exchanges.map((exchange) => (
            <Exchange
              key={exchange.id}
              exchange={exchange}
              onEdit={() => edit(exchange)}
              onRetry={exchange === exchanges.at(-1) ? () => void retry(exchange) : undefined}
            />
          ))}
        </Following>
      ) : (
        welcome
      )}
      <div className="mx-auto flex w-full max-w-180 shrink-0 flex-col gap-2 p-4 pt-0">
        <ErrorNote error={send.error} />
        {edited && (
          <div className="flex items-center justify-between text-muted text-sm">
            {t("chat.editing")}
            <IconButton size="sm" icon={X} label={t("kit.cancel")} onClick={() => setEditedId(null)} />
          </div>
        )}
        {photos.chips}
        <div
          ref={composer}
          className={clsx(
            "flex items-end gap-1 rounded-lg border p-1.5 focus-within:border-accent",
            photos.hovering ? "border-accent" : "border-line-strong",
          )}
        >
          <textarea
            ref={field}
            rows={Math.min(8, text.split("\n").length + 1)}
            aria-label={t("chat.message")}
            placeholder={t("chat.message")}
            value={text}
            className="min-w-0 flex-1 resize-none px-1.5 py-1 outline-none"
            onChange={(event) => {
              if (!text) warmConnection();
              typed.set(event.target.value);
            }}
            onKeyDown={(event) => {
              if (event.key !== "Enter" || event.shiftKey) return;
              event.preventDefault();
              submit();
            }}
          />
          {photos.button}
          {running && (
            <IconButton
              variant="secondary"
              icon={Square}
              label={t("chat.stop")}
              onClick={() => stop.mutate({ id: running.id })}
            />
          )}
          <IconButton
            variant={saveDraft ? "secondary" : "primary"}
            icon={ArrowUp}
            label={t("chat.send")}
            keys="enter"
            disabled={!text.trim()}
            onClick={submit}
          />
        </div>
      </div>
    </>
  );
}
