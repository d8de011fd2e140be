// A measured share with its 95% interval beside it.
import type { Rate } from "@/api";
import { formatInterval, formatRate } from "@/locales/rates";

export function RateText({ rate }: { rate: Rate }) {
  return (
    <span className="whitespace-nowrap tabular-nums">
      {formatRate(rate)} {rate.of > 0 && <span className="text-faint text-sm">({formatInterval(rate)})</span>}
    </span>
  );
}
