// What customers ask today that they did not before, with what can be done about it.

import { BookOpen, Inbox, Reply, Shapes, TrendingUp } from "lucide-react";
import { useState } from "react";
import { call, type Topic, useCall, useSession } from "@/api";
import { Badge, Button, EmptyState, Loaded, NameDialog, PageBody, PageHeader, Pane, toast } from "@/kit";
import { deferred } from "@/kit/deferred";
import { useNavigate } from "@/kit/route";
import { useTranslation } from "@/locales";
import { useMailboxes } from "../mail/sending";

const BulkReplyDialog = deferred(() => import("../mail/BulkReplyDialog"));

const REFRESH_MS = 15_000;
const EXAMPLES_SHOWN = 3;

type Deed = { kind: "reply" | "category"; topic: Topic };

function Card({ topic, days, onDeed }: { topic: Topic; days: number; onDeed: (deed: Deed) => void }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { name, ids, open, before, examples } = topic;
  const mayEdit = useSession().user.role !== "support";
  const canReply = useMailboxes().length > 0;
  const figures = [
    t("topics.today", { count: ids.length }),
    t("topics.open", { count: open.length }),
    before !== null && t("topics.before", { before, count: days }),
  ];
  return (
    <article className="flex flex-col gap-3 rounded-lg border p-4">
      <div>
        <div className="flex items-center gap-2">
          <h2 className="truncate font-semibold text-lg">{name}</h2>
          {before !== null && <Badge tone="warning">{t(before === 0 ? "topics.new" : "topics.growing")}</Badge>}
        </div>
        <p className="text-muted tabular-nums">{figures.filter(Boolean).join(" · ")}</p>
      </div>
      <ul className="flex flex-col gap-1 border-l-2 pl-3 text-muted">
        {examples.slice(0, EXAMPLES_SHOWN).map((example) => (
          <li key={example} className="truncate" title={example}>
            {example}
          </li>
        ))}
      </ul>
      <div className="flex flex-wrap gap-2">
        <Button icon={Inbox} onClick={() => navigate({ to: "/inbox", search: { these: ids.join(",") } })}>
          {t("topics.show")}
        </Button>
        {canReply && open.length > 0 && (
          <Button icon={Reply} onClick={() => onDeed({ kind: "reply", topic })}>
            {t("topics.reply", { count: open.length })}
          </Button>
        )}
        {mayEdit && (
          <Button icon={Shapes} onClick={() => onDeed({ kind: "category", topic })}>
            {t("topics.category")}
          </Button>
        )}
        <Button icon={BookOpen} onClick={() => navigate({ to: "/knowledge", search: { article: "new", title: name } })}>
          {t("topics.article")}
        </Button>
      </div>
    </article>
  );
}

export default function TopicsScreen() {
  const { t } = useTranslation();
  // It holds its topic, so that a dialog stays as it is while the list changes.
  const [deed, setDeed] = useState<Deed | null>(null);
  const found = useCall("insights.topics", null, { refetchInterval: REFRESH_MS, staleTime: 0 });
  const close = () => setDeed(null);
  const makeCategory = async (name: string, members: string[]) => {
    await call("learning.adopt_categories", {
      source: { from: "inbox" },
      categories: [{ name, definition: null, members }],
      replace_starters: false,
      triage_review: false,
    });
    toast(t("topics.categoryMade", { name }));
  };
  return (
    <Pane>
      <PageHeader title={t("topics.title")} />
      <Loaded query={found}>
        {({ topics, today, past, past_days }) => {
          const method = t(past > 0 ? "topics.method" : "topics.noPast", { today, past });
          if (topics.length === 0) {
            return <EmptyState icon={TrendingUp} title={t("topics.empty")} description={t("topics.emptyHint")} />;
          }
          return (
            <PageBody>
              <div className="flex flex-col gap-3">
                <p className="text-muted">{method}</p>
                {topics.map((topic) => (
                  <Card key={topic.ids[0]} topic={topic} days={past_days} onDeed={setDeed} />
                ))}
              </div>
            </PageBody>
          );
        }}
      </Loaded>
      {deed?.kind === "reply" && <BulkReplyDialog ids={deed.topic.open} onSent={found.refetch} onClose={close} />}
      {deed?.kind === "category" && (
        <NameDialog
          title={t("topics.category")}
          hint={t("topics.categoryHint")}
          initial={deed.topic.name}
          confirmLabel={t("topics.publish")}
          onSubmit={(name) => makeCategory(name, deed.topic.ids)}
          onClose={close}
        />
      )}
    </Pane>
  );
}
