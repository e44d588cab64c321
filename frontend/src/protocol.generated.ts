// Written by `python -m tools.generate` from the server's structs. Do not edit.

export type Accept = {
  type: "accept";
  challenge: number;
};

export type Ack = {
  type: "ack";
  id: string;
  seq: number;
  state: GameState;
  hints: (Move | DealRow)[] | null;
  purposes?: ("column" | "deal" | "fill" | "on" | "order" | "places" | "reach" | "ready" | "run" | "short" | "suit" | "turn")[];
  moves_needed?: number[];
};

export type Act = {
  type: "act";
  id: string;
  base: number;
  action: Move | DealRow | Undo | Hint | Pause | Resume | RevealSeed | Stop | Forfeit | Redo;
  after?: string | null;
};

export type Action = Move | DealRow | Undo;

export type ArenaPage = {
  arena: ArenaState;
  you: ArenaYou;
  speaker: string | null;
  csrf_token: string;
  nickname: string | null;
  nickname_error: string | null;
  club: BackLink | null;
};

export type ArenaPhase = "waiting" | "running" | "finished";

export type ArenaReply = ArenaState | ArenaYou | Chat | ErrorMessage | Pong | Probe;

export type ArenaRequest = Join | Leave | SetPaused | Remove | Close | Say | React | ReportLine | ReportEntrant | Away | TurnPage | Sync | Ping | Receipt;

export type ArenaState = {
  type: "arena";
  protocol: number;
  phase: ArenaPhase;
  code: string;
  name: string;
  suits: 1 | 2 | 4;
  goal: number;
  starts_at: number;
  pairs_until: number;
  ends_at: number;
  called_off: boolean;
  repeat: "day" | "week" | null;
  next_at: number | null;
  players: number;
  page: number;
  standings: LiveStanding[];
  podium: LiveStanding[];
  featured: string | null;
  removed_lines: number[];
};

export type ArenaYou = {
  type: "you";
  race: string | null;
  game: string | null;
  standing: LiveStanding | null;
  paused: boolean;
  last: DuelOutcome | null;
  removed: boolean;
  organiser: boolean;
  blocked: string[];
};

export type Assess = {
  type: "assess";
};

export type Assessment = {
  type: "assessment";
  seq: number;
  stuck: boolean;
  finish: Move[] | null;
};

export type Away = {
  type: "away";
  away?: boolean;
};

export type BackLink = {
  name: string;
  path: string;
};

export type BoardView = {
  columns: number[][];
  face_down: number[];
  stock: number[];
  runs: number[][];
  faces: (string | null)[];
};

export type BotInfo = {
  name: string;
  level: "easy" | "expert" | "hard" | "medium";
  line: string;
  leads_level: boolean;
};

export type ChallengeInfo = {
  id: number;
  yours: boolean;
  opponent: string;
  suits: 1 | 2 | 4;
  rated: boolean;
  status: "accepted" | "declined" | "expired" | "pending";
  race: string | null;
  days: number | null;
  bot?: boolean;
};

export type Challenges = {
  type: "challenges";
  challenges: ChallengeInfo[];
};

export type Chat = {
  type: "chat";
  lines: ChatLine[];
};

export type ChatLine = {
  id: number;
  speaker: string;
  player: PlayerInfo;
  spectator: boolean;
  text: string | null;
  reaction: Reaction | null;
};

export type Close = {
  type: "close";
};

export type CoachedDecision = {
  at: number;
  until: number;
  chance: number;
  loss: number;
  luck: number;
  better: (Move | DealRow)[] | null;
  purpose: "column" | "deal" | "fill" | "on" | "order" | "places" | "reach" | "ready" | "run" | "short" | "suit" | "turn" | null;
};

export type Coaching = {
  accuracy: number;
  luck: number;
  skill: number;
  decisions: CoachedDecision[];
};

export type Command = Move | DealRow | Undo | Hint | Pause | Resume | RevealSeed | Stop | Forfeit | Redo;

export type DealRow = [kind: "deal"];

export type Decline = {
  type: "decline";
  challenge: number;
  block?: boolean;
};

export type Dismiss = {
  type: "dismiss";
  challenge: number;
};

export type DrillVerdict = {
  passed: boolean;
  chance: number;
  loss: number | null;
  best: (Move | DealRow)[];
  back_in_days: number | null;
  reason: LessonReason | null;
};

export type DuelOutcome = "win" | "small_win" | "held" | "draw" | "loss";

