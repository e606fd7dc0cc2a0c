import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { refusalOf } from "../../api/clubs";
import { words } from "../../language/club";
import { useAttempt } from "../../widgets/attempt";
import { explained } from "./words";

interface FieldProps {
  id: string;
  label: string;
  value: string;
  placeholder?: string;
  onInput(typed: string): void;
}

export function NameField({ id, label, value, placeholder, onInput }: FieldProps): JSX.Element {
  return (
    <label class="stack named">
      <b>{label}</b>
      <input
        {...{ id, value, placeholder }}
        name={id}
        dir="auto"
        autocomplete="off"
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </label>
  );
}

interface Naming {
  submit(event: Event): void;
  /** The API's code for refusing what is now typed. */
  refusal?: string;
  /** How it went, with what can be done about the filter. */
  outcome: JSX.Element;
}

/** Sends a form of names. `send` gives the words for its success. */
export function useNaming(
  typed: string,
  send: (overrule: boolean) => Promise<string>,
  mayOverrule = false,
): Naming {
  const { run, outcome } = useAttempt();
  const [refused, setRefused] = useState<{ typed: string; code?: string }>();
  const refusal = refused?.typed === typed ? refused.code : undefined;
  const attempt = (overrule: boolean): void => {
    setRefused(undefined);
    run(() =>
      send(overrule).catch((error) => {
        setRefused({ typed, code: refusalOf(error) });
        return explained(error);
      }),
    );
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    attempt(false);
  };
  const recourse = mayOverrule ? (
    <button type="button" class="button" data-action="overrule" onClick={() => attempt(true)}>
      {words.useAnyway}
    </button>
  ) : (
    <p class="quiet">{words.realName}</p>
  );
  return {
    submit,
    refusal,
    outcome: (
      <>
        {outcome}
        {refusal === "name_obscene" && recourse}
      </>
    ),
  };
}

interface Props extends Pick<FieldProps, "id" | "label"> {
  /** Until something is typed. */
  current?: string;
  hint?: string;
  action: string;
  button: string;
  mayOverrule?: boolean;
  /** Gives the words for its success. */
  save(name: string, overrule: boolean): Promise<string>;
  /** Shown below the form when someone else has the name. */
  ifTaken?: JSX.Element;
}

/** One name, and the button that sends it. What was typed stays if it is refused. */
export function NameForm(props: Props): JSX.Element {
  const { id, label, current, hint, action, button, mayOverrule, save, ifTaken } = props;
  const [typed, setTyped] = useState<string>();
  const name = typed ?? current ?? "";
  const { submit, refusal, outcome } = useNaming(name, (over) => save(name, over), mayOverrule);
  return (
    <>
      <form class={current ? "stack" : "box stack"} onSubmit={submit}>
        <NameField {...{ id, label }} value={name} onInput={setTyped} />
        {hint && <p class="quiet">{hint}</p>}
        <button type="submit" class={current ? "button" : "button primary"} data-action={action}>
          {button}
        </button>
        {outcome}
      </form>
      {refusal === "nickname_taken" && ifTaken}
    </>
  );
}
