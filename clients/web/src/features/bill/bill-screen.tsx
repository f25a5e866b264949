// The bill with its heading, as players and the host see it.

import { t } from "../../i18n/translate.ts";
import type { View } from "../../net/sections.ts";
import { useSession } from "../../state/session.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { Bill } from "./bill.tsx";

export function getBillHeadline({ bill }: View): string {
  return t(bill?.items ? "bill.prompt" : "bill.working");
}

export function BillScreen() {
  return (
    <>
      <PageHeading text={getBillHeadline(useSession().view)} />
      <Bill />
    </>
  );
}
