import { Cloud, Folder, HardDrive, House, type LucideIcon, Network, Usb } from 'lucide-react';
import type { RootKind } from '../../shared/model/root.ts';

const ICONS: Record<RootKind, LucideIcon> = {
  home: House,
  disk: HardDrive,
  external: Usb,
  network: Network,
  cloud: Cloud,
  folder: Folder,
};

export function RootIcon({ kind }: { kind: RootKind }) {
  const Icon = ICONS[kind];
  return <Icon />;
}
