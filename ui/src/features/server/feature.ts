// Settings > Sessions and tokens.
import { KeySquare } from "lucide-react";
import type { Feature } from "@/kit/feature";

export const feature: Feature = {
  settings: [
    {
      id: "access",
      label: "server.access",
      icon: KeySquare,
      order: 42,
      serverOnly: true,
      load: () => import("./AccessPage"),
    },
  ],
};
