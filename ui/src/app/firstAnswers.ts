// What the first screen shows. The build runs this before the rest, so the answers come while that is being read.
import { place } from "@/api/connection";
import { type CallInput, type CallName, type CallOutput, call } from "@/api/transport";
import { PAGE } from "@/features/inbox/view";
import { preferredLanguage, speak } from "@/locales/language";

const answers: Array<{ key: [CallName, unknown]; output: unknown }> = [];

async function ask<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<CallOutput<Name>> {
  const output = await call(name, input);
  answers.push({ key: [name, input], output });
  return output;
}

async function askForTickets(): Promise<void> {
  const [first] = await ask("tickets.list", { view: { name: "review" }, limit: PAGE });
  if (first) await ask("tickets.get", { id: first.id });
}

/** A call that fails is left out: its screen asks again, and shows why. */
export const firstAnswers: Promise<typeof answers> = Promise.allSettled([
  askForTickets(),
  call("door.place", null).then((answer) => Object.assign(place, answer)),
  ...(["door.state", "session.get", "teams.live", "tickets.counts"] as const).map((name) => ask(name, null)),
  speak(preferredLanguage()),
]).then(() => answers);
