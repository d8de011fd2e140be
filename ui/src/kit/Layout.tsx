// The parts a screen is laid out with.
import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

/** A full-height column: a PageHeader or Toolbar, then something that scrolls. */
export function Pane({ className, ...props }: ComponentProps<"div">) {
  return <div {...props} className={clsx("flex h-full min-h-0 min-w-0 flex-1 flex-col", className)} />;
}

export function Toolbar({ className, ...props }: ComponentProps<"div">) {
  return <div {...props} className={clsx("flex h-10 shrink-0 items-center gap-2 border-b px-3", className)} />;
}

interface PageHeaderProps {
  title: ReactNode;
  /** Buttons at the right end. */
  actions?: ReactNode;
  /** Beside the title: tabs, a count or a badge. */
  children?: ReactNode;
}

export function PageHeader({ title, actions, children }: PageHeaderProps) {
  return (
    <Toolbar className="pr-2 pl-4">
      <h1 className="truncate font-semibold">{title}</h1>
      {children}
      <div className="ml-auto flex shrink-0 items-center gap-1.5">{actions}</div>
    </Toolbar>
  );
}

/** Scrolls what may hold no control. WebKit lets the keyboard scroll only what it can focus. */
export function Scroller({ className, ...props }: ComponentProps<"div">) {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: see above
  return <div tabIndex={0} {...props} className={clsx("overflow-auto", className)} />;
}

/** The scrolling, centred body of a form or report, made of Sections. */
export function PageBody({ wide, children }: { wide?: boolean; children: ReactNode }) {
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className={clsx("mx-auto flex flex-col gap-8 p-6", wide ? "max-w-300" : "max-w-180")}>{children}</div>
    </div>
  );
}

interface SectionProps {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** A quiet, small heading, for side panels. */
  compact?: boolean;
  className?: string;
  children?: ReactNode;
}

export function Section({ title, description, actions, compact, className, children }: SectionProps) {
  return (
    <section className={clsx("flex min-w-0 flex-col", compact ? "gap-1.5" : "gap-4", className)}>
      <div className={clsx("flex min-h-6 items-center gap-2", !compact && "border-b pb-2")}>
        <div className={clsx("min-w-0 flex-1", !compact && actions && "pr-4")}>
          <h2 className={compact ? "font-medium text-faint text-sm" : "font-semibold text-lg"}>{title}</h2>
          {description && <p className={clsx("text-muted", compact && "text-sm")}>{description}</p>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  );
}

/** One line that expands, such as a tool call. */
export function Disclosure({ summary, children, ...props }: ComponentProps<"details"> & { summary: ReactNode }) {
  return (
    <details {...props}>
      <summary className="flex min-h-7 select-none list-none items-center gap-1.5 rounded-md text-muted hover:text-ink [&::-webkit-details-marker]:hidden">
        <ChevronRight size={14} className="[[open]>summary>&]:rotate-90" />
        {summary}
      </summary>
      <div className="pt-1 pl-5">{children}</div>
    </details>
  );
}

/** Exact text, such as a request or a tool's result. */
export function CodeBlock({ className, ...props }: ComponentProps<"pre">) {
  return (
    <pre
      {...props}
      className={clsx(
        "wrap-anywhere overflow-auto whitespace-pre-wrap rounded-md border bg-sunken p-3 font-mono text-sm leading-normal",
        className,
      )}
    />
  );
}

/** The look of a 28 px link or button in a navigation list; `aria-current` marks the open one. */
export const navItem =
  "flex h-7 w-full shrink-0 items-center gap-2 rounded-md px-2 text-left font-medium text-muted hover:bg-hover aria-[current=page]:bg-active aria-[current=page]:text-ink";

/** An entry of a navigation list that chooses something within a screen. */
export function NavButton({ current, ...props }: ComponentProps<"button"> & { current: boolean }) {
  return <button type="button" {...props} aria-current={current && "page"} className={navItem} />;
}
