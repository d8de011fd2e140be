// What is new or growing today.
import type { topics as en } from "../en/topics";
import type { Translation } from "../translation";

export const topics: Translation<typeof en> = {
  title: "今日新话题",
  empty: "今天没有新话题",
  emptyHint: "最近 24 小时内，若有至少 5 个工单在问以往少见的问题，无论措辞如何，都会显示在这里。",
  method: "最近 24 小时的 {{today, number}} 个工单，与此前的 {{past, number}} 个对比。",
  noPast: "历史工单太少，还无法判断什么是新话题。以下是最近 24 小时的 {{today, number}} 个工单中较突出的。",
  new: "新出现",
  growing: "在增多",
  today: "今天 {{count, number}} 个",
  open: "{{count, number}} 个处理中",
  before_other: "此前 {{count}} 天内的类似工单：{{before, number}} 个",
  show: "查看工单",
  reply: "回复 {{count, number}} 个工单",
  category: "建为分类",
  categoryHint: "将创建同名队列，并从这些工单中学习。尚无人决定的处理中工单会重新分拣。",
  publish: "发布",
  categoryMade: "已发布分类“{{name}}”",
  article: "撰写文章",
};
