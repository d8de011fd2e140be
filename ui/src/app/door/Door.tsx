// What is shown before anyone has entered.
import { type Fault, isBrowser, place, type SignInState, toApiError, useAction } from "@/api";
import { hostOf } from "@/features/server/address";
import { DatabaseLost } from "@/features/server/LineState";
import { Button, ErrorNote, startAfresh } from "@/kit";
import { useTranslation } from "@/locales";
import logo from "../../../../icons/128x128.png";
import { doorAddress } from "../doorAddress";
import { Join } from "./Join";
import { Refusal } from "./Refusal";
import { SignIn } from "./SignIn";

/** Anyone can write the address, so it can only choose among these. */
const REFUSALS: Fault[] = [
  { code: "unknown_identity" },
  { code: "identity_taken" },
  { code: "link_used" },
  { code: "already_member" },
  { code: "single_sign_on_lapsed" },
];

function Way({ state }: { state: SignInState }) {
  if (doorAddress.join) return <Join token={doorAddress.join} state={state} />;
  if (!doorAddress.refused) return <SignIn {...state} />;
  const fault = REFUSALS.find(({ code }) => code === doorAddress.refused) ?? { code: "see_server_log" };
  return <Refusal error={{ kind: "single_sign_on", fault }} />;
}

function Failure({ error }: { error: unknown }) {
  return toApiError(error).kind === "database_unavailable" ? <DatabaseLost /> : <ErrorNote error={error} />;
}

export default function Door({ state, failure }: { state?: SignInState; failure: unknown }) {
  const { t } = useTranslation();
  const goHome = useAction("door.move", { onSuccess: startAfresh });
  return (
    <main className="flex h-full overflow-y-auto">
      <div className="m-auto flex w-80 flex-col gap-4 py-8">
        <img src={logo} alt="" className="mx-auto size-12" />
        {state ? <Way state={state} /> : <Failure error={failure} />}
        {place.on_server && !isBrowser && (
          <div className="flex flex-col items-center gap-1 border-t pt-3 text-faint text-sm">
            {hostOf(place.server)}
            <Button size="sm" variant="ghost" onClick={() => goHome.mutate({ to_server: false })}>
              {t("server.workHere")}
            </Button>
          </div>
        )}
      </div>
    </main>
  );
}
