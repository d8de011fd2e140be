// What was learned in bulk, and can be unlearned again.
import { type LearnedFile, useAction } from "@/api";
import { ask, Button, Section } from "@/kit";
import { useTranslation } from "@/locales";

export function Files({ files, mayEdit }: { files: LearnedFile[]; mayEdit: boolean }) {
  const { t } = useTranslation();
  const unlearn = useAction("learning.unlearn");
  const shown = (name: string) => name || t("learning.guesses");
  const askToUnlearn = ({ name, examples }: LearnedFile) =>
    ask({
      title: t("kit.removeTitle", { name: shown(name) }),
      description: t(name ? "learning.unlearnHint" : "learning.unlearnGuessesHint", { count: examples }),
      confirmLabel: t("learning.unlearn"),
      onConfirm: () => unlearn.mutate({ name }),
    });
  if (files.length === 0) return null;
  return (
    <Section title={t("learning.files")}>
      {files.map((file) => (
        <div key={file.name} className="flex items-center gap-3">
          <span className="flex-1 truncate">{shown(file.name)}</span>
          <span className="text-faint">{t("tools.rows", { count: file.examples })}</span>
          {mayEdit && (
            <Button size="sm" onClick={() => askToUnlearn(file)}>
              {t("learning.unlearn")}
            </Button>
          )}
        </div>
      ))}
    </Section>
  );
}
