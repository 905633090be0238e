export const jobs = {
  progress: '{{kind}}进度',
  cancel: '取消',
  cancelled: { 'already-over': '该任务已经结束。', unknown: '已找不到该任务。' },
};
