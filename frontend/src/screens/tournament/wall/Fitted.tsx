import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Size } from "./fit";

export interface Space extends Size {
  /** The smallest type that can be read from the back of a room, in pixels. */
  legible: number;
}

/** Takes the room that it is given, and tells its contents how much that is. */
export function Fitted({ draw }: { draw(space: Space): ComponentChildren }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const [space, setSpace] = useState<Space>();
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const measure = (): void => {
      const legible = Math.max(12, Math.min(innerHeight / 38, innerWidth / 60));
      setSpace({ width: element.clientWidth, height: element.clientHeight, legible });
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    // Names take other widths in the typeface than in its stand-in.
    void document.fonts.ready.then(measure);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={box} class="fitted">
      <div>{space && draw(space)}</div>
    </div>
  );
}
