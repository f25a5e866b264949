// A player's screen during an inquiry.

import { useSession } from "../../state/session.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { getInquiryHeadline, InquiryScene } from "./inquiry-scene.tsx";

export function InquiryPlayerScreen() {
  return (
    <>
      <PageHeading text={getInquiryHeadline(useSession().view)} />
      <InquiryScene />
    </>
  );
}
