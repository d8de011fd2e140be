// The knowledge base and saved replies.
import type { knowledge as en } from "../en/knowledge";
import type { Translation } from "../translation";

export const knowledge: Translation<typeof en> = {
  title: "知识库",
  tabs: {
    articles: "文章",
    search: "试搜",
    gaps: "未覆盖的问题",
    replies: "常用回复",
  },
  empty: "还没有文章",
  emptyHint: "将 Markdown、文本、HTML、PDF、Word 或问答表格拖到这里。",
  addFiles: "添加文件",
  addFolder: "添加文件夹",
  write: "撰写文章",
  filter: "按标题筛选",
  articleTitle: "标题",
  text: "正文",
  category: "分类",
  internal: "内部",
  internalHint: "内部文章：不会用于回复客户",
  fromFile: "来自 {{path}}。再次添加该文件会替换此内容。",
  added_other: "已添加或更新 {{count, number}} 篇文章",
  overtaken: "其他人刚刚保存了这个版本",
  deleted: "文章已删除",
  ask: "像客户那样提问",
  withInternal: "包含内部文章",
  nothing: "没有找到结果",
  score: "得分 {{score}}",
  noGaps: "没有未覆盖的问题",
  noGapsHint: "找不到相关文章的工单会列在这里。",
  dismiss: "忽略",
  addReply: "添加常用回复",
  repliesHint: "在工单回复框中输入 / 即可插入。",
  savedAnew: "同事已删除这篇文章，现已另存为新文章",
};
