export const scan = {
  start: '立即扫描',
  again: '重新扫描',
  age: '{{age}}扫描',
  resume: '继续',
  cancel: '取消扫描',
  scanning: '正在扫描',
  files: '文件数',
  folders: '文件夹数',
  onDisk: '占用空间',
  errors: '错误',
  elapsed: '用时',
};
