import { create } from 'zustand';
import type { Filter, Measure } from '../../../shared/model/filter.ts';
import { showView } from '../../shell/navigation.ts';

export interface Search {
  text: string;
  /** The folder to look in; every root without one. */
  path: string | undefined;
  /** The Explorer's map and list go by these two as well. */
  filter: Filter;
  size: Measure;
}

export const useSearch = create<Search>(() => ({ text: '', path: undefined, filter: {}, size: 'allocated' }));

/** Opens the Search view on a new search. With no text, it lists the files that pass the filter, largest first. */
export function openSearch({ text = '', path, filter = {}, size = 'allocated' }: Partial<Search> = {}): void {
  useSearch.setState({ text, path, filter, size });
  showView('search');
}
