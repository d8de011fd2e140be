// The turns of a conversation that come before a case's text.

import { Plus, X } from "lucide-react";
import type { CaseTurn } from "@/api";
import { Button, IconButton, Section, Select, Textarea } from "@/kit";
import { useTranslation } from "@/locales";
import { choices } from "@/locales/choices";

export function Turns({ turns, onChange }: { turns: CaseTurn[]; onChange: (turns: CaseTurn[]) => void }) {
  const { t } = useTranslation();
  const next: CaseTurn = { role: turns.at(-1)?.role === "user" ? "assistant" : "user", content: "" };
  return (
    <Section
      compact
      title={t("evals.turns")}
      actions={
        <Button size="sm" variant="ghost" icon={Plus} onClick={() => onChange([...turns, next])}>
          {t("evals.addTurn")}
        </Button>
      }
    >
      {turns.map((turn, at) => (
        <div key={at} className="flex items-start gap-2">
          <Select
            aria-label={t("evals.speaker")}
            className="w-28 shrink-0"
            value={turn.role}
            options={choices("runs.items", ["user", "assistant"])}
            onChange={(role) => onChange(turns.with(at, { ...turn, role }))}
          />
          <Textarea
            rows={2}
            aria-label={t(`runs.items.${turn.role}`)}
            className="flex-1"
            value={turn.content}
            onChange={(event) => onChange(turns.with(at, { ...turn, content: event.target.value }))}
          />
          <IconButton icon={X} label={t("kit.remove")} onClick={() => onChange(turns.toSpliced(at, 1))} />
        </div>
      ))}
    </Section>
  );
}
