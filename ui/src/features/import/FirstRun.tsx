// What stands in for an inbox that has never had a ticket.

import clsx from "clsx";
import { ArrowRight, Cpu, Download, FileUp, Shapes, Sparkles } from "lucide-react";
import { useAction, useCall, useIsRunning, useSession } from "@/api";
import { useNavigate } from "@/kit/route";
import { useTranslation } from "@/locales";
import logo from "../../../../icons/128x128.png";
import { chooseFiles, GUESS_EVERYTHING } from "./queue";

export function FirstRun() {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const samples = useAction("imports.run");
  const download = useAction("learning.download");
  const lacksModel = useCall("learning.routing", null).data?.has_model === false;
  const isDownloading = useIsRunning("download");
  const { role } = useSession().user;
  const offers = [
    {
      name: "samples",
      icon: Sparkles,
      run: () => samples.mutate({ source: { from: "samples" }, options: GUESS_EVERYTHING }),
    },
    { name: "file", icon: FileUp, run: chooseFiles },
    { name: "categories", icon: Shapes, run: () => navigate({ to: "/learning/categories" }) },
    { name: "embedding", icon: Download, run: () => download.mutate({ mirror: null, folder: null }) },
    { name: "connect", icon: Cpu, run: () => navigate({ to: "/settings/models" }) },
  ] as const;
  const isOffered = {
    samples: true,
    file: true,
    categories: role !== "support",
    embedding: role !== "support" && lacksModel,
    connect: role === "admin",
  };
  return (
    <div className="m-auto flex w-120 flex-col gap-2 pb-12">
      <img src={logo} alt="" className="mb-2 size-12" />
      <h1 className="font-semibold text-2xl">{t("imports.welcome")}</h1>
      <p className="mb-4 text-muted">{t("imports.welcomeHint")}</p>
      {offers
        .filter(({ name }) => isOffered[name])
        .map(({ name, icon: Icon, run }, position) => (
          <button
            key={name}
            type="button"
            onClick={run}
            disabled={samples.isPending || (name === "embedding" && isDownloading)}
            className={clsx(
              "flex items-center gap-3 rounded-lg border p-3 text-left hover:bg-hover disabled:opacity-60",
              position === 0 && "border-accent",
            )}
          >
            <span
              className={clsx("rounded-md p-2", position === 0 ? "bg-accent text-on-accent" : "bg-active text-muted")}
            >
              <Icon size={16} />
            </span>
            <span className="flex flex-1 flex-col">
              <span className="font-medium">{t(`imports.${name}`)}</span>
              <span className="text-faint text-sm">{t(`imports.${name}Hint`)}</span>
            </span>
            <ArrowRight size={14} className="text-faint" />
          </button>
        ))}
    </div>
  );
}
