// A blank worksheet for one round, to be printed and filled in by hand.
import { COEFFICIENT_NAMES } from "../../i18n/equation.ts";
import { formatDecimal } from "../../i18n/format.ts";
import { describeDOption } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import { useSection } from "../../state/session.tsx";

export function PrintableWorksheet({ roundNumber, rate }: { roundNumber: number; rate: string }) {
  const { graph } = useSection("bag");
  const renderBlank = (caption: string) => (
    <span class="blank">
      <small>{caption}</small>
    </span>
  );
  return (
    <div class="printable-worksheet">
      <p>
        <b>{t("round.number", { number: roundNumber })}</b> {renderBlank(t("kit.team"))}{" "}
        {renderBlank(t("ledger.card"))} {renderBlank("x")} {renderBlank("y")}
      </p>
      <p>
        <span>☐ {t("kit.own")}</span>
        <span>☐ {t("kit.wrong")}</span>{" "}
        <span>D: ☐ {describeDOption(graph, 1)} ☐ {describeDOption(graph, -1)}</span>
      </p>
      {COEFFICIENT_NAMES.map((cell, index) => (
        <p key={cell}>
          {renderBlank(cell)} + {index < 2 ? renderBlank("xy"[index]) : <span class="constant-input">1</span>}
          {" "}
          × {formatDecimal(rate)} × {renderBlank("D")} = {renderBlank(t(`cell.${cell}`))}
        </p>
      ))}
      <p>
        {t("sheet.pin-at", { at: "x = 0", rule: "y = −c ÷ b =" })} {renderBlank("")}{" "}
        {t("sheet.pin-at", { at: "x = 1", rule: "y = −(a + c) ÷ b =" })} {renderBlank("")}
      </p>
    </div>
  );
}
