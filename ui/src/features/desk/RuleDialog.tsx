// One of the desk's rules: when it applies, and what it does.
import { useState } from "react";
import { type DeskRule, useAction, useCall } from "@/api";
import {
  Checkbox,
  ChoiceField,
  Clash,
  Confirm,
  ErrorNote,
  ListField,
  PriorityField,
  QueueField,
  RuleConditionFields,
  Section,
  TextField,
} from "@/kit";
import { useMemberOptions } from "@/kit/people";
import { useCategoryOptions } from "@/kit/teamParts";
import { useTranslation } from "@/locales";
import { shownName } from "@/locales/names";

const EMPTY: DeskRule = {
  name: "",
  when: {},
  queue: null,
  priority: null,
  assignee_id: null,
  tags: [],
  close: false,
  spam: false,
};

export function RuleDialog({ before, onClose }: { before: DeskRule | null; onClose: () => void }) {
  const { t } = useTranslation();
  const [rule, setRule] = useState(before ?? EMPTY);
  const change = (parts: Partial<DeskRule>) => setRule({ ...rule, ...parts });
  const save = useAction("desk.change_rule", { onSuccess: onClose, onError: () => undefined });
  const theirs = useCall("desk.rules", null).data?.find(({ name }) => name === before?.name) ?? null;
  const unchanged = t("studio.triage.unchanged");
  return (
    <Confirm
      open
      wide
      title={t(before ? "desk.rules.edit" : "desk.rules.add")}
      confirmLabel={t("kit.save")}
      busy={save.isPending}
      onClose={onClose}
      onConfirm={() => save.mutate({ before, after: rule })}
    >
      {save.error?.kind === "stale" ? (
        <Clash
          theirs={theirs}
          mine={rule}
          onKeepMine={() => save.mutate({ before: theirs, after: rule })}
          onKeepTheirs={onClose}
        />
      ) : (
        <ErrorNote error={save.error} />
      )}
      <TextField
        label={t("kit.name")}
        value={rule.name === before?.name ? shownName("rule", rule.name) : rule.name}
        onChange={(name) => change({ name })}
      />
      <div className="grid grid-cols-2 gap-6">
        <Section compact title={t("desk.rules.when")} className="gap-3!">
          <RuleConditionFields
            value={rule.when}
            categories={useCategoryOptions()}
            onChange={(when) => change({ when })}
          />
        </Section>
        <Section compact title={t("desk.rules.actions")} className="gap-3! *:flex-none!">
          <div className="flex gap-3">
            <QueueField placeholder={unchanged} value={rule.queue} onChange={(queue) => change({ queue })} />
            <PriorityField
              none={unchanged}
              value={rule.priority}
              onChange={(priority) => change({ priority: priority ?? null })}
            />
          </div>
          <ChoiceField
            label={t("inbox.parts.assignee_id")}
            none={unchanged}
            options={useMemberOptions()}
            value={rule.assignee_id}
            onChange={(id) => change({ assignee_id: id ?? null })}
          />
          <ListField label={t("inbox.parts.tags")} value={rule.tags} onChange={(tags) => change({ tags })} />
          <Checkbox label={t("inbox.markDone")} checked={rule.close} onChange={(close) => change({ close })} />
          <Checkbox label={t("inbox.markSpam")} checked={rule.spam} onChange={(spam) => change({ spam })} />
        </Section>
      </div>
    </Confirm>
  );
}
