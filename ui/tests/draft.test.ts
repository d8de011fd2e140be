// The studio's draft, between what was typed and what is saved.
import { act, renderHook } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import type { DraftView } from "@/api";
import { call } from "@/api/transport";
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
  vi.mocked(call).mockReset().mockRejectedValue({ kind: "stale" });
  const first = renderHook(useDraft, { initialProps: before });
  act(() => first.result.current.setYaml("mine"));
  await act(first.result.current.flush);
  first.unmount();

  const { result } = renderHook(useDraft, { initialProps: after });
  act(() => result.current.setYaml("mine, longer"));
  await act(result.current.flush);
  expect(result.current.clash).toMatchObject({ theirs: "new", mine: "mine, longer" });
  expect(call).toHaveBeenLastCalledWith("teams.save", { content: { yaml: "mine, longer" }, revision: 1 });

  vi.mocked(call).mockResolvedValue({ revision: 3, yaml: "mine, longer" } as never);
  act(() => result.current.clash?.onKeepMine());
  await act(result.current.flush);
  expect(call).toHaveBeenLastCalledWith("teams.save", { content: { yaml: "mine, longer" }, revision: 2 });
});
