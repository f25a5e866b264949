// A player's piecework screen: the current offer, or the task that the player has taken.
import { useLayoutEffect, useRef } from "preact/hooks";
import { formatOperand } from "../../i18n/equation.ts";
import { formatDecimal } from "../../i18n/format.ts";
import { t } from "../../i18n/translate.ts";
import { getSection } from "../../net/sections.ts";
import type { MarketView, PaidTask, TaskResult } from "../../protocol.gen.ts";
import { useDraft } from "../../state/drafts.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { Form } from "../../ui/form.tsx";
import { KeypadProvider, NumberField } from "../../ui/number-field.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { AuctionRules, ClosingFigures, CurrentWage, formatCents, TimeLeft } from "./market-summary.tsx";
import { WageChart } from "./wage-chart.tsx";

export function PieceworkPlayerScreen() {
  const { market, purse: earnings } = useSession().view;
  const privacyNote = <p class="muted">{t("market.records")}</p>;
  if (!market || !earnings) {
    return (
      <>
        <PageHeading text={t("market.soon")} />
        <div class="columns">
          <div class="stack">
            <AuctionRules />
            {privacyNote}
          </div>
        </div>
      </>
    );
  }
  const { task } = earnings;
  return (
    <>
      <PageHeading text={t(market.figures ? "market.closed" : task ? "market.work" : "market.choose")} />
      <KeypadProvider>
        <div class="columns">
          <div class="stack">
            {task
              ? <TaskForm key={task.task} task={task} />
              : !market.figures && <OfferPanel market={market} />}
            <div class="row space-between earnings">
              <b>{t("market.earned", { count: earnings.done, earned: formatCents(earnings.earned) })}</b>
              <span role="status">
                {!task && !market.figures && earnings.last && describeTaskResult(earnings.last)}
              </span>
            </div>
            {market.figures && <ClosingFigures figures={market.figures} />}
          </div>
          <div class="stack">
            <WageChart wages={market.wages} />
            {privacyNote}
          </div>
        </div>
      </KeypadProvider>
    </>
  );
}

function describeTaskResult({ outcome, wage, answer }: TaskResult): string {
  return t(`market.${outcome}`, { wage: formatCents(wage), answer: formatDecimal(answer ?? "") });
}

function OfferPanel({ market }: { market: MarketView }) {
  const { connection, view, dispatchCommand } = useSession();
  const { offer } = market;
  const isOpen = offer?.open && getSection(view, "room").paused_at === null;
  const buttonRef = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => buttonRef.current!.focus({ preventScroll: true }), []);
  // `aria-disabled` is used because `disabled` would drop the keyboard focus between offers.
  return (
    <div class="panel stack offer">
      <CurrentWage market={market} />
      <button
        type="button"
        class="primary"
        ref={buttonRef}
        aria-disabled={!isOpen}
        onClick={() =>
          isOpen && !connection.hasPendingRequests &&
          dispatchCommand({ type: "take-task", offer: offer.offer })}
      >
        {t(offer?.open ? "market.take" : "market.gone")}
      </button>
    </div>
  );
}

function TaskForm(
  { task: { task: taskId, left: leftOperand, sign, right: rightOperand, wage, since, until } }: {
    task: PaidTask;
  },
) {
  const { dispatchCommand } = useSession();
  const room = useSection("room");
  const [text, setText] = useDraft("piece", `${room.code}/${taskId}`, "");
  // Defer the focus: the keypad adds its focus listener only after the whole screen has rendered.
  useLayoutEffect(() => queueMicrotask(() => document.getElementById("piece")?.focus()), []);
  return (
    <Form
      className="panel stack offer"
      onSubmit={() => text && dispatchCommand({ type: "hand-in", task: taskId, text })}
    >
      <p>{t("market.pays", { wage: formatCents(wage) })}</p>
      <label class="task-calculation">
        <span>{formatDecimal(leftOperand)} {sign} {formatOperand(rightOperand)} =</span>
        <NumberField id="piece" value={text} onTextChange={(text) => setText(() => text)} />
      </label>
      <TimeLeft since={since} until={until} />
      <div class="row space-between">
        <Button variant="quiet" onPress={() => dispatchCommand({ type: "give-back", task: taskId })}>
          {t("market.give-back")}
        </Button>
        <button type="submit" class="primary" disabled={!text}>{t("market.hand-in")}</button>
      </div>
    </Form>
  );
}
