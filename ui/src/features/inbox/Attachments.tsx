// A message's files. Photos show in place, and grow at a click.
import { Download, Paperclip } from "lucide-react";
import { useState } from "react";
import { pickSavePath, type ReplyFile, useAction, useCall } from "@/api";
import { Button, Dialog, toast } from "@/kit";
import { useTranslation } from "@/locales";
import { formatBytes } from "@/locales/format";

/** Only pictures that can hold no script. */
const PHOTO = /\.(jpe?g|png|gif|webp|bmp|avif)$/i;
const LARGEST_PHOTO = 20e6;
const MOST_PHOTOS = 12;

function SaveButton({ file: { id, name, size }, icon = Paperclip }: { file: ReplyFile; icon?: typeof Paperclip }) {
  const { t } = useTranslation();
  const save = useAction("tickets.save_attachment", { onSuccess: () => toast(t("kit.saved")) });
  const ending = /\.\w{1,8}$/.exec(name)?.[0] ?? "";
  return (
    <Button
      size="sm"
      icon={icon}
      title={t("inbox.saveAttachment", { name })}
      onClick={() => pickSavePath(name).then((path) => path && save.mutate({ id, path }))}
    >
      <span className="flex">
        <span className="max-w-52 truncate">{name.slice(0, name.length - ending.length)}</span>
        {ending}
      </span>{" "}
      <span className="font-normal text-faint">{formatBytes(size)}</span>
    </Button>
  );
}

function Photo({ file }: { file: ReplyFile }) {
  const [state, setState] = useState<"small" | "large" | "broken">("small");
  const bytes = useCall("insights.photo", { id: file.id }, { staleTime: "static", gcTime: 10_000 });
  if (bytes.error || state === "broken") return <SaveButton file={file} />;
  // The browser goes by the bytes, whichever kind of picture is named here.
  const source = bytes.data && `data:image/jpeg;base64,${bytes.data}`;
  return (
    <>
      <button
        type="button"
        title={file.name}
        aria-label={file.name}
        onClick={() => setState("large")}
        className="h-28 min-w-20 cursor-zoom-in overflow-hidden rounded-md border bg-sunken"
      >
        {source && (
          <img
            src={source}
            alt=""
            onError={() => setState("broken")}
            className="mx-auto h-full max-w-56 object-cover"
          />
        )}
      </button>
      {state === "large" && (
        <Dialog
          open
          wide
          title={file.name}
          footer={<SaveButton file={file} icon={Download} />}
          onClose={() => setState("small")}
        >
          <img src={source} alt={file.name} className="min-h-0 object-contain" />
        </Dialog>
      )}
    </>
  );
}

export function Attachments({ files }: { files: readonly ReplyFile[] }) {
  const photos = files.filter(({ name, size }) => PHOTO.test(name) && size <= LARGEST_PHOTO).slice(0, MOST_PHOTOS);
  if (files.length === 0) return null;
  return (
    <div className="flex flex-wrap items-end gap-2">
      {photos.map((file) => (
        <Photo key={file.id} file={file} />
      ))}
      <div className="flex w-full flex-wrap gap-2 empty:hidden">
        {files.map((file) => photos.includes(file) || <SaveButton key={file.id} file={file} />)}
      </div>
    </div>
  );
}
