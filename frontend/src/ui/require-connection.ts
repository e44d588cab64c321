import { canReachServer } from "../net/request";
import { byId } from "./page";
import { toast } from "./toast";

/** Shows a toast on failure. Its text is in the page, since most pages load no catalogue. */
export async function requireConnection(): Promise<boolean> {
  const reachable = await canReachServer();
  if (!reachable) toast(byId("toasts").dataset.noConnection ?? "", "error");
  return reachable;
}
