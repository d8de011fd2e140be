// Datasets and their evals.
import { FlaskConical } from "lucide-react";
import type { Feature } from "@/kit/feature";
import { RunningTest } from "./RunningTest";

const roles = ["admin", "engineer"] as const;

export const feature: Feature = {
  screens: [
    {
      path: "/evals",
      load: () => import("./EvalsScreen"),
      roles,
      nav: { label: "evals.title", icon: FlaskConical, group: "build", order: 80, keys: "g e", Trailing: RunningTest },
    },
    { path: "/evals/$id", load: () => import("./ReportScreen"), roles },
  ],
};
