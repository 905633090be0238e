export const shell = { name: 'Stowage', cannotStart: 'Stowage 无法启动', sidebar: '视图和位置', tidy: '整理' };
