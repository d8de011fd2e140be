// Components whose code is not part of the first paint. React's `lazy` would hold each back for up to 300 ms.
import { type ComponentType, useEffect, useState } from "react";
import { loadCode } from "@/api/page";

type Load<Props> = () => Promise<{ default: ComponentType<Props> }>;

/** Loads when it is first shown. `Waiting` stands in until then. */
export function deferred<Props extends object>(
  load: Load<Props>,
  Waiting?: ComponentType<NoInfer<Props>>,
  turn?: Promise<void>,
): ComponentType<Props> & { preload: () => Promise<void> } {
  let Ready: ComponentType<Props> | undefined;
  const preload = async () => {
    await turn;
    Ready = (await loadCode(load)).default;
  };
  function Deferred(props: Props) {
    const [Shown, setShown] = useState(() => Ready);
    useEffect(() => {
      if (Shown) return;
      // Thrown from an update, a failure reaches the nearest error boundary.
      const fail = (error: unknown) =>
        setShown(() => {
          throw error;
        });
      preload().then(() => setShown(() => Ready), fail);
    }, [Shown]);
    return Shown ? <Shown {...props} /> : Waiting && <Waiting {...props} />;
  }
  return Object.assign(Deferred, { preload });
}

let release = () => {};
const painted = new Promise<void>((resolve) => {
  release = resolve;
});

export const loadPastPaint = (): void => release();

/** Loads by itself just after the first paint, since the keys that follow a shortcut cannot wait for it. */
export function deferredPastPaint<Props extends object>(
  load: Load<Props>,
  Waiting?: ComponentType<NoInfer<Props>>,
): ComponentType<Props> {
  const Component = deferred(load, Waiting, painted);
  // A failure is reported where the component is shown.
  Component.preload().catch(() => undefined);
  return Component;
}
