import './menu.css';
import { Ellipsis, type LucideIcon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { IconButton } from './button.tsx';

export interface MenuItem {
  label: string;
  icon: LucideIcon;
  disabled?: boolean;
  run(): void;
}

export function Menu({ label, items }: { label: string; items: MenuItem[] }) {
  return (
    // A modal menu injects a style sheet, which the content security policy forbids.
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <IconButton icon={Ellipsis} label={label} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="menu" align="start" sideOffset={4}>
          {items.map(({ label, icon: Icon, disabled, run }) => (
            <DropdownMenu.Item key={label} className="row" disabled={disabled} onSelect={run}>
              <Icon />
              {label}
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
