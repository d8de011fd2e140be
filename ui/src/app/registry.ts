// Gathers every feature's screens and settings pages, and filters them by role.
import { place, type Role, useSession } from "@/api";
import type { Feature, NavEntry, Screen, SettingsPage } from "@/kit/feature";

export const features = import.meta.glob<Feature>("../features/*/feature.ts", { eager: true, import: "feature" });

export const screens: Screen[] = Object.values(features).flatMap((feature) => feature.screens ?? []);
export const settingsPages: SettingsPage[] = Object.values(features)
  .flatMap((feature) => feature.settings ?? [])
  .sort((a, b) => a.order - b.order);

export function maySee(role: Role, page: Screen | SettingsPage): boolean {
  return (page.roles?.includes(role) ?? true) && (place.on_server || !page.serverOnly);
}

export function useNavEntries(): Array<NavEntry & { path: string }> {
  const { role } = useSession().user;
  return screens
    .flatMap((screen) => (screen.nav && maySee(role, screen) ? [{ ...screen.nav, path: screen.path }] : []))
    .sort((a, b) => a.order - b.order);
}

export function useSettingsPages(): SettingsPage[] {
  const { role } = useSession().user;
  return settingsPages.filter((page) => maySee(role, page));
}
