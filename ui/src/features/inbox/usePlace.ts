// A view's search and how many of its rows are loaded. The address holds both, so that Back and a reload keep the place.
import { useEffect, useRef, useState } from "react";
import { useSession } from "@/api";
import { useDebounced } from "@/kit";
import { useSearchParams } from "@/kit/route";
import { PAGE } from "./view";

export function usePlace() {
  const [params, setParams] = useSearchParams();
  const userId = useSession().user.id;
  // The window's history outlasts a lock, and a search may name a customer.
  const ownSearch = params.by === userId ? params.search : undefined;
  const [typed, setTyped] = useState(ownSearch ?? "");
  const [limit, setLimit] = useState(Math.max(PAGE, Number.parseInt(params.rows ?? "", 10) || 0));
  const query = useDebounced(typed.trim());
  const written = useRef({ query, limit });
  useEffect(() => {
    if (written.current.query === query && written.current.limit === limit) return;
    written.current = { query, limit };
    setParams({ search: query, by: query && userId, rows: limit > PAGE ? String(limit) : undefined });
  }, [query, limit, userId, setParams]);
  // A click on the view in the sidebar leaves its search.
  const hasSearch = params.search !== undefined;
  const hadSearch = useRef(hasSearch);
  useEffect(() => {
    if (hadSearch.current && !hasSearch && written.current.query) setTyped("");
    hadSearch.current = hasSearch;
  }, [hasSearch]);
  return { typed, setTyped, query, limit, setLimit };
}
