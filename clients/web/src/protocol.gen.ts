// Generated from the protocol package by `make types`.

export type Frame = ClientFrame | ServerFrame;
export type ClientFrame = Hello | Request | Ping | Pong;
export type ServerFrame =
  | Reset
  | Done
  | Refused
  | Bye
  | Ping
  | Pong
  | DeskView
  | AgendaView
  | BagView
  | SetupView
  | OutlookView
  | KitView
  | BillView
  | CaptchaView
  | TrialCountsView
  | AttemptsView
  | DebriefView
  | ThemeView
  | LabView
  | BriefView
  | CribView
  | InquiryView
  | FailedJobsView
  | LightTaskView
  | OwnLightView
  | PlatesView
  | PlateOwnersView
  | MachineView
  | PlaybackView
  | OwnBagView
  | MatchView
  | SurveyView
  | EaselView
  | TrayView
  | DisputesView
  | PageView
  | MarketView
  | TradeView
  | PurseView
  | PredictionView
  | GuessView
  | GuessesView
  | RoomView
  | SeatView
  | ClaimView
  | ClaimableView
  | ArrivalsView
  | ControlsView
  | FeedView
  | ChatView
  | NoticeView
  | TeamView
  | RosterView
  | ScoreboardView
  | ScoreView
  | TaskView
  | SheetView
  | DealView
  | BoardView
  | RoundView
  | TallyView
  | ProgressView
  | CaseView
  | LedgerView
  | CourseView
  | PracticeView
  | QuietView
  | BallotView
  | VoteView;
export type Command =
  | CreateWorkshop
  | DeleteWorkshop
  | ListWorkshops
  | Begin
  | Rematch
  | TakeBag
  | DescribeBag
  | AddCards
  | FillBag
  | SetAside
  | EditCard
  | RemoveCards
  | LayThread
  | PlanFor
  | TryRhythm
  | TryLine
  | TryHold
  | ShowTheme
  | Consider
  | Arm
  | Disarm
  | CloseBallot
  | ShowDose
  | RetryJobs
  | ShowLight
  | WithdrawLight
  | TakeDownLight
  | Scrub
  | Choose
  | StartMatch
  | JudgeMatch
  | ShowTests
  | SetMeasuring
  | Pick
  | Measure
  | DiscardMeasurement
  | Index
  | Settle
  | DropObject
  | OpenMarket
  | CloseMarket
  | TakeTask
  | HandIn
  | GiveBack
  | Guess
  | RevealObject
  | NextObject
  | Join
  | ClaimSeat
  | AnswerClaim
  | AdmitPlayer
  | RenameSelf
  | Leave
  | RemoveAbsent
  | AddTeam
  | RemoveTeam
  | RenamePlayer
  | MovePlayer
  | AssignJobs
  | AppointOracle
  | RemovePlayer
  | HandOver
  | Configure
  | Pause
  | Lock
  | SwitchFeed
  | Say
  | Practise
  | StartRun
  | EndRun
  | CallMachine
  | CloseRun
  | Write
  | Point
  | Seal
  | Unseal
  | Reveal
  | Rule
  | Redo
  | Skip
  | Draw
  | Undo
  | Vote;
export type Section =
  | DeskView
  | AgendaView
  | BagView
  | SetupView
  | OutlookView
  | KitView
  | BillView
  | CaptchaView
  | TrialCountsView
  | AttemptsView
  | DebriefView
  | ThemeView
  | LabView
  | BriefView
  | CribView
  | InquiryView
  | FailedJobsView
  | LightTaskView
  | OwnLightView
  | PlatesView
  | PlateOwnersView
  | MachineView
  | PlaybackView
  | OwnBagView
  | MatchView
  | SurveyView
  | EaselView
  | TrayView
  | DisputesView
  | PageView
  | MarketView
  | TradeView
  | PurseView
  | PredictionView
  | GuessView
  | GuessesView
  | RoomView
  | SeatView
  | ClaimView
  | ClaimableView
  | ArrivalsView
  | ControlsView
  | FeedView
  | ChatView
  | NoticeView
  | TeamView
  | RosterView
  | ScoreboardView
  | ScoreView
  | TaskView
  | SheetView
  | DealView
  | BoardView
  | RoundView
  | TallyView
  | ProgressView
  | CaseView
  | LedgerView
  | CourseView
  | PracticeView
  | QuietView
  | BallotView
  | VoteView;
export type RefusalCode =
  | "already-settled"
  | "bad-lesson"
  | "blank-text"
  | "bot-team"
  | "chat-full"
  | "chat-off"
  | "damaged-workshop"
  | "empty-bag"
  | "empty-team"
  | "gone"
  | "handed-over"
  | "implausible"
  | "incomplete"
  | "inexact-ruling"
  | "lesson-bound"
  | "lesson-lacks"
  | "lesson-misplaced"
  | "lesson-syntax"
  | "lesson-too-early"
  | "lesson-unknown-key"
  | "lesson-value"
  | "locked"
  | "malformed"
  | "more-than-the-bag"
  | "names-locked"
  | "needs-budget"
  | "no-free-team"
  | "no-plan"
  | "not-a-number"
  | "not-admitted"
  | "not-allowed"
  | "not-furniture"
  | "not-offered"
  | "not-positive"
  | "not-right"
  | "not-trained"
  | "not-your-job"
  | "nothing-to-predict"
  | "number-too-large"
  | "old-request"
  | "one-at-a-time"
  | "one-label"
  | "open-disputes"
  | "other-protocol"
  | "out-of-turn"
  | "paused"
  | "planning"
  | "removed"
  | "run-in-progress"
  | "same-names"
  | "sealed"
  | "server-fault"
  | "server-full"
  | "storage-failed"
  | "taken"
  | "text-too-long"
  | "too-fast"
  | "too-few-teams"
  | "too-large"
  | "too-many-cards"
  | "too-many-decimals"
  | "too-many-guesses"
  | "too-many-match-teams"
  | "too-many-onlookers"
  | "too-many-seats"
  | "too-many-tabs"
  | "too-many-teams"
  | "too-many-workshops"
  | "unknown-workshop"
  | "unlike-measurement"
  | "whole-room"
  | "wrong-key";
export type Activity =
  | "bill"
  | "captcha"
  | "chronocyclegraph"
  | "collect"
  | "conclude"
  | "debrief"
  | "inquiry"
  | "introduce"
  | "match"
  | "piecework"
  | "predict"
  | "train"
  | "welcome";
export type PredictedLabel = -1 | 0 | 1;
export type LessonName = "bias" | "classroom" | "labour" | "lecture" | "match" | "original" | "remote" | "solo";
export type WorksheetPart = "a" | "b" | "c" | "check" | "pins" | "zone";
export type LengthUnit = "cm" | "in";
export type Cell = "a" | "b" | "c" | "d" | "pin0" | "pin1" | "score" | "verdict";
export type PlayerJob = "calculator" | "indexer" | "measurer";
export type Label = -1 | 1;
export type LineText = [string, string, string];
export type StockBag = "attic" | "cafe" | "classroom";
export type Verdict = "own" | "wrong";

/**
 * The first frame that a client sends. It authenticates the connection, and does not create a seat.
 *
 * The role "desk" is the admin, who creates and deletes workshops. `code` is the workshop's join code.
 * `token` is the host key or the admin token for the admin, and the host token for a host. A player
 * generates a random token and stores it before joining, so that a lost reply cannot lose the seat. `sender`
 * is a random id that stays the same across reconnections; with a request's id, it identifies a resent
 * request.
 */
export interface Hello {
  type: "hello";
  role: "desk" | "host" | "player" | "projector";
  sender: string;
  /**
   * @default ""
   */
  code?: string;
  /**
   * @default ""
   */
  token?: string;
  /**
   * @default 1
   */
  version?: number;
}
/**
 * A command from a client, answered by `done` or `refused` with the same `id`.
 *
 * Ids increase. A sender waits for the reply to one request, and resends it after a reconnection, before it
 * sends the next.
 */
export interface Request {
  type: "request";
  id: number;
  command:
    | CreateWorkshop
    | DeleteWorkshop
    | ListWorkshops
    | Begin
    | Rematch
    | TakeBag
    | DescribeBag
    | AddCards
    | FillBag
    | SetAside
    | EditCard
    | RemoveCards
    | LayThread
    | PlanFor
    | TryRhythm
    | TryLine
    | TryHold
    | ShowTheme
    | Consider
    | Arm
    | Disarm
    | CloseBallot
    | ShowDose
    | RetryJobs
    | ShowLight
    | WithdrawLight
    | TakeDownLight
    | Scrub
    | Choose
    | StartMatch
    | JudgeMatch
    | ShowTests
    | SetMeasuring
    | Pick
    | Measure
    | DiscardMeasurement
    | Index
    | Settle
    | DropObject
    | OpenMarket
    | CloseMarket
    | TakeTask
    | HandIn
    | GiveBack
    | Guess
    | RevealObject
    | NextObject
    | Join
    | ClaimSeat
    | AnswerClaim
    | AdmitPlayer
    | RenameSelf
    | Leave
    | RemoveAbsent
    | AddTeam
    | RemoveTeam
    | RenamePlayer
    | MovePlayer
    | AssignJobs
    | AppointOracle
    | RemovePlayer
    | HandOver
    | Configure
    | Pause
    | Lock
    | SwitchFeed
    | Say
    | Practise
    | StartRun
    | EndRun
    | CallMachine
    | CloseRun
    | Write
    | Point
    | Seal
    | Unseal
    | Reveal
    | Rule
    | Redo
    | Skip
    | Draw
    | Undo
    | Vote;
}
/**
 * Admin: create a workshop. The `done` reply has its join code.
 *
 * `seed` makes the draws reproducible; without it they are unpredictable. The lesson is either the built-in
 * `lesson`, or `lesson_file`, the text of a TOML file. `teams` overrides the lesson's number of teams.
 */
export interface CreateWorkshop {
  type: "create-workshop";
  /**
   * @default ""
   */
  title?: string;
  /**
   * @default null
   */
  teams?: number | null;
  /**
   * @default null
   */
  seed?: number | null;
  /**
   * @default null
   */
  lesson?: "bias" | "classroom" | "labour" | "lecture" | "match" | "original" | "remote" | "solo" | null;
  /**
   * @default null
   */
  lesson_file?: string | null;
}
/**
 * Admin: delete the workshop that has the join code `code`.
 */
export interface DeleteWorkshop {
  type: "delete-workshop";
  code: string;
}
/**
 * Admin: select the `page`, from 0, that the `desk` section lists.
 */
export interface ListWorkshops {
  type: "list-workshops";
  page: number;
}
/**
 * Host: start `activity` at the lesson step with index `step`, or else at its nearest step.
 */
export interface Begin {
  type: "begin";
  activity:
    | "bill"
    | "captcha"
    | "chronocyclegraph"
    | "collect"
    | "conclude"
    | "debrief"
    | "inquiry"
    | "introduce"
    | "match"
    | "piecework"
    | "predict"
    | "train"
    | "welcome";
  /**
   * @default null
   */
  step?: number | null;
}
/**
 * Host: play the finished training or match again, with the same seats.
 */
