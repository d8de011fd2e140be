// A day or a period at the desk: what came in, how fast it was answered, and what was solved.
import { type DeskFigures, type DeskReport, useCall } from "@/api";
import {
  type Column,
  ErrorNote,
  Figure,
  Input,
  PageBody,
  PageHeader,
  Pane,
  Segmented,
  Spinner,
  Table,
  Tabs,
} from "@/kit";
import { daysAfter, writeClock } from "@/kit/clock";
import { useMemberName } from "@/kit/people";
import { useSearchParams, useTabParam } from "@/kit/route";
import { useCategoryName } from "@/kit/teamParts";
import { useTranslation } from "@/locales";
import { choices } from "@/locales/choices";
import { Hours } from "./Hours";
import { shareMet, Tickets, timeOf } from "./Tickets";

const REFRESH_MS = 15_000;
/** Their first and last day, counted from today. */
const PERIODS = { today: [0, 0], yesterday: [-1, -1], "7d": [-6, 0], "30d": [-29, 0] } as const;
const PERIOD_NAMES = Object.keys(PERIODS) as Array<keyof typeof PERIODS>;

type Line = [name: string, figures: DeskFigures];

function Totals({ total }: { total: DeskFigures }) {
  const { t } = useTranslation();
  const hasTargets = total.met.count + total.missed.count > 0;
  return (
    <div className="flex gap-6">
      <Figure label={t("report.came_in")}>
        <Tickets of={total.came_in} />
      </Figure>
      <Figure label={t("report.solved")}>
        <Tickets of={total.solved} />
      </Figure>
      <Figure
        label={t("report.firstReply")}
        note={t(total.replied.count > 0 ? "report.medianOf" : "report.median", total.replied)}
      >
        <Tickets of={total.replied}>{timeOf(total.first_reply_ms)}</Tickets>
      </Figure>
      <Figure label={t("report.resolution")} note={t("report.median")}>
        <Tickets of={total.solved}>{timeOf(total.resolution_ms)}</Tickets>
      </Figure>
      <Figure
        label={t("report.met")}
        note={hasTargets && <Tickets of={total.missed}>{t("report.missedCount", total.missed)}</Tickets>}
      >
        <Tickets of={total.met}>{shareMet(total)}</Tickets>
      </Figure>
    </div>
  );
}

function Breakdown({ report }: { report: DeskReport }) {
  const { t } = useTranslation();
  const [by, setBy] = useTabParam(["person", "category", "hour"]);
  const memberName = useMemberName();
  const categoryName = useCategoryName();
  const named = (figures: Record<string, DeskFigures>, nameOf: (id: string) => string): Line[] =>
    Object.entries(figures)
      .toSorted(([one, a], [other, b]) => Number(!one) - Number(!other) || b.came_in.count - a.came_in.count)
      .map(([id, figures]) => [nameOf(id), figures]);
  const lines: Record<typeof by, Line[]> = {
    person: named(report.people, (id) => (id ? memberName(id) : t("report.nobody"))),
    category: named(report.categories, (id) => categoryName(id) || t("kit.none")),
    hour: report.hours
      .map((figures, hour): Line => [writeClock(hour * 60), figures])
      .filter(([, { came_in, solved }]) => came_in.count + solved.count > 0),
  };
  const columns: Column<Line>[] = [
    { header: t(`report.by.${by}`), cell: ([name]) => name, className: "w-full min-w-28" },
    {
      header: t(by === "person" ? "report.assigned" : "report.came_in"),
      cell: ([, one]) => <Tickets of={one.came_in} />,
    },
    { header: t("report.replied"), cell: ([, one]) => <Tickets of={one.replied} /> },
    {
      header: t("report.firstReply"),
      cell: ([, one]) => <Tickets of={one.replied}>{timeOf(one.first_reply_ms)}</Tickets>,
    },
    { header: t("report.met"), cell: ([, one]) => <Tickets of={one.met}>{shareMet(one)}</Tickets> },
    { header: t("report.missed"), cell: ([, one]) => <Tickets of={one.missed} /> },
    { header: t("report.solved"), cell: ([, one]) => <Tickets of={one.solved} /> },
    {
      header: t("report.resolution"),
      cell: ([, one]) => <Tickets of={one.solved}>{timeOf(one.resolution_ms)}</Tickets>,
    },
  ];
  return (
    <div className="flex flex-col gap-2">
      <Tabs
        aria-label={t("report.title")}
        value={by}
        onChange={setBy}
        options={choices("report.by", ["person", "category", "hour"])}
      />
      <Table
        label={t(`report.by.${by}`)}
        columns={columns.map((column, at) =>
          at === 0 ? column : { ...column, numeric: true, className: "whitespace-nowrap" },
        )}
        rows={lines[by]}
        rowKey={(_, at) => at}
      />
      <p className="text-faint text-sm">{t("report.method")}</p>
    </div>
  );
}

export default function ReportScreen() {
  const { t } = useTranslation();
  const [{ first, last }, setParams] = useSearchParams();
  const report = useCall("insights.report", { first, last }, { staleTime: 0, refetchInterval: REFRESH_MS });
  const today = useCall("insights.report", {}).data?.today;
  const days = { first: first ?? today ?? "", last: last ?? today ?? "" };
  const daysOf = (name: keyof typeof PERIODS) => PERIODS[name].map((offset) => (today ? daysAfter(today, offset) : ""));
  const period = PERIOD_NAMES.find((name) => daysOf(name).join() === `${days.first},${days.last}`);
  const choose = (name: keyof typeof PERIODS | "") => {
    const [first, last] = name && name !== "today" ? daysOf(name) : [];
    setParams({ first, last });
  };
  const controls = (
    <>
      <Segmented
        aria-label={t("report.period")}
        value={period ?? ""}
        onChange={choose}
        options={choices("filters.days", PERIOD_NAMES)}
      />
      {(["first", "last"] as const).map((end) => (
        <Input
          key={end}
          type="date"
          className="w-32"
          aria-label={t(`report.${end}`)}
          value={days[end]}
          onChange={({ target }) => target.value && setParams({ ...days, [end]: target.value })}
        />
      ))}
    </>
  );
  return (
    <Pane>
      <PageHeader title={t("report.title")} actions={controls} />
      <ErrorNote error={report.error} className="m-4" />
      {report.isPending && <Spinner />}
      {report.data && (
        <PageBody wide>
          <Totals total={report.data.total} />
          <Hours hours={report.data.hours} />
          <Breakdown report={report.data} />
        </PageBody>
      )}
    </Pane>
  );
}
