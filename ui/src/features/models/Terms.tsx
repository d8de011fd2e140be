import { Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { call, type ModelPolicy, type Price, type ProvidersView, useAction } from "@/api";
import { Button, Field, IconButton, LazyInput, NameDialog, NumberInput, Section, Switch, Table, toast } from "@/kit";
import { useTranslation } from "@/locales";
import { formatCost, formatLabelled } from "@/locales/format";

export function Terms({ policy, providers, spent_this_month }: ProvidersView) {
  const { t } = useTranslation();
  const [adding, setAdding] = useState(false);
  const save = useAction("providers.set_policy");
  const change = (changes: Partial<ModelPolicy>) => save.mutate({ ...policy, ...changes });
  const setPrice = (model: string, price: Price) => change({ prices: { ...policy.prices, [model]: price } });
  const { cache } = policy;
  const rows = Object.entries(policy.prices);
  const rates = (["input", "cached", "output"] as const).map((part) => ({
    header: t(`models.price.${part}`),
    cell: ([model, price]: [string, Price]) => (
      <NumberInput
        aria-label={formatLabelled(model, t(`models.price.${part}`))}
        className="w-24"
        value={price[part]}
        onCommit={(amount) => setPrice(model, { ...price, [part]: amount ?? (part === "cached" ? null : 0) })}
      />
    ),
  }));
  const removePrice = (model: string, price: Price) => {
    const undo = async () => {
      const now = (await call("providers.get", null)).policy;
      await call("providers.set_policy", { ...now, prices: { [model]: price, ...now.prices } });
    };
    const prices = Object.fromEntries(rows.filter(([other]) => other !== model));
    save.mutate({ ...policy, prices }, { onSuccess: () => toast(t("kit.removed", { name: model }), { undo }) });
  };
  const removal = ([model, price]: [string, Price]) => (
    <IconButton icon={Trash2} label={t("kit.remove")} onClick={() => removePrice(model, price)} />
  );
  return (
    <>
      <Section
        title={t("models.prices")}
        description={t("models.pricesHint")}
        actions={
          <Button icon={Plus} onClick={() => setAdding(true)}>
            {t("models.addPrice")}
          </Button>
        }
      >
        {rows.length > 0 && (
          <Table
            label={t("models.prices")}
            rows={rows}
            rowKey={([model]) => model}
            columns={[
              { header: t("models.model"), cell: ([model]) => model, className: "w-full max-w-0 truncate" },
              ...rates,
              { header: <span className="sr-only">{t("kit.remove")}</span>, cell: removal },
            ]}
          />
        )}
        <Field inline label={t("models.currency")}>
          <LazyInput
            className="w-28"
            value={policy.currency ?? "USD"}
            onCommit={(code) => change({ currency: code.trim().toUpperCase() || null })}
          />
        </Field>
        {adding && (
          <NameDialog
            title={t("models.addPrice")}
            label={t("models.model")}
            initial={providers[0]?.model}
            onClose={() => setAdding(false)}
            onSubmit={(model) => setPrice(model, policy.prices[model] ?? { input: 0, cached: null, output: 0 })}
          />
        )}
      </Section>
      <Section title={t("models.limits")}>
        <Field
          inline
          label={t("models.budget")}
          hint={t("models.budgetHint", { spent: formatCost(spent_this_month, policy.currency) })}
        >
          <NumberInput
            className="w-28 shrink-0"
            placeholder={t("models.noLimit")}
            value={policy.monthly_budget}
            onCommit={(monthly_budget) => change({ monthly_budget })}
          />
        </Field>
        <Field inline label={t("models.rate")} hint={t("models.rateHint")}>
          <NumberInput
            className="w-28"
            placeholder={t("models.noLimit")}
            whole
            value={policy.requests_per_minute}
            onCommit={(requests_per_minute) => change({ requests_per_minute })}
          />
        </Field>
      </Section>
      <Section title={t("models.cache.title")} description={t("models.cache.hint")}>
        <Field inline label={t("models.cache.on")}>
          <Switch checked={!cache.bypass} onChange={(on) => change({ cache: { ...cache, bypass: !on } })} />
        </Field>
        {(["category_days", "details_hours"] as const).map((part) => (
          <Field key={part} inline label={t(`models.cache.${part}`)}>
            <NumberInput
              className="w-28"
              whole
              disabled={cache.bypass}
              value={cache[part]}
              onCommit={(amount) => change({ cache: { ...cache, [part]: amount ?? 0 } })}
            />
          </Field>
        ))}
      </Section>
    </>
  );
}
