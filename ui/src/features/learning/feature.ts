// How the on-device classifier is doing, and what it finds in tickets that have no labels.
import { GraduationCap, TrendingUp } from "lucide-react";
import type { Feature } from "@/kit/feature";

export const feature: Feature = {
  screens: [
    {
      path: "/topics",
      load: () => import("./TopicsScreen"),
      nav: { label: "topics.title", icon: TrendingUp, group: "support", order: 6, keys: "g t" },
    },
    {
      path: "/learning",
      load: () => import("./LearningScreen"),
      nav: { label: "learning.title", icon: GraduationCap, group: "support", order: 30, keys: "g l" },
    },
    { path: "/learning/categories", load: () => import("./CategoriesScreen") },
  ],
};
