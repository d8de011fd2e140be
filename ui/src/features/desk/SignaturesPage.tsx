// Settings > Signatures: one's own, and each mailbox's name and signature.
import { call, invalidate, useCall, useSession } from "@/api";
import { Loaded, Section, TextField, toast, useKept } from "@/kit";
import { useTranslation } from "@/locales";
import { useMailboxes } from "../mail/sending";

interface SavedTextProps {
  id: string;
  label: string;
  hint?: string;
  rows?: number;
  stored: string;
  onSave: (text: string) => Promise<unknown>;
}

/** It is saved when it is left, and stays as typed if that fails. */
function SavedText({ id, stored, onSave, ...field }: SavedTextProps) {
  const { t } = useTranslation();
  const typed = useKept<string>(`signature/${id}`);
  const save = async () => {
    const text = typed.read();
    if (text === null) return;
    await onSave(text);
    await invalidate("desk");
    if (typed.read() === text) typed.set(null);
    toast(t("kit.saved"));
  };
  return (
    <TextField
      {...field}
      value={typed.value ?? stored}
      onChange={typed.set}
      onBlur={() => void save().catch(toast.error)}
    />
  );
}

export default function SignaturesPage() {
  const { t } = useTranslation();
  const isAdmin = useSession().user.role === "admin";
  const mailboxes = useMailboxes();
  return (
    <Loaded query={useCall("desk.letterheads", null)}>
      {({ own_signature, mailboxes: stored }) => (
        <>
          <Section title={t("desk.signatures.own")} description={t("desk.signatures.ownHint")}>
            <SavedText
              id="own"
              rows={4}
              label={t("desk.signatures.signature")}
              stored={own_signature}
              onSave={(text) => call("desk.set_signature", { text })}
            />
          </Section>
          {isAdmin &&
            mailboxes.map(({ value: id, label }) => (
              <Section key={id} title={label} description={t("desk.signatures.mailboxHint", { me: "{{me}}" })}>
                {(["from_name", "signature"] as const).map((part) => (
                  <SavedText
                    key={part}
                    id={`${id}/${part}`}
                    rows={part === "signature" ? 4 : undefined}
                    label={t(part === "signature" ? "desk.signatures.ofTeam" : "desk.signatures.fromName")}
                    stored={stored[id]?.[part] ?? ""}
                    onSave={(text) => call("desk.set_letterhead", { id, [part]: text })}
                  />
                ))}
              </Section>
            ))}
        </>
      )}
    </Loaded>
  );
}
