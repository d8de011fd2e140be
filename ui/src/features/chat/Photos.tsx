// The photos of a message: those that wait to be sent, and those that were.

import { Image, ImagePlus } from "lucide-react";
import type { RefObject } from "react";
import { type Photo, pickFiles, useCall, useFileDrop, useLiveTeam } from "@/api";
import { Chip, IconButton, toast, useKept } from "@/kit";
import { useTranslation } from "@/locales";
import { fileNameOf } from "@/locales/format";

const EXTENSIONS = ["jpg", "jpeg", "png", "gif", "webp"];

/** By the button, or dropped on `within`. `name` is that of the message's text. */
export function useNewPhotos(name: string, within: RefObject<HTMLElement | null>) {
  const { t } = useTranslation();
  const { sends_photos } = useLiveTeam();
  const kept = useKept<string[]>(`${name}/photos`);
  const paths = kept.value ?? [];
  const add = (more: string[]) => kept.set([...new Set([...(kept.read() ?? []), ...more])]);
  const hovering = useFileDrop(add, { within });
  const pick = () => pickFiles([{ name: t("chat.photos"), extensions: EXTENSIONS }]).then(add, toast.error);
  const button = sends_photos && <IconButton icon={ImagePlus} label={t("chat.addPhoto")} onClick={pick} />;
  const chips = paths.length > 0 && (
    <div className="flex flex-wrap gap-1.5">
      {paths.map((path) => (
        <Chip
          key={path}
          icon={Image}
          name={fileNameOf(path)}
          onRemove={() => kept.set(paths.filter((other) => other !== path))}
        />
      ))}
    </div>
  );
  return { paths, add, clear: () => kept.set(null), hovering, button, chips };
}

export function SentPhoto({ photo: { id, name } }: { photo: Photo }) {
  const bytes = useCall("chats.photo", { id }, { staleTime: "static", gcTime: 10_000 }).data;
  return (
    <div className="h-28 min-w-20 overflow-hidden rounded-md border bg-sunken">
      {bytes && (
        <img
          src={`data:image/jpeg;base64,${bytes}`}
          alt={name}
          title={name}
          className="mx-auto h-full max-w-56 object-cover"
        />
      )}
    </div>
  );
}
