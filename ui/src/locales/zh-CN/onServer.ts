// What a text says instead, on a team's server. Each key is the usual one.
import type { onServer as en } from "../en/onServer";
import type { Translation } from "../translation";

export const onServer: Translation<typeof en> = {
  errors: {
    no_keyring: "服务器无法保存密钥",
  },
  kit: {
    holdSecretHint: "需要运维人员设置正确的 BATON_MASTER_KEY。在此之前可暂存在内存中，直到服务器停止。",
  },
  imports: {
    connectHint: "获得更准的分类、摘要和回复草稿。在此之前，数据不会离开服务器。",
  },
  learning: {
    modelHint: "让 Baton 在分拣和搜索时理解不同的说法。大小 480 MB，在服务器上运行。",
  },
  models: {
    providersHint: "任何兼容 OpenAI API 的服务。密钥加密保存在 Baton 服务器上。",
    headersHint: "每行一个，其值加密保存。",
    local: "Baton 服务器本机",
    timeoutHint: "最长无响应时间。留空为 30，服务器本机的服务为 120。",
    environment: "服务器的 OPENAI_BASE_URL 将 {{host}} 设为默认服务。",
  },
  people: {
    add: "邀请成员",
    lock: "退出登录",
    removeHint: "该成员会立即退出此工作区，其 API 令牌随之失效。其备注和对话会保留。",
  },
  settings: {
    dataFolder: "服务器",
    dataFolderHint: "此工作台的数据所在之处。",
    computersZone: "跟随服务器（{{name}}）",
  },
  sources: {
    hint: "由服务器自动获取：邮件随到随取，其他来源每分钟一次。密码和令牌加密保存在服务器上。",
    clientHint: "重定向地址为 {{server}}/api/oauth/callback 的公共客户端。",
    oauth: {
      flows: { browser: "用户，在浏览器中登录" },
      register: {
        microsoft: "Web 重定向地址为 {{server}}/api/oauth/callback 的 Entra 应用。",
        google: "类型为“Web 应用”、重定向地址为 {{server}}/api/oauth/callback 的 Google Cloud 客户端。",
        other: "可重定向到 {{server}}/api/oauth/callback 的应用。",
      },
    },
  },
  studio: {
    tool: {
      pairsHint: "每行一个“名称: 值”。{{example}} 会从工作区的密钥填入。",
    },
  },
  tools: {
    secretsHint: "加密保存在服务器上，工具通过 {{example}} 引用。",
    removeSecretHint: "它会被删除，引用它的工具将无法运行。",
  },
  upkeep: {
    flows: "哪些数据会离开服务器",
    backupsHint: "备份包含所有工作区，因此只能由服务器的运维人员在命令行中备份和恢复。",
    doctorHint: "检查数据库、主密钥、模型服务和各个来源。",
  },
  composer: { notePlaceholder: "仅团队内部可见，输入 @ 可提及同事" },
};