export type ErrorCode = "no_such_column" | "same_column" | "no_such_cards" | "face_down" | "not_a_run" | "wrong_rank" | "stock_empty" | "empty_column" | "nothing_to_undo" | "undo_barred" | "game_over" | "nothing_to_redo" | "not_started" | "paused" | "not_paused" | "no_hints" | "solo_only" | "too_many_actions" | "stale" | "room_full" | "already_started" | "not_finished" | "not_seated" | "no_such_seat" | "host_only" | "too_few_racers" | "not_ready" | "kicked" | "friendly_only" | "too_many_rooms" | "match_over" | "name_taken" | "already_racing" | "no_bots" | "malformed" | "forbidden" | "muted" | "not_found" | "too_fast" | "too_many_reports" | "too_many_sockets" | "unavailable" | "busy";

export type ErrorMessage = {
  type: "error";
  code: ErrorCode;
  message: string;
  id: string | null;
};

export type EvaluationReport = {
  outlook: Outlook | null;
  depth: number;
  depths: number;
  goes_on: boolean;
};

export type Feat = "first_run" | "comeback" | "close_finish";

export type Findings = {
  line: (Move | DealRow)[];
  verdicts?: ("none" | "unknown" | "win")[];
  last_chance?: number | null;
};

export type FinishedGame = {
  id: string | null;
  mode: string;
  started_at: string;
  ended_at: string;
  outcome: "forfeited" | "stopped" | "timed_out" | "won";
  ranked: boolean;
  clean: boolean;
  paused: boolean;
  voided: boolean;
  time_ms: number;
  moves: number;
  score: number;
  runs: number;
  held?: boolean;
};

export type FinishedRace = {
  code: string;
  suits: 1 | 2 | 4;
  seed: string;
  ranked: boolean;
  rated: boolean;
  fair_undo: boolean;
  hints: boolean;
  time_limit_ms: number;
  started_at: string;
  ended_at: string;
  seats: PlacedSeat[];
  goal: number;
  days: number | null;
  match: MatchInfo | null;
  unrated_by: "bot" | "guest" | null;
};

export type Forfeit = [kind: "forfeit"];

export type GameInfo = {
  id: string;
  mode: "anytime" | "daily" | "imported" | "later_try" | "race" | "solo" | "sprint" | "strict";
  rules: GameRules;
  player: PlayerInfo;
  suits: 1 | 2 | 4;
  fingerprint: string;
  fair_undo: boolean;
  hints: boolean;
  starts_at: number;
  grade: "easy" | "hard" | "medium" | null;
  goal: number;
};

export type GameReply = GameSnapshot | Ack | Update | Assessment | ErrorMessage | Pong | Probe;

export type GameRequest = Act | Assess | Sync | Ping | Receipt;

export type GameRules = {
  alone: boolean;
  pauses: boolean;
  in_race: boolean;
  daily: boolean;
  strict: boolean;
};

export type GameSnapshot = {
  type: "game";
  protocol: number;
  info: GameInfo;
  state: GameState;
  yours: boolean;
};

export type GameState = {
  seq: number;
  status: Status;
  board: BoardView | null;
  last: Move | DealRow | null;
  moves: number;
  score: number;
  clock_ms: number;
  can_undo: boolean;
  can_redo: boolean;
  ranked: boolean;
  clean: boolean;
  seed: string | null;
};

export type Highlight = {
  feat: Feat;
  round: number;
  marks: number[];
  figure: number;
};

export type Hint = [kind: "hint"];

export type JobAnswer = {
  url?: string | null;
  error?: ErrorCode | null;
};

export type JobReport = {
  status: "done" | "failed" | "waiting";
  error: ErrorCode | null;
  started: boolean;
  percent: number;
  findings: Findings | null;
  coaching: Coaching | null;
  teaching?: Teaching;
  verdict?: DrillVerdict;
  wait_seconds?: number;
};

export type Join = {
  type: "join";
};

export type Kick = {
  type: "kick";
  seat: number;
};

export type Learning = {
  type: "learning";
  learning: boolean;
};

export type Leave = {
  type: "leave";
};

export type Lesson = {
  at: number;
  chance: number;
  loss: number;
  step: number;
  played: (Move | DealRow)[];
  better: (Move | DealRow)[];
  reason: LessonReason;
};

export type LessonReason = {
  purpose: "column" | "deal" | "fill" | "on" | "order" | "places" | "reach" | "ready" | "run" | "short" | "suit" | "turn";
  cards: string[];
  columns: number[];
  counts: number[];
};

export type LiveStanding = {
  place: number;
  player: PlayerInfo;
  points: number;
  duels: number;
  entrant: number;
  streak: number;
  sheet: number[];
  race: string | null;
  active: boolean;
};

export type MatchInfo = {
  code: string;
  round: number;
  rounds: number | null;
};

export type MatchRow = {
  place: number;
  player: PlayerInfo;
  mark: number;
  points: number;
  wins: number;
  gained: number;
  place_before: number | null;
  behind_on: TieBreak | null;
};

