// Settings > Rules: the desk's rules, and the senders whose mail is spam.
import { Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { call, type DeskRule, useAction, useCall, useSession } from "@/api";
import { Button, Chip, IconButton, Input, Section, toast } from "@/kit";
import { useMemberName } from "@/kit/people";
import { useCategoryName } from "@/kit/teamParts";
import { useTranslation } from "@/locales";
import { formatLabelled, formatList } from "@/locales/format";
import { shownName } from "@/locales/names";
import { RuleDialog } from "./RuleDialog";

/** A longer list of words is only counted. */
const WORDS_SHOWN = 6;

function Gist({ rule }: { rule: DeskRule }) {
  const { t } = useTranslation();
  const memberName = useMemberName();
  const categoryName = useCategoryName();
  const { categories = [], keywords = [], senders = [], fields = {} } = rule.when;
  const words = keywords.length > WORDS_SHOWN ? [t("desk.rules.words", { count: keywords.length })] : keywords;
  const when = [
    categories.map(categoryName),
    senders,
    words,
    Object.keys(fields).map((name) => shownName("field", name)),
  ];
  const then = [
    rule.queue && formatLabelled(t("inbox.parts.queue"), shownName("queue", rule.queue)),
    rule.priority && formatLabelled(t("inbox.parts.priority"), t(`inbox.priorities.${rule.priority}`)),
    rule.assignee_id && formatLabelled(t("inbox.parts.assignee_id"), memberName(rule.assignee_id)),
    rule.tags.length > 0 && formatLabelled(t("inbox.parts.tags"), formatList(rule.tags)),
    rule.close && t("inbox.markDone"),
    rule.spam && t("inbox.markSpam"),
  ];
  return `${when.map(formatList).filter(Boolean).join(" + ")} → ${then.filter(Boolean).join(" · ")}`;
}

function BlockedSenders() {
  const { t } = useTranslation();
  const senders = useCall("desk.blocked", null).data ?? [];
  const [typed, setTyped] = useState("");
  const block = useAction("desk.block", { onSuccess: () => setTyped("") });
  const unblock = useAction("desk.block", {
    onSuccess: (_, { sender }) =>
      toast(t("kit.removed", { name: sender }), { undo: () => call("desk.block", { sender, blocked: true }) }),
  });
  const add = () => typed.trim() && block.mutate({ sender: typed, blocked: true });
  return (
    <Section title={t("desk.blocked.title")} description={t("desk.blocked.hint")}>
      <div className="flex gap-2">
        <Input
          className="flex-1"
          aria-label={t("desk.blocked.sender")}
          placeholder={t("desk.blocked.sender")}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onKeyDown={({ key }) => key === "Enter" && add()}
        />
        <Button disabled={!typed.trim()} onClick={add}>
          {t("desk.blocked.add")}
        </Button>
      </div>
      <div className="flex flex-wrap gap-1.5">
        {senders.map((sender) => (
          <Chip key={sender} name={sender} onRemove={() => unblock.mutate({ sender, blocked: false })} />
        ))}
      </div>
    </Section>
  );
}

export default function RulesPage() {
  const { t } = useTranslation();
  const mayChange = useSession().user.role === "admin";
  const rules = useCall("desk.rules", null).data ?? [];
  const [form, setForm] = useState<{ before: DeskRule | null }>();
  const remove = useAction("desk.change_rule", {
    onSuccess: (_, { before }) =>
      toast(t("kit.removed", { name: shownName("rule", before?.name ?? "") }), {
        undo: () => call("desk.change_rule", { before: null, after: before }),
      }),
  });
  const add = mayChange && (
    <Button variant="primary" icon={Plus} onClick={() => setForm({ before: null })}>
      {t("desk.rules.add")}
    </Button>
  );
  return (
    <>
      <Section title={t("desk.rules.title")} description={t("desk.rules.hint")} actions={add}>
        {rules.map((rule) => (
          <div key={rule.name} className="flex items-center gap-1">
            <div className="min-w-0 flex-1">
              <div className="truncate font-medium">{shownName("rule", rule.name)}</div>
              <div className="wrap-anywhere text-muted">
                <Gist rule={rule} />
              </div>
            </div>
            {mayChange && <IconButton icon={Pencil} label={t("kit.edit")} onClick={() => setForm({ before: rule })} />}
            {mayChange && (
              <IconButton
                icon={Trash2}
                label={t("kit.remove")}
                onClick={() => remove.mutate({ before: rule, after: null })}
              />
            )}
          </div>
        ))}
      </Section>
      <BlockedSenders />
      {form && <RuleDialog before={form.before} onClose={() => setForm(undefined)} />}
    </>
  );
}
