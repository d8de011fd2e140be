// Settings > Order lookup: the table or the tool that gives an order's row.
import { FileUp } from "lucide-react";
import { invalidate, type LookupTable, type OrderLookup, pickFile, useAction, useCall, useFileDrop } from "@/api";
import { Button, ChoiceField, plainOptions, Section, toast } from "@/kit";
import { useTranslation } from "@/locales";
import { formatDateTime, formatLabelled } from "@/locales/format";
import { shownName } from "@/locales/names";

const ORDER_COLUMN = /order.?(id|no|num|#|$)|订单[编号]|單號|单号/i;

function fromTable({ name, columns }: LookupTable): OrderLookup {
  return {
    from: "table",
    table: name,
    column: columns.find((column) => ORDER_COLUMN.test(column)) ?? columns[0] ?? "",
  };
}

export default function OrdersPage() {
  const { t } = useTranslation();
  const stored = useCall("desk.lookup", null).data;
  const choices = useCall("desk.lookup_choices", null, { staleTime: 0 });
  const { tables = [], tools = [] } = choices.data ?? {};
  const set = useAction("desk.set_lookup", { onSuccess: () => invalidate("insights") });
  const choose = (after: OrderLookup | undefined) => set.mutate({ before: stored ?? null, after: after ?? null });
  const table = tables.find(({ name }) => stored?.from === "table" && stored.table === name);
  const importing = useAction("tools.import_table", {
    onSuccess: async ({ skipped }) => {
      const all = (await choices.refetch()).data?.tables ?? [];
      const newest = all.toSorted((a, b) => a.imported_at - b.imported_at).at(-1);
      const keepsColumn =
        stored?.from === "table" && newest?.name === stored.table && newest.columns.includes(stored.column);
      if (newest && !keepsColumn) choose(fromTable(newest));
      if (skipped > 0) toast(t("desk.orders.skipped", { count: skipped }));
      await invalidate("insights");
    },
  });
  const importTable = (path: string | null | undefined) => path && importing.mutate({ path, name: null });
  useFileDrop(([path]) => importTable(path));
  const places: Array<{ value: string; label: string; lookup: OrderLookup }> = [
    ...tables.map((one) => ({
      value: `table/${one.name}`,
      label: formatLabelled(t("desk.orders.table"), one.name),
      lookup: fromTable(one),
    })),
    ...tools.map((tool) => ({
      value: `tool/${tool}`,
      label: formatLabelled(t("desk.orders.tool"), shownName("tool", tool)),
      lookup: { from: "tool", tool } as const,
    })),
  ];
  const chosen = stored?.from === "table" ? `table/${stored.table}` : stored?.from === "tool" && `tool/${stored.tool}`;
  const add = (
    <Button icon={FileUp} busy={importing.isPending} onClick={() => pickFile().then(importTable, toast.error)}>
      {t("desk.orders.import")}
    </Button>
  );
  return (
    <Section title={t("desk.orders.title")} description={t("desk.orders.hint")} actions={add}>
      <ChoiceField
        label={t("desk.orders.from")}
        hint={table && t("desk.orders.rows", { count: table.rows, time: formatDateTime(table.imported_at) })}
        none={t("desk.orders.nowhere")}
        options={places}
        value={chosen || null}
        onChange={(value) => choose(places.find((place) => place.value === value)?.lookup)}
      />
      {table && stored?.from === "table" && (
        <ChoiceField
          label={t("desk.orders.column")}
          options={plainOptions(table.columns)}
          value={stored.column}
          onChange={(column) => column && choose({ ...stored, column })}
        />
      )}
    </Section>
  );
}