export interface Rematch {
  type: "rematch";
}
/**
 * Host: replace the cards, start line and rate with those of a built-in `bag`.
 *
 * The decimal places stay.
 */
export interface TakeBag {
  type: "take-bag";
  bag: "attic" | "cafe" | "classroom";
}
/**
 * Host: set the bag's `subject` (None for furniture) and the number of decimal places on its cards.
 */
export interface DescribeBag {
  type: "describe-bag";
  subject: Subject | null;
  /**
   * @default 2
   */
  decimals?: number;
}
/**
 * The names of the classes (1 and -1) and of the two features, for a bag that is not furniture.
 */
export interface Subject {
  positive: string;
  negative: string;
  x: string;
  y: string;
}
/**
 * Host: add training `cards`, and cards that are held out for prediction (`aside`).
 *
 * If `confirmed` is false, an implausible size of furniture is refused.
 */
export interface AddCards {
  type: "add-cards";
  cards: CardInput[];
  /**
   * @default []
   */
  aside?: CardInput[];
  /**
   * @default true
   */
  confirmed?: boolean;
}
/**
 * A card as it was entered, before rescaling and rounding.
 */
export interface CardInput {
  name: string;
  label: -1 | 1;
  x: string;
  y: string;
}
/**
 * Host: replace the bag's subject and all its cards, as when loading a file.
 *
 * `aside` are held out for prediction. If `decimals` is None, the number of decimal places stays.
 */
export interface FillBag {
  type: "fill-bag";
  subject: Subject | null;
  cards: CardInput[];
  /**
   * @default []
   */
  aside?: CardInput[];
  /**
   * @default null
   */
  decimals?: number | null;
}
/**
 * Host: hold the card with id `card` out for prediction, or return it if `aside` is false.
 */
export interface SetAside {
  type: "set-aside";
  card: number;
  aside: boolean;
}
/**
 * Host: replace the values of the card with id `card` with `reading`.
 *
 * If `confirmed` is false, an implausible size of furniture is refused.
 */
export interface EditCard {
  type: "edit-card";
  card: number;
  reading: CardInput;
  /**
   * @default true
   */
  confirmed?: boolean;
}
/**
 * Host: remove the cards with these ids from the bag.
 */
export interface RemoveCards {
  type: "remove-cards";
  cards: number[];
}
/**
 * Host: set the start `line` and the learning `rate`.
 *
 * With `swap`, the two zones of `line` are exchanged.
 */
export interface LayThread {
  type: "lay-thread";
  line: [string, string, string];
  rate: string;
  /**
   * @default false
   */
  swap?: boolean;
}
/**
 * Host: request a start line and a draw order with which the next run takes this many `corrections`.
 *
 * With None, the run uses the host's start line and random draws.
 */
export interface PlanFor {
  type: "plan-for";
  corrections: number | null;
}
/**
 * Seated: attempt the rhythm trial. `gaps` are the seven intervals between eight taps, in ms.
 */
export interface TryRhythm {
  type: "try-rhythm";
  gaps: [number, number, number, number, number, number, number, ...number[]];
}
/**
 * Seated: attempt the line trial.
 *
 * `offsets` are the pen's distances from the guide at even steps along it, in thousandths of the pad's
 * width.
 */
export interface TryLine {
  type: "try-line";
  offsets: [
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    number,
    ...number[]
  ];
}
/**
 * Seated: attempt the hold trial. `milliseconds` is how long the button was held.
 */
export interface TryHold {
  type: "try-hold";
  milliseconds: number;
}
/**
 * Host: show the debrief page with index `theme`.
 */
export interface ShowTheme {
  type: "show-theme";
  theme: number;
}
/**
 * Host: request a preview of the likely effect of `exercise` on `team`, or close the preview with None.
 *
 * The preview covers the usual doses and `dose`, and arrives in the `lab` section.
 */
export interface Consider {
  type: "consider";
  exercise:
    | "bad-ruler"
    | "blind-oracle"
    | "common-misprint"
    | "contested"
    | "copycat"
    | "misprint"
    | "odd-test"
    | "saboteur"
    | "skewed-sample"
    | "wrong-labels"
    | "wrong-unit"
    | null;
  /**
   * @default null
   */
  team?: number | null;
  /**
   * @default null
   */
  dose?: string | null;
}
/**
 * Host: apply `exercise` at `dose` to every run until an inquiry opens.
 *
 * Without `team` it applies to the whole room or, if it needs a team, to a random one. An exercise that does
 * not change the bag also applies to runs in progress.
 */
export interface Arm {
  type: "arm";
  exercise:
    | "bad-ruler"
    | "blind-oracle"
    | "common-misprint"
    | "contested"
    | "copycat"
    | "misprint"
    | "odd-test"
    | "saboteur"
    | "skewed-sample"
    | "wrong-labels"
    | "wrong-unit";
  /**
   * @default "1"
   */
  dose?: string;
  /**
   * @default null
   */
  team?: number | null;
}
/**
 * Host: cancel `exercise`.
 *
 * It also stops in runs in progress, unless it has changed their bag or test set.
 */
export interface Disarm {
  type: "disarm";
  exercise:
    | "bad-ruler"
    | "blind-oracle"
    | "common-misprint"
    | "contested"
    | "copycat"
    | "misprint"
    | "odd-test"
    | "saboteur"
    | "skewed-sample"
    | "wrong-labels"
    | "wrong-unit";
}
/**
 * Host: close the inquiry's ballot with id `ballot`, and open the next ballot or disclose the result.
 */
export interface CloseBallot {
  type: "close-ballot";
  ballot: number;
}
/**
 * Host: show a disclosed `run` on every screen, simulated with `exercise` at another dose.
 *
 * `place` is an index in the `doses` of that exercise's slider. By default the armed dose is shown.
 */
export interface ShowDose {
  type: "show-dose";
  run: number;
  /**
   * @default null
   */
  exercise?:
    | "bad-ruler"
    | "blind-oracle"
    | "common-misprint"
    | "contested"
    | "copycat"
    | "misprint"
    | "odd-test"
    | "saboteur"
    | "skewed-sample"
    | "wrong-labels"
    | "wrong-unit"
    | null;
  /**
   * @default null
   */
  place?: number | null;
}
/**
 * Host: restart every job in the `failed-jobs` section. This command is not journaled.
 */
export interface RetryJobs {
  type: "retry-jobs";
}
/**
 * Seated: publish the sender's light trace, replacing any earlier one.
 *
 * Each of `points` is x and y (0 to 1000), hundredths of a second since the previous point, and 1 for a
 * press or else 0.
 */
export interface ShowLight {
  type: "show-light";
  points: [[number, number, number, 0 | 1], [number, number, number, 0 | 1], ...[number, number, number, 0 | 1][]];
}
/**
 * Seated: remove the sender's published light trace. It is accepted at any time, even during a pause.
 */
export interface WithdrawLight {
  type: "withdraw-light";
}
/**
 * Host: remove the light trace with id `plate`, and block its author from publishing another.
 */
export interface TakeDownLight {
  type: "take-down-light";
  plate: number;
}
/**
 * Host: seek the machine's run to `step` on every screen, and play from there if `playing` is true.
 */
export interface Scrub {
  type: "scrub";
  step: number;
  playing: boolean;
}
/**
 * Player: add a card to the team's bag for the match, or remove it if `chosen` is false.
 *
 * The card is either a showroom `piece`, or an object that the team has indexed (`object_id`).
 */
export interface Choose {
  type: "choose";
  chosen: boolean;
  /**
   * @default null
   */
  piece?: number | null;
  /**
   * @default null
   */
  object_id?: number | null;
}
/**
 * Host: start a run for each team. A bag that cannot be trained on is filled up with ordinary pieces.
 */
export interface StartMatch {
  type: "start-match";
}
/**
 * Host: stop the runs that are still in progress, and start the test phase.
 */
export interface JudgeMatch {
  type: "judge-match";
}
/**
 * Host: reveal hidden test cards until `count` of them are visible.
 */
export interface ShowTests {
  type: "show-tests";
  count: number;
}
/**
 * Host: replace the measurement settings.
 */
export interface SetMeasuring {
  type: "set-measuring";
  measuring: MeasurementSettings;
}
/**
 * The host's settings for measuring.
 *
 * `where` is the source of objects: the real room, the showroom or both. With `overall`, players measure an
 * object's total height, not that of its seat or top. With `twice`, two teams measure each object.
 * `tolerance` is the percentage by which their values may differ.
 */
export interface MeasurementSettings {
  where: "both" | "room" | "showroom";
  overall: boolean;
  twice: boolean;
  tolerance: number;
}
/**
 * Player: select the showroom `piece` to measure, or None to deselect. Its drawing arrives in `easel`.
 */
export interface Pick {
  type: "pick";
  piece: number | null;
}
/**
 * Player: submit the team's measurement of an object, in `unit`.
 *
 * The object is a showroom `piece`, a real object that has an `object_id`, or a new one called `name`. An
 * implausible size is refused unless `confirmed` is true.
 */
export interface Measure {
  type: "measure";
  unit: "cm" | "in";
  height: string;
  width: string;
  depth: string;
  /**
   * @default null
   */
  piece?: number | null;
  /**
   * @default null
   */
  object_id?: number | null;
  /**
   * @default ""
   */
  name?: string;
  /**
   * @default false
   */
  confirmed?: boolean;
}
/**
 * Player: remove the team's measurement of an object before it is indexed.
 *
 * Measuring again also replaces it.
 */
export interface DiscardMeasurement {
  type: "discard-measurement";
  object_id: number;
}
/**
 * Player: turn the team's measurement of an object into a card with height `x` in m and area `y` in m².
 *
 * Values that are implausible or differ from the measurement are refused unless `confirmed` is true.
 */
export interface Index {
  type: "index";
  object_id: number;
  label: -1 | 1;
  x: string;
  y: string;
  /**
   * @default false
   */
  confirmed?: boolean;
}
/**
 * Oracle or host: decide the card for an object on which teams disagree.
 *
 * Implausible values that no team submitted are refused unless `confirmed` is true.
 */
export interface Settle {
  type: "settle";
  object_id: number;
  label: -1 | 1;
  x: string;
  y: string;
  /**
   * @default false
   */
  confirmed?: boolean;
}
/**
 * Oracle or host: discard an object that is not yet in the bag.
 *
 * The oracle may drop only a disputed one.
 */
export interface DropObject {
  type: "drop-object";
  object_id: number;
}
/**
 * Host: open a market.
 *
 * `seconds` is the duration of an offer; the other time limits are derived from it.
 */
export interface OpenMarket {
  type: "open-market";
  /**
   * @default 6
   */
  seconds?: number;
}
/**
 * Host: close the open market.
 */
export interface CloseMarket {
  type: "close-market";
}
/**
 * Seated: accept a task from the current offer.
 *
 * `offer` is that offer's id, so that nobody accepts a wage that they did not see.
 */
export interface TakeTask {
  type: "take-task";
  offer: number;
}
/**
 * Seated: submit `text` as the answer to the sender's task, whose id is `task`.
 */
export interface HandIn {
  type: "hand-in";
  task: number;
  text: string;
}
/**
 * Seated: abandon the sender's task, whose id is `task`, without pay.
 */
