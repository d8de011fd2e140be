// Finding categories in tickets that have no labels.
import type { categories as en } from "../en/categories";
import type { Translation } from "../translation";

export const categories: Translation<typeof en> = {
  title: "发现分类",
  empty: "从工单中发现分类",
  emptyHint: "Baton 按诉求对最多 3,000 个工单分组。文件只读取、不导入；在你接受之前不会有任何改动。",
  fromFile: "选择导出文件…",
  fromInbox: "使用收件箱",
  find: "开始",
  finding: "正在分组…",
  findingHint: "较长的邮件需要一两分钟。",
  noModel: "没有嵌入模型（480 MB）时，只能按用词分组。",
  hint: "来自 {{count, number}} 个工单。可重命名、合并或舍弃；同名的会合为一个分类。",
  howMany: "分类数",
  namingFailed: "模型出错，部分分类按用词命名",
  keep: "保留“{{name}}”",
  size_other: "{{count, number}} 个工单",
  merge: "合并到…",
  addsTo: "将并入已有分类“{{name}}”",
  startOver: "重新开始",
  discardTitle: "放弃你的修改？",
  discardHint: "你输入的名称和所做的合并将丢失。",
  discard: "放弃",
  accept_other: "接受 {{count}} 个分类",
  acceptHint: "每个分类将从各自的工单中学习，新分类会获得同名队列。这会发布一个新版本，可在工作室中回滚。",
  costHint: "重新分拣的工单会发送给模型。",
  replaceStarters: "移除 Baton 自带的分类（“其他”除外）",
  triageReview: "同时重新分拣所有待审核的工单",
  accepted_other: "已发布 {{count}} 个新分类",
};
