export const places = {
  title: '添加位置',
  welcome: '你的空间都去哪儿了？',
  intro: '选择一个要扫描的位置。在你授权之前，不会读取其中的任何内容。',
  found: '这台电脑上的位置',
  approved: '已授权',
  free: '{{free}} 可用，共 {{total}}',
  noCapacity: '容量未知',
  choose: '选择文件夹…',
  orDrop: '或将文件夹拖放到此窗口',
  settingsFirst: '先设置要排除的内容',
};
