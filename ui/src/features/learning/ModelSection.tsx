// Getting the embedding model.

import { Check, Download } from "lucide-react";
import { useState } from "react";
import { type LearningReport, pickFolder, place, useAction, useIsRunning } from "@/api";
import { Badge, Button, Field, Input, Section } from "@/kit";
import { useTranslation } from "@/locales";

export function ModelSection({ has_model, mirror: saved }: LearningReport) {
  const { t } = useTranslation();
  const [mirror, setMirror] = useState(saved);
  const download = useAction("learning.download");
  const busy = useIsRunning("download");
  const buttons = (
    <>
      {!place.on_server && (
        <Button
          disabled={busy}
          onClick={() => pickFolder().then((folder) => folder && download.mutate({ folder, mirror: null }))}
        >
          {t("learning.fromFolder")}
        </Button>
      )}
      <Button icon={Download} busy={busy} onClick={() => download.mutate({ mirror, folder: null })}>
        {t("learning.download")}
      </Button>
    </>
  );
  return (
    <Section
      title={t("learning.model")}
      description={t("learning.modelHint")}
      actions={
        has_model ? (
          <Badge tone="success" icon={Check}>
            {t("learning.installed")}
          </Badge>
        ) : (
          buttons
        )
      }
    >
      {!has_model && (
        <Field inline label={t("learning.mirror")} hint={t("learning.mirrorHint")}>
          <Input
            className="w-72"
            placeholder="https://huggingface.co"
            value={mirror}
            onChange={(event) => setMirror(event.target.value)}
          />
        </Field>
      )}
    </Section>
  );
}
