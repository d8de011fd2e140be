// Renders the toasts that `toast()` raises. They lie over the foot of a screen's list, away from where one writes.
import { Toast } from "@base-ui/react/toast";
import { Bell, CircleAlert, CircleCheck, X } from "lucide-react";
import { useTranslation } from "@/locales";

function ToastList() {
  const { t } = useTranslation();
  return Toast.useToastManager().toasts.map((toast) => (
    <Toast.Root
      key={toast.id}
      toast={toast}
      data-toast
      swipeDirection={[]}
      className="floating flex items-start gap-2 py-1.5 pr-1.5 pl-3 data-ending-style:hidden data-limited:hidden"
    >
      {toast.type === "error" ? (
        <CircleAlert size={14} className="mt-1.25 text-danger" />
      ) : toast.type === "news" ? (
        <Bell size={14} className="mt-1.25 text-muted" />
      ) : (
        <CircleCheck size={14} className="mt-1.25 text-success" />
      )}
      <div className="wrap-anywhere min-w-0 flex-1 py-0.5">
        <Toast.Title className="font-medium" />
        <Toast.Description className="line-clamp-6 text-muted text-sm" />
      </div>
      <Toast.Action className="h-6 rounded-md px-2 font-medium text-accent-ink hover:bg-active" />
      <Toast.Close aria-label={t("kit.close")} className="rounded-md p-1.25 text-faint hover:bg-active">
        <X size={14} />
      </Toast.Close>
    </Toast.Root>
  ));
}

export default function Toasts() {
  const { t } = useTranslation();
  return (
    <Toast.Portal>
      <Toast.Viewport
        aria-label={t("kit.notifications")}
        className="fixed bottom-12 left-57 z-60 flex w-66 flex-col-reverse gap-2 outline-none"
      >
        <ToastList />
      </Toast.Viewport>
    </Toast.Portal>
  );
}
