import { ChevronDown, ChevronUp, X } from 'lucide-react';
import { type SubmitEvent, useState } from 'react';
import { t } from '../../../shared/messages/index.ts';
import { type Exclusion, PRESETS, type Preset } from '../../../shared/model/settings.ts';
import { visibleName } from '../../../shared/names.ts';
import { act } from '../../engine/act.ts';
import { useQuery } from '../../engine/use-query.ts';
import { Button, IconButton } from '../../parts/button.tsx';
import { Answer } from '../../parts/states.tsx';
import { Card } from '../../parts/view.tsx';
import { ExclusionPreview } from './exclusion-preview.tsx';

export function Exclusions() {
  const query = useQuery('exclusions.list', {});
  return (
    <Card title={t('window.settings.exclusions.title')} text={t('window.settings.exclusions.text')}>
      <Answer to={query}>
        {({ exclusions }) => (
          <>
            <div className="presets">
              {PRESETS.map((preset) => (
                <PresetRow key={preset} preset={preset} members={exclusions.filter((one) => one.preset === preset)} />
              ))}
            </div>
            <div>
              <PatternList exclusions={exclusions.filter(({ preset }) => preset === null)} />
              <NewPattern />
            </div>
          </>
        )}
      </Answer>
    </Card>
  );
}

function PresetRow({ preset, members }: { preset: Preset; members: Exclusion[] }) {
  const [open, setOpen] = useState(false);
  const on = members.filter(({ enabled }) => enabled).length;
  const all = on > 0 && on === members.length;
  return (
    <div>
      <div className="row">
        <label className="row preset-name">
          <input
            type="checkbox"
            checked={all}
            ref={(input) => {
              if (input) input.indeterminate = on > 0 && !all;
            }}
            onChange={() => act('exclusions.preset', { preset, enabled: !all })}
          />
          {t(`terms.preset.${preset}`)}
        </label>
        <code className="grow clip soft">{members.map(({ pattern }) => visibleName(pattern)).join(', ')}</code>
        <Button look="quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
          {t('window.settings.exclusions.patterns', { count: members.length })}
          {open ? <ChevronUp /> : <ChevronDown />}
        </Button>
      </div>
      {open && <PatternList exclusions={members} />}
    </div>
  );
}

function PatternList({ exclusions }: { exclusions: Exclusion[] }) {
  const [previewed, setPreviewed] = useState<string | null>(null);
  return (
    <ul className="patterns">
      {exclusions.map(({ pattern, enabled, preset }) => (
        <li key={pattern}>
          <div className="row">
            <label className="row grow">
              <input
                type="checkbox"
                checked={enabled}
                onChange={() => act('exclusions.set', { pattern, enabled: !enabled })}
              />
              <code className="clip">{visibleName(pattern)}</code>
            </label>
            <Button
              look="quiet"
              aria-expanded={pattern === previewed}
              onClick={() => setPreviewed(pattern === previewed ? null : pattern)}
            >
              {t('window.settings.exclusions.preview')}
            </Button>
            {preset === null && (
              <IconButton
                icon={X}
                label={t('window.settings.exclusions.remove', { pattern })}
                onClick={() => act('exclusions.remove', { pattern })}
              />
            )}
          </div>
          {pattern === previewed && <ExclusionPreview pattern={pattern} />}
        </li>
      ))}
    </ul>
  );
}

function NewPattern() {
  const [pattern, setPattern] = useState('');
  async function add(event: SubmitEvent) {
    event.preventDefault();
    if (await act('exclusions.set', { pattern })) setPattern('');
  }
  const blank = pattern.trim() === '';
  return (
    <form onSubmit={add}>
      <div className="row">
        <input
          type="text"
          className="grow"
          aria-label={t('window.settings.exclusions.pattern')}
          placeholder={t('window.settings.exclusions.example')}
          value={pattern}
          onChange={({ target }) => setPattern(target.value)}
        />
        <Button type="submit" disabled={blank}>
          {t('window.settings.exclusions.add')}
        </Button>
      </div>
      {!blank && <ExclusionPreview pattern={pattern} />}
    </form>
  );
}
