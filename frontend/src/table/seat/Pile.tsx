import type { JSX } from "preact";
import { times } from "../../platform/lists";
import { memo } from "../memo";

const MOST_LAYERS = 8;

interface Props {
  size: number;
  anchor: string;
  label: string;
}

/** Face-down cards, in a heap that grows with them. */
export const Pile = memo(
  ({ size, anchor, label }: Props): JSX.Element => (
    <span class="pile" data-anchor={anchor} role="img" aria-label={label}>
      <span>
        {times(Math.min(size, MOST_LAYERS), (layer) => (
          <span key={layer} class="card-back" />
        ))}
        {size > 0 && <b>{size}</b>}
      </span>
    </span>
  ),
);
