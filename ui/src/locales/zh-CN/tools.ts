// Settings > Tools, and consent to what tools start and receive.
import type { tools as en } from "../en/tools";
import type { Translation } from "../translation";

export const tools: Translation<typeof en> = {
  title: "工具",
  secrets: "密钥",
  secretsHint: "保存在系统密钥环中，工具通过 {{example}} 引用。",
  addSecret: "添加密钥",
  value: "值",
  tables: "表格",
  tablesHint: "例如订单列表，供表格工具查询。",
  addTable: "导入表格",
  rows_other: "{{count, number}} 行",
  removeSecretHint: "它会从密钥环中删除，引用它的工具将无法运行。",
  removeTableHint: "其中的 {{count, number}} 行会被删除，查询该表格的工具将无法运行。",
  replaceTable: "替换“{{name}}”？",
  replaceTableHint: "该文件将取代现有的 {{count, number}} 行。",
  withdrawHint: "使用这些工具的团队将停止运行，直到再次获得许可。",
  consents: "许可",
  consentsHint: "你已许可的程序和密钥使用：{{count}} 项。",
  withdraw: "全部撤销",
  consentHint: "在你许可之前，以下程序不会启动，也不会获得密钥。",
  starts: "{{tool}} 将启动",
  calls: "{{tool}} 将访问",
  withSecrets: "使用密钥 {{names}}",
  allow: "许可",
};
