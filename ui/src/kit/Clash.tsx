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

/** Settings as one `place: value` after the other, so that a long text keeps its lines. */
function asText(value: unknown, place = ""): string {
  if (typeof value !== "object" || value === null)
    return place ? `${place}: ${String(value).trimEnd()}` : String(value ?? "");
  const parts = Object.entries(value).filter(([, inner]) => inner !== null && inner !== undefined);
  return parts
    .map(([key, inner]) => asText(inner, place ? `${place}.${key}` : key))
    .filter(Boolean)
    .join("\n");
}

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