export interface GiveBack {
  type: "give-back";
  task: number;
}
/**
 * Seated: guess an object's true `label`, and the label that the line predicts (`call`).
 *
 * A `label` of 0 means neither class. The guess can be replaced until the object is revealed.
 */
export interface Guess {
  type: "guess";
  object_id: number;
  label: -1 | 0 | 1;
  call: -1 | 1;
}
/**
 * Host: close the guessing on the current object, and reveal its label and the line's prediction.
 */
export interface RevealObject {
  type: "reveal-object";
  object_id: number;
}
/**
 * Host: advance to the next object. `object_id` is the current one, which must have been revealed.
 */
export interface NextObject {
  type: "next-object";
  object_id: number;
}
/**
 * Visitor: take a seat in the smallest team.
 *
 * An empty `name` is replaced by a generated one, and a name that is in use gets a suffix. If the team is
 * working on a round, the seat is `waiting` until the reveal or `admit-player`.
 */
export interface Join {
  type: "join";
  /**
   * @default ""
   */
  name?: string;
}
/**
 * Visitor: ask the host for an existing `seat`, and receive the `claimable` section.
 *
 * With None, withdraw any request and receive only that section.
 */
export interface ClaimSeat {
  type: "claim-seat";
  /**
   * @default null
   */
  seat?: number | null;
}
/**
 * Host: answer a visitor's `claim`.
 *
 * If `accepted`, the seat moves from its former device to the visitor's.
 */
export interface AnswerClaim {
  type: "answer-claim";
  claim: number;
  accepted: boolean;
}
/**
 * Host: give a waiting `seat` its team's worksheet in the current round.
 */
export interface AdmitPlayer {
  type: "admit-player";
  seat: number;
}
/**
 * Seated: change the sender's name.
 */
export interface RenameSelf {
  type: "rename-self";
  name: string;
}
/**
 * Seated: give up the seat, which erases its name and messages. The sender becomes a visitor.
 */
export interface Leave {
  type: "leave";
}
/**
 * Host: remove the players who are not present, and the teams that are then empty.
 *
 * Those players may rejoin.
 */
export interface RemoveAbsent {
  type: "remove-absent";
}
/**
 * Host: add a team. With a `slip_rate`, a bot plays it and gets that fraction of its answers wrong.
 */
export interface AddTeam {
  type: "add-team";
  /**
   * @default null
   */
  slip_rate?: number | null;
}
/**
 * Host: remove `team`, and move its players to the smallest of the other teams.
 */
export interface RemoveTeam {
  type: "remove-team";
  team: number;
}
/**
 * Host: change the name of `seat`.
 */
export interface RenamePlayer {
  type: "rename-player";
  seat: number;
  name: string;
}
/**
 * Host: move `seat` to `team`.
 */
export interface MovePlayer {
  type: "move-player";
  seat: number;
  team: number;
}
/**
 * Host: replace the jobs that `seat` has in its team.
 */
export interface AssignJobs {
  type: "assign-jobs";
  seat: number;
  jobs: ("calculator" | "indexer" | "measurer")[];
}
/**
 * Host: make `seat` the oracle. The former oracle joins that seat's team.
 *
 * With None, the former oracle joins the smallest team, and rulings become automatic.
 */
export interface AppointOracle {
  type: "appoint-oracle";
  seat: number | null;
}
/**
 * Host: remove `seat` from the workshop.
 */
export interface RemovePlayer {
  type: "remove-player";
  seat: number;
}
/**
 * Host: give `seat` to the device that now holds the seat `to`.
 *
 * The former device and `to` are dropped.
 */
export interface HandOver {
  type: "hand-over";
  seat: number;
  to: number;
}
/**
 * Host: replace the workshop's settings.
 */
export interface Configure {
  type: "configure";
  settings: Settings;
}
/**
 * The host's settings for a workshop. Durations are in seconds.
 *
 * `timer` is the time limit of a round, or None for no limit. `oracle_delay` is the wait before an automatic
 * ruling. `draw_delay` is the wait before the next card is drawn; if it is None, the host draws each card.
 * With `confirm_moves`, an agreed answer needs a ruling too. With a `quorum`, the reveal follows soon after
 * that percentage of the teams have sealed. `scores` and `chat` enable the scoreboard and team chat.
 */
export interface Settings {
  timer: number | null;
  oracle_delay: number;
  draw_delay: number | null;
  confirm_moves: boolean;
  /**
   * @default null
   */
  quorum?: number | null;
  /**
   * @default true
   */
  scores?: boolean;
  /**
   * @default true
   */
  chat?: boolean;
}
/**
 * Host: pause the workshop, or resume it if `paused` is false.
 */
export interface Pause {
  type: "pause";
  paused: boolean;
}
/**
 * Host: lock or unlock the room. A locked room gives no new seats; existing seats can still reconnect.
 */
export interface Lock {
  type: "lock";
  locked: boolean;
}
/**
 * Host: start or stop publishing the workshop to the server's MQTT broker, if it has one.
 */
export interface SwitchFeed {
  type: "switch-feed";
  on: boolean;
}
/**
 * Player or host: send a chat message.
 *
 * A player's goes to their team. The host's is a notice to everybody, which an empty `text` removes.
 */
export interface Say {
  type: "say";
  text: string;
}
/**
 * Seated: check `text` for one `cell` of the practice round.
 *
 * A wrong value is refused as "not-right". Nothing is stored.
 */
export interface Practise {
  type: "practise";
  cell: "a" | "b" | "c" | "d" | "pin0" | "pin1" | "score" | "verdict";
  text: string;
}
/**
 * Host: start a run on a copy of the bag.
 *
 * `teams` defaults to every team that is not in a run. `budget` is the maximum number of corrections, with
 * no limit by default. A planned run is refused as "planning" until the `outlook` section is ready.
 */
export interface StartRun {
  type: "start-run";
  /**
   * @default null
   */
  teams?: number[] | null;
  /**
   * @default null
   */
  budget?: number | null;
}
/**
 * Host: stop `run`, and keep the best line that it reached.
 */
export interface EndRun {
  type: "end-run";
  run: number;
}
/**
 * Host: let the machine finish `run` from its current line.
 */
export interface CallMachine {
  type: "call-machine";
  run: number;
}
/**
 * Host: remove a finished `run` from the screens, and free its teams.
 */
export interface CloseRun {
  type: "close-run";
  run: number;
}
/**
 * Player: set a `cell` of the worksheet to `text`, which may be an incomplete number.
 */
export interface Write {
  type: "write";
  run: number;
  round: number;
  cell: "a" | "b" | "c" | "d" | "pin0" | "pin1" | "score" | "verdict";
  text: string;
  /**
   * @default null
   */
  team?: number | null;
}
/**
 * Player: show team-mates which `cell` the sender has focused.
 */
export interface Point {
  type: "point";
  run: number;
  round: number;
  cell: "a" | "b" | "c" | "d" | "pin0" | "pin1" | "score" | "verdict";
  /**
   * @default null
   */
  team?: number | null;
}
/**
 * Player: submit the worksheet as the team's answer, which makes it read-only.
 */
export interface Seal {
  type: "seal";
  run: number;
  round: number;
  /**
   * @default null
   */
  team?: number | null;
}
/**
 * Player: withdraw the team's answer before the reveal, so that the worksheet can be edited.
 */
export interface Unseal {
  type: "unseal";
  run: number;
  round: number;
  /**
   * @default null
   */
  team?: number | null;
}
/**
 * Host: close the round to answers, and show and compare those that are sealed.
 */
export interface Reveal {
  type: "reveal";
  run: number;
  round: number;
}
/**
 * Oracle or host: settle a revealed round with `line`, or with the exact answer if it is None.
 *
 * An inexact line is refused unless `confirmed` is true. A blind oracle must give a `line`. In a paired run
 * the team's players may send it, and `line` must be one of the team's answers.
 */
export interface Rule {
  type: "rule";
  run: number;
  round: number;
  /**
   * @default null
   */
  line?: [string, string, string] | null;
  /**
   * @default false
   */
  confirmed?: boolean;
}
/**
 * Oracle or host: send a revealed round back for new answers.
 *
 * In a paired run the team's players may send it.
 */
export interface Redo {
  type: "redo";
  run: number;
  round: number;
}
/**
 * Host: settle a revealed round without changing the line.
 */
export interface Skip {
  type: "skip";
  run: number;
  round: number;
}
/**
 * Host: draw the card that follows this settled round, without waiting for the draw delay.
 */
export interface Draw {
  type: "draw";
  run: number;
  round: number;
}
/**
 * Host: reopen the last settled round. `round` is the id of that round.
 */
export interface Undo {
  type: "undo";
  run: number;
  round: number;
}
/**
 * Seated: vote for the option at index `choice`. The vote can be replaced while the `ballot` is open.
 */
export interface Vote {
  type: "vote";
  ballot: number;
  choice: number;
}
/**
 * A keepalive from either side, answered by `pong`.
 *
 * The server sets `clock` to the workshop's clock, in ms.
 */
export interface Ping {
  type: "ping";
  /**
   * @default null
   */
  clock?: number | null;
}
/**
 * The reply to `ping`. The server sets `clock` to the workshop's clock, in ms.
 */
export interface Pong {
  type: "pong";
  /**
   * @default null
   */
  clock?: number | null;
}
/**
 * Tells the client to discard every section. All that it may now see follow in the same message.
 *
 * `clock` is the workshop's clock, in ms.
 */
export interface Reset {
  type: "reset";
  clock: number;
}
/**
 * The reply to request `id`, once it is committed and the sections that it changed have been sent.
 *
 * `code` is the join code of the workshop that the request created, if any.
 */
export interface Done {
  type: "done";
  id: number;
  /**
   * @default null
   */
  code?: string | null;
}
/**
 * The reply to request `id` if it was refused and changed nothing.
 *
 * `id` is None if it could not be decoded.
 */
export interface Refused {
  type: "refused";
  id: number | null;
  refusal: Refusal;
}
/**
 * The reason for a refusal. `about` is the value, cell or limit that `code` refers to, or empty.
 */
export interface Refusal {
  code:
    | "already-settled"
    | "bad-lesson"
    | "blank-text"
    | "bot-team"
    | "chat-full"
    | "chat-off"
    | "damaged-workshop"
    | "empty-bag"
    | "empty-team"
    | "gone"
    | "handed-over"
    | "implausible"
    | "incomplete"
    | "inexact-ruling"
    | "lesson-bound"
    | "lesson-lacks"
    | "lesson-misplaced"
    | "lesson-syntax"
    | "lesson-too-early"
    | "lesson-unknown-key"
    | "lesson-value"
    | "locked"
    | "malformed"
    | "more-than-the-bag"
    | "names-locked"
    | "needs-budget"
    | "no-free-team"
    | "no-plan"
    | "not-a-number"
    | "not-admitted"
    | "not-allowed"
    | "not-furniture"
    | "not-offered"
    | "not-positive"
    | "not-right"
    | "not-trained"
    | "not-your-job"
    | "nothing-to-predict"
    | "number-too-large"
    | "old-request"
    | "one-at-a-time"
    | "one-label"
    | "open-disputes"
    | "other-protocol"
    | "out-of-turn"
    | "paused"
    | "planning"
    | "removed"
    | "run-in-progress"
    | "same-names"
    | "sealed"
    | "server-fault"
    | "server-full"
    | "storage-failed"
    | "taken"
    | "text-too-long"
    | "too-fast"
    | "too-few-teams"
    | "too-large"
    | "too-many-cards"
    | "too-many-decimals"
    | "too-many-guesses"
    | "too-many-match-teams"
    | "too-many-onlookers"
    | "too-many-seats"
    | "too-many-tabs"
    | "too-many-teams"
    | "too-many-workshops"
    | "unknown-workshop"
    | "unlike-measurement"
    | "whole-room"
    | "wrong-key";
  /**
   * @default ""
   */
  about?: string;
}
/**
 * The server's last frame before it closes the connection.
 *
 * Repeating the hello at once would not succeed.
 */
