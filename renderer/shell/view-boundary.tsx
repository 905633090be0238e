import { Component, type ReactNode } from 'react';
import { type Failure, toFailure } from '../../shared/failure.ts';
import { Failed } from '../parts/states.tsx';

/** Keeps a fault in one view from blanking the window. */
export class ViewBoundary extends Component<{ children: ReactNode }, { failure: Failure | null }> {
  override state: { failure: Failure | null } = { failure: null };

  static getDerivedStateFromError(error: unknown) {
    return { failure: toFailure(error) };
  }

  override render() {
    const { failure } = this.state;
    return failure ? <Failed failure={failure} retry={() => this.setState({ failure: null })} /> : this.props.children;
  }
}
