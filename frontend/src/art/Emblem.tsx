import type { JSX } from "preact";
import { t } from "../language";
import { Card } from "./Card";
import { Spoon } from "./Spoon";
import "./emblem.css";

interface Props {
  name: JSX.Element;
  line?: string;
  /** Drawn in place of the spoons. */
  Flank?(props: object): JSX.Element;
}

/** The game at a glance: four of a kind between two spoons, its name, and its rules in a line. */
export function Emblem({ name, line, Flank = Spoon }: Props): JSX.Element {
  return (
    <header class="emblem">
      <div translate={false}>
        <Flank />
        {["7C", "7D", "7S", "7H"].map((card) => (
          <Card key={card} card={card} />
        ))}
        <Flank />
      </div>
      {name}
      <p>
        {(line ? [line] : t.tagline).map((sentence) => (
          <span key={sentence}>{sentence} </span>
        ))}
      </p>
    </header>
  );
}
