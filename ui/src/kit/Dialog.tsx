// Modal layers, for confirming or for one short form. Longer work belongs on a screen.
import { Dialog as Base } from "@base-ui/react/dialog";
import clsx from "clsx";
import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "@/locales";
import { Button } from "./Button";

interface ModalProps {
  open: boolean;
  onClose: () => void;
  /** A click outside leaves it open. */
  holdsInput?: boolean;
  /** Takes the place of `onClose` for that key. */
  onEscape?: () => void;
  className?: string;
  "aria-label"?: string;
  children: ReactNode;
}

/** Base UI misses the opener when a field takes the focus by itself, and then picks that of an earlier dialog. */
function useFinalFocus(open: boolean): () => HTMLElement | false {
  const [opener, setOpener] = useState<Element | null>();
  const [wasOpen, setWasOpen] = useState(false);
  if (open !== wasOpen) {
    setWasOpen(open);
    if (open) setOpener(document.activeElement);
  }
  return () => {
    const hasMovedOn = document.activeElement?.closest("#root");
    return !hasMovedOn && opener instanceof HTMLElement && opener.isConnected && opener !== document.body && opener;
  };
}

/** A bare floating panel over a dimmed page. */
export function Modal({ open, onClose, holdsInput, onEscape = onClose, className, ...props }: ModalProps) {
  const finalFocus = useFinalFocus(open);
  return (
    <Base.Root
      open={open}
      disablePointerDismissal={holdsInput}
      onOpenChange={(next, { reason }) => next || (reason === "escape-key" ? onEscape() : onClose())}
    >
      <Base.Portal>
        <Base.Backdrop className="fixed inset-0 bg-scrim" />
        <Base.Popup
          {...props}
          finalFocus={finalFocus}
          className={clsx(
            "floating fixed inset-x-0 top-[14vh] mx-auto flex max-h-[76vh] max-w-[92vw] flex-col",
            className,
          )}
        />
      </Base.Portal>
    </Base.Root>
  );
}

interface DialogProps {
  open: boolean;
  onClose: () => void;
  title: string;
  description?: ReactNode;
  /** The buttons, primary last. One with `type="submit"` calls `onSubmit`, as does Enter in a field. */
  footer?: ReactNode;
  onSubmit?: () => void;
  /** For a mail: Ctrl+Enter calls it, and Enter alone does nothing. */
  onSend?: () => void;
  /** What is typed outlasts it, so Esc need not ask twice. */
  keepsInput?: boolean;
  wide?: boolean;
  children?: ReactNode;
}

export function Dialog({
  open,
  onClose,
  title,
  description,
  footer,
  onSubmit,
  onSend,
  keepsInput,
  wide,
  children,
}: DialogProps) {
  const { t } = useTranslation();
  const [typing, setTyping] = useState<"none" | "unsaved" | "warned">("none");
  if (!open && typing !== "none") setTyping("none");
  const onEscape = typing === "unsaved" && !keepsInput ? () => setTyping("warned") : onClose;
  return (
    <Modal
      open={open}
      onClose={onClose}
      onEscape={onEscape}
      holdsInput={typing !== "none"}
      className={wide ? "w-180" : "w-110"}
    >
      <form
        className="flex min-h-0 flex-col"
        onInput={() => setTyping("unsaved")}
        onKeyDown={({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && onSend?.()}
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          const refused = event.currentTarget.querySelector<HTMLElement>("[data-refused]");
          if (refused) refused.focus();
          else onSubmit?.();
        }}
      >
        <div className="space-y-1 p-4 pr-12">
          <Base.Title className="font-semibold text-lg">{title}</Base.Title>
          {description && <Base.Description className="text-muted">{description}</Base.Description>}
        </div>
        {children && <div className="flex min-h-0 flex-col gap-4 overflow-y-auto px-4 pt-0.5 pb-4">{children}</div>}
        {typing === "warned" && (
          <p role="alert" className="px-4 pb-3 text-sm text-warning">
            {t("kit.escapeAgain")}
          </p>
        )}
        {footer && <div className="flex justify-end gap-2 border-t px-4 py-3">{footer}</div>}
      </form>
      <Base.Close
        aria-label={t("kit.close")}
        className="absolute top-3 right-3 rounded-md p-1.5 text-muted hover:bg-active"
      >
        <X size={16} />
      </Base.Close>
    </Modal>
  );
}

interface ConfirmProps extends Omit<DialogProps, "footer" | "onSubmit"> {
  /** Names the action, such as "Delete chat". */
  confirmLabel: string;
  /** The caller closes the dialog, so that it can stay open on a failure. */
  onConfirm: () => void;
  /** Focus starts on the action, for a dialog that usually needs no change. */
  autoFocus?: boolean;
  danger?: boolean;
  busy?: boolean;
  disabled?: boolean;
}

export function Confirm({ confirmLabel, onConfirm, autoFocus, danger, busy, disabled, ...dialog }: ConfirmProps) {
  const { t } = useTranslation();
  const footer = (
    <>
      <Button onClick={dialog.onClose}>{t("kit.cancel")}</Button>
      <Button
        type="submit"
        autoFocus={autoFocus}
        variant={danger ? "danger" : "primary"}
        busy={busy}
        disabled={disabled}
      >
        {confirmLabel}
      </Button>
    </>
  );
  return <Dialog {...dialog} footer={footer} onSubmit={onConfirm} />;
}
