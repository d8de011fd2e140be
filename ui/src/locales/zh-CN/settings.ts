// The settings frame and its General page.
import type { settings as en } from "../en/settings";
import type { Translation } from "../translation";

export const settings: Translation<typeof en> = {
  title: "设置",
  general: "通用",
  appearance: "外观",
  appearanceHint: "仅对这台电脑生效。",
  theme: "主题",
  themes: {
    system: "跟随系统",
    light: "浅色",
    dark: "深色",
  },
  language: "界面语言",
  systemLanguage: "跟随系统",
  workspace: "工作区",
  workspaceHintForOthers: "由管理员为“{{name}}”中的所有人设置。",
  workspaceHint: "对“{{name}}”中的所有人生效。",
  writingLanguage: "摘要和理由的语言",
  writingLanguageHint: "仅影响新工单；回复草稿始终使用客户的语言。",
  about: "关于",
  tagline: "用智能体分拣客服工单",
  dataFolder: "数据文件夹",
  dataFolderHint: "存放数据库和日志。",
  timeZone: "时区",
  timeZoneHint: "用于概览的日期和预算的月份。各成员看到的时间仍按自己的时区显示。",
  computersZone: "跟随本机（{{name}}）",
};
