// A save that a colleague's has overtaken: both texts, and the choice between them.
import { useTranslation } from "@/locales";
import { Button } from "./Button";
import { Diff } from "./lazy";
import { Note } from "./States";

interface ClashProps {
  /** A text, or settings. */
  theirs: unknown;
  mine: unknown;
  onKeepMine: () => void;
  onKeepTheirs: () => void;
  className?: string;
}

const asText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value ?? null, null, 2));

export function Clash({ theirs, mine, onKeepMine, onKeepTheirs, className }: ClashProps) {
  const { t } = useTranslation();
  return (
    <Note tone="warning" title={t("kit.clash")} className={className}>
      {t("kit.clashHint")}
      <div className="my-1.5 max-h-56 overflow-y-auto rounded-md bg-surface text-ink">
        <Diff label={t("kit.clash")} before={asText(theirs)} after={asText(mine)} />
      </div>
      <div className="flex gap-1.5">
        <Button size="sm" onClick={onKeepMine}>
          {t("composer.keep.mine")}
        </Button>
        <Button size="sm" onClick={onKeepTheirs}>
          {t("composer.keep.theirs")}
        </Button>
      </div>
    </Note>
  );
}
