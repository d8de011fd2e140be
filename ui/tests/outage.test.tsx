// A lost database is said in one line, which goes by itself, and what could not be saved is saved then.
import { act, render, renderHook, screen, waitFor } from "@testing-library/react";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { call, type Heard, startNotices, useSavingAgain } from "@/api";
import { LineState } from "@/features/server/LineState";

const backend = vi.hoisted(() => ({ failure: null as string | null, send: (_: Heard) => {} }));

vi.mock("@/api/hosts/browser", () => ({
  browser: {
    call: async () => (backend.failure ? Promise.reject({ kind: backend.failure }) : null),
    subscribe: async (hear: (heard: Heard) => void) => {
      backend.send = hear;
    },
  },
}));

const DATABASE_LOST = "The database cannot be reached";
const line = () => screen.getByRole("status").textContent;
const failCall = () => act(() => call("tickets.counts", null).catch(() => undefined));
const soon = (check: () => void) => waitFor(check, { timeout: 30_000 });

beforeAll(startNotices);
afterEach(() => {
  backend.failure = null;
  backend.send({ type: "database", reachable: true });
});

test("the line follows the notices, and outlasts a pulse", () => {
  render(<LineState />);
  act(() => backend.send({ type: "database", reachable: false }));
  act(() => backend.send({ type: "pulse" }));
  expect(line()).toContain(DATABASE_LOST);
  act(() => backend.send({ type: "database", reachable: true }));
  expect(line()).toBe("");
});

test("with no notice at all, a failed call shows it, and the return saves again", async () => {
  const save = vi.fn();
  renderHook(() => useSavingAgain(save));
  render(<LineState />);
  backend.failure = "database_unavailable";
  await failCall();
  expect(line()).toContain(DATABASE_LOST);
  backend.failure = null;
  await soon(() => expect(line()).toBe(""));
  expect(save).toHaveBeenCalledTimes(1);
});

test("a refused socket is put down to the database, until the server goes too", async () => {
  render(<LineState />);
  backend.failure = "database_unavailable";
  act(() => backend.send({ type: "lost" }));
  await failCall();
  expect(line()).toContain(DATABASE_LOST);
  expect(line()).not.toContain("No connection");
  backend.failure = "unreachable";
  await soon(() => expect(line()).toContain("No connection"));
  expect(line()).not.toContain(DATABASE_LOST);
});
