import { render } from "preact";
import { PushSwitch } from "../../notices/push-switch";
import { fillZoneFields } from "../../ui/local-time";
import { byId } from "../../ui/page";
import "../../lists/lists.css";
import "./notices.css";

fillZoneFields();
render(<PushSwitch />, byId("push-switch"));
