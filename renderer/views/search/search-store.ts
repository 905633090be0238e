import { create } from 'zustand';
import { type Filter, type Measure, readPart, TYPED_PARTS } from '../../../shared/model/filter.ts';
import { showView } from '../../shell/navigation.ts';

export interface Search {
  text: string;
  /** The folder to look in; every root without one. */
  path: string | undefined;
  /** Keeps to the roots on the volume with this key. */
  volume: string | undefined;
  /** The Explorer's map and list go by these two as well. */
  filter: Filter;
  size: Measure;
}

export const useSearch = create<Search>(() => ({
  text: '',
  path: undefined,
  volume: undefined,
  filter: {},
  size: 'allocated',
}));

export const changeFilter = (parts: Filter): void =>
  useSearch.setState(({ filter }) => ({ filter: { ...filter, ...parts } }));

export const clearFilter = (): void => useSearch.setState({ filter: {} });

/** Without what is only half typed. */
export function useFilter(): Filter {
  const filter = { ...useSearch((state) => state.filter) };
  for (const part of TYPED_PARTS) if (typeof readPart(filter, part) !== 'number') filter[part] = undefined;
  return filter;
}

/** Opens the Search view on a new search. With no text, it lists the files that pass the filter, largest first. */
export function openSearch({ text = '', path, volume, filter = {}, size = 'allocated' }: Partial<Search> = {}): void {
  useSearch.setState({ text, path, volume, filter, size });
  showView('search');
}

/** Keeps the filter, so that the list has what the map showed. */
export const searchIn = (path: string): void =>
  openSearch({ ...useSearch.getState(), text: '', path, volume: undefined });
