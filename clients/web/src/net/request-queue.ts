// The requests that the server has not answered yet, and the order in which they may be sent.
import type { Command, Done, Refused, Request } from "../protocol.gen.ts";
import type { View } from "./sections.ts";

export type Reply = Done | Refused;
type PendingRequest = {
  id: number;
  command: Command;
  topic?: string;
  /** The value of `getSeatKey` when the request was made. */
  seatKey?: string;
  /** The server may have received the request, so its command can no longer be replaced. */
  wasSent?: boolean;
  /** The request was sent on the current connection. */
  isInFlight?: boolean;
  resolve: (reply: Reply) => void;
};

const MAX_IN_FLIGHT = 16;

/**
 * Return whether later requests may be sent before `command` is answered. The server remembers only a sender's last
 * id, so a pipelined request that is resent may be refused as "old-request", whatever its outcome was.
 */
const isPipelined = ({ type }: Command) => type === "write" || type === "point";

/** Return a key for the seat, team and worksheet that `command` would act on, or undefined without a seat. */
function getSeatKey({ seat, deal }: View, command: Command): string | undefined {
  return seat && [seat.seat, seat.team, isPipelined(command) && deal?.half].join();
}

/** Assigns request ids, and keeps each request until its reply arrives. */
export class RequestQueue {
  private pending: PendingRequest[] = [];
  private lastId = 0;

  get isEmpty(): boolean {
    return !this.pending.length;
  }

  /**
   * Queue `command` and return its reply. It replaces an unsent command with the same `topic`, and both
   * callers get its reply.
   */
  enqueue(command: Command, topic: string | undefined, view: View): Promise<Reply> {
    return new Promise((resolve) => {
      const seatKey = getSeatKey(view, command);
      const replacedRequest = topic &&
        this.pending.find((request) => request.topic === topic && !request.wasSent);
      if (!replacedRequest) return this.pending.push({ id: ++this.lastId, command, topic, seatKey, resolve });
      const resolveReplaced = replacedRequest.resolve;
      Object.assign(replacedRequest, {
        command,
        seatKey,
        resolve: (reply: Reply) => (resolveReplaced(reply), resolve(reply)),
      });
    });
  }

  /** Return the frames to send now. A request made in another seat or team than `view`'s is refused. */
  takeSendable(view: View): Request[] {
    const frames: Request[] = [];
    let inFlightCount = 0;
    for (const request of this.pending) {
      const { id, command, seatKey, isInFlight } = request;
      if (!isInFlight) {
        if (seatKey && seatKey !== (getSeatKey(view, command) ?? seatKey)) {
          this.resolveRequest({ type: "refused", id, refusal: { code: "out-of-turn" } });
          continue;
        }
        request.wasSent = request.isInFlight = true;
        frames.push({ type: "request", id, command });
      }
      if (!isPipelined(command) || ++inFlightCount === MAX_IN_FLIGHT) break;
    }
    return frames;
  }

  /**
   * Remove the request that `reply` answers, and resolve its promise. A reply without an id is for an
   * unreadable request, and only the last request in flight can be too large to read.
   */
  resolveRequest(reply: Reply): void {
    const request = this.pending.filter(({ id, isInFlight }) =>
      reply.id === null ? isInFlight : id === reply.id
    )
      .pop();
    this.pending = this.pending.filter((otherRequest) => otherRequest !== request);
    request?.resolve(reply);
  }

  /** Make `takeSendable` return request `id` again or, without `id`, every request that is in flight. */
  markForResend(id?: number | null): void {
    for (const request of this.pending) if (request.id === (id ?? request.id)) request.isInFlight = false;
  }
}
