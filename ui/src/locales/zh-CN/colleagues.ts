// Notifications, presence and assigning in turn.
import type { colleagues as en } from "../en/colleagues";
import type { Translation } from "../translation";

export const colleagues: Translation<typeof en> = {
  notifications: "通知",
  mentioned: "{{name}} 在 #{{number}} 中提到了你",
  assigned: "{{name}} 把 #{{number}} 分配给了你",
  overdue: "#{{number}} 回复已超时",
  open: "打开",
  unread: "未读",
  markRead: "全部标为已读",
  allow: "允许桌面通知",
  none: "暂无通知",
  noneHint: "有人在备注中提到你，或有工单分配给你时，会显示在这里。",
  typing_other: "{{names, list}} 正在输入",
  looking_other: "{{names, list}} 正在查看",
  assignment: "分配",
  inTurn: "轮流分配",
  inTurnHint: "队列会把未分配的工单按紧急程度依次分给这里勾选的成员。五分钟未操作 Baton 视为离开，不会被分配。",
  away: "离开",
  mostOpen: "每人最多同时处理的工单数",
};
