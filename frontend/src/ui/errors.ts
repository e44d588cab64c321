import { refusalText } from "../board/text";
import type { Refusal } from "../board/types";
import { gettext } from "../i18n";
import type { ErrorCode } from "../protocol.generated";

const texts: Record<Exclude<ErrorCode, Refusal>, () => string> = {
  nothing_to_redo: () => gettext("There is nothing to redo."),
  not_started: () => gettext("The game has not started yet."),
  paused: () => gettext("The game is paused."),
  not_paused: () => gettext("The game is not paused."),
  no_hints: () => gettext("Hints are off in this game."),
  solo_only: () => gettext("That is only possible in a solo game."),
  too_many_actions: () => gettext("This game has reached its limit of moves."),
  stale: () => gettext("The game moved on in another window. Here is where it stands."),
  room_full: () => gettext("This room is full. You can still watch."),
  already_started: () => gettext("The race has already started."),
  not_finished: () => gettext("The race is not over yet."),
  not_seated: () => gettext("You are not in this race."),
  no_such_seat: () => gettext("That player has left."),
  host_only: () => gettext("Only the host can do that."),
  too_few_racers: () => gettext("A race needs at least two players."),
  not_ready: () => gettext("A rated race starts once everyone is here and ready."),
  kicked: () => gettext("The host has removed you from this room."),
  friendly_only: () => gettext("That is only possible in a friendly race."),
  too_many_rooms: () => gettext("You have too many rooms open."),
  match_over: () => gettext("It is too late: nothing is left to play here."),
  name_taken: () => gettext("Someone here already has that name."),
  already_racing: () => gettext("Someone here is still playing another rated race."),
  no_bots: () => gettext("Bot accounts are not allowed here."),
  too_many_sockets: () =>
    gettext("Too many connections. Close some tabs, or sign in if you have not."),
  malformed: () => gettext("The server did not understand. Reload the page."),
  forbidden: () => gettext("You are not allowed to do that."),
  muted: () => gettext("A moderator has muted you, so you cannot write this. You can still play."),
  too_many_reports: () =>
    gettext("Your report was not sent: too many have come from you or your network."),
  not_found: () => gettext("That no longer exists."),
  too_fast: () => gettext("Too fast. Wait a moment."),
  busy: () => gettext("The site is full just now. You will be let in as soon as there is room."),
  unavailable: () => gettext("The server is busy. Try again in a moment."),
};

export function noConnectionText(): string {
  return gettext("No connection. Try again when it is back.");
}

/** Whether the code is a refusal by the game's rules. */
export function isRefusal(code: ErrorCode): code is Refusal {
  return !(code in texts);
}

export function errorText(code: ErrorCode): string {
  return isRefusal(code) ? refusalText(code) : texts[code]();
}
