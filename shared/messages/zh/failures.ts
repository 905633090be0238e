import { cleanupFailures } from './cleanup.ts';
import { duplicatesFailures } from './duplicates.ts';
import { findingsFailures } from './findings.ts';
import { insightFailures } from './insight.ts';
import { reportsFailures } from './reports.ts';
import { searchFailures } from './search.ts';

export const failures = {
  unexpected: '出错了：{{detail}}',
  usage: '{{detail}}',
  'unknown-command': '{{name}} 既不是命令，也不是文件夹。请参阅“stowage --help”。',
  'unknown-setting': '没有名为 {{name}} 的设置项。可用的设置项有 {{names}}。',
  'no-state-conflict': '--no-state 不保存任何内容，因此不能与 --state-dir 同时使用。',
  'bad-request': '请求无效：{{detail}}',
  'path-missing': '{{path}} 不存在。',
  'no-working-folder': '当前文件夹已不存在。',
  'not-a-folder': '{{path}} 不是文件夹。',
  'path-denied': '你没有权限打开 {{path}}。',
  'path-unreadable': '无法打开 {{path}}（{{code}}）。',
  'virtual-root': '{{path}} 位于虚拟文件系统（{{type}}）上，不占用磁盘空间。',
  'not-a-root': '{{path}} 不是已授权的文件夹。',
  'not-approved': '{{path}} 不在任何已授权的文件夹内。',
  'no-roots': '尚未授权任何文件夹。请指定一个要扫描的文件夹。',
  'not-scanned': '{{path}} 尚未扫描。',
  'inside-package': '{{path}} 位于一个包内，而包会作为单个项目显示。开启“扫描包内容”即可打开。',
  'root-busy': '正在扫描 {{path}}。请先取消扫描，或等它完成。',
  'unknown-scan': '历史记录中没有扫描 {{id}}。',
  'unknown-job': '没有操作 {{id}}。',
  'unknown-exclusion': '没有排除项 {{pattern}}。',
  'bad-pattern': '模式 {{pattern}} 没有指明任何内容。请输入名称、路径或 *.iso 这样的通配模式。',
  'not-absolute': '{{path}} 不是绝对路径。',
  'bad-cursor': '{{cursor}} 不是游标。请使用先前某个事件的游标。',
  'job-died': '后台进程在完成之前退出了。已保存的部分会保留。',
  'engine-stopped': '后台进程已停止。请重试。',
  'state-unwritable': 'Stowage 无法写入状态文件夹 {{path}}（{{code}}）。',
  'state-full': 'Stowage 的状态文件夹 {{path}} 所在的磁盘已满。',
  'state-newer': '{{path}} 由更新版本的 Stowage 写入，未作改动。',
  'state-damaged': '{{path}} 已损坏，未作改动。请从备份恢复，或将它移走以重新开始。',
  'catalog-quarantined': '索引已损坏，已移至 {{path}}。重新扫描即可重建。',
  'journal-quarantined': '活动日志已损坏，已移至 {{path}}。新的日志已开始记录。',
  ...cleanupFailures,
  ...duplicatesFailures,
  ...findingsFailures,
  ...insightFailures,
  ...reportsFailures,
  ...searchFailures,
};
