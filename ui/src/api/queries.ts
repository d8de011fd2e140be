// Typed hooks over the API table. A query's key is [call name, input], and a topic is the name's first part.
import {
  keepPreviousData,
  type Query,
  QueryClient,
  queryOptions,
  type SkipToken,
  skipToken,
  type UseMutationOptions,
  type UseQueryOptions,
  useMutation,
  useQuery,
  useSuspenseQuery,
} from "@tanstack/react-query";
import { isOutage } from "./errors";
import type { ApiError } from "./generated";
import { type CallInput, type CallName, type CallOutput, call } from "./transport";

declare module "@tanstack/react-query" {
  interface Register {
    defaultError: ApiError;
  }
}

// The backend says when data changes, so nothing is polled. In an outage, a screen keeps what it shows and
// asks again. An action fails at once instead, since it could be stale by the time that it went.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      retry: (_, error) => isOutage(error),
      retryDelay: 1000,
      networkMode: "always",
      refetchOnWindowFocus: false,
      staleTime: 2000,
    },
    mutations: { networkMode: "always" },
  },
});

export function callQuery<Name extends CallName>(name: Name, input: CallInput<Name>) {
  return queryOptions({ queryKey: [name, input] as readonly unknown[], queryFn: () => call(name, input) });
}

/** Refetches every query whose call name starts with one of `topics` and a dot. */
export async function invalidate(...topics: string[]): Promise<void> {
  const predicate = ({ queryKey }: Query) => topics.some((topic) => String(queryKey[0]).startsWith(`${topic}.`));
  // A query's first fetch is never restarted, and it may have read before the change.
  const loading = queryClient.getQueryCache().findAll({ predicate, fetchStatus: "fetching" });
  for (const { queryKey, promise } of loading.filter(({ state }) => state.data === undefined)) {
    const again = () => queryClient.invalidateQueries({ queryKey, exact: true });
    promise?.then(again, again);
  }
  await queryClient.invalidateQueries({ predicate });
}

/** Reads from the backend and stays current. Old data stays while a new input loads; `skipToken` holds the call. */
export function useCall<Name extends CallName>(
  name: Name,
  input: CallInput<Name> | SkipToken,
  options?: Omit<UseQueryOptions<CallOutput<Name>>, "queryKey" | "queryFn">,
) {
  const held = input === skipToken;
  return useQuery<CallOutput<Name>>({
    queryKey: held ? [name] : [name, input],
    queryFn: held ? skipToken : () => call(name, input as CallInput<Name>),
    placeholderData: held ? undefined : keepPreviousData,
    ...options,
  });
}

const ACTION_KEY = ["action"];

/** Sets what becomes of the failure of an action that gives no `onError`. */
export function reportFailedActions(report: (error: ApiError) => void): void {
  queryClient.setMutationDefaults(ACTION_KEY, { onError: report });
}

/** Changes something, then refetches the call's own topic. A failure is a toast unless `onError` is given. */
export function useAction<Name extends CallName>(
  name: Name,
  options?: Omit<UseMutationOptions<CallOutput<Name>, ApiError, CallInput<Name>>, "mutationFn">,
) {
  return useMutation<CallOutput<Name>, ApiError, CallInput<Name>>({
    mutationKey: ACTION_KEY,
    mutationFn: async (input) => {
      const output = await call(name, input);
      void invalidate(name.slice(0, name.indexOf(".")));
      return output;
    },
    ...options,
  });
}

/** The live team's categories and queues, and whether a model is there to ask. */
export function useLiveTeam() {
  return useSuspenseQuery(callQuery("teams.live", null)).data;
}

/** The signed-in user and their workspace. */
export function useSession() {
  return useSuspenseQuery(callQuery("session.get", null)).data;
}
