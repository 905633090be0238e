import './findings.css';
import { Lock, X } from 'lucide-react';
import { t } from '../../../shared/messages/index.ts';
import { act } from '../../engine/act.ts';
import { useQuery } from '../../engine/use-query.ts';
import { Button, IconButton } from '../../parts/button.tsx';
import { Answer } from '../../parts/states.tsx';
import { PathText } from '../../parts/text.tsx';
import { Card } from '../../parts/view.tsx';

async function protectFolder(): Promise<void> {
  const path = (await act('desktop.chooseFolder', {}))?.path;
  if (path) await act('findings.protect', { path });
}

/** A card for Settings. */
export function ProtectedPaths() {
  const query = useQuery('findings.protected', {});
  const add = (
    <Button icon={Lock} onClick={protectFolder}>
      {t('window.findings.protectedPaths.add')}
    </Button>
  );
  return (
    <Card
      title={t('window.findings.protectedPaths.title')}
      text={t('window.findings.protectedPaths.text')}
      actions={add}
    >
      <Answer to={query}>
        {({ paths }) =>
          paths.length === 0 ? (
            <p className="soft">{t('window.findings.protectedPaths.none')}</p>
          ) : (
            <ul className="findings-protected">
              {paths.map((path) => (
                <li key={path} className="row">
                  <PathText path={path} />
                  <IconButton
                    icon={X}
                    label={t('window.findings.protectedPaths.remove', { path })}
                    onClick={() => act('findings.protect', { path, protected: false })}
                  />
                </li>
              ))}
            </ul>
          )
        }
      </Answer>
    </Card>
  );
}
