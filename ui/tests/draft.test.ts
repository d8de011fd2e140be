// The studio's draft, between what was typed and what is saved.
import { act, renderHook } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import type { DraftView, Team } from "@/api";
import { call } from "@/api/transport";
import { merge } from "@/features/studio/merge";
import { useDraft } from "@/features/studio/useDraft";

vi.mock("@/api/transport", () => ({ call: vi.fn() }));
vi.mock("@/api/queries", async (original) => ({
  ...(await original<object>()),
  useSession: () => ({ user: { id: "u" }, workspace: { id: "w" } }),
}));

const [before, after] = [
  { revision: 1, yaml: "old" },
  { revision: 2, yaml: "new" },
] as [DraftView, DraftView];

test.each(["before", "after"])("an edit settles when the saved draft is read %s the save answers", async (order) => {
  vi.mocked(call).mockResolvedValue(after as never);
  const { result, rerender } = renderHook(useDraft, { initialProps: before });
  act(() => result.current.setYaml("new"));
  if (order === "before") rerender(after);
  await act(result.current.flush);
  expect(result.current.yaml).toBe("new");
  rerender(after);
  expect(result.current.settled).toBe(true);
});

test("an edit that a colleague's has overtaken outlasts its screen, and is never saved over theirs unasked", async () => {
  vi.mocked(call).mockImplementation(async (name) =>
    name === "teams.draft" ? (after as never) : Promise.reject({ kind: "stale" }),
  );
  const first = renderHook(useDraft, { initialProps: before });
  act(() => first.result.current.setYaml("mine"));
  await act(first.result.current.flush);
  first.unmount();

  const { result } = renderHook(useDraft, { initialProps: after });
  act(() => result.current.setYaml("mine, longer"));
  await act(result.current.flush);
  expect(result.current.clash).toMatchObject({ theirs: "new", mine: "mine, longer" });
  expect(call).not.toHaveBeenCalledWith("teams.save", expect.objectContaining({ revision: 2 }));

  vi.mocked(call).mockResolvedValue({ revision: 3, yaml: "mine, longer" } as never);
  act(() => result.current.clash?.onKeepMine());
  await act(result.current.flush);
  expect(call).toHaveBeenLastCalledWith("teams.save", { content: { yaml: "mine, longer" }, revision: 2 });
});

test("edits of different parts are joined, and only the same part needs a choice", () => {
  const team = (agents: object) => ({ team: { version: 1, agents } as Team });
  const from = team({ a: { instructions: "A" }, b: { instructions: "B" }, c: {} });
  const mine = team({ a: { instructions: "My A" }, b: { instructions: "B", model: "mine" } });
  const theirs = team({ a: { instructions: "A" }, b: { instructions: "Their B", model: "theirs" }, c: {}, d: {} });
  for (const side of ["mine", "theirs"] as const) {
    const joined = team({ a: { instructions: "My A" }, b: { instructions: "Their B", model: side }, d: {} });
    expect(merge(from, mine, theirs, side)).toEqual(joined);
    const lines = merge({ yaml: "a\n-\nb\n-\nc" }, { yaml: "A\n-\nb\n-\nmine" }, { yaml: "a\n-\nB\n-\ntheirs" }, side);
    expect(lines).toEqual({ yaml: `A\n-\nB\n-\n${side}` });
  }
});