export type Milestone = [at_ms: number, runs: number, turned: number];

export type Move = [kind: "move", source: number, count: number, target: number];

export type NextRace = {
  label: string;
  action: string;
};

export type NextRaces = {
  after_win: NextRace;
  otherwise: NextRace;
};

export type NoticeChoices = {
  csrf_token: string;
  push_key: string;
  by_push: string[] | null;
  by_mail: string[] | null;
};

export type OfflineSession = {
  account: string;
  csrf_token: string;
  deals: PracticeDeal[];
};

export type Outlook = {
  chance: number;
  lines: RatedLine[];
};

export type Pause = [kind: "pause"];

export type Phase = "lobby" | "countdown" | "racing" | "finished" | "expired";

export type Ping = {
  type: "ping";
  echo?: number;
};

export type PlacedSeat = {
  seat: number;
  place: number | null;
  player: PlayerInfo;
  ghost: boolean;
  game: FinishedGame | null;
  rating: RatingChange | null;
  points: number | null;
};

export type PlayerInfo = {
  name: string;
  kind: "account" | "bot" | "deleted" | "guest";
  nickname?: string | null;
  banned?: boolean;
  bot?: boolean;
};

export type PlayerReply = Challenges | ErrorMessage | Pong | Probe;

export type PlayerRequest = Accept | Decline | Dismiss | Away | Sync | Ping | Receipt;

export type Pong = {
  type: "pong";
  echo: number;
  now: number;
};

export type PracticeDeal = {
  suits: 1 | 2 | 4;
  seed: string;
  grade: "easy" | "hard" | "medium" | null;
};

export type Preferences = {
  difficulty: "any" | "easy" | "hard" | "medium";
  strict: boolean;
  theme: "dark" | "light" | "system";
  animation: "fast" | "normal" | "off" | "slow";
  language: "auto" | "en" | "fr";
  felt: "blue" | "green" | "slate" | "walnut" | "wine";
  back: "lattice" | "moon" | "sunburst" | "waves" | "web";
  large_print: boolean;
  dimming: boolean;
  four_colour: boolean;
  sound: boolean;
  left_handed: boolean;
  hide_timer: boolean;
  warn_before_deal: boolean;
  list_solo_games: boolean;
};

export type Probe = {
  type: "probe";
  token: string;
};

export type Progress = [runs: number, turned: number, links: number];

export type Purpose = "column" | "deal" | "fill" | "on" | "order" | "places" | "reach" | "ready" | "run" | "short" | "suit" | "turn";

export type PushMessage = {
  title: string;
  body: string;
  url: string;
  icon: string;
  language: string;
  stop_url: string;
  stop_label: string;
};

export type PuzzlePage = {
  opening: BoardView;
  moves: number;
  practising: string;
  verdict: PuzzleVerdict;
  spotlight: number[];
};

export type PuzzleVerdict = {
  line: Move[];
  faces: (string | null)[];
  solved: boolean;
  first_solved: boolean | null;
  rating: number;
  change: number | null;
  committed: number;
  ever_solved: boolean;
};

export type RaceCoaching = {
  status: "done" | "failed" | "waiting";
  error: ErrorCode | null;
  started: boolean;
  percent: number;
  findings: Findings | null;
  coaching: Coaching | null;
  teaching?: Teaching;
  verdict?: DrillVerdict;
  wait_seconds?: number;
  accuracies?: Record<string, number>;
};

export type RaceHistory = {
  type: "history";
  seats: SeatHistory[];
};

export type RaceInfo = {
  code: string;
  phase: Phase;
  suits: 1 | 2 | 4;
  rated: boolean;
  ranked: boolean;
  public: boolean;
  quick: boolean;
  fair_undo: boolean;
  hints: boolean;
  capacity: number;
  time_limit_ms: number;
  host: number | null;
  created_at: number;
  gathers_until: number | null;
  starts_at: number | null;
  deadline: number | null;
  fingerprint: string;
  seed: string | null;
  grade: "easy" | "hard" | "medium" | null;
  rematch: string | null;
  goal: number;
  match: MatchInfo | null;
  final: boolean;
  shared_start: boolean;
  days: number | null;
  closes_at: number | null;
  takes_latecomers: boolean;
  allow_bots: boolean;
  unrated_by: "bot" | "guest" | null;
  delayed: boolean;
};

export type RaceReply = Room | You | RaceHistory | Tick | Chat | ErrorMessage | Pong | Probe;

export type RaceRequest = Join | Leave | Ready | Learning | Start | Rematch | Kick | Close | StandAside | ResetNickname | Say | React | ReportLine | ReportNickname | Watch | Act | Sync | Ping | Receipt;

export type RatedLine = {
  plays: (Move | DealRow)[];
  chance: number;
};

