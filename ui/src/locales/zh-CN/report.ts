// The day's report.
import type { report as en } from "../en/report";
import type { Translation } from "../translation";

export const report: Translation<typeof en> = {
  title: "报表",
  period: "时段",
  first: "开始日期",
  last: "结束日期",
  came_in: "收到",
  assigned: "负责",
  solved: "解决",
  replied: "首次回复数",
  firstReply: "首次回复用时",
  resolution: "解决用时",
  met: "达标率",
  missed: "未达标",
  median: "中位数",
  medianOf: "{{count, number}} 个的中位数",
  missedCount: "{{count, number}} 个未达标",
  overTheDay: "全天分布",
  nobody: "无人处理或在 Baton 之外处理",
  by: {
    person: "按人员",
    category: "按分类",
    hour: "按小时",
  },
  method:
    "首次回复和达标率按该时段收到的工单统计，已超时且未回复的计为未达标。用时为自然时间的中位数，不含规则关闭的工单。垃圾邮件不计入。",
};
