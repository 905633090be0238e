export const insight = {
  entries_one: '{{count, number}} entry',
  entries_other: '{{count, number}} entries',
  import: {
    about: 'read a file that Stowage, ncdu or gdu exported, to browse it here',
    done: 'Imported {{path}}: {{size}} on disk in {{files}}.',
    browse: 'It is marked stale and can never be cleaned up from here. Browse it with “stowage ls {{path}}”.',
    stale: 'Stale: imported from {{file}}, which {{program}} wrote. It was not checked against any disk.',
  },
  imports: {
    about: 'list or remove what was imported',
    list: 'list what was imported',
    remove: 'forget an import; its file is not touched',
    removed: 'The import {{id}} is forgotten.',
    none: 'Nothing has been imported.',
    id: 'Id',
    opens: 'Opens as',
  },
  export: {
    about: 'write the last scan to a file, or to the standard output',
    paths: 'scanned folders (default: all)',
    as: 'the file’s format',
    output: 'the file to write, which replaces one of that name',
    done: 'Wrote {{entries}} ({{size}}) to {{file}}.',
    partial: 'Part of it was not read by the scan, and is marked so.',
  },
} as const;

export const insightFailures = {
  'not-a-file': '{{path}} is not an ordinary file.',
  'unknown-import': 'There is no import {{id}}.',
  'import-foreign':
    '{{file}} is not an export of Stowage, ncdu or gdu. Their JSON is read as UTF-8; unpack a compressed file first. CSV cannot be imported.',
  'import-version': '{{file}} is in a version of its format that this release cannot read. Nothing was imported.',
  'import-truncated': '{{file}} is cut short. Export or copy it again. Nothing was imported.',
  'import-damaged': '{{file}} is damaged at entry {{entry}}. Nothing was imported.',
  'import-bad-field': 'Entry {{entry}} of {{file}} has no valid “{{field}}”. Nothing was imported.',
  'import-limit-fileBytes': '{{file}} is larger than the limit of {{most}} bytes. Nothing was imported.',
  'import-limit-entries': '{{file}} has more than the limit of {{most}} entries. Nothing was imported.',
  'import-limit-entriesInFolder':
    '{{file}} has a folder with more than the limit of {{most}} entries. Nothing was imported.',
  'import-limit-trees': '{{file}} has more than the limit of {{most}} top folders. Nothing was imported.',
  'import-limit-depth': '{{file}} goes deeper than the limit of {{most}} levels. Nothing was imported.',
  'import-limit-nameBytes': '{{file}} has a name longer than the limit of {{most}} bytes. Nothing was imported.',
  'import-limit-recordBytes': '{{file}} has an entry longer than the limit of {{most}} bytes. Nothing was imported.',
  'nothing-to-export': 'Nothing has been scanned, so there is nothing to export.',
  'export-unwritable': '{{path}} could not be written ({{code}}). No file was changed.',
  'export-into-state': '{{path}} is in Stowage’s state folder. Export to another place.',
  'export-to-terminal': 'An export is not shown on a terminal. Name a file with --output, or redirect it.',
  'file-not-chosen': 'The window imports and exports only a file that was chosen in its dialog.',
} as const;

export const insightJobKinds = { import: 'Import', export: 'Export', sweep: 'Removal of an import' } as const;
