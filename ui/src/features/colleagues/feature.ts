// Notifications, assigning in turn, and telling colleagues where one is.
import { Bell, Repeat } from "lucide-react";
import type { Feature } from "@/kit/feature";
import { Background, NotificationsLink } from "./attention";

export const feature: Feature = {
  screens: [
    {
      path: "/notifications",
      load: () => import("./NotificationsScreen"),
      nav: {
        label: "colleagues.notifications",
        icon: Bell,
        group: "support",
        order: -1,
        keys: "g n",
        Links: NotificationsLink,
      },
    },
  ],
  settings: [
    {
      id: "assignment",
      label: "colleagues.assignment",
      icon: Repeat,
      order: 41,
      roles: ["admin"],
      serverOnly: true,
      load: () => import("./RotasPage"),
    },
  ],
  Background,
};
