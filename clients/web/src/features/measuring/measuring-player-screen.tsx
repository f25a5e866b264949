// A team's screen while the room fills the bag.
import { useLayoutEffect } from "preact/hooks";
import { t } from "../../i18n/translate.ts";
import type { MessageKey } from "../../locales/keys.ts";
import { getSection } from "../../net/sections.ts";
import type { Measurement } from "../../protocol.gen.ts";
import { useDraft } from "../../state/drafts.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { OptionGroup } from "../../ui/option-group.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { BagGraph } from "../bag/bag-graph.tsx";
import { canDoJob } from "../room/members.ts";
import { CardForm, useIndexedObjectId } from "./card-form.tsx";
import { getObjectName } from "./disputes.tsx";
import { ManualMeasurementForm, PieceMeasurementForm } from "./measurement-form.tsx";
import { MeasurementList, PendingCards } from "./measurement-list.tsx";
import { PiecePicker } from "./piece-picker.tsx";

/** Measuring a real object, measuring a showroom piece, or converting a measurement into a card. */
type Tab = "room" | "showroom" | "index";

export function MeasuringPlayerScreen() {
  const { connection, view } = useSession();
  const room = useSection("room");
  const { where } = useSection("survey").measuring;
  const measurements = useSection("tray").measurements;
  const tabs: Tab[] = [
    ...canDoJob(view, "measurer") ? where === "both" ? ["room", "showroom"] as const : [where] : [],
    ...canDoJob(view, "indexer") ? ["index"] as const : [],
  ];
  const [selection, setSelection] = useDraft<{ desk?: Tab; indexing?: boolean }>("desk", room.code, {});
  const selectedTab = selection.desk && tabs.includes(selection.desk) ? selection.desk : tabs[0];
  // A player with both jobs is switched to the card form after measuring, and back once the card is
  // submitted.
  const tab = selection.indexing && measurements.length && tabs.includes("index") ? "index" : selectedTab;
  const [, setIndexedObjectId] = useIndexedObjectId();
  function handleMeasured() {
    // `measurements` predates the command, whereas `connection.view` already includes its result.
    const previousMeasurements = measurements.map((measurement) => JSON.stringify(measurement));
    const addedMeasurement = getSection(connection.view, "tray").measurements.filter((measurement) =>
      !previousMeasurements.includes(JSON.stringify(measurement))
    )
      .pop();
    if (addedMeasurement) setIndexedObjectId(() => addedMeasurement.object_id);
    setSelection((current) => ({ ...current, indexing: true }));
  }
  const stopIndexing = () => setSelection((current) => ({ ...current, indexing: false }));
  // A measurement is removed if a team-mate indexes it, or if its object is settled or dropped.
  const [editedMeasurement, setEditedMeasurement] = useDraft<Measurement | null>(
    "edited-measurement",
    room.code,
    null,
  );
  const clearEditedMeasurement = () => setEditedMeasurement(() => null);
  const isEditedMeasurementRemoved = editedMeasurement && !connection.hasPendingRequests &&
    !measurements.some(({ object_id }) => object_id === editedMeasurement.object_id);
  const activeDrawing = tab === "showroom" && view.easel?.drawing;
  useLayoutEffect(() => void (measurements.length || !selection.indexing || stopIndexing()), [
    measurements.length,
  ]);
  useLayoutEffect(() => scrollTo(0, 0), [tab, view.easel?.piece]);

  function getHeadingKey(): MessageKey {
    if (!tab) return "collect.watch";
    if (activeDrawing) return "collect.easel";
    if (tab !== "index" || measurements.length) return `collect.${tab}`;
    return tabs.length > 1 ? "collect.measure-first" : "collect.no-tray";
  }

  const getTabLabel = (option: Tab) =>
    option === "index" && measurements.length
      ? t("desk.index-count", { count: measurements.length })
      : t(`desk.${option}`);
  return (
    <>
      <PageHeading text={t(getHeadingKey())} />
      <PendingCards />
      {isEditedMeasurementRemoved && (
        <div class="callout measurement-removed" role="alert">
          <p>{t("index.gone", { name: getObjectName(editedMeasurement) })}</p>
          <Button onPress={clearEditedMeasurement}>{t("brief.hide")}</Button>
        </div>
      )}
      <div class="columns">
        {tab && (
          <div class="stack">
            {tabs.length > 1 && !activeDrawing && (
              <OptionGroup
                label={t("desk.choose")}
                value={tab}
                options={tabs.map((option) => [option, getTabLabel(option)])}
                onSelect={(tab) => setSelection(() => ({ desk: tab }))}
              />
            )}
            {tab === "room" && <ManualMeasurementForm onDone={handleMeasured} />}
            {tab === "showroom" &&
              (activeDrawing
                ? <PieceMeasurementForm key={getSection(view, "easel").piece} onDone={handleMeasured} />
                : <PiecePicker />)}
            {tab === "index" && measurements.length > 0 && (
              <CardForm
                onEdit={(measurement) => setEditedMeasurement(() => measurement)}
                onDone={() => (clearEditedMeasurement(), stopIndexing())}
              />
            )}
            <MeasurementList
              onDiscard={(objectId) => editedMeasurement?.object_id === objectId && clearEditedMeasurement()}
            />
          </div>
        )}
        <div class="sticky">
          <BagGraph />
        </div>
      </div>
    </>
  );
}
