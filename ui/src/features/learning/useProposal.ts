// Proposed categories and what a person has made of them so far. Both outlast a reload and a visit elsewhere.
import {
  type AcceptedCategory,
  type ProposedCategories,
  type ProposedCategory,
  type TicketSample,
  useLiveTeam,
} from "@/api";
import { useKept } from "@/kit";
import { useCategoryOptions } from "@/kit/teamParts";

export interface Proposal extends ProposedCategories {
  source: TicketSample;
}

export interface GroupEdit {
  name?: string;
  leftOut?: boolean;
  /** The group that it is merged into. */
  into?: number;
}

export interface Group extends ProposedCategory {
  index: number;
  leftOut: boolean;
  merged: Group[];
  /** The team's category of that name, as this window or the team spells it. */
  existing?: { value: string; label: string };
}

const everyPart = (group: Group): Group[] => [group, ...group.merged.flatMap(everyPart)];

const folded = (name: string): string => name.toLowerCase().replace(/[\p{P}\s]/gu, "");

export const sizeOf = (group: Group): number => everyPart(group).reduce((sum, part) => sum + part.size, 0);

export function useProposal() {
  const proposal = useKept<Proposal>("categories/proposal");
  const keptEdits = useKept<Record<number, GroupEdit>>("categories/edits");
  const edits = keptEdits.value ?? {};
  const known = useCategoryOptions();
  const { categories: storedNames } = useLiveTeam();
  const existing = (name: string) =>
    known.find(({ value, label }) => [value, label, storedNames[value] ?? value].map(folded).includes(folded(name)));
  const mergedInto = (into: number | undefined): Group[] =>
    (proposal.value?.categories ?? []).flatMap((category, index) => {
      const edit = edits[index] ?? {};
      if (edit.into !== into) return [];
      return {
        ...category,
        index,
        name: edit.name ?? category.name,
        existing: existing(edit.name ?? category.name),
        leftOut: Boolean(edit.leftOut),
        merged: mergedInto(index),
      };
    });
  const groups = mergedInto(undefined);
  const accepted = groups
    .filter((group) => !group.leftOut)
    .map((group): AcceptedCategory => {
      const members = everyPart(group).flatMap((part) => part.members);
      // A model's definition is of the one group that it saw.
      return {
        name: group.existing?.value ?? group.name,
        definition: group.merged.length === 0 ? group.definition : null,
        members,
      };
    });
  return {
    proposal: proposal.value,
    groups,
    accepted,
    acceptedCount: new Set(accepted.map(({ name }) => folded(name))).size,
    isEdited: Object.keys(edits).length > 0,
    edit: (index: number, change: GroupEdit) => keptEdits.set({ ...edits, [index]: { ...edits[index], ...change } }),
    replace: (next: Proposal | null) => {
      keptEdits.set(null);
      proposal.set(next);
    },
  };
}
