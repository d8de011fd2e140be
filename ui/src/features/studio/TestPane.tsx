// Trying the draft: in a chat, or on a ticket. It follows the part that is open, until a person chooses.

import { FlaskConical, SquarePen } from "lucide-react";
import { useState } from "react";
import type { Team } from "@/api";
import { EmptyState, IconButton, Pane, Tabs, Toolbar } from "@/kit";
import { useSearchParams } from "@/kit/route";
import { useTranslation } from "@/locales";
import { Conversation } from "../chat/Conversation";
import { TRIAGE_STEPS } from "./parts";
import { TicketTest } from "./TicketTest";
import type { Draft } from "./useDraft";

type Mode = "chat" | "ticket";

function modeFor(team: Team | null, part: string): Mode {
  const triage = team?.triage;
  if (!triage) return "chat";
  const isStep = TRIAGE_STEPS.some((step) => part === `agents/${triage[step]}`);
  return isStep || part === "triage" || part.startsWith("categories/") || !team.entry ? "ticket" : "chat";
}

export function TestPane({ draft }: { draft: Draft }) {
  const { t } = useTranslation();
  const [{ chat, part = "" }, setParams] = useSearchParams();
  const [chosen, setChosen] = useState<{ part: string; mode: Mode }>();
  const mode = chosen?.part === part ? chosen.mode : modeFor(draft.team, part);
  return (
    <Pane>
      <Toolbar className="pr-2 pl-4">
        <Tabs<Mode>
          className="flex-1"
          value={mode}
          onChange={(mode) => setChosen({ part, mode })}
          options={[
            { value: "chat", label: t("chat.test") },
            { value: "ticket", label: t("studio.test.title") },
          ]}
        />
        {mode === "chat" && (
          <IconButton icon={SquarePen} label={t("chat.new")} onClick={() => setParams({ chat: undefined })} />
        )}
      </Toolbar>
      {mode === "chat" && (
        <Conversation
          chatId={chat}
          onStarted={(chat) => setParams({ chat })}
          saveDraft={draft.flush}
          welcome={<EmptyState icon={FlaskConical} title={t("chat.test")} description={t("chat.testHint")} />}
        />
      )}
      <TicketTest
        draft={draft}
        hidden={mode !== "ticket"}
        draftsReply={part === `agents/${draft.team?.triage?.draft}`}
      />
    </Pane>
  );
}
