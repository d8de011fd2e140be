// The day's report.
import { ClipboardList } from "lucide-react";
import type { Feature } from "@/kit/feature";

export const feature: Feature = {
  screens: [
    {
      path: "/report",
      load: () => import("./ReportScreen"),
      nav: { label: "report.title", icon: ClipboardList, group: "support", order: 5, keys: "g d" },
    },
  ],
};