export type RatingChange = {
  before: number;
  after: number;
  provisional: boolean;
};

export type React = {
  type: "react";
  reaction: Reaction;
};

export type Reaction = "good_luck" | "well_played" | "wow" | "oops" | "good_game";

export type Ready = {
  type: "ready";
  ready: boolean;
};

export type Reason = "no_such_column" | "same_column" | "no_such_cards" | "face_down" | "not_a_run" | "wrong_rank" | "stock_empty" | "empty_column" | "nothing_to_undo" | "undo_barred" | "game_over";

export type Receipt = {
  type: "receipt";
  token: string;
};

export type Recording = {
  opening: BoardView;
  actions: ([number, Move | DealRow | Undo])[];
  label?: string;
  goal?: number;
};

export type Redo = [kind: "redo"];

export type Rematch = {
  type: "rematch";
  new_match?: boolean;
};

export type Remove = {
  type: "remove";
  entrant: number;
};

export type ReportEntrant = {
  type: "report_nickname";
  entrant: number;
};

export type ReportLine = {
  type: "report";
  line: number;
};

export type ReportNickname = {
  type: "report_nickname";
  seat: number;
};

export type ResetNickname = {
  type: "reset_nickname";
  seat: number;
};

export type Resume = [kind: "resume"];

export type RevealSeed = [kind: "reveal"];

export type Room = {
  type: "room";
  protocol: number;
  race: RaceInfo;
  seats: SeatInfo[];
  removed_lines: number[];
  table: MatchRow[];
  latecomers: PlayerInfo[];
  host_present: boolean;
  host_awaited_until: number | null;
  highlights: Highlight[];
};

export type RoomPage = {
  room: Room;
  you: You;
  speaker: string | null;
  csrf_token: string;
  invitation: string;
  nickname: string | null;
  nickname_error: string | null;
  bots: BotInfo[];
  host_name: string;
  ghost_on_offer: boolean;
  next_races: NextRaces | null;
  club: BackLink | null;
  arena: BackLink | null;
};

export type Say = {
  type: "say";
  text: string;
};

export type SeatBoard = {
  seat: number;
  seq: number;
  board: BoardView;
  last: Move | DealRow | null;
  moves: number;
  steps: (Move | DealRow)[];
};

export type SeatHistory = {
  seat: number;
  milestones: Milestone[];
};

export type SeatInfo = {
  seat: number;
  player: PlayerInfo;
  ghost: boolean;
  ready: boolean;
  present: boolean;
  place: number | null;
  game: string | null;
  won: boolean;
  voided: boolean;
  absent: boolean;
  mark: number;
  points: number | null;
  started: boolean;
  playing_solo: boolean;
  learning: boolean;
};

export type SetPaused = {
  type: "pause";
  paused?: boolean;
};

export type Shape = {
  heights: number[];
  face_down: number[];
  runs: number;
  deals_left: number;
};

export type StandAside = {
  type: "stand_aside";
};

export type Standing = {
  seat: number;
  seq: number;
  status: Status;
  best: Progress;
  best_ms: number;
  moves: number;
  shape: Shape;
  shape_moves?: number;
};

export type Start = {
  type: "start";
};

export type Status = "waiting" | "playing" | "paused" | "won" | "stopped" | "forfeited" | "timed_out";

export type Stop = [kind: "stop"];

export type StudyPage = {
  opening: BoardView;
  actions: ([number, Move | DealRow | Undo])[];
  label?: string;
  goal?: number;
  kind: "analysis" | "coach" | "drill" | "replay" | "review" | "solution";
  suits: 1 | 2 | 4;
  subject: Record<string, string>;
  deal_known: boolean;
  findings: Findings | null;
  coaching: Coaching | null;
  teaching: Teaching | null;
  variations: VariationInfo[];
  yours: boolean;
  given_up: boolean;
};

export type Sync = {
  type: "sync";
};

export type Teaching = {
  lessons: Lesson[];
  lost_after_hints: number;
};

export type Tick = {
  type: "tick";
  viewers: number;
  order: number[];
  standings: Standing[];
  boards: SeatBoard[];
};

export type TieBreak = "wins" | "last_round";

export type TurnPage = {
  type: "page";
  page: number;
};

export type Undo = [kind: "undo"];

export type Update = {
  type: "update";
  state: GameState;
};

export type VariationInfo = {
  id: string;
  step: number;
  plays: (Move | DealRow)[];
  note: string;
  author: string | null;
};

export type Watch = {
  type: "watch";
  seats: number[];
};

export type You = {
  type: "you";
  seat: number | null;
  game: string | null;
  kicked: boolean;
  blocked: string[];
  host: boolean;
  waiting: boolean;
  mark: number | null;
  requeue: boolean;
};
