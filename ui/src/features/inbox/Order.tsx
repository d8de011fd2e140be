// The row of a ticket's order, from where the desk looks orders up.
import { useCall } from "@/api";
import { ErrorNote, Section, useDebounced } from "@/kit";
import { useTranslation } from "@/locales";

const FRESH_MS = 60_000;

export function Order({ id }: { id: string }) {
  const { t } = useTranslation();
  const lookup = useCall("desk.lookup", null).data;
  const enabled = lookup !== undefined && lookup.from !== "nowhere";
  // A tool may call the shop, so it waits until the reader stays.
  const settled = useDebounced(id, 250);
  const order = useCall(
    "insights.order",
    { order_id: settled },
    { enabled, placeholderData: undefined, staleTime: FRESH_MS },
  );
  if (!enabled || settled !== id || order.isPending) return null;
  return (
    <Section compact title={t("inbox.order")}>
      <ErrorNote error={order.error} onRetry={order.refetch} className="flex-wrap text-sm *:last:w-full" />
      {order.data?.length === 0 && <p className="text-faint text-sm">{t("inbox.noOrder", { id })}</p>}
      {order.data?.map((row, at) => (
        <dl key={at} className="grid grid-cols-[6.25rem_1fr] gap-1 not-last:border-b text-sm not-last:pb-2">
          {row.map(([name, value]) => (
            <div key={name} className="contents">
              <dt className="truncate text-faint" title={name}>
                {name}
              </dt>
              <dd className="wrap-anywhere cursor-text">{value}</dd>
            </div>
          ))}
        </dl>
      ))}
    </Section>
  );
}
