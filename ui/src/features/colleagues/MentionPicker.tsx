// Puts a colleague's name into a note. Someone who works alone has nobody to mention.
import { AtSign } from "lucide-react";
import { useCall, useSession } from "@/api";
import { IconButton, Picker } from "@/kit";
import { useTranslation } from "@/locales";
import { nameOptions } from "@/locales/names";

export function useColleagueNames(): string[] {
  const { user } = useSession();
  return (useCall("members.list", null).data ?? []).filter(({ id }) => id !== user.id).map(({ name }) => name);
}

interface MentionProps {
  names: string[];
  open: boolean;
  onOpenChange: (open: boolean) => void;
  onPick: (name: string) => void;
}

export function MentionPicker({ names, ...picker }: MentionProps) {
  const { t } = useTranslation();
  if (names.length === 0) return null;
  return (
    <Picker
      {...picker}
      placeholder={t("colleagues.mention")}
      trigger={<IconButton size="sm" icon={AtSign} label={t("colleagues.mention")} />}
      options={nameOptions("user", names)}
    />
  );
}
