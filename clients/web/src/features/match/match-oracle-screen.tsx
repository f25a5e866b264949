// The oracle's screen during a match, in which the oracle only watches.

import { useSession } from "../../state/session.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { getMatchHeadline, MatchOverview } from "./match-overview.tsx";

export function MatchOracleScreen() {
  return (
    <>
      <PageHeading text={getMatchHeadline(useSession().view)} />
      <MatchOverview />
    </>
  );
}