export interface Bye {
  type: "bye";
  refusal: Refusal;
}
/**
 * To the admin: one `page`, from 0, of the server's workshops, newest first.
 *
 * `more` is true if another page follows. `token` is an admin token, which can replace the host key in a
 * hello.
 */
export interface DeskView {
  type: "desk";
  token: string;
  page: number;
  more: boolean;
  workshops: ListedWorkshop[];
}
/**
 * A workshop in the admin's list. `created` is a Unix time in seconds, and `token` is the host token.
 */
export interface ListedWorkshop {
  code: string;
  title: string;
  created: number;
  token: string;
}
/**
 * To the host: the lesson's title and steps, which are empty if there is no lesson.
 *
 * `place` is the index of the current step, or None if the current activity is not that step's. `ends_at` is
 * the timestamp at which that step is scheduled to end, once the lesson has started.
 */
export interface AgendaView {
  type: "agenda";
  title: string;
  steps: LessonStep[];
  place: number | null;
  ends_at: number | null;
}
/**
 * A lesson step: its planned length in `minutes`, the host's `notes`, and suggested `exercises`.
 */
export interface LessonStep {
  activity:
    | "bill"
    | "captcha"
    | "chronocyclegraph"
    | "collect"
    | "conclude"
    | "debrief"
    | "inquiry"
    | "introduce"
    | "match"
    | "piecework"
    | "predict"
    | "train"
    | "welcome";
  minutes: number;
  notes: string;
  exercises: (
    | "bad-ruler"
    | "blind-oracle"
    | "common-misprint"
    | "contested"
    | "copycat"
    | "misprint"
    | "odd-test"
    | "saboteur"
    | "skewed-sample"
    | "wrong-labels"
    | "wrong-unit"
  )[];
}
/**
 * To the room: the bag's training cards, and the start line and learning `rate` of the next run.
 *
 * `thread` is None while a requested plan is missing. While a run is open, only the host gets the cards,
 * except during the welcome and measuring, because the run's cards may have been tampered with.
 */
export interface BagView {
  type: "bag";
  graph: Graph;
  thread: Thread | null;
  rate: string;
}
/**
 * A set of cards and their axes. `subject` is None for furniture.
 *
 * `powers` and `offsets` are for x and y: a scaled value is (entered value − offset) / 10 ** power. `frame`
 * is the viewport: minimum x, minimum y, maximum x, maximum y.
 */
export interface Graph {
  subject: Subject | null;
  powers: [number, number];
  cards: Card[];
  frame: [number, number, number, number];
  offsets: [string, string];
}
/**
 * A labelled point, in the graph's scaled units.
 *
 * If `stock` is true, `name` is built in and can be translated.
 */
export interface Card {
  name: string;
  stock: boolean;
  label: -1 | 1;
  x: string;
  y: string;
}
/**
 * A line, with the two pins that position it on the graph. `line` is a, b, c of ax + by + c = 0.
 *
 * `pins` are y at x = 0 and x = 1 or, if the line is vertical (`upright`), x at y = 0 and y = 1.
 */
export interface Thread {
  line: [string, string, string];
  pins: string[];
  upright: boolean;
}
/**
 * To the host: the bag's editable contents.
 *
 * `decimals` is the number of decimal places on the cards. `obstacle` is the refusal code that starting a
 * run would get. `conflict` has the graph indices of a smallest set of cards that no line separates. `laid`
 * is the host's start line, which classifies `right` cards correctly. `corrections` is the number that was
 * requested with `plan-for`.
 */
export interface SetupView {
  type: "setup";
  cards: ListedCard[];
  decimals: number;
  obstacle: "empty-bag" | "needs-budget" | "one-label" | null;
  conflict: number[];
  laid: Thread;
  right: number;
  corrections: number | null;
}
/**
 * A card in the host's editor, both scaled (`card`) and as entered (`reading`).
 *
 * `aside` is true if it is held out for prediction, and `in_conflict` if it is in the `conflict` of `setup`.
 */
export interface ListedCard {
  id: number;
  card: Card;
  reading: CardInput;
  aside: boolean;
  in_conflict: boolean;
}
/**
 * To the host: the analysis of the bag, which is computed in the background until `ready` is true.
 *
 * `plan` is the length of the planned run, if a plan was requested and found. `forecast` is the length with
 * random draws from the host's start line.
 */
export interface OutlookView {
  type: "outlook";
  ready: boolean;
  plan: DurationEstimate | null;
  forecast: DurationForecast | null;
}
/**
 * The estimated length of a run. `at_least` is true if the simulation stopped at its limit.
 */
export interface DurationEstimate {
  corrections: number;
  minutes: number;
  at_least: boolean;
}
/**
 * The 10th, 50th and 90th percentiles of a run's length over random draw orders.
 */
export interface DurationForecast {
  p10: DurationEstimate;
  median: DurationEstimate;
  p90: DurationEstimate;
}
/**
 * To the host: the answer key for playing the bag on paper.
 *
 * `rounds` is empty if the bag cannot be trained on. `planned` is true if the rounds follow the plan, and
 * false for a fixed random order. `separated` is true if the final line classifies every card correctly.
 * `calls` are its predictions for the held-out cards.
 */
export interface KitView {
  type: "kit";
  planned: boolean;
  rounds: AnswerKeyRound[];
  separated: boolean;
  calls: (-1 | 0 | 1)[];
}
/**
 * One round of the answer key.
 *
 * `card` is an index in the bag's graph, and `line` is the line before the round.
 */
export interface AnswerKeyRound {
  card: number;
  line: [string, string, string];
  exact: ExactAnswer;
}
/**
 * The correct answer to a round.
 *
 * `verdict` says whether the card is in its own zone, `score` is ax + by + c for the card, and `thread` is
 * the line after the round.
 */
export interface ExactAnswer {
  verdict: "own" | "wrong";
  score: string;
  thread: Thread;
}
/**
 * To the room: the bill. `items` is None while an outdated bill has not been recomputed.
 */
export interface BillView {
  type: "bill";
  items: BillItems | null;
}
/**
 * The work in the finished runs, without that of bots.
 *
 * `answers` counts sealed answers, `judgements` the decisions on a card's zone, and the next three fields
 * arithmetic operations. `person_seconds` is the time spent by all `people` together, and `microseconds` is
 * the machine's time for the same work.
 */
export interface BillItems {
  answers: number;
  judgements: number;
  multiplications: number;
  additions: number;
  divisions: number;
  people: number;
  person_seconds: number;
  microseconds: number;
}
/**
 * To the room: the captcha's parameters and overall result.
 *
 * `limits` has the largest passing error for each trial: thousandths of the mean interval for "rhythm",
 * thousandths of the pad's width for "line", and ms for "hold". `hold` is the target duration in ms.
 * `robots` counts the players who have tried all three trials: as `done` if they passed all, and otherwise
 * as `waiting`.
 */
export interface CaptchaView {
  type: "captcha";
  limits: {
    [k: string]: number;
  };
  hold: number;
  robots: Tally;
}
/**
 * The numbers of participants who are `done` and who are still awaited (`waiting`).
 *
 * In a large room `per_cent` is true and both are percentages in steps of ten, so that the traffic to each
 * client does not grow with the size of the room.
 */
export interface Tally {
  done: number;
  waiting: number;
  per_cent: boolean;
}
/**
 * To watchers: the results of each trial.
 *
 * `finished` players have tried all three, and `robots` passed all.
 */
export interface TrialCountsView {
  type: "trial-counts";
  trials: TrialCount[];
  finished: number;
  robots: number;
}
/**
 * The numbers of players who `tried` and `passed` a trial.
 *
 * `closest` is the smallest error in any attempt.
 */
export interface TrialCount {
  trial: "hold" | "line" | "rhythm";
  tried: number;
  passed: number;
  closest: number | null;
}
/**
 * To one seat: its latest attempt at each trial, by trial name.
 */
export interface AttemptsView {
  type: "attempts";
  trials: {
    [k: string]: TrialAttempt;
  };
}
/**
 * The result of one attempt. `error` is in the unit of the trial's limit in the `captcha` section.
 */
export interface TrialAttempt {
  error: number;
  passed: boolean;
}
/**
 * To the room: the debrief. It is None during other activities, and if no run has finished.
 */
export interface DebriefView {
  type: "debrief";
  debrief: Debrief | null;
}
/**
 * The data for the debrief's four pages, in page order.
 */
export interface Debrief {
  reduction: FeatureSummary;
  toil: WorkTotals;
  unforeseen: GeneralizationSummary;
  errors: ErrorSummary;
}
/**
 * The debrief page on reducing objects to two features.
 *
 * `nearest` has the graph indices of the two closest cards with different labels. `readings` counts the
 * cards that teams indexed, and `disputes` the disagreements that were settled.
 */
export interface FeatureSummary {
  graph: Graph;
  thread: Thread;
  nearest: [number, number];
  readings: number;
  disputes: number;
}
/**
 * The debrief page on labour: totals over all runs, and the statistics of each piecework market.
 */
export interface WorkTotals {
  runs: number;
  rounds: number;
  corrections: number;
  answers: number;
  markets: MarketStatistics[];
}
/**
 * The statistics of a market. Money is in tenths of a play cent.
 *
 * `first`, `last`, `lowest` and `highest` are wages per task, and `paid` is the total paid. `right`, `wrong`
 * and `abandoned` count tasks. `hourly` is a worker's pay per hour spent on tasks, and `hourly_waiting` per
 * hour that the market was open. `held_back` is the longest run of unsold offers, in ms.
 */
export interface MarketStatistics {
  first: number;
  last: number;
  lowest: number;
  highest: number;
  paid: number;
  right: number;
  wrong: number;
  abandoned: number;
  workers: number;
  hourly: number | null;
  hourly_waiting: number | null;
  held_back: number;
}
/**
 * The debrief page on objects that were not in the bag.
 *
 * `ordinary` and `odd` are (correct count, total count) for typical and atypical objects. `swans` counts the
 * black swans, and `strangers` are a few misclassified objects. `predicted` is true if the objects come from
 * the prediction activity; otherwise the room has not seen them.
 */
export interface GeneralizationSummary {
  ordinary: [number, number];
  odd: [number, number];
  swans: number;
  strangers: MisclassifiedObject[];
  predicted: boolean;
}
/**
 * An object whose predicted label (`call`) is wrong.
 *
 * A black swan is of neither class, and has `label` 0.
 */
