// The draft as it is being edited. Edits show at once and are saved a moment later, one save at a time.
import { useEffect, useState } from "react";
import {
  call,
  callQuery,
  type DraftContent,
  type DraftView,
  isOutage,
  queryClient,
  type Team,
  toApiError,
} from "@/api";
import { toast, useAutosave, useKept } from "@/kit";
import { t } from "@/locales";
import { isSame, likeEdit, merge } from "./merge";

const SAVE_AFTER_MS = 300;
const DRAFT = callQuery("teams.draft", null);

export type Draft = ReturnType<typeof useDraft>;

/** A key that a form has emptied is left out, as it would be in the file. The user's own keys all stay. */
function withoutEmpty(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutEmpty);
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).filter(([, inner]) => inner !== "");
  return Object.fromEntries(
    entries.map(([key, inner]) => [
      key,
      ["parameters", "output_schema", "headers", "env", "vars"].includes(key) ? inner : withoutEmpty(inner),
    ]),
  );
}

interface Edit {
  content: DraftContent;
  /** What it began as, and that one's revision. */
  from: DraftContent;
  revision: number;
}

const toSave = (content: DraftContent) => ("team" in content ? { team: withoutEmpty(content.team) as Team } : content);
const toShow = (content: DraftContent) => ("team" in content ? content.team : content.yaml);

/** The edit on top of a colleague's draft, with each side's text where both changed the same part. */
function rebased({ content, from }: Edit, onto: DraftView): { mine: Edit; theirs: Edit } {
  const saved = likeEdit(onto, content);
  const edit = (side: "mine" | "theirs") => ({
    content: merge(from, content, saved, side),
    from: saved,
    revision: onto.revision,
  });
  return { mine: edit("mine"), theirs: edit("theirs") };
}

export function useDraft(saved: DraftView) {
  const unsaved = useKept<Edit>("studio/draft");
  const [edited, setEdited] = useState(unsaved.value?.content ?? null);
  const [isRefused, setRefused] = useState(false);
  const [lastSave, setLastSave] = useState({ revision: 0 });

  const save = async (): Promise<void> => {
    const edit = unsaved.read();
    if (!edit) return;
    try {
      const view = await call("teams.save", { content: toSave(edit.content), revision: edit.revision });
      await queryClient.cancelQueries(DRAFT);
      queryClient.setQueryData(DRAFT.queryKey, view);
      const now = unsaved.read();
      unsaved.set(now && !isSame(now, edit) ? { ...now, from: edit.content, revision: view.revision } : null);
      setLastSave({ revision: view.revision });
      setRefused(false);
    } catch (error) {
      if (toApiError(error).kind !== "stale") throw error;
      const latest = await call("teams.draft", null);
      queryClient.setQueryData(DRAFT.queryKey, latest);
      const { mine, theirs } = rebased(unsaved.read() ?? edit, latest);
      if (!isSame(mine, theirs)) return setRefused(true);
      unsaved.set(mine);
      setEdited(mine.content);
      await save();
    }
  };
  // The edit is saved when an outage ends.
  const report = (error: unknown) => (isOutage(error) ? undefined : toast.error(error));
  const { flush, saveSoon } = useAutosave(() => save().catch(report), SAVE_AFTER_MS);
  // The saved draft can come before or after the answer to the save.
  useEffect(() => {
    if (!unsaved.read() && saved.revision >= lastSave.revision) setEdited(null);
  }, [saved, lastSave, unsaved.read]);

  const keep = (edit: Edit) => {
    unsaved.set(edit);
    setEdited(edit.content);
    saveSoon();
  };
  const edit = (content: DraftContent) => {
    const begun = edited ? { from: edited, ...lastSave } : { from: likeEdit(saved, content), revision: saved.revision };
    keep({ ...(unsaved.read() ?? begun), content });
  };
  /** Whichever text gives way, Undo brings it back. */
  const settle = (chosen: Edit, other: Edit, message: string) => {
    setRefused(false);
    keep(chosen);
    const undo = async () => {
      await flush();
      const latest = await call("teams.draft", null);
      const { content, revision } = rebased({ ...other, from: chosen.content }, latest).mine;
      queryClient.setQueryData(DRAFT.queryKey, await call("teams.save", { content: toSave(content), revision }));
    };
    toast(message, { undo });
  };
  const sides = isRefused && unsaved.value ? rebased(unsaved.value, saved) : null;
  const clash = sides && {
    theirs: toShow(sides.theirs.content),
    mine: toShow(sides.mine.content),
    onKeepMine: () => settle(sides.mine, sides.theirs, t("studio.keptMine")),
    onKeepTheirs: () => settle(sides.theirs, sides.mine, t("studio.keptTheirs")),
  };
  const team = edited && "team" in edited ? edited.team : saved.team;
  return {
    ...saved,
    team,
    flush,
    /** Resolves to whether all is saved. */
    saveAll: () => flush().then(() => !unsaved.read()),
    /** A colleague has changed the same part while this one was being edited. */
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
