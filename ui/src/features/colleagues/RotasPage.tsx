// Settings > Assignment: which queues hand out their tickets in turn, and to whom.
import { callQuery, queryClient, type Rota, useAction, useCall, useLiveTeam } from "@/api";
import { Badge, Checkbox, Field, NumberInput, Section } from "@/kit";
import { useTranslation } from "@/locales";
import { shownName } from "@/locales/names";

const USUAL_MOST_OPEN = 10;

function QueueRota({ rota }: { rota: Rota }) {
  const { t } = useTranslation();
  const members = useCall("members.list", null).data ?? [];
  const present = useCall("presence.list", null).data?.map(({ user_id }) => user_id) ?? [];
  const set = useAction("rotas.set", { scope: { id: "rotas" } });
  const change = (parts: Partial<Rota>) => {
    const changed = { ...rota, ...parts };
    // At once, so that a second tick builds on the first.
    const others = (all: Rota[] = []) => all.filter(({ queue }) => queue !== rota.queue);
    queryClient.setQueryData(callQuery("rotas.list", null).queryKey, (all) => [...others(all), changed]);
    set.mutate(changed);
  };
  const without = (id: string) => rota.user_ids.filter((other) => other !== id);
  return (
    <Section compact title={shownName("queue", rota.queue)}>
      <div className="flex flex-wrap gap-x-5 gap-y-1.5">
        {members.map(({ id, name }) => (
          <div key={id} className="flex items-center gap-1.5">
            <Checkbox
              label={shownName("user", name)}
              checked={rota.user_ids.includes(id)}
              onChange={(on) => change({ user_ids: on ? [...without(id), id] : without(id) })}
            />
            {rota.user_ids.includes(id) && !present.includes(id) && <Badge>{t("colleagues.away")}</Badge>}
          </div>
        ))}
      </div>
      {rota.user_ids.length > 0 && (
        <Field inline label={t("colleagues.mostOpen")}>
          <NumberInput
            whole
            className="w-20"
            value={rota.most_open}
            onCommit={(most) => change({ most_open: most ?? USUAL_MOST_OPEN })}
          />
        </Field>
      )}
    </Section>
  );
}

export default function RotasPage() {
  const { t } = useTranslation();
  const rotas = useCall("rotas.list", null).data;
  const queues = [...new Set([...useLiveTeam().queues, ...(rotas ?? []).map(({ queue }) => queue).sort()])];
  const rotaOf = (queue: string) =>
    rotas?.find((rota) => rota.queue === queue) ?? { queue, user_ids: [], most_open: USUAL_MOST_OPEN };
  return (
    <Section title={t("colleagues.inTurn")} description={t("colleagues.inTurnHint")}>
      {rotas && queues.map((queue) => <QueueRota key={queue} rota={rotaOf(queue)} />)}
    </Section>
  );
}
