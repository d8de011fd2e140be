// One line for each file of texts.

export { chat } from "./chat";
export { colleagues } from "./colleagues";
export { composer } from "./composer";
export { editor } from "./editor";
export { errors } from "./errors";
export { evals } from "./evals";
export { faults, remarks, terms } from "./faults";
export { files } from "./files";
export { imports } from "./imports";
export { inbox } from "./inbox";
export { kit } from "./kit";
export { knowledge } from "./knowledge";
export { learning } from "./learning";
export { models } from "./models";
export { onServer } from "./onServer";
export { overview } from "./overview";
export { people } from "./people";
export { runs } from "./runs";
export { server } from "./server";
export { settings } from "./settings";
export { shell } from "./shell";
export { sources } from "./sources";
export { studio } from "./studio";
export { tools } from "./tools";
export { upkeep } from "./upkeep";
