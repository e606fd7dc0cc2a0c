import type { JSX } from "preact";

interface Props {
  name: string;
  label: string;
  hint?: string;
  primary?: boolean;
  disabled?: boolean;
  onPress(): void;
}

export function Action({ name, label, hint, primary, disabled, onPress }: Props): JSX.Element {
  return (
    <button
      type="button"
      class={primary ? "button primary" : "button"}
      data-action={name}
      disabled={disabled}
      onClick={onPress}
    >
      {label}
      {hint && <small>{hint}</small>}
    </button>
  );
}
