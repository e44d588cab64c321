export { createBoard } from "./board";
export { createTracker, type Tracker } from "./tracker";
export type * from "./types";
export { createViewer } from "./viewer";
export { refusalText } from "./words";
