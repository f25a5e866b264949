// The oracle's screen while the room measures, or while a dispute delays the first run.

import { t } from "../../i18n/translate.ts";
import { useSession } from "../../state/session.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { BagGraph } from "../bag/bag-graph.tsx";
import { DisputeForm } from "./disputes.tsx";
import { hasOpenDispute } from "./open-disputes.ts";

export function MeasuringOracleScreen() {
  const { view } = useSession();
  return (
    <>
      <PageHeading text={t(hasOpenDispute(view) ? "oracle.dispute" : "oracle.collect")} />
      <div class="columns">
        <DisputeForm />
        <BagGraph />
      </div>
    </>
  );
}
