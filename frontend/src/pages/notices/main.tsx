import { render } from "preact";
import { PushSwitch } from "../../notices/push-switch";
import { fillInZones } from "../../ui/local-time";
import { byId } from "../../ui/page";
import "../../lists/lists.css";
import "./notices.css";

fillInZones();
render(<PushSwitch />, byId("push-switch"));
