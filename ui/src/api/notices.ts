// The window's one feed from the backend: changed topics refetch queries, and components may listen in.
import { useEffect, useEffectEvent, useSyncExternalStore } from "react";
import { place, readLine, setDatabaseLost, setLost, watchLine } from "./connection";
import { toApiError } from "./errors";
import type { Notice } from "./generated";
import { invalidate, queryClient } from "./queries";
import { call, subscribe } from "./transport";

const REFETCH_PAUSE_MS = 250;
const LOOK_AGAIN_MS = 1000;
const listeners = new Set<(notice: Notice) => void>();
const staleTopics = new Set<string>();
let refetching = false;

const pause = (ms = REFETCH_PAUSE_MS) => new Promise((resolve) => setTimeout(resolve, ms));

// The first change refetches at once; a burst waits for that to finish, so slow queries are never starved.
async function refetchStaleTopics(): Promise<void> {
  if (refetching) return;
  refetching = true;
  while (staleTopics.size > 0) {
    const topics = [...staleTopics];
    staleTopics.clear();
    // A server gives each page its own turn. Pausing only after the answers would bunch up those that it kept waiting.
    const pauseMeanwhile = place.on_server && pause();
    await invalidate(...topics);
    await (pauseMeanwhile || pause());
  }
  refetching = false;
}

// Kept here, since a run's first words can come before its screen knows the run's id.
const streams = new Map<string, { turn: number; text: string }>();
const STREAMS_KEPT = 20;

function keepStreamed(notice: Notice): void {
  if (notice.type === "delta_reset") streams.delete(notice.run_id);
  if (notice.type !== "delta") return;
  const { run_id, turn, text } = notice;
  const before = streams.get(run_id);
  streams.set(run_id, { turn, text: before?.turn === turn ? before.text + text : text });
  if (streams.size > STREAMS_KEPT) streams.delete(streams.keys().next().value ?? "");
}

function hear(notice: Notice): void {
  keepStreamed(notice);
  if (notice.type === "database") setDatabaseLost(!notice.reachable);
  if (notice.type === "changed") {
    for (const topic of notice.topics) staleTopics.add(topic);
    void refetchStaleTopics();
  }
  if (notice.type === "missed") void queryClient.invalidateQueries(undefined, { cancelRefetch: false });
  for (const listener of listeners) listener(notice);
}

let isLookingForDatabase = false;

/** No notice tells of its return if only one call missed it, or that call went to another server than the socket. */
async function lookForDatabase(): Promise<void> {
  if (isLookingForDatabase) return;
  isLookingForDatabase = true;
  while (readLine().isDatabaseLost) {
    await pause(LOOK_AGAIN_MS);
    const failure = await call("door.state", null).then(() => null, toApiError);
    if (failure?.kind === "database_unavailable" || !readLine().isDatabaseLost) continue;
    setDatabaseLost(false);
    hear({ type: "missed" });
  }
  isLookingForDatabase = false;
}

export function startNotices(): Promise<void> {
  watchLine(lookForDatabase);
  void lookForDatabase();
  return subscribe((notice) => {
    setLost(notice.type === "lost");
    // The socket may have closed because its session has ended.
    if (notice.type === "lost") void queryClient.refetchQueries({ queryKey: ["door.state"] }, { cancelRefetch: false });
    else if (notice.type !== "pulse") hear(notice);
  });
}

export function useNotices(onNotice: (notice: Notice) => void): void {
  const handle = useEffectEvent(onNotice);
  useEffect(() => {
    const listener = (notice: Notice) => handle(notice);
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, []);
}

export function useLine() {
  return useSyncExternalStore(watchLine, readLine);
}

/** Calls `save` whenever a server or the database may have come back. */
export function useSavingAgain(save: () => unknown): void {
  useNotices((notice) => (notice.type === "missed" ? void save() : undefined));
}

/** What a run has streamed of the reply after its first `replies`, painted at most once a frame. */
export function useStreamedText(runId: string | null, replies: number): string {
  const stream = useSyncExternalStore(onceAFrame, () => streams.get(runId ?? ""));
  return stream && stream.turn >= replies ? stream.text : "";
}

function onceAFrame(paint: () => void): () => void {
  let frame = 0;
  const listener = () => {
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      paint();
    });
  };
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
    cancelAnimationFrame(frame);
  };
}
