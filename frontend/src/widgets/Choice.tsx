import type { JSX } from "preact";

interface Props {
  name: string;
  label: string;
  value: string;
  options: [value: string, label: string][];
  disabled?: boolean;
  onChoose(value: string): void;
}

/** A drop-down with its label inside it. */
export function Choice({ name, label, value, options, disabled, onChoose }: Props): JSX.Element {
  return (
    <label class="speed">
      <span>{label}</span>
      <select
        {...{ name, value, disabled }}
        onChange={(event) => onChoose(event.currentTarget.value)}
      >
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}
