// Shows the app to whoever has entered, and the way in otherwise.
import { type ReactNode, useEffect, useState } from "react";
import { reloadPage, startNotices, useCall } from "@/api";
import { Spinner, toast } from "@/kit";
import { deferred } from "@/kit/deferred";
import { doorAddress } from "./doorAddress";

const Door = deferred(() => import("./door/Door"));
const LOOK_AGAIN_MS = 2000;

export function Gate({ children }: { children: ReactNode }) {
  const door = useCall("door.state", null, {
    retry: false,
    refetchInterval: ({ state }) => state.data === undefined && LOOK_AGAIN_MS,
  });
  // Entering reloads the page, so the app never mounts halfway through that.
  const [enteredAtStart] = useState(door.data?.entered && !doorAddress.join && !doorAddress.refused);
  const [failure, setFailure] = useState<unknown>();
  if (door.error && door.error !== failure) setFailure(door.error);
  const isBack = Boolean(failure && door.data?.entered && enteredAtStart === undefined);
  useEffect(() => {
    // The feed opens by naming every topic, so a change since the first answers is not missed.
    if (enteredAtStart) startNotices().catch(toast.error);
    if (isBack) reloadPage();
  }, [enteredAtStart, isBack]);
  if (door.data?.entered && enteredAtStart) return children;
  return door.data || failure ? <Door state={door.data} failure={failure} /> : <Spinner />;
}
