import { create } from 'zustand';
import type { Item } from '../../../shared/model/item.ts';
import type { Colouring } from '../../../shared/model/map.ts';

interface Explorer {
  colouring: Colouring;
  showsFilter: boolean;
  showsDetails: boolean;
  /** What an action would act on: the selection in the list on screen, or else the open folder. */
  targets: Item[];
  protectedPaths: string[];
}

export const useExplorer = create<Explorer>(() => ({
  colouring: 'kind',
  showsFilter: false,
  showsDetails: false,
  targets: [],
  protectedPaths: [],
}));

export const toggleDetails = (): void => useExplorer.setState(({ showsDetails }) => ({ showsDetails: !showsDetails }));
