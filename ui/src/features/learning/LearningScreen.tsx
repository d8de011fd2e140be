// What the classifier has proved on the team's own tickets, for a support lead to read.

import { FileUp, GraduationCap, Shapes } from "lucide-react";
import { useState } from "react";
import { type LearningReport, pickFile, useCall, useFileDrop, useSession } from "@/api";
import { Button, EmptyState, Figure, Loaded, PageBody, PageHeader, Pane, RateText, Section, Table } from "@/kit";
import { Link, useNavigate } from "@/kit/route";
import { useCategoryName } from "@/kit/teamParts";
import { useTranslation } from "@/locales";
import { formatNumber } from "@/locales/format";
import { formatInterval, formatRate } from "@/locales/rates";
import { Doubts } from "./Doubts";
import { Files } from "./Files";
import { HistoryDialog } from "./HistoryDialog";
import { ModelSection } from "./ModelSection";
import { Target } from "./Target";
import { Way } from "./Way";

function Figures({ report, mayEdit }: { report: LearningReport; mayEdit: boolean }) {
  const { t } = useTranslation();
  const categoryName = useCategoryName();
  const { accuracy, spot_checks } = report;
  return (
    <>
      <div className="flex gap-6">
        <Figure label={t("learning.examples")}>{formatNumber(report.examples)}</Figure>
        <Figure label={t("learning.accuracy")} note={accuracy.of > 0 && formatInterval(accuracy)}>
          {formatRate(accuracy)}
        </Figure>
        <Figure label={t("learning.saved")}>{formatNumber(report.counts.decided_on_device)}</Figure>
        <Figure
          label={t("learning.spotChecks")}
          note={
            <>
              {spot_checks.of > 0 && `${formatInterval(spot_checks)} · `}
              <Link to="/inbox" search={{ view: "spot_checks" }} className="link underline">
                {t("learning.openSpotChecks")}
              </Link>
            </>
          }
        >
          {formatRate(spot_checks)}
        </Figure>
      </div>
      <Target report={report} mayEdit={mayEdit} />
      <Doubts {...report} />
      <Section title={t("learning.categories")}>
        <div className="-mx-3 -mt-4">
          <Table
            label={t("learning.categories")}
            rows={report.categories.filter(({ recall }) => recall.of > 0)}
            rowKey={({ id }) => id}
            columns={[
              {
                header: t("inbox.parts.category"),
                cell: ({ id }) => categoryName(id),
                className: "w-full max-w-0 truncate",
              },
              { header: t("learning.tickets"), numeric: true, cell: ({ recall }) => formatNumber(recall.of) },
              { header: t("learning.precision"), cell: ({ precision }) => <RateText rate={precision} /> },
              { header: t("learning.recall"), cell: ({ recall }) => <RateText rate={recall} /> },
              { header: t("learning.routed"), numeric: true, cell: ({ routed }) => formatNumber(routed) },
            ]}
          />
        </div>
      </Section>
    </>
  );
}

export default function LearningScreen() {
  const { t } = useTranslation();
  const [path, setPath] = useState<string | null>(null);
  const mayEdit = useSession().user.role !== "support";
  useFileDrop(([dropped]) => mayEdit && setPath(dropped ?? null));
  const navigate = useNavigate();
  const add = mayEdit && (
    <>
      <Button icon={Shapes} onClick={() => navigate({ to: "/learning/categories" })}>
        {t("categories.title")}
      </Button>
      <Button icon={FileUp} onClick={() => pickFile().then(setPath)}>
        {t("learning.addHistory")}
      </Button>
    </>
  );
  return (
    <Pane>
      <PageHeader title={t("learning.title")} actions={add} />
      <Loaded query={useCall("learning.report", null)}>
        {(report) => (
          <PageBody wide>
            <Way />
            {report.examples > 0 ? (
              <Figures report={report} mayEdit={mayEdit} />
            ) : (
              <EmptyState
                icon={GraduationCap}
                title={t("learning.empty")}
                description={t(mayEdit ? "learning.emptyHint" : "learning.emptyHintForStaff")}
                action={add}
              />
            )}
            <Files files={report.files} mayEdit={mayEdit} />
            {mayEdit && <ModelSection {...report} />}
          </PageBody>
        )}
      </Loaded>
      {path && <HistoryDialog path={path} onClose={() => setPath(null)} />}
    </Pane>
  );
}
