// The sheet of keys that work on the open screen.

import { Dialog, Kbd, Scroller, Section } from "@/kit";
import { allCommands } from "@/kit/commands";
import { useTranslation } from "@/locales";

export default function Shortcuts({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const commands = allCommands().filter((command) => command.keys);
  const groups = [...new Set(commands.map((command) => command.group))];
  return (
    <Dialog open wide onClose={onClose} title={t("shell.shortcuts")}>
      <Scroller className="-mx-2 min-h-0 rounded-md px-2 focus-visible:outline-1">
        <div className="columns-2 gap-10">
          {groups.map((group) => (
            <Section key={group} compact title={group} className="break-inside-avoid pb-4">
              {commands
                .filter((command) => command.group === group)
                .map(({ title, keys = "" }) => (
                  <div key={title} className="flex items-center justify-between gap-4">
                    {title}
                    <Kbd spoken keys={keys} className="text-muted" />
                  </div>
                ))}
            </Section>
          ))}
        </div>
      </Scroller>
    </Dialog>
  );
}