export interface MisclassifiedObject {
  card: Card;
  piece: number | null;
  label: -1 | 0 | 1;
  call: -1 | 0 | 1;
}
/**
 * The debrief page on errors.
 *
 * `wrong` counts wrong answers. `diverged`, `agreed_wrong` and `passed` count the rounds in which answers
 * differed, all had the same error, and an error entered the line. `commonest` is the most frequent slip and
 * its count, and `tied_slips` are equally frequent. If `sampled` is true, only the most frequent wrong
 * answers were diagnosed.
 */
export interface ErrorSummary {
  wrong: number;
  diverged: number;
  agreed_wrong: number;
  passed: number;
  commonest:
    | [
        (
          | "added-magnitudes"
          | "constant-forgotten"
          | "decimal-shift"
          | "dropped-minus"
          | "needless-correction"
          | "no-correction"
          | "no-rate"
          | "old-line"
          | "one-digit"
          | "rounded"
          | "step-only"
          | "swapped"
          | "transposed-digits"
          | "wrong-sign"
        ),
        number
      ]
    | null;
  experiments: InquirySummary[];
  tied_slips: (
    | "added-magnitudes"
    | "constant-forgotten"
    | "decimal-shift"
    | "dropped-minus"
    | "needless-correction"
    | "no-correction"
    | "no-rate"
    | "old-line"
    | "one-digit"
    | "rounded"
    | "step-only"
    | "swapped"
    | "transposed-digits"
    | "wrong-sign"
  )[];
  sampled: boolean;
}
/**
 * The result of an inquiry into one combination of `exercises`.
 *
 * `clean` and `tampered` are the accuracies without and with them, in per cent. `found` of the `votes` were
 * correct.
 */
export interface InquirySummary {
  exercises: (
    | "bad-ruler"
    | "blind-oracle"
    | "common-misprint"
    | "contested"
    | "copycat"
    | "misprint"
    | "odd-test"
    | "saboteur"
    | "skewed-sample"
    | "wrong-labels"
    | "wrong-unit"
  )[];
  clean: number;
  tampered: number;
  found: number;
  votes: number;
}
/**
 * To the room: the index of the current debrief page.
 */
export interface ThemeView {
  type: "theme";
  theme: number;
}
/**
 * To the host: the exercises that are available (`offered`) and `armed`, and the tampered `runs`.
 *
 * `considered` is the exercise being previewed for `team`, and `target` says whether it applies to a team,
 * the room or either. `preview` is None until it has been computed. `no_bag` is true if it cannot be
 * computed because no run could start with the current bag.
 */
export interface LabView {
  type: "lab";
  offered: (
    | "bad-ruler"
    | "blind-oracle"
    | "common-misprint"
    | "contested"
    | "copycat"
    | "misprint"
    | "odd-test"
    | "saboteur"
    | "skewed-sample"
    | "wrong-labels"
    | "wrong-unit"
  )[];
  armed: ArmedExercise[];
  considered:
    | "bad-ruler"
    | "blind-oracle"
    | "common-misprint"
    | "contested"
    | "copycat"
    | "misprint"
    | "odd-test"
    | "saboteur"
    | "skewed-sample"
    | "wrong-labels"
    | "wrong-unit"
    | null;
  target: "either" | "room" | "team";
  team: number | null;
  preview: ExercisePreview | null;
  no_bag: boolean;
  runs: TamperedRun[];
}
/**
 * An exercise and its parameters.
 *
 * `team` is the target, or None for the whole room. `seat` is that of the saboteur or the copycat bot. For
 * "contested", `dose` is a showroom piece's number and `card` is its card.
 */
export interface ArmedExercise {
  exercise:
    | "bad-ruler"
    | "blind-oracle"
    | "common-misprint"
    | "contested"
    | "copycat"
    | "misprint"
    | "odd-test"
    | "saboteur"
    | "skewed-sample"
    | "wrong-labels"
    | "wrong-unit";
  dose: string;
  team: number | null;
  seat: number | null;
  card: Card | null;
}
/**
 * The simulated effect of an exercise at several doses (`prospects`).
 *
 * `shows_in` is the metric that it affects. `orders` is the number of simulated draw orders, and `tested`
 * the number of test objects. `fair` and `expected` are the accuracies without the exercise, in per cent:
 * over those orders, and with the next run's own draws. `suggested` is the recommended dose, or None if no
 * dose has a noticeable effect.
 */
export interface ExercisePreview {
  shows_in: "accuracy" | "agreed-wrong" | "diverged" | "passed";
  orders: number;
  tested: number;
  fair: Percentiles;
  expected: number;
  prospects: DoseEstimate[];
  suggested: string | null;
}
/**
 * The 10th, 50th and 90th percentiles of an accuracy, in per cent.
 */
export interface Percentiles {
  p10: number;
  median: number;
  p90: number;
}
/**
 * The simulated effect of one `dose`.
 *
 * `accuracy` is over many random draw orders, and `visible` is the percentage of them in which the effect is
 * noticeable. `expected` is the accuracy in per cent with the next run's own draws, and `rounds` is the
 * number of rounds that the room would play. `separable` is true if some line separates the tampered bag.
 * `shows` is true if the effect is expected to be noticeable in the next run.
 */
export interface DoseEstimate {
  dose: string;
  accuracy: Percentiles;
  visible: number;
  expected: number;
  rounds: number;
  separable: boolean;
  shows: boolean;
}
/**
 * The exercises that were applied to an open `run`.
 *
 * `stop` is the number of corrections after which the machine takes over, if any. `conflict` is a smallest
 * set of the run's cards that no line separates.
 */
export interface TamperedRun {
  run: number;
  exercises: ArmedExercise[];
  stop: number | null;
  conflict: Card[];
}
/**
 * To the saboteur's seat: the number of `rounds` to spoil.
 *
 * It is 0 once the run is over or the exercise is disarmed.
 */
export interface BriefView {
  type: "brief";
  rounds: number;
}
/**
 * To the copycat bot's seat: the `verdict` and `line` to copy in the round with id `round`.
 *
 * Both are None if there is no answer to copy. `wait` is then true if the copied team is still expected to
 * answer.
 */
export interface CribView {
  type: "crib";
  round: number;
  wait: boolean;
  verdict: "own" | "wrong" | null;
  line: [string, string, string] | null;
}
/**
 * To the room: the current inquiry, or None during other activities.
 */
export interface InquiryView {
  type: "inquiry";
  inquiry: Inquiry | null;
}
/**
 * The state of an inquiry.
 *
 * `ballot` is the id of the ballot that asks which exercise was applied, with its `options`. `evidence` is
 * set while a ballot is open, once the room's line has been tested. `disclosure` is set after the last
 * ballot closes. `refunds` has (team id, change in points) for the teams whose points the disclosure changed
 * most.
 */
export interface Inquiry {
  ballot: number;
  options: (
    | "bad-ruler"
    | "blind-oracle"
    | "common-misprint"
    | "contested"
    | "copycat"
    | "misprint"
    | "nothing"
    | "odd-test"
    | "saboteur"
    | "skewed-sample"
    | "wrong-labels"
    | "wrong-unit"
  )[];
  evidence: RunEvaluation | null;
  disclosure: InquiryResult | null;
  refunds: [number, number][];
}
/**
 * A bag and the line trained on it, which classifies `right` of the `count` test objects correctly.
 */
export interface RunEvaluation {
  graph: Graph;
  thread: Thread;
  right: number;
  count: number;
}
/**
 * The exercises that were applied, and how the room voted.
 *
 * `suspicions` has each option that got votes, with its count. `saboteur` is the saboteur's name, which got
 * `found` of the `accusations` votes; `accusations_tied` is true if several suspects share the highest
 * count. `runs` has (run id, first team id) for each run that can be shown. `contrast` is None until it has
 * been computed.
 */
export interface InquiryResult {
  exercises: ArmedExercise[];
  suspicions: [
    (
      | "bad-ruler"
      | "blind-oracle"
      | "common-misprint"
      | "contested"
      | "copycat"
      | "misprint"
      | "nothing"
      | "odd-test"
      | "saboteur"
      | "skewed-sample"
      | "wrong-labels"
      | "wrong-unit"
    ),
    number
  ][];
  saboteur: string | null;
  found: number;
  accusations: number;
  runs: [number, number][];
  contrast: TamperingComparison | null;
  accusations_tied: boolean;
}
/**
 * A tampered run and a clean run with the same start line and seed.
 *
 * `own` is true if the armed dose is displayed, so that `tampered` is the room's actual run. `teams` has the
 * first few of the run's teams if there are other runs to tell it from. `on_bag` is true if the test set has
 * no showroom pieces, and consists of the true cards and the held-out ones.
 *
 * `touched` are the changed cards and `flips` the changed predictions. `fair[n]` is the number of clean runs
 * with other draws that classified n test objects correctly. `verdict` is "bias" or "better" if the result
 * is below or above their spread; within it, "noise" if any prediction changed and otherwise "same".
 *
 * `rounds` counts the rounds in which answers diverged, all had the same error, and an error entered the
 * line. `sliders` are the exercises that were simulated at several doses.
 */
export interface TamperingComparison {
  run: number;
  teams: number[];
  clean: RunEvaluation;
  tampered: RunEvaluation;
  own: boolean;
  on_bag: boolean;
  touched: CardChange[];
  flips: PredictionChange[];
  classes: GroupAccuracy[];
  families: GroupAccuracy[];
  fair: number[];
  verdict: "better" | "bias" | "noise" | "same";
  rounds: [number, number, number];
  incidents: RoundIncident[];
  slider: DoseSlider | null;
  sliders: (
    | "bad-ruler"
    | "blind-oracle"
    | "common-misprint"
    | "contested"
    | "copycat"
    | "misprint"
    | "odd-test"
    | "saboteur"
    | "skewed-sample"
    | "wrong-labels"
    | "wrong-unit"
  )[];
  control: ControlGroup | null;
}
/**
 * A card that an exercise changed, as its indices in the clean and the tampered graph.
 *
 * `clean` is None for an added card, and `tampered` is None for a removed one.
 */
export interface CardChange {
  clean: number | null;
  tampered: number | null;
}
/**
 * A test object for which the `clean` and the `tampered` line predict different labels.
 *
 * `clean` is None for a misclassified odd object that an exercise added to the test set.
 */
export interface PredictionChange {
  card: Card;
  piece: number | null;
  clean: -1 | 0 | 1 | null;
  tampered: -1 | 0 | 1;
}
/**
 * The test results for one label or furniture family, as (correct count, total count) for each run.
 */
export interface GroupAccuracy {
  group: -1 | 1 | "armchair" | "chair" | "desk" | "dining-table" | "long-seat" | "low-table" | "small-table" | "stool";
  clean: [number, number];
  tampered: [number, number];
}
/**
 * A round with a misprint, a wrong answer from the saboteur's team, an agreed error or an inexact ruling.
 *
 * `number` counts the run's rounds from 1. `card` is the true card and `shown` the misprinted one. `passed`
 * is true if an error entered the line.
 */
