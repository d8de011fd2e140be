// Filtering and sorting the inbox, and saved views.
import type { filters as en } from "../en/filters";
import type { Translation } from "../translation";

export const filters: Translation<typeof en> = {
  filter: "筛选",
  me: "我",
  not: "排除：{{filter}}",
  views: "视图",
  save: "保存为视图",
  saveHint: "工作区所有成员的侧栏都会显示它。",
  edit: "修改筛选条件",
  keys: {
    is: "状态",
    in: "位于",
    assignee: "负责人",
    priority: "优先级",
    category: "分类",
    queue: "队列",
    tag: "标签",
    from: "发件人",
    created: "收到",
    solved: "解决",
    created_hour: "收到时段",
    solved_hour: "解决时段",
    replier: "首次回复人",
    solver: "解决人",
    target: "时限",
    sort: "排序",
  },
  is: {
    unread: "未读",
    unconfirmed: "未确认",
    unanswered: "未回复",
    overdue: "已超时",
    spam: "垃圾邮件",
    replied: "已回复",
    incoming: "客户来信",
  },
  target: {
    met: "达标",
    missed: "未达标",
  },
  days: {
    today: "今天",
    yesterday: "昨天",
    "7d": "近 7 天",
    "30d": "近 30 天",
  },
  sort: {
    urgent: "最紧急优先",
    due: "未回复，最早到期优先",
    newest: "最新优先",
    oldest: "最早优先",
  },
};
