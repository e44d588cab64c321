export const OFFLINE_TABLE = "/offline/";
/** With no network, these open on the offline table. Any other page first says that it is away. */
export const WAYS_TO_PLAY = ["/", "/play/", "/play/new/", OFFLINE_TABLE];
