export const search = {
  about: '在最近的扫描结果中按名称查找文件和文件夹',
  text: '名称中必须全部包含的词，或 "*.iso" 这样的通配模式',
  largestAbout: '列出最大的文件',
  options: {
    minSize: '不小于此大小，如 1.5gb 或 "500 MiB"',
    maxSize: '不大于此大小',
    olderThan: '在此之前最后修改，如 "6 months" 或 2024-03-15',
    newerThan: '在此之后修改过',
    type: '仅限这些类型，以逗号分隔：{{choices}}',
    cloud: '仅限这些云端状态，以逗号分隔：{{choices}}',
    size: '以哪种大小为准：占用空间或文件大小',
  },
  notAChoice: '可选值为 {{choices}}。',
  matches_other: '{{count, number}} 项匹配。',
  matching: '匹配部分',
  none: '没有匹配项。',
  scanned: '{{age}}扫描。',
  neverScanned: '这里还没有扫描过。请运行“stowage scan”并指定文件夹。',
  partial: '部分内容未能读取，可能还有更多结果。请参阅“stowage coverage”。',
  more: '加上 --after {{next}} 查看下一页。',
};

export const searchFailures = {
  'bad-size': '“{{text}}”不是有效的大小。请写成 500 MB、1.5gb 或 2 GiB 这样的形式。',
  'bad-time': '“{{text}}”不是有效的时长或日期。请写成 30天、6个月 或 2024-03-15 这样的形式。',
  'too-many-stars': '一次搜索最多只能包含 {{most}} 个星号（*）。',
};
