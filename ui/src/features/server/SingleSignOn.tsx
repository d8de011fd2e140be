// Sends a browser to the provider. The window has no such page, and signs in by a link from a browser that has.
import { isBrowser, useAction } from "@/api";
import { Button, ErrorNote } from "@/kit";
import { useTranslation } from "@/locales";

export function SingleSignOn({ label, token = null }: { label: string; token?: string | null }) {
  const { t } = useTranslation();
  const begin = useAction("door.single_sign_on", { onSuccess: (url) => location.assign(url), onError: undefined });
  if (!isBrowser) return <p className="text-faint text-sm">{t("server.singleSignOnInBrowser")}</p>;
  return (
    <>
      <Button busy={begin.isPending} onClick={() => begin.mutate({ token })}>
        {label}
      </Button>
      <ErrorNote error={begin.error} />
    </>
  );
}
