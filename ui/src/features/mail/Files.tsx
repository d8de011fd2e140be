// Attaching files to a mail: by the button, or by dropping them.
import { Paperclip } from "lucide-react";
import type { RefObject } from "react";
import { pickFiles, type ReplyFile, useAction, useFileDrop } from "@/api";
import { Chip, IconButton, toast } from "@/kit";
import { useTranslation } from "@/locales";
import { formatBytes } from "@/locales/format";

/** Without `within`, every drop on the window is taken. */
export function useAttaching(onAdded: (files: ReplyFile[]) => unknown, within?: RefObject<HTMLElement | null>) {
  const { t } = useTranslation();
  const upload = useAction("drafts.upload", { onSuccess: onAdded });
  const add = (paths: string[]) => paths.length > 0 && upload.mutate({ paths });
  const hovering = useFileDrop(add, { within });
  const button = (
    <IconButton
      size="sm"
      icon={Paperclip}
      label={t("mail.attach")}
      disabled={upload.isPending}
      onClick={() => pickFiles().then(add, toast.error)}
    />
  );
  return { hovering, button, isPending: upload.isPending };
}

export function FileChips({ files, onRemove }: { files: readonly ReplyFile[]; onRemove: (id: string) => void }) {
  return (
    <div className="flex min-w-0 flex-wrap gap-1.5 empty:hidden">
      {files.map(({ id, name, size }) => (
        <Chip key={id} icon={Paperclip} name={name} onRemove={() => onRemove(id)}>
          {formatBytes(size)}
        </Chip>
      ))}
    </div>
  );
}

/** For a dialog, which holds its files itself. */
export function useDialogFiles(files: ReplyFile[], onChange: (files: ReplyFile[]) => void) {
  const { button, isPending } = useAttaching((added) => onChange([...files, ...added]));
  const row = (
    <div className="flex min-w-0 items-start gap-1.5">
      {button}
      <FileChips files={files} onRemove={(id) => onChange(files.filter((file) => file.id !== id))} />
    </div>
  );
  return { row, isPending };
}
