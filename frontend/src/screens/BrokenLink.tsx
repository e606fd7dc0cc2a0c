import type { JSX } from "preact";
import { t } from "../language/screens";
import type { AddressFault } from "../platform/address";
import { Page } from "../widgets/Page";

export function BrokenLink({ fault }: { fault: AddressFault }): JSX.Element {
  return (
    <Page title={t.links.title} back="">
      <p class="notice refusal" role="alert" data-link="missing" data-refusal={fault}>
        {t.links.faults[fault]}
      </p>
      <a class="button primary" href="#/">
        {t.links.play}
      </a>
    </Page>
  );
}
