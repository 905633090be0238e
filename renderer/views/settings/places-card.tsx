import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import { t } from '../../../shared/messages/index.ts';
import type { Root } from '../../../shared/model/root.ts';
import type { Settings } from '../../../shared/model/settings.ts';
import { Button, IconButton } from '../../parts/button.tsx';
import { PathText } from '../../parts/text.tsx';
import { Card } from '../../parts/view.tsx';
import { RootIcon } from '../../roots/root-icon.tsx';
import { RemoveDialog } from '../../roots/root-list.tsx';
import { chooseFolder, useRoots } from '../../roots/roots-store.ts';
import { Switch } from './choices.tsx';

export function PlacesCard({ settings }: { settings: Settings }) {
  const roots = useRoots((state) => state.roots);
  const [removing, setRemoving] = useState<Root | null>(null);
  return (
    <Card
      title={t('window.settings.places.title')}
      text={t('window.settings.places.text')}
      actions={
        <Button icon={Plus} onClick={chooseFolder}>
          {t('window.commands.addFolder')}
        </Button>
      }
    >
      <ul className="approved-places">
        {roots.map((root) => (
          <li key={root.path} className="row">
            <RootIcon kind={root.kind} />
            <div className="grow">
              <PathText path={root.path} />
            </div>
            <IconButton
              icon={X}
              label={t('window.settings.places.remove', { name: root.name })}
              onClick={() => setRemoving(root)}
            />
          </li>
        ))}
      </ul>
      <Switch name="rescanAtLaunch" settings={settings} />
      {removing && <RemoveDialog root={removing} close={() => setRemoving(null)} />}
    </Card>
  );
}
