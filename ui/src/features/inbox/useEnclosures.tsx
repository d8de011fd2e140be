// A reply's copies and files. They are saved with its draft, so a colleague sees them too.
import { type RefObject, useState } from "react";
import { call, callQuery, type EnclosureChange, queryClient, type ReplyDraft, type TicketDetail } from "@/api";
import { Button, Input, toast, useKept } from "@/kit";
import { useTranslation } from "@/locales";
import { formatList } from "@/locales/format";
import { FileChips, useAttaching } from "../mail/Files";
import { readAddresses } from "../mail/sending";

/** That of someone who has been forgotten is masked. */
const isAddress = (text: string | null | undefined) => text?.includes("@") === true;

/** Those who had a copy of the last mail with this customer, or wrote it. */
function othersOn({ messages }: TicketDetail, to: string | undefined): string[] {
  const withThem = messages.filter(({ body }) => !body.automatic && !body.outgoing);
  const last = withThem.findLast(({ body }) => to && (body.address === to || body.copied?.includes(to)))?.body;
  return [last?.address, ...(last?.copied ?? [])].filter((one): one is string => isAddress(one) && one !== to);
}

export function useEnclosures(
  detail: TicketDetail,
  stored: ReplyDraft | undefined,
  to: string | undefined,
  area: RefObject<HTMLElement | null>,
) {
  const { t } = useTranslation();
  const { id } = detail.ticket;
  const typed = useKept<string>(`cc/${id}`);
  const [isAsked, setAsked] = useState(false);
  const enclose = async (change: Omit<EnclosureChange, "id">) => {
    await call("drafts.enclose", { id, to, ...change });
    await queryClient.invalidateQueries(callQuery("drafts.get", { id }));
  };
  const attaching = useAttaching((added) => enclose({ attach: added.map((file) => file.id) }).catch(toast.error), area);
  const saved = stored?.cc?.filter(isAddress) ?? [];
  const cc = typed.value === null ? saved : readAddresses(typed.value);
  const files = stored?.files ?? [];
  const saveCopies = () => {
    const text = typed.read();
    if (text === null) return;
    enclose({ cc: readAddresses(text) }).then(() => typed.read() === text && typed.set(null), toast.error);
  };
  const uncopied = othersOn(detail, to).filter((address) => !cc.includes(address));
  const copyAll = () => {
    typed.set([...cc, ...uncopied].join(", "));
    saveCopies();
  };
  const hasLine = isAsked || typed.value !== null || cc.length > 0;
  return {
    ...attaching,
    /** As `outbox.send` takes them. */
    chosen: { cc, files: files.map((file) => file.id) },
    clear(): void {
      typed.set(null);
      setAsked(false);
    },
    copyButtons: (
      <div className="ml-auto flex shrink-0">
        {uncopied.length > 0 && (
          <Button size="sm" variant="ghost" title={formatList(uncopied)} onClick={copyAll}>
            {t("mail.replyAll", { count: uncopied.length })}
          </Button>
        )}
        {!hasLine && (
          <Button size="sm" variant="ghost" onClick={() => setAsked(true)}>
            {t("mail.cc")}
          </Button>
        )}
      </div>
    ),
    copyLine: hasLine && (
      <div className="flex items-center gap-2 border-b pl-1.5 text-faint text-sm">
        {t("mail.cc")}
        <Input
          aria-label={t("mail.cc")}
          autoFocus={isAsked}
          value={typed.value ?? cc.join(", ")}
          onChange={(event) => typed.set(event.target.value)}
          onBlur={saveCopies}
          className="flex-1 border-transparent! bg-transparent! px-0! text-ink outline-none!"
        />
      </div>
    ),
    fileChips: <FileChips files={files} onRemove={(file) => enclose({ detach: [file] }).catch(toast.error)} />,
  };
}
