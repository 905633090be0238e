import { cleanupJobKinds } from './cleanup.ts';
import { duplicatesJobKinds } from './duplicates.ts';
import { findingsJobKinds } from './findings.ts';
import { insightJobKinds } from './insight.ts';
import { reportsJobKinds } from './reports.ts';

export const terms = {
  unknown: '未知',
  errorKind: {
    'permission-denied': '没有权限',
    'unavailable-volume': '磁盘不可用',
    'inaccessible-placeholder': '无法访问云端项目',
    'path-race': '扫描期间发生变化',
    io: '读取错误',
  },
  remedy: {
    'grant-access': '请授予你的账户读取这些文件夹的权限，然后重试。',
    'full-disk-access': '请在“系统设置 › 隐私与安全性 › 完全磁盘访问权限”中允许 Stowage，然后重试。',
    reconnect: '请重新连接或挂载磁盘，然后重试。之前的扫描结果会保留。',
    'check-provider': '请确认同步应用正在运行且已登录，然后重试。',
    retry: '这些项目在扫描期间被移动或替换。重试即可看到它们现在的状态。',
    forget: '此文件夹已不存在，显示的是上次扫描的结果。请把它放回原处，或从 Stowage 中移除。',
    'raise-limit': '打开的文件过多。请提高打开文件数的上限，然后重试。',
    'check-disk': '请重试。如果错误仍然存在，请检查磁盘是否有故障。',
  },
  skipReason: {
    'other-filesystem': '其他磁盘或挂载点',
    'virtual-filesystem': '虚拟文件系统',
    'already-counted': '已计入其他路径',
    subvolume: '子卷或快照',
    excluded: '已排除',
    'placeholder-folder': '仅在云端的文件夹',
  },
  gapCause: {
    unreadable: '无法读取的文件夹',
    'not-finished': '尚未扫描到的文件夹',
    'left-out': '已排除的文件夹、子卷和被挂载点遮住的文件',
    filesystem: '文件系统自身的记录、快照和已删除但仍被打开的文件',
    'shared-blocks': '克隆或压缩（文件看起来比实际占用的空间大）',
  },
  cloudState: {
    NOT_CLOUD: '本地',
    CLOUD_ONLY: '仅在云端',
    DOWNLOADED: '已下载',
    SYNCED_LOCAL: '已同步',
    PINNED_LOCAL: '始终保留在此设备上',
    ERROR_OR_CONFLICT: '同步错误或冲突',
    CLOUD_UNKNOWN: '云端，状态未知',
  },
  provider: {
    icloud: 'iCloud 云盘',
    onedrive: 'OneDrive',
    dropbox: 'Dropbox',
    'google-drive': 'Google 云端硬盘',
    nextcloud: 'Nextcloud',
    box: 'Box',
    rclone: 'rclone',
    other: '云存储',
  },
  rootKind: {
    home: '主文件夹',
    disk: '整个磁盘',
    external: '磁盘',
    network: '网络磁盘',
    cloud: '云文件夹',
    folder: '文件夹',
  },
  jobKind: {
    scan: '扫描',
    ...findingsJobKinds,
    ...duplicatesJobKinds,
    ...cleanupJobKinds,
    ...reportsJobKinds,
    ...insightJobKinds,
  },
  jobState: {
    queued: '等待中',
    running: '运行中',
    cancelling: '正在停止',
    completed: '已完成',
    partial: '部分完成',
    failed: '失败',
  },
  change: { grew: '增大', shrank: '减小', appeared: '新增', went: '消失' },
  preset: { system: '系统文件夹', node_modules: 'node_modules', build: '构建文件夹', cache: '缓存文件夹' },
};
