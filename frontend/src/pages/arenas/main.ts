import { keepListsFresh } from "../../lists/refresh";
import { fillZoneFields, showLocalTimes } from "../../ui/local-time";
import "../../lists/lists.css";

fillZoneFields();
showLocalTimes();
keepListsFresh(showLocalTimes);
