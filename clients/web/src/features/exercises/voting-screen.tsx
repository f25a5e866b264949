// A player's screen while the room votes on a label.

import type { Ballot } from "../../protocol.gen.ts";
import { useSession } from "../../state/session.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { BallotForm, getBallotHeadline } from "./ballot-form.tsx";

export function VotingScreen({ ballot }: { ballot: Ballot }) {
  return (
    <>
      <PageHeading text={getBallotHeadline(useSession().view)} />
      <BallotForm ballot={ballot} />
    </>
  );
}
