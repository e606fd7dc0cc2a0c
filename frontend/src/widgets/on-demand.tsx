import type { JSX } from "preact";
import { loadCode } from "../platform/fresh-code";
import { useLoaded } from "../platform/hooks";
import { Waiting } from "./Waiting";

/** A component whose code is fetched when it is first shown, which keeps the first load small. */
export function onDemand<P extends object>(
  load: () => Promise<(props: P) => JSX.Element>,
): (props: P) => JSX.Element {
  return (props) => {
    const code = useLoaded(() => loadCode(load));
    // A browser remembers a failed import, so only a reload can try again.
    const retry = (): void => location.reload();
    return code.value ? <code.value {...props} /> : <Waiting on={{ ...code, retry }} />;
  };
}
