// The frame around every screen: sidebar, palette, shortcuts and progress.
import type { shell as en } from "../en/shell";
import type { Translation } from "../translation";

export const shell: Translation<typeof en> = {
  navigation: "主导航",
  groups: {
    support: "客服",
    build: "构建",
  },
  general: "通用",
  goTo: "前往",
  palette: "命令面板",
  palettePlaceholder: "输入命令或页面名称…",
  shortcuts: "键盘快捷键",
  useTheme: "主题：{{name}}",
  useLanguage: "语言：{{name}}",
  roles: {
    admin: "管理员",
    engineer: "工程师",
    support: "客服",
  },
  crashed: "此页面出现故障",
  notFound: "页面不存在",
  notFoundHint: "页面可能已移动，或你的角色无权查看。",
  home: "返回首页",
  progress: "{{done, number}} / {{total, number}}",
  timeLeft: "剩余 {{time}}",
  working: "处理中",
  jobs: {
    triage: "正在分拣工单",
    import: "正在导入",
    download: "正在下载模型",
    categories: "正在发现分类",
    learn: "正在学习",
    knowledge: "正在读取文章",
    eval: "正在评测",
    propose: "正在寻找更好的写法",
    replay: "正在重放上周工单",
    sync: "正在获取工单",
    sign_in: "正在等待浏览器登录",
  },
};
