// What stands in for a screen that threw, or that does not exist.

import { Compass, TriangleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { reloadPage } from "@/api";
import { Button, describeError, EmptyState, FocusStart } from "@/kit";
import { useNavigate } from "@/kit/route";
import { useTranslation } from "@/locales";

export function Crashed({ error }: { error: unknown }) {
  const { t } = useTranslation();
  return (
    <EmptyState
      icon={TriangleAlert}
      title={t("shell.crashed")}
      description={describeError(error).detail}
      action={<Button onClick={reloadPage}>{t("kit.retry")}</Button>}
    />
  );
}

export class CrashGuard extends Component<{ children: ReactNode }, { crash?: { error: unknown } }> {
  override state: { crash?: { error: unknown } } = {};

  static getDerivedStateFromError(error: unknown) {
    return { crash: { error } };
  }

  override render(): ReactNode {
    return this.state.crash ? <Crashed {...this.state.crash} /> : this.props.children;
  }
}

export function NotFound() {
  const { t } = useTranslation();
  const navigate = useNavigate();
  return (
    <>
      <FocusStart />
      <h1 className="sr-only">{t("shell.notFound")}</h1>
      <EmptyState
        icon={Compass}
        title={t("shell.notFound")}
        description={t("shell.notFoundHint")}
        action={<Button onClick={() => navigate({ to: "/" })}>{t("shell.home")}</Button>}
      />
    </>
  );
}
