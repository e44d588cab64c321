export const OFFLINE_TABLE = "/offline/";
/** With no network, these paths open an offline game. Other paths show a "no connection" page. */
export const WAYS_TO_PLAY = ["/", "/play/", "/play/new/", OFFLINE_TABLE];
