/**
 * Lets the page go on changing while a browser translates it.
 *
 * A translator swaps text nodes for its own, and Preact would go on updating the ones that are gone.
 * So every text is set as a property of an element, which replaces whatever a translator has put there.
 */

import { type ComponentChild, h, options, type VNode } from "preact";

const VERBATIM = /\u2068(.*?)\u2069/;
/** Any other name may hold stacked accents or an outsize glyph, so it is clipped to its line. */
const PLAIN = /^[ -\u024f\u2010-\u201f]*$/;
const CLIPPED = {
  // Unlike a block, this asks for no width on account of a letter that cannot be broken.
  display: "inline-grid",
  gridTemplateColumns: "minmax(0, auto)",
  maxWidth: "100%",
  marginBlock: "-0.1em",
  paddingBlock: "0.1em",
  overflow: "hidden",
  textDecoration: "inherit",
};

/** Marks a name, so that in any sentence it is never translated and keeps its own direction. */
export const verbatim = (name: string): string => `\u2068${name}\u2069`;

const isText = (child: ComponentChild): child is string | number =>
  typeof child === "string" || typeof child === "number";

function asElements(child: ComponentChild): ComponentChild {
  if (!isText(child)) return child;
  return `${child}`
    .split(VERBATIM)
    .map((piece, at) => (piece ? h(at % 2 ? "bdi" : "spoons-text", null, piece) : null));
}

function own(vnode: VNode<Record<string, unknown>>): void {
  const { type, props } = vnode;
  const { children } = props;
  // SVG's `text` takes no such property, and translators leave it alone.
  if (typeof type !== "string" || type === "text" || children === undefined) return;
  if (type === "bdi") {
    props.translate = false;
    if (isText(children) && !PLAIN.test(`${children}`.replace(VERBATIM, "$1")))
      props.style = CLIPPED;
  }
  if (isText(children) && (type === "bdi" || !VERBATIM.test(`${children}`))) {
    props.ownText = `${children}`.replace(VERBATIM, "$1");
    props.children = undefined;
  } else props.children = Array.isArray(children) ? children.map(asElements) : asElements(children);
}

/** Changes the node in place where it can: WebKit drops a click whose text was replaced meanwhile. */
function setOwnText(this: HTMLElement, text: string): void {
  const [only, another] = this.childNodes;
  if (text && only instanceof Text && !another) only.data = text;
  else this.textContent = text;
}

export function surviveTranslation(): void {
  Object.defineProperty(HTMLElement.prototype, "ownText", { set: setOwnText });
  const next = options.vnode;
  options.vnode = (vnode) => {
    own(vnode as VNode<Record<string, unknown>>);
    next?.(vnode);
  };
}
