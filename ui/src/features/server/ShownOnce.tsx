// A link or a token that has just been made, and that the server cannot show again.
import { Button, CopyButton, Dialog, Input } from "@/kit";
import { useTranslation } from "@/locales";

export interface Made {
  title: string;
  description: string;
  text: string;
}

export function ShownOnce({ made: { title, description, text }, onClose }: { made: Made; onClose: () => void }) {
  const { t } = useTranslation();
  const done = (
    <Button variant="primary" onClick={onClose}>
      {t("server.done")}
    </Button>
  );
  return (
    <Dialog open title={title} description={description} footer={done} onClose={onClose}>
      <div className="flex items-center gap-1">
        <Input
          readOnly
          aria-label={title}
          value={text}
          className="flex-1 font-mono"
          onFocus={(event) => event.target.select()}
        />
        <CopyButton text={text} />
      </div>
    </Dialog>
  );
}
