// Mail beyond the plain reply: copies, files, forwards, new mail, and one reply to many.
import type { mail as en } from "../en/mail";
import type { Translation } from "../translation";

export const mail: Translation<typeof en> = {
  "new": "写邮件",
  forward: "转发",
  forwardHint: "勾选的邮件会附在你的文字下方，不含备注。对方的回复会进入此工单，客户看不到。",
  forwarded: "发给第三方",
  thirdParty: "非客户",
  from: "发件邮箱",
  to: "收件人",
  cc: "抄送",
  subject: "主题",
  text: "正文",
  files: "附件",
  attach: "添加附件",
  replyAll: "回复全部（+{{count}}）",
  replyMany: "逐一回复",
  replyManyHint: "每位客户都会单独收到一封邮件，互相看不到。",
  placeholders: "可为每位客户自动填入：{{names}}",
  preview: "预览",
  leftOut: "不发送",
  thenDone: "同时标记为完成",
  sendMany_other: "发送 {{count}} 封邮件",
  sendingMany_other: "20 秒后发送 {{count}} 封邮件",
  notSent_other: "有 {{count}} 个工单未发送",
  notGone: "未发送。文字已回到工单的回复框。",
  keptForNextTime: "未发送。再次打开对话框时，文字还在。",
  alreadyLeft_other: "已有 {{count}} 封邮件发出。",
};
