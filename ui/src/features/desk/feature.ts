// The settings by which a team's lead runs the desk.
import { Megaphone, PackageSearch, Signature, Timer, Workflow } from "lucide-react";
import type { Feature } from "@/kit/feature";

const roles = ["admin"] as const;

export const feature: Feature = {
  settings: [
    { id: "rules", label: "desk.rules.title", icon: Workflow, order: 21, load: () => import("./RulesPage") },
    { id: "targets", label: "desk.targets.title", icon: Timer, order: 22, roles, load: () => import("./TargetsPage") },
    {
      id: "signatures",
      label: "desk.signatures.title",
      icon: Signature,
      order: 23,
      load: () => import("./SignaturesPage"),
    },
    {
      id: "orders",
      label: "desk.orders.title",
      icon: PackageSearch,
      order: 24,
      roles,
      load: () => import("./OrdersPage"),
    },
    { id: "alerts", label: "desk.alerts.title", icon: Megaphone, order: 25, roles, load: () => import("./AlertsPage") },
  ],
};
