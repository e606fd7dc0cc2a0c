import { type FunctionComponent, h, type JSX } from "preact";
import { useMemo } from "preact/hooks";

/**
 * A component that renders again only when one of its keys has changed, or a signal that it reads.
 * Several cards a second go round, and each changes the state that the whole table is drawn from.
 */
export function memo<Props extends object>(
  View: FunctionComponent<Props>,
  keysOf: (props: Props) => unknown[] = Object.values,
): (props: Props) => JSX.Element {
  return (props) => useMemo(() => h(View, props), keysOf(props));
}
