// The draft as it is being edited. Edits show at once and are saved a moment later, one save at a time.
import { useEffect, useRef, useState } from "react";
import {
  call,
  callQuery,
  type DraftContent,
  type DraftView,
  invalidate,
  queryClient,
  type Team,
  toApiError,
  useSavingAgain,
} from "@/api";
import { toast, useKept } from "@/kit";
import { t } from "@/locales";

const SAVE_AFTER_MS = 300;
const DRAFT = callQuery("teams.draft", null);

export type Draft = ReturnType<typeof useDraft>;

/** A key that a form has emptied is left out, as it would be in the file. Schemas are the user's own and stay whole. */
function withoutEmpty(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutEmpty);
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).filter(([, inner]) => inner !== "");
  return Object.fromEntries(
    entries.map(([key, inner]) => [
      key,
      ["parameters", "output_schema", "headers", "env"].includes(key) ? inner : withoutEmpty(inner),
    ]),
  );
}

interface Edit {
  content: DraftContent;
  /** The revision that it began from. */
  base: number;
}

const toSave = (content: DraftContent) => ("team" in content ? { team: withoutEmpty(content.team) as Team } : content);

export function useDraft(saved: DraftView) {
  const unsaved = useKept<Edit>("studio/draft");
  const [edited, setEdited] = useState(unsaved.value?.content ?? null);
  const [isRefused, setRefused] = useState(false);
  const saving = useRef<Promise<unknown>>(Promise.resolve());
  const timer = useRef(0);
  const [lastSave, setLastSave] = useState({ revision: 0 });

  const [flush] = useState(() => () => {
    clearTimeout(timer.current);
    saving.current = saving.current.then(async () => {
      const edit = unsaved.read();
      if (!edit) return;
      try {
        const view = await call("teams.save", { content: toSave(edit.content), revision: edit.base });
        await queryClient.cancelQueries(DRAFT);
        queryClient.setQueryData(DRAFT.queryKey, view);
        const now = unsaved.read();
        unsaved.set(now && JSON.stringify(now) !== JSON.stringify(edit) ? { ...now, base: view.revision } : null);
        setLastSave({ revision: view.revision });
      } catch (error) {
        const { kind } = toApiError(error);
        setRefused(kind === "stale");
        if (kind === "stale") void invalidate("teams");
        else if (kind !== "unreachable") toast.error(error);
      }
    });
    return saving.current;
  });
  useEffect(() => {
    void flush();
    return () => void flush();
  }, [flush]);
  useSavingAgain(flush);
  // The saved draft can come before or after the answer to the save.
  useEffect(() => {
    if (!unsaved.read() && saved.revision >= lastSave.revision) setEdited(null);
  }, [saved, lastSave, unsaved.read]);

  const edit = (content: DraftContent, base = unsaved.read()?.base ?? Math.max(saved.revision, lastSave.revision)) => {
    unsaved.set({ content, base });
    setEdited(content);
    clearTimeout(timer.current);
    timer.current = window.setTimeout(flush, SAVE_AFTER_MS);
  };
  /** Whichever text gives way, Undo brings it back. */
  const settle = (mine: DraftContent, keepsMine: boolean) => {
    setRefused(false);
    if (keepsMine) edit(mine, saved.revision);
    else {
      unsaved.set(null);
      setEdited(null);
    }
    const content = keepsMine ? { yaml: saved.yaml } : toSave(mine);
    const undo = async () => {
      await flush();
      const { revision } = await call("teams.draft", null);
      queryClient.setQueryData(DRAFT.queryKey, await call("teams.save", { content, revision }));
    };
    toast(t(keepsMine ? "studio.keptMine" : "studio.keptTheirs"), { undo });
  };
  const clash =
    isRefused && edited
      ? {
          theirs: "team" in edited ? saved.team : saved.yaml,
          mine: "team" in edited ? edited.team : edited.yaml,
          onKeepMine: () => settle(edited, true),
          onKeepTheirs: () => settle(edited, false),
        }
      : null;
  const team = edited && "team" in edited ? edited.team : saved.team;
  return {
    ...saved,
    team,
    flush,
    /** A colleague has saved another draft while this one was being edited. */
    clash,
    yaml: edited && "yaml" in edited ? edited.yaml : saved.yaml,
    settled: edited === null,
    setYaml: (yaml: string) => edit({ yaml }),
    change(change: (team: Team) => void): void {
      if (!team) return;
      const changed = structuredClone(team);
      change(changed);
      edit({ team: changed });
    },
    /** For an undo, which may come after other edits or after the studio has closed. */
    async changeLater(change: (team: Team) => void): Promise<void> {
      await flush();
      const { team, revision } = await call("teams.draft", null);
      if (!team) throw { kind: "invalid_team" };
      change(team);
      queryClient.setQueryData(DRAFT.queryKey, await call("teams.save", { content: { team }, revision }));
    },
    /** Returns the text that it replaced. */
    async replaceLater(yaml: string): Promise<string> {
      await flush();
      const { yaml: replaced, revision } = await call("teams.draft", null);
      queryClient.setQueryData(DRAFT.queryKey, await call("teams.save", { content: { yaml }, revision }));
      return replaced;
    },
  };
}