export interface RoundIncident {
  number: number;
  card: Card;
  shown: Card | null;
  outcome: "agreed" | "agreed-wrong" | "diverged" | "unanswered" | "uncompared";
  passed: boolean;
  sabotaged: boolean;
}
/**
 * The `doses` at which `exercise` was simulated. For "contested" they are labels.
 *
 * `armed` is the index of the dose that the room had, and `place` is the index of the displayed dose.
 */
export interface DoseSlider {
  exercise:
    | "bad-ruler"
    | "blind-oracle"
    | "common-misprint"
    | "contested"
    | "copycat"
    | "misprint"
    | "odd-test"
    | "saboteur"
    | "skewed-sample"
    | "wrong-labels"
    | "wrong-unit";
  doses: string[];
  armed: number;
  place: number;
}
/**
 * Teams that trained at the same time with no exercise.
 *
 * Their line classifies `right` test objects correctly.
 */
export interface ControlGroup {
  teams: number[];
  thread: Thread;
  right: number;
}
/**
 * To the host: jobs that the workshop still needs, and that run again only after `retry-jobs`.
 */
export interface FailedJobsView {
  type: "failed-jobs";
  jobs: FailedJob[];
}
/**
 * A background job that failed repeatedly. `cause` is that of the last attempt.
 */
export interface FailedJob {
  kind: "bill" | "inquiry" | "machine-finish" | "machine-show" | "match" | "plan" | "preview" | "replan";
  cause: "error" | "timeout";
}
/**
 * To the room: the correction to calculate while the pointer is recorded.
 *
 * `answer` is the corrected line, so that a client can check the work without sending it. `most_points` is
 * the maximum number of points in a trace.
 */
export interface LightTaskView {
  type: "light-task";
  line: [string, string, string];
  card: Card;
  rate: string;
  answer: [string, string, string];
  most_points: number;
}
/**
 * To one seat: whether its trace is unpublished, published, or removed by the host.
 */
export interface OwnLightView {
  type: "own-light";
  status: "private" | "shown" | "taken-down";
}
/**
 * To watchers: the latest of the `count` published traces, oldest first.
 */
export interface PlatesView {
  type: "plates";
  plates: LightTrace[];
  count: number;
}
/**
 * A published trace. `plate` is its id, and `points` are as in the `show-light` command.
 */
export interface LightTrace {
  plate: number;
  points: [number, number, number, number][];
}
/**
 * To the host: the name of the author of each trace in the `plates` section, in the same order.
 */
export interface PlateOwnersView {
  type: "plate-owners";
  names: string[];
}
/**
 * To the room: the machine's run, or None if there is none to show.
 */
export interface MachineView {
  type: "machine";
  machine: MachineRun | null;
}
/**
 * A run that the machine computed in `microseconds`.
 *
 * For a long run, `steps` is a subset of the draws. `human` is None in the introduction, where the room has
 * not played the bag.
 */
export interface MachineRun {
  graph: Graph;
  rate: string;
  start: Thread;
  steps: MachineStep[];
  totals: TrainingTotals;
  microseconds: number;
  human: HumanWork | null;
}
/**
 * One draw of the machine's run. `draw` is its number, and `card` is an index in the graph.
 *
 * `line` is the line before the draw, which gives the card's `score` and predicted label (`call`). `thread`,
 * `corrections` and `right`, the number of correctly classified cards, are the values after it.
 */
export interface MachineStep {
  draw: number;
  card: number;
  line: [string, string, string];
  score: string;
  call: -1 | 0 | 1;
  thread: Thread;
  corrections: number;
  right: number;
}
/**
 * The totals of a machine's training.
 *
 * `separated` is true if it ended with every card classified correctly.
 */
export interface TrainingTotals {
  draws: number;
  corrections: number;
  separated: boolean;
}
/**
 * The totals of the room's own run, for comparison with the machine's.
 *
 * `exact` is true if every ruling was exact; otherwise the machine, which makes no slips, reaches different
 * lines. `team` is the run's team in a match.
 */
export interface HumanWork {
  rounds: number;
  corrections: number;
  seconds: number;
  exact: boolean;
  team: number | null;
}
/**
 * To the room: the playback position of the machine's run.
 *
 * `step` steps were complete at the timestamp `since`, and playback has continued from there. If `since` is
 * None, playback is paused.
 */
export interface PlaybackView {
  type: "playback";
  step: number;
  since: number | null;
}
/**
 * To one team: its bag for the match (`chosen`), and indexed objects that it can add (`measured`).
 */
export interface OwnBagView {
  type: "own-bag";
  graph: Graph;
  chosen: ChosenCard[];
  measured: ChosenCard[];
}
/**
 * A card for a team's bag, from either a showroom `piece` or an indexed object (`object_id`).
 */
export interface ChosenCard {
  piece: number | null;
  object_id: number | null;
  card: Card;
}
/**
 * To the room: the current match, or None if there is none.
 */
export interface MatchView {
  type: "match";
  match: Match | null;
}
/**
 * The state of a match.
 *
 * `ready` is true once the background job that prepares it has finished. `budget` is the maximum number of
 * corrections in each run, and `most_cards` the maximum size of a bag. `bags` has (team id, card count) for
 * each team that has started a bag. `trial` is None before the test phase.
 */
export interface Match {
  phase: "choosing" | "over" | "testing" | "training";
  ready: boolean;
  budget: number;
  most_cards: number;
  bags: [number, number][];
  trial: MatchTestResults | null;
}
/**
 * The test phase of a match.
 *
 * `graph` has the revealed test cards, out of `count`. `piece` is the showroom piece of the latest one.
 */
export interface MatchTestResults {
  graph: Graph;
  count: number;
  piece: number | null;
  entrants: TeamTestResult[];
}
/**
 * A team's results on the test cards that have been revealed.
 *
 * `call` is its line's prediction for the latest card. `right` counts the correctly classified tables and
 * chairs.
 *
 * Once all cards are revealed, the errors are split by cause: `data_cost` is the number that an exact run on
 * the team's bag would make, `time_cost` is due to stopping early, and `slip_cost` is the remainder.
 */
export interface TeamTestResult {
  team: number;
  thread: Thread;
  call: -1 | 0 | 1 | null;
  right: [number, number];
  data_cost: number | null;
  time_cost: number | null;
  slip_cost: number | null;
}
/**
 * To the room: the measurement settings and the measured objects.
 *
 * The showroom's pieces are numbered from 1 to `pieces`. `unindexed` counts the measurements that have no
 * card yet.
 */
export interface SurveyView {
  type: "survey";
  measuring: MeasurementSettings;
  pieces: number;
  objects: ListedObject[];
  unindexed: number;
}
/**
 * An object, and the `teams` that have measured it.
 *
 * A "waiting" or "disputed" object is not yet in the bag, and the card of a "settled" one is final.
 */
export interface ListedObject {
  object_id: number;
  name: string;
  piece: number | null;
  teams: number[];
  status: "agreed" | "disputed" | "settled" | "waiting";
}
/**
 * To one seat: the showroom `piece` that it has selected to measure, and its drawing.
 *
 * Both may be None.
 */
export interface EaselView {
  type: "easel";
  piece: number | null;
  drawing: Drawing | null;
}
/**
 * The front and top views of a piece. The outlines of each view are painted in order.
 *
 * `floor` is the y coordinate of the floor in the front view. `metre` is the length of one metre, in drawing
 * units.
 */
export interface Drawing {
  front: Outline[];
  top: Outline[];
  floor: number;
  metre: number;
}
/**
 * One shape of a drawing.
 *
 * `points` is x, y, x, y, ... with y pointing down, and `nodes` has one character for each point: "m" starts
 * a subpath, "l" is a point on the path, and "q" is the control point of a quadratic curve. Between two
 * consecutive "q" points the curve passes through their midpoint, as in TrueType.
 *
 * If `pen` is not 0, the path is stroked with that width instead of filled. `measured` is true for a part of
 * the seat or the table top.
 */
export interface Outline {
  material:
    "cane" | "ink" | "iron" | "leather" | "linen" | "oak" | "sage" | "shade" | "slate" | "steel" | "umber" | "walnut";
  nodes: string;
  points: number[];
  /**
   * @default 0
   */
  pen?: number;
  /**
   * @default false
   */
  measured?: boolean;
}
/**
 * To one team: its measurements that have not been indexed yet.
 */
export interface TrayView {
  type: "tray";
  measurements: Measurement[];
}
/**
 * A team's measurement of an object. `sizes` are height, width and depth, in `unit`.
 *
 * `unit_m` is the length of `unit` in metres, and `width_m` and `depth_m` are in metres. The indexer
 * calculates the height in metres and the area.
 */
export interface Measurement {
  object_id: number;
  name: string;
  piece: number | null;
  unit: "cm" | "in";
  sizes: [string, string, string];
  unit_m: string;
  width_m: string;
  depth_m: string;
}
/**
 * To the room: the first few `open` disputes, oldest first, and the one that was `settled` last.
 */
export interface DisputesView {
  type: "disputes";
  open: Dispute[];
  settled: Dispute | null;
}
/**
 * An object whose `cards` disagree in the `differing` fields.
 *
 * `result` is the card that settled the dispute.
 */
export interface Dispute {
  object_id: number;
  name: string;
  piece: number | null;
  cards: TeamCard[];
  differing: ("label" | "x" | "y")[];
  result: Card | null;
}
/**
 * The values that one team indexed for an object.
 */
export interface TeamCard {
  team: number;
  label: -1 | 1;
  x: string;
  y: string;
}
/**
 * A page of a section, with `index` 1 or higher. Page 0 is sent without this wrapper.
 *
 * It replaces the previous page with the same index, section type and run.
 */
export interface PageView {
  type: "page";
  index: number;
  section: RosterView | QuietView | ProgressView;
}
/**
 * To watchers: every team, and the oracle if one is appointed. It is sent in pages.
 */
export interface RosterView {
  type: "roster";
  teams: Team[];
  oracle: Member | null;
}
/**
 * A team and its members.
 *
 * `run` is the id of the run that it is in, and `bot` is true if a bot plays it.
 */
export interface Team {
  team: number;
  run: number | null;
  bot: boolean;
  members: Member[];
}
/**
 * A seat and its assigned `jobs`.
 *
 * `may` has the jobs that it may do: those, and any that no present member has.
 */
export interface Member {
  seat: number;
  name: string;
  jobs: ("calculator" | "indexer" | "measurer")[];
  online: boolean;
  may: ("calculator" | "indexer" | "measurer")[];
}
/**
 * To the host: how long each team has been inactive. It is sent in pages.
 *
 * `since` has (team id, timestamp): the approximate time of the team's last write, or else the start of its
 * round.
 */
export interface QuietView {
  type: "quiet";
  since: [number, number][];
}
/**
 * To watchers: the ids of the worksheets that are `sealed` and that are awaited (`waiting`).
 *
 * It is sent in pages.
 */
export interface ProgressView {
  type: "progress";
  run: number;
  sealed: number[];
  waiting: number[];
}
/**
 * To the room: the market's current offer and wage history, in tenths of a play cent.
 *
 * `offer_lasts` is the duration of an offer in ms, and an offer that sells out within `quick_within` ms
 * lowers the wage. `wages` ends with the current wage. It has only the latest wages until the market closes,
 * when `figures` is set too.
 */
