export const OFFLINE_PATH = "/offline/";
/** With no network, these paths open an offline game. Other paths show a "no connection" page. */
export const PLAY_PATHS = ["/", "/play/", "/play/new/", OFFLINE_PATH];
export const SERVICE_WORKER_PATH = "/service-worker.js";
