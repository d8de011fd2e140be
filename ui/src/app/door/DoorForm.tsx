import type { ReactNode } from "react";

export function DoorForm({ title, onSubmit, children }: { title: string; onSubmit: () => void; children: ReactNode }) {
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <h1 className="wrap-anywhere text-center font-semibold text-xl">{title}</h1>
      {children}
    </form>
  );
}
