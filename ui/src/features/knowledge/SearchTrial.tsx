// What an agent would find for a query.

import { useState } from "react";
import { skipToken, useCall } from "@/api";
import { Checkbox, ErrorNote, PageBody, SearchInput, Spinner, useDebounced } from "@/kit";
import { useSearchParams } from "@/kit/route";
import { useTranslation } from "@/locales";
import { formatNumber } from "@/locales/format";
import { InternalBadge } from "./InternalBadge";

export function SearchTrial() {
  const { t } = useTranslation();
  const [, setParams] = useSearchParams();
  const [typed, setTyped] = useState("");
  const [internal, setInternal] = useState(false);
  const query = useDebounced(typed.trim(), 250);
  const hits = useCall("knowledge.search_at_once", query ? { query, top_k: 10, category: null, internal } : skipToken);
  return (
    <PageBody>
      <div className="flex gap-4">
        <SearchInput className="flex-1" placeholder={t("knowledge.ask")} value={typed} onChange={setTyped} />
        <Checkbox label={t("knowledge.withInternal")} checked={internal} onChange={setInternal} />
      </div>
      <ErrorNote error={hits.error} />
      {hits.isLoading && <Spinner />}
      <div className="-mt-4 flex flex-col">
        {hits.data?.length === 0 && <p className="text-muted">{t("knowledge.nothing")}</p>}
        {hits.data?.map(({ article_id, title, snippet, score, internal }) => (
          <button
            key={article_id + snippet}
            type="button"
            className="-mx-3 flex flex-col gap-0.5 rounded-md p-3 text-left hover:bg-hover"
            onClick={() => setParams({ tab: undefined, article: article_id })}
          >
            <span className="flex w-full items-center gap-2">
              <span className="flex-1 truncate font-medium">{title}</span>
              {internal && <InternalBadge />}
              <span className="text-faint text-sm tabular-nums">
                {t("knowledge.score", { score: formatNumber(score, 1) })}
              </span>
            </span>
            <span className="wrap-anywhere text-muted">{snippet}</span>
          </button>
        ))}
      </div>
    </PageBody>
  );
}
