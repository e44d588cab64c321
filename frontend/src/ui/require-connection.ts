import { canReachServer } from "../net/request";
import { element } from "./page";
import { toast } from "./toast";

/** False, and says so, if the server cannot be reached. Most pages load no catalogue for that. */
export async function requireConnection(): Promise<boolean> {
  const reachable = await canReachServer();
  if (!reachable) toast(element("toasts").dataset.noConnection ?? "", "error");
  return reachable;
}