export interface MarketView {
  type: "market";
  offer_lasts: number;
  quick_within: number;
  offer: WageOffer | null;
  wages: number[];
  figures: MarketStatistics | null;
}
/**
 * An offer of tasks at one wage.
 *
 * `offer` is its id, `since` its start time, and `open` is true while tasks remain.
 */
export interface WageOffer {
  offer: number;
  since: number;
  open: boolean;
}
/**
 * To watchers: the market's live totals. Money is in tenths of a play cent.
 *
 * `wages` is the full wage history, and `before` is that of the previous market. `left` counts the tasks
 * that remain in the offer, `working` those in progress, and `done` those answered correctly. `paid` is the
 * total paid.
 */
export interface TradeView {
  type: "trade";
  wages: number[];
  before: number[];
  left: number;
  working: number;
  done: number;
  paid: number;
}
/**
 * To one seat: its earnings, its current `task`, and the result of its `last` one.
 *
 * `earned` is in tenths of a play cent. `done` counts its correct answers.
 */
export interface PurseView {
  type: "purse";
  earned: number;
  done: number;
  task: PaidTask | null;
  last: TaskResult | null;
}
/**
 * A task in progress: calculate `left` `sign` `right` for `wage`.
 *
 * `task` is its id. `since` and `until` are the timestamps of its start and its deadline.
 */
export interface PaidTask {
  task: number;
  left: string;
  sign: "+" | "×";
  right: string;
  wage: number;
  since: number;
  until: number;
}
/**
 * The result of a task, whose `wage` is paid only if it was right.
 *
 * `answer` is the correct result, and is set only if `outcome` is "wrong".
 */
export interface TaskResult {
  outcome: "abandoned" | "right" | "wrong";
  wage: number;
  answer: string | null;
}
/**
 * To the room: the prediction activity's state, or None before it has been opened.
 */
export interface PredictionView {
  type: "prediction";
  prediction: Prediction | null;
}
/**
 * The state of the prediction activity. `team` is set if the line is one team's, from a match.
 *
 * `current` is object `number`, from 1, of `count`, or None after the last. It has been revealed if it is
 * the last of `findings`, which are the latest results. `confusion` counts all results by true label and
 * then by predicted label, each in the order 1, -1, 0.
 */
export interface Prediction {
  graph: Graph;
  thread: Thread;
  team: number | null;
  number: number;
  count: number;
  current: HeldOutObject | null;
  findings: PredictionResult[];
  confusion: number[][];
}
/**
 * An object to predict. `name` is empty until it is revealed, because most names imply the label.
 *
 * If `stock` is true, `name` is built in and can be translated. `piece` is its showroom number, if any.
 */
export interface HeldOutObject {
  object_id: number;
  name: string;
  stock: boolean;
  piece: number | null;
  x: string;
  y: string;
}
/**
 * A revealed object (`unseen`), with its true `label`, the line's prediction (`call`) and its `score`.
 *
 * `label_votes` and `call_votes` count the players who guessed 1, -1 and 0 for each.
 */
export interface PredictionResult {
  unseen: HeldOutObject;
  label: -1 | 0 | 1;
  call: -1 | 0 | 1;
  score: string;
  label_votes: [number, number, number];
  call_votes: [number, number, number];
}
/**
 * To one seat: its latest guess of an object's true `label` and of the line's prediction (`call`).
 */
export interface GuessView {
  type: "guess";
  object_id: number;
  label: -1 | 0 | 1;
  call: -1 | 1;
}
/**
 * To the room: how many players have guessed on the current object, and how many are awaited.
 */
export interface GuessesView {
  type: "guesses";
  tally: Tally;
}
/**
 * To every client, including visitors: the workshop's status.
 *
 * `paused_at` is the timestamp at which the current pause began. An `unattended` pause is automatic, and
 * ends when a person is present. `over` is true when the room has reached the workshop's closing part.
 * `saveable` is true if players may download their team's report.
 */
export interface RoomView {
  type: "room";
  code: string;
  title: string;
  activity:
    | "bill"
    | "captcha"
    | "chronocyclegraph"
    | "collect"
    | "conclude"
    | "debrief"
    | "inquiry"
    | "introduce"
    | "match"
    | "piecework"
    | "predict"
    | "train"
    | "welcome";
  paused_at: number | null;
  locked: boolean;
  over: boolean;
  saveable: boolean;
  unattended: boolean;
}
/**
 * To one seat: its id, name and team. The oracle has no `team`.
 *
 * A `waiting` seat joined during a round, and is sent no worksheet and no chat until it is admitted.
 */
export interface SeatView {
  type: "seat";
  seat: number;
  name: string;
  team: number | null;
  waiting: boolean;
}
/**
 * To one visitor: their request for `seat`, whose id is `claim`.
 *
 * `declined` is true if the host refused their latest request.
 */
export interface ClaimView {
  type: "claim";
  claim: number;
  seat: number | null;
  declined: boolean;
}
/**
 * To visitors who have sent `claim-seat`: the seats that can be claimed. Bots' seats are excluded.
 */
export interface ClaimableView {
  type: "claimable";
  seats: ListedSeat[];
}
/**
 * A seat in a list. The oracle has no `team`.
 */
export interface ListedSeat {
  seat: number;
  name: string;
  team: number | null;
}
/**
 * To the host: the latest `claims`, as (claim id, seat), and the oldest `waiting` seats.
 */
export interface ArrivalsView {
  type: "arrivals";
  claims: [number, ListedSeat][];
  waiting: ListedSeat[];
}
/**
 * To the host: the workshop's settings.
 */
export interface ControlsView {
  type: "controls";
  settings: Settings;
}
/**
 * To the host: whether the MQTT feed is `on`. `topic` is None if the server has no broker.
 */
export interface FeedView {
  type: "feed";
  on: boolean;
  topic: string | null;
}
/**
 * To one team: its latest messages, oldest first. The host gets the latest messages of all teams.
 */
export interface ChatView {
  type: "chat";
  messages: ChatMessage[];
}
/**
 * A chat message to `team`. `seat` and `name` identify its author.
 */
export interface ChatMessage {
  id: number;
  team: number;
  seat: number;
  name: string;
  text: string;
}
/**
 * To the room: the host's notice, with empty `text` if none, and whether team `chat` is enabled.
 */
export interface NoticeView {
  type: "notice";
  id: number;
  text: string;
  chat: boolean;
}
/**
 * To one team: its own members.
 */
export interface TeamView {
  type: "team";
  team: Team;
}
/**
 * To the room: the top teams of the current game (`leaders`), and of all `games` together (`overall`).
 *
 * `overall` is empty until there are two games. `scored` is false, and both are empty, while scores are
 * disabled.
 */
export interface ScoreboardView {
  type: "scoreboard";
  leaders: TeamScore[];
  overall: TeamScore[];
  games: number;
  scored: boolean;
}
/**
 * A team's score. `name` is its player's name in a lecture, where each player is a team.
 *
 * `points` is for the current game, and `total` for all games. `gained` is for the last round, or None if
 * the team missed it. `streak` counts consecutive correct answers.
 */
export interface TeamScore {
  team: number;
  name: string;
  rank: number;
  points: number;
  gained: number | null;
  streak: number;
  total: number;
  bot: boolean;
}
/**
 * To one team: its own score, or None if it is not ranked.
 */
export interface ScoreView {
  type: "score";
  standing: TeamScore | null;
}
/**
 * To one worksheet's players: the current `card`, and feedback on their last answer.
 *
 * `card` includes any misprint. `missed` is true if the worksheet had players and no answer in the last
 * settled round.
 */
export interface TaskView {
  type: "task";
  card: Card | null;
  feedback: Feedback | null;
  missed: boolean;
}
/**
 * A worksheet's first answer in the last settled round, which is the scored one.
 *
 * `slips` are its wrong cells. If the team answered again after a send-back, `retry_exact` says whether its
 * last answer was exact.
 */
export interface Feedback {
  verdict: "own" | "wrong";
  line: [string, string, string];
  pins: [string | null, string | null];
  slips: ("a" | "b" | "c" | "d" | "pin0" | "pin1" | "score" | "verdict")[];
  diagnosis: Diagnosis | null;
  retry_exact: boolean | null;
}
/**
 * The explanation of a wrong answer.
 *
 * `theirs` is a calculation with `slips` that gives that answer, or None if none was found. `exact` is the
 * correct calculation.
 */
export interface Diagnosis {
  slips: (
    | "added-magnitudes"
    | "constant-forgotten"
    | "decimal-shift"
    | "dropped-minus"
    | "needless-correction"
    | "no-correction"
    | "no-rate"
    | "old-line"
    | "one-digit"
    | "rounded"
    | "step-only"
    | "swapped"
    | "transposed-digits"
    | "wrong-sign"
  )[];
  theirs: Calculation | null;
  exact: Calculation;
}
/**
 * The arithmetic of a correction: result = start + step, where step = inputs × rate × d.
 *
 * `d` is 0 if there is no correction.
 */
export interface Calculation {
  start: [string, string, string];
  inputs: [string, string, string];
  rate: string;
  d: number;
  step: [string, string, string];
  result: [string, string, string];
}
/**
 * To one worksheet's players: the text of its `cells` in the round with id `round`.
 *
 * `hands` has (seat id, focused cell) for each player.
 */
export interface SheetView {
  type: "sheet";
  round: number;
  cells: {
    a?: string;
    b?: string;
    c?: string;
    d?: string;
    pin0?: string;
    pin1?: string;
    score?: string;
    verdict?: string;
  };
  sealed: boolean;
  hands: [number, "a" | "b" | "c" | "d" | "pin0" | "pin1" | "score" | "verdict"][];
}
/**
 * To one worksheet's players: the `seats` that share it, and how the work is divided.
 *
 * `parts` has the seat whose turn it is for each part, and is empty unless several players can take turns.
 * `half` identifies the worksheet in a paired run.
 */
export interface DealView {
  type: "deal";
  seats: number[];
  parts: {
    a?: number;
    b?: number;
    c?: number;
    check?: number;
    pins?: number;
    zone?: number;
  };
  half: "a" | "b" | null;
}
/**
 * To a run: its cards, its learning `rate`, and its `budget`, the maximum number of corrections.
 *
 * In a `paired` run, the two halves of one team work separately, and settle their own divergences.
 */
export interface BoardView {
  type: "board";
  run: number;
  paired: boolean;
  graph: Graph;
  rate: string;
  budget: number | null;
}
/**
 * To a run: its current round and line.
 *
 * `round` is an id that is never reused, and `number` counts the draws. `card` is the drawn card's index in
 * the `board` section's graph. `traces` are a few previous lines, latest first. `right` counts the cards
 * that the line classifies correctly. `planned` is true if the run has a planned draw order. `last` is the
 * last settled round. `sent_back` is true if the open round has been revealed before.
 */
export interface RoundView {
  type: "round";
  run: number;
  round: number;
  number: number;
  card: number | null;
  thread: Thread;
  traces: [string, string, string][];
  corrections: number;
  right: number;
  planned: boolean;
  stage: Working | Revealed | Moved | WithMachine | Finished;
  last: SettledRound | null;
  sent_back: boolean;
}
/**
 * The stage in which teams fill in their worksheets.
 *
 * `ends_at` is the timestamp of the automatic reveal, if any. `close_call` is true if the card is too near
 * the line for its zone to be judged by eye.
 */
export interface Working {
  type: "working";
  ends_at: number | null;
  close_call: boolean;
}
/**
 * The stage in which the answers are shown and await a ruling.
 *
 * `ends_at` is the timestamp of the automatic ruling, if any. `held` is true if `undo` reopened the round.
 */
export interface Revealed {
  type: "revealed";
  comparison: Comparison;
  held: boolean;
  ends_at: number | null;
}
/**
 * The revealed answers to a round.
 *
 * `groups` are the largest groups of equal answers, largest first, and `others` counts the worksheets in
 * none of them. `differing` are the cells in which the answers differ. `outcome` is "uncompared" if there
 * was only one answer.
 */
export interface Comparison {
  outcome: "agreed" | "agreed-wrong" | "diverged" | "unanswered" | "uncompared";
  groups: AnswerGroup[];
  differing: ("a" | "b" | "c" | "d" | "pin0" | "pin1" | "score" | "verdict")[];
  others: number;
}
/**
 * One distinct answer, which `count` worksheets gave. `teams` has the first few of their ids.
 *
 * A worksheet's id is its team's id. In a paired run, the team's second worksheet has the negated id.
 */
export interface AnswerGroup {
  verdict: "own" | "wrong";
  line: [string, string, string];
  teams: number[];
  count: number;
}
/**
 * The stage between a ruling and the next draw. `ends_at` is the timestamp of the automatic draw, if any.
 *
 * `pin_slips` has the ids of the first few worksheets with the exact line and a wrong pin.
 */
export interface Moved {
  type: "moved";
  comparison: Comparison;
  pin_slips: number[];
  ends_at: number | null;
}
/**
 * The stage in which the machine is finishing the run.
 */
export interface WithMachine {
  type: "with-machine";
}
/**
 * The stage of a run that has ended, for the reason `ending`.
 *
 * If the machine finished it, `machine` has the machine's totals. Otherwise `comparison` is that of the last
 * settled round, if any.
 */
export interface Finished {
  type: "finished";
  ending: "budget" | "machine" | "separated" | "stopped";
  comparison: Comparison | null;
  machine: TrainingTotals | null;
}
/**
 * A settled round. `round` is its id, and `number` counts the run's rounds from 1.
 *
 * `line` is the line before it, and `result` the line after it, which differs from the exact line only after
 * an inexact ruling or a skip. `exact` is None in a paired run, where nobody is told the exact answer.
 * `outcome` is that of the last attempt, and `by` is the source of the ruling. If the round was `sent_back`,
 * points are for the first answers.
 */
export interface SettledRound {
  round: number;
  number: number;
  card: Card;
  line: [string, string, string];
  result: [string, string, string];
  exact: ExactAnswer | null;
  outcome: "agreed" | "agreed-wrong" | "diverged" | "unanswered" | "uncompared";
  by: "agreement" | "automatic" | "host" | "oracle" | "skipped" | "team";
  sent_back: boolean;
}
/**
 * To a run: how many worksheets are sealed in the current round, and how many are awaited.
 */
export interface TallyView {
  type: "tally";
  run: number;
  tally: Tally;
}
/**
 * To the host and the oracle: the exact answer to a revealed round. It is empty in other stages.
 *
 * `slips`, the wrong cells, and `diagnoses` have one entry for each group in the round's comparison.
 * `pin_slips` has the ids of the first few worksheets with the exact line and a wrong pin. If `blind` is
 * true, the oracle has a round to rule on, and an exercise withholds all of these. A paired run's is always
 * empty.
 */
export interface CaseView {
  type: "case";
  run: number;
  round: number;
  blind: boolean;
  exact: ExactAnswer | null;
  slips: ("a" | "b" | "c" | "d" | "pin0" | "pin1" | "score" | "verdict")[][];
  diagnoses: (Diagnosis | null)[];
  pin_slips: number[];
}
/**
 * To the host: the run's latest settled rounds, newest first, with their true cards and exact answers.
 */
export interface LedgerView {
  type: "ledger";
  run: number;
  moves: SettledRound[];
}
/**
 * To the host: the `status` of the run's plan.
 *
 * `time_for` is the number of corrections that was originally planned, and `needed` is the total at the end
 * of the current plan, if there is one. After an inexact ruling or a skipped correction the status is
 * "searching", and then "replanned", or "past-budget" if no new plan fits in `time_for`. A "tampered" run is
 * never replanned.
 */
export interface CourseView {
  type: "course";
  run: number;
  status: "on-plan" | "past-budget" | "replanned" | "searching" | "tampered" | "unplanned";
  time_for: number | null;
  needed: number | null;
}
/**
 * To the room: the practice round, which is the published example.
 *
 * Its card is the first in `graph`. `before` and `after` are the lines before and after the correction.
 */
export interface PracticeView {
  type: "practice";
  graph: Graph;
  rate: string;
  before: Thread;
  after: Thread;
}
/**
 * To the room: the open ballot, or None if there is none.
 */
export interface BallotView {
  type: "ballot";
  ballot: Ballot | null;
}
/**
 * An open ballot, with the `tally` of its voters.
 *
 * For the `question` "label", the `options` are "1" and "-1", for the showroom `piece`. For "exercise" they
 * are exercise names and "nothing". For "saboteur" they are players' names.
 */
export interface Ballot {
  id: number;
  question: "exercise" | "label" | "saboteur";
  options: string[];
  piece: number | null;
  tally: Tally;
}
/**
 * To one seat: its latest vote, as a `ballot` id and the index of the chosen option (`choice`).
 */
export interface VoteView {
  type: "vote";
  ballot: number;
  choice: number;
}
/**
 * The response to `POST /files`: the file's first `rows`, and either its cards (`found`) or a `problem`.
 *
 * `classes` are distinct values of the label column.
 */
export interface FilePreview {
  headers: string[];
  rows: string[][];
  classes: string[];
  found: FileCards | null;
  problem: FileProblem | null;
}
/**
 * A file's cards, for a `fill-bag` command.
 *
 * `subject` is None for furniture. `aside` are the cards to hold out for prediction: those that the file
 * sets aside, or else a few rows from outside a sample. `total` is the number of training cards in the file;
 * if it exceeds a bag's limit and no sample was requested, `cards` is empty.
 *
 * Four fields count skipped rows: `other_class` those of neither class, `missing_value` those with an empty
 * cell, `hidden_rows` those hidden in the spreadsheet, and `summary_rows` totals, notes and repeated
 * headers. `decimals` is the number of decimal places of an exported bag. `addition` is set if the cards can
 * be added to the bag in the request.
 */
export interface FileCards {
  subject: Subject | null;
  cards: CardInput[];
  aside: CardInput[];
  total: number;
  other_class: number;
  missing_value: number;
  hidden_rows: number;
  summary_rows: number;
  decimals: number | null;
  addition: FileAddition | null;
}
/**
 * A file's cards for an `add-cards` command, converted to the labels and axes of the bag in the request.
 *
 * `aside` are the cards to hold out for prediction. `features_match` is false if the file's headers name
 * other features than the bag has.
 */
export interface FileAddition {
  cards: CardInput[];
  aside: CardInput[];
  features_match: boolean;
}
/**
 * The reason why an uploaded file yields no cards. Fields that do not apply to `code` are None or empty.
 *
 * `row` is numbered as a spreadsheet displays it, `column` is a header, and `value` is the offending text.
 * `candidates` are the values that the host can choose from, `role` is the purpose of the column concerned,
 * and `limit` is the limit that was exceeded.
 */
export interface FileProblem {
  code:
    | "above_header"
    | "ambiguous_column"
    | "ambiguous_number"
    | "bad_quotes"
    | "column_needed"
    | "empty_class"
    | "encrypted"
    | "extra_cells"
    | "missing_value"
    | "mixed_units"
    | "no_columns"
    | "no_rows"
    | "not_a_number"
    | "not_a_size"
    | "one_class"
    | "same_class"
    | "same_column"
    | "sheet_needed"
    | "third_class"
    | "too_large"
    | "too_many_columns"
    | "too_many_digits"
    | "too_many_rows"
    | "unit_needed"
    | "unknown_class"
    | "unknown_column"
    | "unknown_sheet"
    | "unknown_unit"
    | "unpacks_too_large"
    | "unreadable"
    | "unsupported_format";
  row: number | null;
  column: string | null;
  value: string | null;
  candidates: string[];
  role: "label" | "name" | "x" | "y" | null;
  limit: number | null;
}
/**
 * The response to `POST /imports`: either the new workshop's join `code`, or a `problem`.
 */
export interface Imported {
  code: string | null;
  problem: ImportProblem | null;
}
/**
 * The reason why an exported workshop cannot be imported.
 *
 * `about` is a detail for `code`. `row` is a 1-based position in the file's `rows`.
 */
export interface ImportProblem {
  code: "impossible" | "malformed" | "newer" | "not_a_workshop" | "not_json" | "past_limit" | "too_large" | "too_slow";
  /**
   * @default ""
   */
  about?: string;
  /**
   * @default null
   */
  row?: number | null;
}
/**
 * The response to `POST /lessons`: either the lesson file's `text`, or a `problem`.
 *
 * The text is for a `create-workshop` command. `limit` is its maximum length, in characters.
 */
export interface LessonText {
  text: string | null;
  problem: "not_text" | "too_long" | null;
  limit: number;
}
/**
 * One step of a replay: the projector's sections that changed or, if `reset` is true, all of them.
 *
 * `at` is the time on the workshop's clock, in ms. `opens` is true for the first step of an activity, a
 * round or an object to predict.
 */
export interface Moment {
  at: number;
  opens: boolean;
  reset: boolean;
  sections: (
    | DeskView
    | AgendaView
    | BagView
    | SetupView
    | OutlookView
    | KitView
    | BillView
    | CaptchaView
    | TrialCountsView
    | AttemptsView
    | DebriefView
    | ThemeView
    | LabView
    | BriefView
    | CribView
    | InquiryView
    | FailedJobsView
    | LightTaskView
    | OwnLightView
    | PlatesView
    | PlateOwnersView
    | MachineView
    | PlaybackView
    | OwnBagView
    | MatchView
    | SurveyView
    | EaselView
    | TrayView
    | DisputesView
    | PageView
    | MarketView
    | TradeView
    | PurseView
    | PredictionView
    | GuessView
    | GuessesView
    | RoomView
    | SeatView
    | ClaimView
    | ClaimableView
    | ArrivalsView
    | ControlsView
    | FeedView
    | ChatView
    | NoticeView
    | TeamView
    | RosterView
    | ScoreboardView
    | ScoreView
    | TaskView
    | SheetView
    | DealView
    | BoardView
    | RoundView
    | TallyView
    | ProgressView
    | CaseView
    | LedgerView
    | CourseView
    | PracticeView
    | QuietView
    | BallotView
    | VoteView
  )[];
}
